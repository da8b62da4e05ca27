import pytest


@pytest.fixture
async def draft(club):
    return await club.gm.run("battle start", scenario="ford", private=True)


async def test_nothing_that_the_gm_does_reaches_the_channel(club, draft):
    gm = club.gm
    replies = [
        draft,
        await gm.run("unit add", troop="Ogres", side="Horde", hidden=True),
        await gm.run("battle show"),
        await gm.run("battle map"),
        await gm.run("gm seat", player=club.ann, side="Crown"),
        await gm.run("gm add", user=club.bob),
        await gm.run("battle settings", deadline=1),
        await gm.run("battle event"),
        await gm.run("bones"),
        await gm.run("battle twist"),
        await gm.run("battle undo", steps=2),
        await gm.run("battle next", rounds=1),
        await club.bob.run("battle show"),
        ending := await gm.run("battle end"),
        ended := await gm.press(ending, "End the battle"),
        await gm.press(ended, "Reopen"),
    ]
    assert [reply for reply in replies if not reply.private] == []
    assert "Show the table" in replies[-1].buttons
    club.bot.table.now = lambda: 1e12  # Long past the deadline.
    assert not (await club.wait(31)).messages


async def test_others_find_an_empty_channel(club, draft):
    await club.gm.run("gm seat", player=club.ann, side="Crown")
    for person in (club.ann, club.admin):
        for command in ("battle show", "battle map", "battle log", "gm takeover", "scenario save"):
            assert "There is no battle here" in (await person.run(command)).text
        assert "There is no battle here" in (await person.run("battle join", side="Horde")).text
        assert await person.complete("unit show", "unit") == {}
    assert "already preparing" in (await club.ann.run("battle start", private=True)).text
    assert "in preparation" in (await club.gm.run("battle start")).text


async def test_one_press_shows_the_table_all_but_the_secrets(club, draft):
    await club.gm.run("unit add", troop="Ogres", side="Horde", name="Lurkers", hidden=True)
    await club.restart()
    shown = await club.gm.press(draft, "Show the table")
    [board] = [message for message in shown.messages if not message.private]
    assert "only crossing" in board.text and "Lurkers" not in board.text + board.alt
    assert not (await club.ann.press(shown, "Join Crown")).private
    assert not (await club.gm.press(shown, "One round")).private


async def test_it_moves_in_private_if_the_channel_is_taken_meanwhile(club, draft):
    assert not (await club.ann.run("battle start", scenario="barrow")).private
    assert "/gm move" in (await club.gm.press(draft, "Show the table")).text
    annex = club.new_channel()
    assert (await club.gm.run("gm move", to=annex)).private
    board = await club.gm.run("battle show", channel=annex)
    await club.gm.press(board, "Show the table")
    assert "Harrow" in (await club.bob.run("battle show", channel=annex)).text


async def test_it_always_has_a_gm(club, draft):
    assert "Show the table first" in (await club.gm.run("gm stepdown")).text
    refused = await club.ann.run("battle start", scenario="ford", private=True, referee=False)
    assert "Only a GM" in refused.text


async def test_manage_server_can_clear_an_abandoned_one_in_sight_of_all(club, draft):
    blocked = await club.ann.run("battle start", private=True)
    assert "/gm takeover private:True" in blocked.text
    assert "There is no battle here" in (await club.ann.run("gm takeover", private=True)).text
    taken = await club.admin.run("gm takeover", private=True)
    assert not taken.private and "Harrow" not in taken.text
    await club.admin.press(await club.admin.run("battle end"), "End the battle")
    assert "Show the table" in (await club.ann.run("battle start", private=True)).buttons
