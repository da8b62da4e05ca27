import pytest


@pytest.fixture
async def keep(club):
    await club.gm.run("battle start", scenario="keep")
    await club.ann.run("battle join", side="Besiegers")
    await club.bob.run("battle join", side="Garrison")
    return await club.gm.run("battle show")


async def menu(player, board, unit, order):
    panel = await player.choose(await player.press(board, "Orders"), "Units", unit)
    return await player.choose(panel, "Order", order)


def hints(panel):
    options = (o for m in panel.messages for part in m.components for o in part.get("options", ()))
    return {each["label"]: each.get("description") for each in options}


@pytest.mark.parametrize(
    ("unit", "order", "target", "hint", "told"),
    [
        ("(1)", "batter", "the gate at V11", "150 hp left", "batter the gate at V11"),
        ("(2)", "storm", "the wall at I11", "by siege tower · held by", "storm the wall at I11"),
        ("(3)", "storm", "the wall at C11", "by ladders · undefended", "storm the wall at C11"),
        ("(5)", "bombard", "the wall at AJ11", "27.0 damage a hit", "bombard the wall at AJ11"),
        ("(5)", "shoot", "Archers (7)", "to rout", "shoot Archers (7)"),
        (
            "(4)",
            "wreck engines",
            "Ballista Crew (10)",
            "80 hp left",
            "wreck the engines of Ballista Crew",
        ),
        ("(3)", "disable engines", "Ballista Crew (10)", "2d4 rounds", "disable the engines of"),
        ("(8)", "man wall", "the wall at C11", "+1 power", "man the wall at C11"),
    ],
)
async def test_each_order_is_in_the_menus_with_its_odds(
    club, keep, unit, order, target, hint, told
):
    player = club.bob if unit == "(8)" else club.ann
    panel = await menu(player, keep, unit, order)
    assert hint in hints(panel)[target]
    assert f"will {told}" in (await player.choose(panel, "Target", target)).text


async def test_a_place_can_be_typed_and_completed(club, keep):
    offers = await club.ann.complete("battle order", "target", units="1", do="batter")
    assert "the gate at V11" in str(offers)
    reply = await club.ann.run("battle order", units="1", do="batter", target="gate")
    assert "will batter the gate at V11" in reply.text
    reply = await club.ann.run("battle order", units="3", do="storm", target="V11")
    assert "the gate is shut, so batter it first" in reply.text


async def test_a_units_card_shows_its_engines(club, keep):
    crew = await club.ann.run("unit show", unit="5")
    assert "trebuchet ×2 damage 4 · 300 ft, least 150" in crew.alt
    assert "tortoise shed" in (await club.ann.run("unit show", unit="1")).alt.splitlines()[0]


async def test_a_battle_without_walls_offers_none_of_these_orders(club, ford):
    offers = str(await club.ann.complete("battle order", "do", units="1"))
    assert "attack" in offers and "storm" not in offers and "engine" not in offers


async def test_the_gm_builds_edits_and_undoes_a_wall(club, state):
    await club.gm.run("battle start")
    reply = await club.gm.run("wall build", kind="small c", at="A9:BH9", side="North", gate="AD9")
    assert "450 hp a section" in reply.text and "the gate at AD9" in reply.text and reply.files
    await club.gm.run("unit add", troop="archers", side="North", at="M9")
    await club.gm.run("wall embankment", at="C9")
    assert "hp · now 225" in str(await club.gm.complete("wall edit", "field", at="AE10"))
    before = await state()
    reply = await club.gm.run("wall edit", at="L9:M9", field="hp", value="0")
    assert "fall with the wall, for 16 damage" in reply.text
    after = await state()
    assert after["walls"][0]["hp"][10:14] == [450, 0, 0, 450]
    assert after["units"][0]["strength"] == 84
    await club.gm.run("battle undo")
    assert await state() == before
    await club.gm.run("wall edit", at="L9", field="kind", value="metropolis")
    [wall] = (await state())["walls"]
    assert (wall["height"], wall["hp"][0], wall["hp"][29]) == (40, 1170, 585)
    await club.gm.run("field size", width=30, height=40, stay=True)
    [wall] = (await state())["walls"]
    assert (len(wall["hp"]), wall["gates"]) == (30, [])
    await club.gm.run("wall remove", at="A8")
    assert not (await state())["walls"]


async def test_the_gm_adds_edits_and_removes_the_books_catapult(club, ford, state):
    made = {"enhancement": 1, "quality": "flaming", "armor": "full plate"}
    reply = await club.gm.run("engine add", kind="heavy", side="Crown", **made)
    assert "23,100 gp" in reply.text
    sheet = (await club.ann.run("unit show", unit="11")).text
    assert "+1 flaming heavy catapult in full plate, 80/80 hp, AC 11, loaded" in sheet
    assert "hp · now 80" in str(await club.gm.complete("engine edit", "field", unit="11"))
    await club.gm.run("engine edit", unit="11", field="hp", value="30")
    await club.gm.run("engine edit", unit="11", field="armor", value="none")
    [engine] = (await state())["units"][-1]["engines"]
    assert (engine["damage"], engine["armor"]) == (50, None)
    await club.gm.run("engine remove", unit="11")
    assert not (await state())["units"][-1]["engines"]


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("wall build", {"kind": "metro", "at": "A20:C25", "side": "Garrison"}, "is straight"),
        ("wall build", {"kind": "metro", "at": "A1:K1", "side": "Garrison"}, "on the map"),
        ("wall build", {"kind": "metro", "at": "A13:K13", "side": "Garrison"}, "would overlap"),
        ("wall gate", {"at": "U11"}, "no room"),
        ("wall gate", {"at": "C20"}, "No wall stands at C20"),
        ("wall edit", {"at": "C11", "field": "hp", "value": "-4"}, "from 0"),
        ("wall edit", {"at": "C11", "field": "height", "value": "tall"}, "whole number"),
        ("engine add", {"kind": "ram", "side": "Garrison"}, "Give a unit"),
        ("engine add", {"kind": "ram", "unit": "3", "windlass": True}, "only a siege tower"),
        ("engine edit", {"unit": "1", "field": "hp", "value": "9"}, "Say which engine"),
        ("engine edit", {"unit": "2", "field": "hp", "value": "81"}, "1 to 80"),
        ("engine remove", {"unit": "4"}, "has no engines"),
    ],
)
async def test_a_mistake_is_named_and_changes_nothing(club, keep, state, command, options, cause):
    before = await state()
    reply = await club.gm.run(command, **options)
    assert reply.private and cause in reply.text
    assert await state() == before


async def test_only_the_gm_builds_and_only_in_a_tactical_battle(club):
    await club.gm.run("battle start", rules="hex")
    wall = {"kind": "metropolis", "at": "A5:H5", "side": "any"}
    assert "GM" in (await club.ann.run("wall build", **wall)).text
    assert "need the tactical rules" in (await club.gm.run("wall build", **wall)).text


async def test_a_hidden_units_engines_are_as_secret_as_it_is(club, keep):
    async def seen():
        shown = await club.ann.run("battle map", private=True)
        offers = await club.ann.complete("engine edit", "unit")
        return shown.files, shown.alt, offers, (await club.ann.run("battle log")).text

    before = await seen()
    await club.gm.run("unit add", troop="levy", side="Garrison", at="H4", hidden=True)
    reply = await club.gm.run("engine add", kind="trebuchet", unit="Levy")
    assert "1,200 gp" in reply.text
    assert await seen() == before


async def test_an_assault_with_no_way_in_stops_with_the_reason_and_then_ends(club, state):
    await club.gm.run("battle start", rules="tactical")
    await club.gm.run("unit add", troop="Knights", side="Blue", at="T25")
    await club.gm.run("unit add", troop="Town Militia", side="Red", at="T5")
    await club.gm.run("wall build", kind="small city", at="A11:BH11", side="Red", facing="south")
    assert "no way in for Blue: riders cannot climb" in (await club.gm.run("battle next")).text
    assert "is called off" in (await club.gm.run("battle next")).text
    assert (await state())["winner"] == "Red"


async def test_riders_with_no_way_in_are_warned_and_lose_unless_the_gm_opens_one(club):
    gm = club.gm
    await gm.run("battle start", sides="Host, Town")
    await gm.run("wall build", kind="small city", at="A12:BH12", side="Town")
    await gm.run("unit add", troop="Knights", side="Host", at="T20")
    await gm.run("unit add", troop="Town Militia", side="Town", at="T5")
    assert "There is no way in for Host" in (await gm.run("battle next")).text
    assert "Victory to Town" in (await gm.run("battle next")).text
    await gm.run("battle undo")
    await gm.run("wall edit", at="R12:W12", field="hp", value="0")
    assert "Knights (1) meet Town Militia (2)" in (await gm.run("battle next")).text
