import json

import pytest


async def test_one_command_posts_a_board_that_is_ready_to_play(club):
    board = await club.gm.run("battle start", scenario="ford")
    assert not board.private
    assert board.buttons[:5] == ["Next", "One round", "Orders", "Field Event", "Map"]
    [picture] = board.files.values()
    assert picture.startswith(b"\x89PNG")
    assert "Crown" in board.alt
    assert f"Waiting for {club.gm.mention}" in board.text


async def test_a_gm_and_two_players_fight_the_ford_to_a_winner(club, ford, state):
    await club.ann.run("battle order", units="1", do="attack", target="6")
    await club.bob.run("battle order", units="6", do="attack", target="1")
    board = await club.gm.press(ford, "Field Event")
    for _ in range(25):
        board = await club.gm.run("battle next")
        if winner := (await state())["winner"]:
            break
    assert winner in ("Crown", "Horde")
    assert f"The field belongs to {winner}" in board.text
    assert "over" in (await club.gm.run("battle next")).text


async def test_a_gm_builds_a_battle_of_their_own(club, state):
    await club.gm.run("battle start", name="Millpond")
    assert "nobody to fight" in (await club.gm.run("battle next")).text
    await club.gm.run("unit add", troop="men-at-arms", side="Town", copies=2)
    await club.gm.run("unit add", troop="archers", side="Town", count=40, at="c38")
    added = await club.gm.run("unit add", troop="light inf", side="Raiders", name="Reavers")
    assert [
        (u["number"], u["name"], u["side"], u["strength"]) for u in (await state())["units"]
    ] == [
        (1, "Men-at-Arms 1", "Town", 300),
        (2, "Men-at-Arms 2", "Town", 300),
        (3, "Archers", "Town", 40),
        (4, "Reavers", "Raiders", 100),
    ]
    board = await club.gm.press(added, "Post the board")
    while "Next" in board.buttons:
        board = await club.gm.press(board, "Next")
    assert (await state())["winner"] == "Town"


async def test_one_round_plays_one_round_however_often_it_is_pressed(club, ford, state):
    await club.gm.press(ford, "One round")
    again = await club.gm.press(ford, "One round")
    assert again.private and "moved on" in again.text
    assert (await state())["round"] == 1


async def test_details_itemise_the_rolls(club, ford):
    board = await club.gm.press(ford, "Next")
    details = await club.bystander.press(board, "Details")
    assert details.private
    assert "d20" in details.text and "d20" not in board.text


async def test_undo_and_redo_restore_the_very_same_battle(club, ford, export):
    await club.ann.run("battle order", units="1", do="hold")
    before = await export()
    await club.gm.run("battle next")
    after = await export()
    undone = await club.gm.run("battle undo")
    assert not undone.private and "Undone: played round" in undone.text
    assert await export() == before != after
    await club.gm.run("battle redo")
    assert await export() == after


async def test_undoing_an_edit_keeps_the_orders_given_since(club, ford, state):
    await club.gm.run("unit edit", unit="6", field="strength", value="5")
    await club.ann.run("battle order", units="1", do="hold")
    await club.gm.run("unit edit", unit="7", field="strength", value="5")
    await club.gm.run("battle undo", steps=2)
    units = (await state())["units"]
    assert units[0]["order"]["do"] == "hold"
    assert all(unit["strength"] == unit["max_strength"] for unit in units)


async def test_the_log_tells_who_did_what_and_pages(club, ford):
    for strength in range(30, 42):
        await club.gm.run("unit edit", unit="1", field="strength", value=str(strength))
    await club.gm.run("battle undo")
    log = await club.bystander.run("battle log")
    assert "strength changed from 38 to 39" in log.text and "(undone)" in log.text
    older = await club.bystander.press(log, "Older")
    assert f"{club.ann.mention} joined Crown" in older.text


async def test_an_export_imports_elsewhere_to_the_same_bytes(club, ford, export):
    await club.gm.run("battle event")
    await club.gm.run("battle next")
    saved = await export()
    assert json.loads(saved).keys() >= {"format", "name", "rules", "round", "winner", "units"}
    thread = club.new_thread()
    await club.gm.run("battle import", channel=thread, file=saved)
    assert await export(thread) == saved
    await club.gm.run("battle next", channel=thread, rounds=1)
    assert await export() == saved != await export(thread)


def _with(**changes):
    return lambda whole: json.dumps(whole | changes).encode()


def _with_unit(**changes):
    return lambda whole: _with(units=[whole["units"][0] | changes, *whole["units"][1:]])(whole)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: b"name,count\norcs,100", "not a JSON file"),
        (lambda whole: b"[" * 100_000, "not a JSON file"),
        (lambda whole: b"[1]", "not a file from /battle export"),
        (_with(name="a\ud800"), "UTF-8"),
        (_with(rules="spotlight"), "a spotlight battle cannot have"),
        (_with(format=99), "newer"),
        (_with(winner="Nobody"), "winner"),
        (_with(round=-1), "round"),
        (_with_unit(number=2), "shares its number"),
        (_with_unit(side="Elves"), "side that does not exist"),
        (_with_unit(strength=10_000), "strength"),
        (_with_unit(order={"do": "attack"}), "unknown order"),
    ],
)
async def test_a_spoilt_file_is_refused_with_its_cause(club, ford, state, spoil, cause):
    annex = club.new_channel()
    refusal = await club.gm.run("battle import", channel=annex, file=spoil(await state()))
    assert refusal.private and cause in refusal.text
    assert "no battle here" in (await club.gm.run("battle show", channel=annex)).text


async def test_ending_asks_first_and_can_be_taken_back(club, ford, export):
    saved = await export()
    question = await club.gm.run("battle end")
    assert "Next" in (await club.gm.run("battle show")).buttons
    ended = await club.gm.press(question, "End the battle")
    assert "has ended" in (await club.gm.press(ford, "Next")).text
    assert "Only the GM" in (await club.ann.press(ended, "Reopen")).text
    assert "Next" in (await club.gm.run("gm reopen")).buttons
    assert await export() == saved


async def test_last_weeks_button_cannot_touch_this_weeks_battle(club, ford, state):
    await club.gm.press(await club.gm.run("battle end"), "End the battle")
    await club.gm.run("battle start", scenario="ford")
    assert (await club.gm.press(ford, "Next")).private
    assert (await state())["round"] == 0


async def test_a_button_still_works_after_a_restart(club, ford, state):
    await club.restart()
    await club.gm.press(ford, "One round")
    assert (await state())["round"] == 1


async def test_manage_server_can_take_a_battle_over(club, ford):
    assert "Manage Server" in (await club.ann.run("gm takeover")).text
    await club.admin.run("gm takeover")
    assert (await club.gm.press(ford, "One round")).private
    assert not (await club.admin.press(ford, "One round")).private


async def test_the_map_zooms_in_on_a_unit_or_a_square(club, ford):
    pictures = [
        await club.ann.run("battle map", **options)
        for options in ({}, {"around": "1"}, {"around": "b2"})
    ]
    assert len({data for reply in pictures for data in reply.files.values()}) == 3
    assert (await club.ann.press(ford, "Map")).private


async def test_an_event_in_an_empty_channel_starts_a_spotlight_battle(club, state):
    await club.gm.run("battle event")
    for _ in range(19):
        await club.gm.run("battle event")
    battle = await state()
    assert battle["rules"] == "spotlight"
    assert sorted(event["number"] for event in battle["spotlight"]["events"]) == [*range(1, 21)]
    assert "Mira" in (await club.gm.run("battle twist", pc="Mira", pick="backstab")).text


async def test_a_wrong_pick_starts_no_battle(club):
    assert (await club.gm.run("battle event", pick="picnic")).private
    assert "no battle here" in (await club.gm.run("battle show")).text


async def test_a_step_is_kept_when_its_reply_fails(club, ford, state):
    club.fail("POST", "/webhooks/*", code=50013)
    assert "permissions" in (await club.gm.press(ford, "One round")).text
    assert (await state())["round"] == 1
