"""/field, as a GM uses it."""

import json

import pytest


@pytest.fixture(params=["tactical", "hex"])
async def rules(club, request):
    await club.gm.run("battle start", rules=request.param)
    return request.param


def spot(unit):
    return tuple(unit.get("at") or unit["card"][:2])


def painted(state, letter):
    rows = enumerate(state["field"]["rows"])
    return {(x, y) for y, row in rows for x, each in enumerate(row) if each == letter}


async def test_twelve_units_on_a_generated_field_take_four_commands(club, rules, state):
    made = await club.gm.run("field generate", theme="river")
    assert made.private and "map.png" in made.files and "Ford" in made.text
    await club.gm.run("field deploy", side="Town", army="3x men-at-arms, 2x 40 archers, knights")
    deployed = await club.gm.run("field deploy", side="Raiders", army="6x 100 orcs")
    assert deployed.private and "joined Raiders" in deployed.text
    assert [unit["side"] for unit in (await state())["units"]] == ["Town"] * 6 + ["Raiders"] * 6
    assert "Round 1" in (await club.gm.run("battle next", rounds=1)).text


STEPS = [
    ("size", {"width": 30, "height": 20}),
    ("generate", {"theme": "pass"}),
    ("paint", {"terrain": "forest", "at": "A1:C3"}),
    ("name", {"name": "The Mill", "at": "B2"}),
    ("deploy", {"side": "Orcs", "army": "2x orcs, ogres"}),
]


async def test_each_change_is_the_gms_alone_and_one_undo_takes_it_back(club, export):
    await club.gm.run("battle start", rules="hex")
    before = await export()
    for command, options in STEPS:
        assert "Only the GM" in (await club.ann.run(f"field {command}", **options)).text
        await club.gm.run(f"field {command}", **options)
        assert await export() != before
        await club.gm.run("battle undo")
        assert await export() == before


async def test_shapes_cover_the_squares_that_they_should(club, state):
    await club.gm.run("battle start")
    block = {(x, y) for x in range(2, 5) for y in range(1, 3)}
    for options, expected in [
        ({"at": "A1, c3 D4"}, {(0, 0), (2, 2), (3, 3)}),
        ({"at": "E3:C2"}, block),
        ({"at": "c2-e3"}, block),
        ({"at": "C2, E3", "shape": "rect"}, block),
        ({"at": "C2 to E2", "shape": "line"}, {(2, 1), (3, 1), (4, 1)}),
        ({"at": "A1, C3", "shape": "line"}, {(0, 0), (1, 1), (2, 2)}),
        ({"at": "A5, BH5", "size": 2}, {(x, y) for x in range(60) for y in (4, 5)}),
        ({"at": "C3", "size": 1}, {(2, 2), (1, 2), (3, 2), (2, 1), (2, 3)}),
    ]:
        await club.gm.run("field paint", terrain="water", **options)
        assert painted(await state(), "~") == expected, options
        await club.gm.run("battle undo")


async def test_a_circle_on_hexes_is_a_hex_and_its_neighbours(club, state):
    await club.gm.run("battle start", rules="hex")
    await club.gm.run("field paint", terrain="hill", at="C3", shape="circle", size=1)
    assert painted(await state(), "h") == {(2, 2), (2, 1), (2, 3), (1, 1), (1, 2), (3, 1), (3, 2)}


async def test_mistakes_are_named_and_change_nothing(club, export):
    await club.gm.run("battle start")
    before = await export()
    for command, options, cause in [
        ("paint", {"terrain": "lava", "at": "A1"}, "no terrain called"),
        ("paint", {"terrain": "road", "at": "A1:ZZ99"}, "off the map"),
        ("paint", {"terrain": "road", "at": ", ,"}, "1 to 40"),
        ("paint", {"terrain": "road", "at": "A1", "shape": "line"}, "two or more"),
        ("paint", {"terrain": "road", "at": "A1", "shape": "circle"}, "radius"),
        ("paint", {"terrain": "road", "at": "A1", "shape": "rectangle"}, "corners"),
        ("name", {"name": "M14", "at": "A1"}, "read as a square"),
        ("name", {"name": "x" * 61, "at": "A1"}, "60 characters"),
        ("name", {"name": "Mill"}, "either"),
        ("generate", {"theme": "moon"}, "plains"),
        ("deploy", {"side": "Orcs", "army": "2x orcs, 5 gazebos"}, "gazebos"),
        ("deploy", {"side": "Orcs", "army": "2x orcs, 900x orcs"}, "no room"),
        ("deploy", {"side": "Orcs", "army": "orcs", "deployment": "mob"}, "deployment"),
        ("deploy", {"side": "South"}, "no units"),
        ("background", {"columns": 20}, "no picture"),
        ("background", {"remove": True}, "no picture"),
    ]:
        reply = await club.gm.run(f"field {command}", **options)
        assert reply.private and cause in reply.text, options
    assert await export() == before


async def test_a_spotlight_battle_has_no_field(club):
    await club.gm.run("battle start", rules="spotlight")
    for command, options in STEPS:
        assert "spotlight battle" in (await club.gm.run(f"field {command}", **options)).text


async def test_a_place_can_be_named_marched_to_renamed_and_removed(club, rules, state):
    await club.gm.run("unit add", troop="Orcs")
    await club.gm.run("field name", name="Old Mill", at="C3")
    assert (
        "Old Mill" in (await club.gm.run("battle order", units="1", do="move", target="old")).text
    )
    await club.gm.run("field name", name="Ruin", at="Old Mill")
    assert (await state())["field"]["features"] == [{"name": "Ruin", "at": [2, 2]}]
    await club.gm.run("field name", name="ruin", remove=True)
    assert not (await state())["field"]["features"]


async def test_a_unit_that_is_painted_over_goes_to_its_line(club, rules, state):
    await club.gm.run("unit add", troop="Orcs", at="E4")
    await club.gm.run("unit add", troop="Orcs", name="Others", at="N4")
    await club.gm.run("unit add", troop="Orcs", name="Ambush", at="E8", hidden=True)
    await club.gm.run("battle order", units="2", do="move", target="E5")
    reply = await club.gm.run("field paint", terrain="building", at="E4:E8")
    assert "Orcs (1) cannot stay put" in reply.text and "Ambush cannot" in reply.text
    assert "lapses" in reply.text
    moved, others, _ = (await state())["units"]
    assert spot(moved)[1] > 6 and spot(others) == (13, 3) and not others["order"]
    log = (await club.ann.run("battle log")).text
    assert "Ambush" not in log and "lapses" not in log


async def test_a_field_with_no_room_for_a_unit_is_refused_by_its_name(club, rules, export):
    await club.gm.run("unit add", troop="Orcs", name="Gate Guard")
    before, corner = await export(), "R12" if rules == "hex" else "BH40"
    reply = await club.gm.run("field paint", terrain="crag", at=f"A1:{corner}")
    assert "no room for Gate Guard" in reply.text and await export() == before


async def test_a_new_size_redraws_the_lines_unless_they_are_to_stay(club, rules, state):
    await club.gm.run("unit add", troop="Orcs", at="E4")
    await club.gm.run("field size", width=70, height=50, stay=True)
    assert spot((await state())["units"][0]) == (4, 3)
    assert "line anew" in (await club.gm.run("field size", width=70, height=60)).text
    assert spot((await state())["units"][0])[1] > 30


async def test_shrinking_in_mid_battle_leaves_nothing_off_the_map(club, rules, state):
    await club.gm.run("field size", width=60, height=42)
    await club.gm.run("field deploy", side="South", army="2x orcs")
    await club.gm.run("field deploy", side="North", army="2x orcs")
    await club.gm.run("unit add", troop="Orcs", side="South", arrives=9)
    await club.gm.run("field name", name="Far Hill", at="BA35")
    await club.gm.run("battle next", rounds=1)
    await club.gm.run("battle order", units="1", do="move", target="Far Hill")
    battle = await state()
    battle["spotlight"]["heroes"] = [{"name": "Mira", "post": [50, 30]}]
    if rules == "hex":
        battle["sides"][0]["traps"] = [{"at": at, "damage": 3} for at in ([1, 1], [50, 30])]
        battle["corpses"] = {"AZ30": 4}
    else:
        battle["stakes"] = [{"side": "South", "squares": [[19, 1], [20, 1]]}]
    annex = club.new_channel()
    await club.gm.run("battle import", annex, file=json.dumps(battle).encode())

    reply = await club.gm.run("field size", annex, width=20, height=16)
    assert all(word in reply.text for word in ("Far Hill", "Mira", "lapses", "cannot stay put"))
    after = await state(annex)
    assert len(after["units"]) == 5
    assert all(x < 20 and y < 16 for x, y in map(spot, after["units"]))
    assert after["spotlight"]["heroes"][0]["post"] is None
    if rules == "hex":
        assert [trap["at"] for trap in after["sides"][0]["traps"]] == [[1, 1]]
    else:
        assert after["stakes"][0]["squares"] == [[19, 1]]
    again = club.new_channel("again")
    await club.gm.run("battle import", again, file=json.dumps(after).encode())
    assert "Round 2" in (await club.gm.run("battle next", again, rounds=1)).text


async def test_an_army_can_arrive_in_a_named_deployment(club, state):
    await club.gm.run("battle start")
    assert "strong left" in await club.gm.complete("field deploy", "deployment", side="South")
    army = "archers, 3x men-at-arms"
    await club.gm.run("field deploy", side="Rome", army=army, deployment="triple")
    rows = [spot(unit)[1] for unit in (await state())["units"]]
    assert rows == sorted(set(rows))


async def test_a_revealed_unit_gets_a_number_and_shows_on_the_board(club, rules):
    await club.gm.run("unit add", troop="Orcs", name="Ambush", hidden=True)
    assert not await club.ann.complete("field reveal", "units")
    assert [*(await club.gm.complete("field reveal", "units")).values()] == ["Ambush"]
    assert "Ambush (1)" in (await club.gm.run("field reveal", units="ambush")).text
    assert "Ambush" in (await club.ann.run("battle map")).alt
    assert "no hidden unit" in (await club.gm.run("field reveal", units="1")).text
