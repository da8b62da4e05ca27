import pytest

from bot.core.grid import Square


@pytest.fixture
async def won(club, ford):
    """The last board of a ford that the Horde's GM has thrown."""
    await club.gm.run("battle next", rounds=1)
    await club.gm.run("unit edit", unit="1", field="strength", value="143")
    await club.gm.run("unit edit", unit="2", field="status", value="routing")
    return await club.gm.run("gm winner", side="Crown")


async def prepare(person, board, *choices, button="Prepare"):
    reply = await person.press(board, button)
    for choice in choices:
        reply = await person.choose(reply, "", choice)
    return reply


async def test_the_loser_of_the_scouting_deploys_first_without_typing(club, ford, state):
    await prepare(club.gm, ford, "scout")
    first = min((await state())["sides"], key=lambda side: side["terms"]["scouting"])["name"]
    loser, winner = (club.ann, club.bob) if first == "Crown" else (club.bob, club.ann)
    assert "deploys before" in (await prepare(winner, ford, "deploy", "strong left")).text
    deployed = await prepare(loser, ford, "deploy", "weak center")
    assert not deployed.private and deployed.files
    await prepare(winner, ford, "deploy", "as it stands")
    assert "now stands" in (await prepare(loser, ford, "deploy", "triple line")).text
    assert not (await club.gm.press(ford, "Next")).private


async def test_a_player_posts_only_their_own_units_in_their_own_half(club, ford):
    form = await prepare(club.ann, ford, "post a unit", "(5)")
    assert "form up at AP31" in (await club.ann.submit(form, {"Post": "ap31"})).text
    for unit, square, cause in ("5", "AP4", "south half"), ("6", "AP25", "only Crown"):
        refusal = await club.ann.run("battle do", what="post", unit=unit, value=square)
        assert refusal.private and cause in refusal.text
    assert "Only the GM" in (await club.ann.run("battle do", what="scout")).text
    assert "once there is a winner" in (await club.gm.run("battle do", what="casualties")).text


async def test_the_phase_pace_stops_inside_a_round(club, ford, state):
    await club.gm.run("battle settings", pace="phase")
    board = await club.gm.run("battle next")
    assert "next: " in board.text and (await state())["round"] == 1
    await club.gm.press(board, "One round")
    assert [(await state())[key] for key in ("round", "phase")] == [1, ""]


async def test_exact_steps(club, state):
    await club.gm.run("battle start")
    await club.gm.run("unit add", troop="archers", side="South", at="M30")
    await club.gm.run("unit add", troop="men-at-arms", side="North", at="BA3")
    await club.gm.run("battle move", units="1", steps="forward 2")
    await club.gm.run("battle next", rounds=1)
    assert (await state())["units"][0]["card"][:3] == [12, 27, "north"]
    assert "dance" in (await club.gm.run("battle move", units="1", steps="dance")).text


async def test_a_hero_leads_a_unit_or_stands_alone(club, ford):
    await club.ann.run("party add", name="Mira", level=7)
    await club.gm.run("unit lead", name="mira", unit="3", general=True)
    assert "Mira, general, Leadership Rating +9" in (await club.ann.run("unit show", unit="3")).text
    await club.gm.run("unit lead", name="Tor", level=5, side="Horde")
    assert "5/5" in (await club.ann.run("unit show", unit="Tor")).text
    assert "no points" in (await club.ann.run("unit lead", name="Ann", unit="1")).text


async def test_the_marsh_is_ready_to_play_or_to_buy_afresh(club, state):
    board = await club.gm.run("battle start", scenario="marsh")
    costs = {"Barony": 0, "Fens": 0}
    for unit in (await state())["units"]:
        costs[unit["side"]] += unit["cost"]
    assert 1300 <= costs["Barony"] <= costs["Fens"] == 1325
    await club.ann.press(board, "Join Barony")
    assert "1,325 of 1,325" in (await club.ann.run("unit sell", units="all")).text
    assert "Archers · 40 points" in await club.ann.complete("unit buy", "troop", "archers")
    assert "short by 35" in (await club.ann.run("unit buy", troop="archers", copies=34)).text
    assert "925 of" in (await club.ann.run("unit buy", troop="archers", copies=10)).text
    assert "909 of" in (await club.ann.run("unit lead", name="Wray", level=5)).text
    assert "only Barony" in (await club.ann.run("unit sell", units="Fens")).text
    await club.gm.press(board, "One round")
    assert "before the first round" in (await club.ann.run("unit buy", troop="levy")).text


async def test_quick_combat_counts_the_heroes_deeds(club, ford, state):
    await club.gm.press(await club.gm.run("battle event", pick="4"), "Success")
    board = await club.gm.run("battle quick", best_of=3, bonus=49)
    assert (await state())["winner"] == "Crown"
    assert "Crown loses 5%" in board.text and "Horde loses 86%" in board.text
    assert "+50 heroes" in (await club.ann.press(board, "Details")).text


async def test_the_aftermath_carries_into_the_next_battle(club, won, state):
    before = (await state())["units"]
    report = await prepare(club.gm, won, "casualties", button="Aftermath")
    assert "Crown: of" in report.text and "return" in report.text
    decimated = await prepare(club.ann, won, "decimate", "(2)", button="Aftermath")
    assert "+3 on discipline" in decimated.text
    await club.gm.run("battle start", survivors=True, name="The Day After")
    battle = await state()
    assert (battle["name"], battle["round"], battle["winner"]) == ("The Day After", 0, None)
    assert "will hold" in (await club.ann.run("battle order", units="1", do="hold")).text
    assert battle["sides"][0]["terms"]["decimation"] == 3
    assert [u["discipline"] - 1 for u in battle["units"]] == [u["discipline"] for u in before]
    assert 143 < battle["units"][0]["max_strength"] < before[0]["max_strength"]


@pytest.fixture
async def shop(club):
    """The marsh, where Ann has all of the Barony's points to spend."""
    await club.gm.run("battle start", scenario="marsh")
    await club.ann.run("battle join", side="barony")
    await club.ann.run("unit sell", units="all")


async def named(state):
    return {unit["name"]: unit for unit in (await state())["units"]}


async def test_a_hidden_enemy_is_found_only_by_stumbling_on_it(club, shop, state):
    await club.ann.run("unit buy", troop="levy")
    x, y, *_ = (await named(state))["Levy"]["card"]
    await club.ann.run("unit sell", units="all")
    for name, at in ("Lurkers", str(Square(x, y))), ("Assassins", "H40"):
        await club.gm.run("unit add", troop="rogues", side="Fens", name=name, hidden=True, at=at)
    bought = await club.ann.run("unit buy", troop="levy", name="Assassins")
    assert "stumbles on Lurkers" in bought.text and "Assassins 2" not in bought.text
    before = await named(state)
    assert before["Lurkers"]["number"] and not before["Assassins 2"]["number"]
    posted = await club.ann.run("battle do", what="post", unit="Assassins", value="H40")
    assert "revealed at H40" in posted.text
    after = await named(state)
    assert after["Assassins 2"]["number"] and after["Assassins"] == before["Assassins"]


async def test_a_players_leader_is_worth_what_was_paid(club, shop, state):
    await club.ann.run("unit lead", name="Big", level=20)
    await club.ann.run("unit lead", name="Big", level=1)
    assert "at most 1" in (await club.ann.run("unit lead", name="Big", bab=2)).text
    assert "18 Charisma" in (await club.ann.run("unit lead", name="Big", charisma=19)).text
    big = (await named(state))["Big"]
    assert [big[figure] for figure in ("cost", "strength", "ac", "bab")] == [4, 1, 16, 1]
    await club.ann.run("unit buy", troop="levy")
    await club.ann.run("unit lead", name="big", unit="Levy")
    units = await named(state)
    assert "Big" not in units and units["Levy"]["leader"] == big["leader"]


async def test_a_leader_is_moved_and_not_copied(club, ford, state):
    leader = (await state())["units"][0]["leader"]
    await club.gm.run("unit lead", name=leader["name"], unit="2")
    assert [unit["leader"] for unit in (await state())["units"][:2]] == [None, leader]


async def test_healers_come_too_late_after_the_casualties(club, won):
    await club.gm.run("battle do", what="casualties")
    late = await club.gm.run("battle do", what="healers", side="Crown", value="yes")
    assert "already been rolled" in late.text
