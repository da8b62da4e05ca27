import pytest

MISTAKES = [
    ("gm", "battle start", {"scenario": "ford"}, "already has a battle"),
    ("gm", "battle start", {"scenario": "moon"}, "Try barrow, border, ford"),
    ("gm", "battle start", {"name": "x" * 61}, "1 to 60 characters"),
    ("gm", "battle start", {"sides": "Elves, elves"}, "name of its own"),
    ("gm", "battle undo", {}, "nothing to undo"),
    ("gm", "battle map", {"around": "zz9"}, "off the map"),
    ("gm", "unit add", {"troop": "dragoons"}, "no troop called"),
    ("gm", "unit add", {"troop": "archers", "side": "Elves"}, "Crown or Horde"),
    ("gm", "unit add", {"troop": "archers", "at": "B99"}, "off the map"),
    ("gm", "unit add", {"troop": "archers", "at": "A1"}, "off the map"),
    ("gm", "unit add", {"troop": "archers", "facing": "up"}, "no facing called"),
    ("gm", "unit add", {"troop": "archers", "name": "12"}, "list of units"),
    ("gm", "unit add", {"troop": "archers", "copies": 900}, "room"),
    ("gm", "unit edit", {"unit": "1", "field": "smell", "value": "1"}, "no field called"),
    ("gm", "unit edit", {"unit": "1", "field": "strength", "value": "lots"}, "number"),
    ("gm", "unit place", {"unit": "1"}, "Give a square"),
    ("gm", "unit remove", {"unit": "99"}, "no unit 99"),
    ("ann", "battle order", {"units": "6", "do": "hold"}, "only Crown"),
    ("ann", "battle order", {"units": "1-6", "do": "hold"}, "only Crown"),
    ("ann", "battle order", {"units": "1", "do": "dance"}, "no order called"),
    ("ann", "battle order", {"units": "1", "do": "attack"}, "needs a target"),
    ("ann", "battle order", {"units": "1", "do": "attack", "target": "2"}, "own side"),
    ("ann", "battle order", {"units": "1", "do": "move", "target": "A99"}, "off the map"),
    ("ann", "battle join", {"side": "Elves"}, "Crown or Horde"),
    ("ann", "battle next", {}, "Only the GM"),
    ("ann", "battle event", {}, "Only the GM"),
    ("ann", "battle undo", {}, "Only the GM"),
    ("ann", "battle export", {}, "Only the GM"),
    ("ann", "battle end", {}, "Only the GM"),
    ("ann", "unit add", {"troop": "knights"}, "Only the GM"),
    ("ann", "unit edit", {"unit": "6", "field": "strength", "value": "1"}, "Only the GM"),
    ("admin", "unit remove", {"unit": "1"}, "/gm takeover"),
    ("bystander", "battle order", {"units": "1", "do": "hold"}, "/battle join"),
]


async def test_a_mistake_gets_a_private_error_that_names_its_cause(club, ford, export, subtests):
    before = await export()
    for who, command, options, cause in MISTAKES:
        with subtests.test(f"{who}: {command} {options}"):
            reply = await getattr(club, who).run(command, **options)
            assert reply.private and cause in reply.text
            assert await export() == before


async def test_an_overlap_names_the_unit_in_the_way(club, export):
    await club.gm.run("battle start")
    await club.gm.run("unit add", troop="archers", at="M14", name="Yews")
    await club.gm.run("unit add", troop="archers", at="M24", name="Ashes")
    before = await export()
    added = await club.gm.run("unit add", troop="knights", at="N14")
    placed = await club.gm.run("unit place", unit="Ashes", at="N15")
    assert all(reply.private and "Yews" in reply.text for reply in (added, placed))
    assert await export() == before


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", r"\@everyone"),
        ("**x**", r"\*\*x\*\*"),
        ("<@1>", r"\<\@1\>"),
        ("'); --", "'); --"),
    ],
)
async def test_a_name_stays_text(club, state, name, shown):
    board = await club.gm.run("battle start", name=name)
    added = await club.gm.run("unit add", troop="archers", name=name)
    for reply in (board, added, await club.gm.run("unit show", unit="1")):
        assert shown in reply.text
        assert not any(message.pings for message in reply.messages)
    assert (await state())["units"][0]["name"] == name
