"""Kingdom battles, played through Discord."""

import json

from bot.table import forecast


async def export(club):
    return json.loads(*(await club.gm.run("battle export")).files.values())


async def test_a_player_sets_target_tactic_and_strategy_by_menu(club):
    board = await club.gm.run("battle start", scenario="border")
    assert "lines.png" in board.files and "Tactics phase" in board.alt
    await club.ann.run("battle join", side="Barony")
    panel = await club.ann.choose(await club.ann.press(board, "Orders"), "Units", "Guard")
    assert panel.menus == ["Units", "Order", "Tactic", "Strategy", "Ploy"]
    panel = await club.ann.choose(panel, "Tactic", "defensive wall")
    panel = await club.ann.choose(panel, "Strategy", "cautious")
    panel = await club.ann.choose(panel, "Order", "attack")
    assert all("to hit" in each["description"] for each in panel.menu("Target")[1]["options"])
    panel = await club.ann.choose(panel, "Target", "Wolf Riders")
    assert "attack Wolf Riders (6), use defensive wall and adopt cautious strategy" in panel.text
    await club.gm.press(await club.gm.press(board, "Next"), "One round")
    guard = (await export(club))["units"][0]
    assert (guard["tactic"], guard["strategy"]) == ("defensive wall", "cautious")
    assert guard["struck"][0]["target"] == 6


async def test_typed_orders_are_secret_and_can_be_taken_back(club):
    await club.gm.run("battle start", scenario="border")
    await club.ann.run("battle join", side="Barony")
    await club.bob.run("battle join", side="Horde")
    for do in ("reckless", "defensive wall", "drink potions"):
        assert (await club.ann.run("battle order", units="1", do=do)).private
    assert "reckless" in (await club.ann.run("unit show", unit="1")).text
    assert "reckless" not in (await club.bob.run("unit show", unit="1")).text
    await club.ann.run("battle undo")
    assert (await export(club))["units"][0]["order"] is None


async def test_the_gm_builds_a_battle_and_sets_its_conditions(club):
    await club.gm.run("battle start", rules="kingdom", sides="Barony, Horde")
    figures = "tactics defensive wall, taunt"
    await club.gm.run("unit add", troop="Men-at-Arms", side="Barony", count=1000, figures=figures)
    await club.gm.run("unit add", troop="Orc Raiders", side="Horde", count=2000)
    board = await club.gm.run("battle show")
    for what, *picks in (
        ("weather", ("Choice", "fog")),
        ("fortify", ("Side", "Barony"), ("Choice", "fort")),
    ):
        reply = await club.gm.choose(await club.gm.press(board, "Prepare"), "Do", what)
        for menu, label in picks:
            reply = await club.gm.choose(reply, menu, label)
    assert "fog" in reply.alt and "Barony (Defense +4)" in reply.alt
    await club.gm.run("battle order", units="2", do="adopt standard")
    odds = await club.gm.run("battle odds", unit="2", target="1")
    assert "**25%** to hit" in odds.text and "DV 22 (18 +4 fortification)" in odds.text
    card = await club.gm.run("unit show", unit="1")
    assert "ACR 8, OM +8, DV 22" in card.alt and "Gargantuan army of 1,000" in card.text


async def test_there_is_no_map_to_stand_on(club):
    await club.gm.run("battle start", scenario="border")
    before = await export(club)
    for command, options in (
        ("unit add", {"troop": "Orcs", "at": "C3"}),
        ("unit place", {"unit": "1", "at": "C3"}),
        ("field generate", {"theme": "forest"}),
    ):
        reply = await club.gm.run(command, **options)
        assert reply.private and "has no map" in reply.text
    assert await export(club) == before


async def test_border_from_its_forecast_to_its_reckoning(club, monkeypatch):
    monkeypatch.setattr(forecast, "PLAYOUTS", 4)
    board = await club.gm.run("battle start", scenario="border")
    assert "Barony" in (await club.gm.run("battle forecast")).alt
    preview = await club.gm.press(await club.gm.press(board, "Orders"), "Preview")
    assert "3 will attack" in preview.alt
    for _ in range(15):
        if "Next" in board.buttons:
            board = await club.gm.press(board, "Next")
    told = await club.gm.choose(await club.gm.press(board, "Aftermath"), "Do", "reckoning")
    assert "defeated, Economy -" in told.text
    assert (await club.gm.run("battle replay")).files
