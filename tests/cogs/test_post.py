import pytest

HOUR = 3600


@pytest.fixture
async def posted(club, ford):
    return await club.gm.run("battle settings", deadline=1)


@pytest.fixture
async def rivals(club):
    board = await club.ann.run("battle start", scenario="ford", referee=False)
    await club.ann.press(board, "Join Crown")
    await club.bob.press(board, "Join Horde")
    return board


async def test_when_all_are_ready_the_battle_plays_on_and_pings_them(club, posted, state):
    assert sorted(posted.messages[-1].pings) == [club.ann.id, club.bob.id]
    await club.ann.run("battle order", units="1", do="hold")
    first = await club.ann.press(await club.ann.press(posted, "Orders"), "Ready")
    assert f"Waiting for {club.bob.mention}" in first.text and (await state())["round"] == 0
    assert "already" in (await club.ann.press(posted, "Ready")).text
    assert "Only a player" in (await club.bystander.press(posted, "Ready")).text
    board = await club.bob.press(posted, "Ready")
    assert (await state())["round"] > 0
    assert sorted(board.messages[-1].pings) == [club.ann.id, club.bob.id]
    assert "moved on" in (await club.bob.press(posted, "Ready")).text


async def test_the_captain_stands_in_after_a_deadline_that_outlives_a_restart(club, posted, state):
    await club.ann.press(posted, "Ready")
    await club.restart()
    assert (await club.wait(HOUR - 100)).messages == []
    board = await club.wait(200)
    assert "Ready" in board.buttons and board.files and (await state())["round"] > 0
    assert "The clock played" in (await club.ann.run("battle log")).text


async def test_catching_up_shows_only_what_is_new(club, posted):
    await club.ann.press(posted, "Ready")
    await club.bob.press(posted, "Ready")
    panel = await club.ann.press(posted, "Orders")
    news = await club.ann.press(panel, "Catch up")
    assert "played round" in news.text and "joined Crown" not in news.text
    again = await club.ann.press(await club.ann.press(posted, "Orders"), "Catch up")
    assert "Nothing has happened" in again.text


async def test_a_battle_moves_to_a_free_channel_with_its_buttons(club, ford, export, state):
    saved, annex, busy = await export(), club.new_channel(), club.new_channel("busy")
    await club.gm.run("battle event", channel=busy)
    assert "already has" in (await club.gm.run("gm move", to=busy)).text
    moved = await club.gm.run("gm move", to=annex)
    assert await export(annex) == saved
    assert "no battle here" in (await club.gm.run("battle show")).text
    assert "another channel" in (await club.gm.press(ford, "One round")).text
    await club.gm.press(moved, "One round")
    assert (await state(annex))["round"] == 1


async def test_rivals_have_no_gm_until_the_end(club, rivals):
    assert rivals.buttons[:3] == ["Ready", "Orders", "Map"] and "Next" not in rivals.buttons
    await club.admin.run("battle join", side="Crown")
    await club.bob.run("battle order", units="6", do="hold")
    assert "hold" not in (await club.ann.run("unit show", unit="6")).text
    for command in ("battle next", "battle export", "battle end", "battle redo"):
        assert "no referee" in (await club.ann.run(command)).text
    assert "rival cannot" in (await club.admin.run("gm takeover")).text
    conceded = await club.bob.press(await club.bob.run("battle concede"), "Concede")
    assert "belongs to Crown" in conceded.text
    assert (await club.bob.run("battle export")).files
    for command, options in ("gm winner", {"side": "Horde"}), ("gm add", {"user": club.bob}):
        assert "no referee" in (await club.bob.run(command, **options)).text
    assert "must agree" in (await club.bob.run("battle undo")).text
    assert (
        "has ended"
        in (await club.bob.press(await club.bob.run("battle end"), "End the battle")).text
    )


async def test_a_beaten_rival_sees_all_but_acts_only_for_their_own_side(club, rivals):
    await club.ann.run("party add", name="Mira", player=club.ann)
    board = await club.bob.press(await club.bob.run("battle concede"), "Concede")
    menu = await club.bob.press(board, "Aftermath")
    assert menu.options() == ["casualties", "kill prisoners", "decimate"]
    units = await club.bob.choose(menu, "Do", "decimate")
    assert {each["description"] for each in units.menu("Unit")[1]["options"]} == {"Horde"}
    for command, options, why in (
        ("battle do", {"what": "healers", "value": "yes"}, "Only the GM"),
        ("battle do", {"what": "decimate", "unit": "1"}, "You command only Horde"),
        ("battle do", {"what": "kill prisoners", "side": "Crown"}, "You command only Horde"),
        ("party bench", {"hero": "Mira"}, "someone else's"),
        ("battle twist", {}, "Only the GM"),
    ):
        assert why in (await club.bob.run(command, **options)).text
    assert not (await club.bob.run("battle do", what="casualties")).refused


async def test_rivals_undo_only_together(club, rivals):
    await club.ann.press(rivals, "Ready")
    await club.bob.press(rivals, "Ready")
    asked = await club.ann.run("battle undo")
    await club.ann.press(asked, "Agree to undo")
    assert (await club.bystander.press(asked, "Agree to undo")).private
    assert "Deployment" not in (await club.ann.run("battle show")).text
    undone = await club.bob.press(asked, "Agree to undo")
    assert "Deployment" in undone.text and f"{club.bob.mention} used undo" in undone.text


async def test_one_person_plays_solo_against_the_captain(club):
    board = await club.ann.run("battle start", scenario="ford", referee=False)
    await club.ann.press(board, "Join Crown")
    board = await club.ann.press(await club.ann.press(board, "Ready"), "Play against the captain")
    while "Ready" in board.buttons:
        board = await club.ann.press(board, "Ready")
    assert "The field belongs to" in board.text


async def test_gms_come_and_go(club, ford):
    await club.gm.run("gm add", user=club.bystander)
    assert not (await club.bystander.run("battle next", rounds=1)).private
    await club.gm.run("gm handover", user=club.admin)
    assert "Only the GM" in (await club.gm.run("battle next")).text
    await club.admin.run("gm remove", user=club.bystander)
    assert "only GM" in (await club.admin.run("gm remove", user=club.admin)).text
    assert "Ready" in (await club.admin.run("gm stepdown")).buttons


async def test_rivals_cannot_change_sides_be_spied_on_or_stall(club, rivals):
    await club.ann.press(rivals, "Ready")
    await club.bob.press(rivals, "Ready")
    for person in (club.bob, club.bystander):
        assert "fixed" in (await person.run("battle join", side="Crown")).text
    assert "at least 24" in (await club.ann.run("battle settings", deadline=1)).text
    assert "deadline" in (await club.ann.run("battle settings", deadline=24)).text
    assert "stands" in (await club.bob.run("battle settings", deadline=0)).text


async def test_a_battle_that_found_no_rival_can_be_ended(club):
    await club.ann.run("battle start", scenario="ford", referee=False)
    assert (
        "has ended"
        in (await club.ann.press(await club.ann.run("battle end"), "End the battle")).text
    )


async def test_an_agreement_to_undo_lapses_when_something_else_is_done(club, rivals):
    await club.ann.press(rivals, "Ready")
    await club.bob.press(rivals, "Ready")
    asked = await club.ann.run("battle undo")
    await club.bob.run("party add", name="Zed")
    assert "Undone" not in (await club.bob.press(asked, "Agree to undo")).text


async def test_the_clock_waits_for_an_open_event(club, posted, state):
    await club.gm.run("battle event")
    assert (await club.wait(HOUR + 60)).messages == [] and (await state())["round"] == 0


async def test_the_gm_unseats_a_player_whom_nobody_then_waits_for(club, posted, state):
    await club.gm.run("gm seat", player=club.bob)
    await club.ann.press(posted, "Ready")
    assert (await state())["round"] > 0
