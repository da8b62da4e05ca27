import pytest


@pytest.fixture
def everything_seen(club, ford):
    """Collect all that a person can get from the bot."""

    async def everything_seen(person):
        replies = [
            await person.run("battle show"),
            await person.run("battle map", private=True),
            await person.run("battle map", around="Lurkers"),
            await person.run("battle log"),
            await person.run("unit show", unit="Lurkers"),
            await person.run("unit show", unit="11"),
            await person.run("unit show", unit="6"),
            await person.run("battle order", units="1", do="attack", target="Lurkers"),
            await person.press(ford, "Orders"),
        ]
        offers = await person.complete("unit show", "unit")
        return [(r.text, r.files, r.alt, r.buttons) for r in replies], offers

    return everything_seen


async def test_a_hidden_unit_and_enemy_orders_change_nothing_that_others_see(club, everything_seen):
    before = [await everything_seen(person) for person in (club.ann, club.bystander)]
    await club.gm.run("unit add", troop="archers", side="Horde", name="Lurkers", hidden=True)
    await club.gm.run("unit edit", unit="Lurkers", field="strength", value="50")
    await club.bob.run("battle order", units="Lurkers, 6", do="attack", target="1")
    assert [await everything_seen(person) for person in (club.ann, club.bystander)] == before
    assert "50" in (await club.bob.run("unit show", unit="Lurkers")).text


async def test_a_hidden_unit_gets_its_number_when_it_is_revealed(club, ford):
    await club.gm.run("unit add", troop="archers", side="Horde", name="Lurkers", hidden=True)
    await club.gm.run("unit remove", unit="10")
    assert "(11)" in (await club.gm.run("unit add", troop="archers", side="Crown")).text
    await club.gm.run("unit edit", unit="Lurkers", field="hidden", value="no")
    assert "Lurkers (12)" in (await club.ann.run("unit show", unit="Lurkers")).text


async def test_once_there_are_secrets_only_the_gm_changes_a_players_side(club, ford):
    await club.bob.run("battle order", units="6", do="hold")
    assert "/gm seat" in (await club.ann.run("battle join", side="Horde")).text
    await club.gm.run("gm seat", player=club.ann, side="Horde")
    assert "hold" in (await club.ann.run("unit show", unit="6")).text


async def test_reinforcements_are_secret_until_they_come_and_keep_their_side_in_the_fight(club):
    await club.gm.run("battle start")
    await club.gm.run("unit add", troop="pikemen", side="South")
    await club.gm.run("unit add", troop="orcs", side="North", name="Latecomers", arrives=3)
    early = await club.gm.run("battle next", rounds=2)
    assert "Latecomers" not in early.text + early.alt and "Next" in early.buttons
    assert "Reinforcements! Latecomers (2)" in (await club.gm.run("battle next")).text


async def test_in_fog_the_board_shows_only_what_has_been_seen(club):
    board = await club.gm.run("battle start", scenario="ford", fog=True)
    await club.ann.press(board, "Join Crown")
    own = await club.ann.press(board, "Map")
    assert "Knights" not in board.alt and "Knights" in own.alt and "Orcs" not in own.alt
    assert (
        "no unit 7" in (await club.ann.run("battle order", units="1", do="attack", target="7")).text
    )
    assert "Out of the fog" in (await club.gm.press(board, "Next")).text


async def test_enemy_strength_can_be_only_a_word(club, ford):
    await club.gm.run("battle settings", words=True)
    await club.gm.run("unit edit", unit="6", field="strength", value="137")
    board = await club.gm.run("battle next")
    replies = [
        board,
        await club.ann.press(board, "Details"),
        await club.ann.press(board, "Map"),
        await club.ann.run("unit show", unit="6"),
        await club.ann.run("battle log"),
    ]
    seen = " ".join(reply.text + reply.alt for reply in replies)
    assert "battered" in seen and "137" not in seen and "d20" not in seen
    assert "/gm seat" in (await club.ann.run("battle join", side="Horde")).text
    assert "137" in (await club.bob.run("battle log")).text
