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
