async def test_the_barrow_is_played_to_a_winner_and_its_survivors_march_on(club, state):
    board = await club.gm.run("battle start", scenario="barrow")
    assert "hexes" in board.alt
    presses = 0
    while "Next" in board.buttons:
        board = await club.gm.press(board, "Next")
        presses += 1
    assert (await state())["winner"] in ("Vale", "Barrow") and presses <= 15
    assert "field belongs" in board.text
    await club.gm.run("battle start", survivors=True)
    again = await state()
    assert (again["rules"], again["round"]) == ("hex", 0) and again["units"]


async def test_units_come_from_kinds_troops_numbers_and_members(club, state):
    await club.gm.run("battle start", rules="hex")
    assert "Heavy Cavalry" in await club.gm.complete("unit add", "troop", "heavy c")
    await club.gm.run("unit add", troop="Heavy Cavalry", count=50, side="Town")
    await club.gm.run("unit add", troop="Archers", side="Town")
    await club.gm.run("unit add", troop="Mob", figures="pool 80, BAtCh 12, damage 1d10, Aerial")
    members = "50 x 1 HD BAtCh 19 AC 6, 1 x 10 HD BAtCh 14 AC 2"
    await club.gm.run("unit add", troop="Skeletons", side="Dead", members=members)
    units = [(u["strength"], u["batch"], u["damage"]) for u in (await state())["units"]]
    assert [units[0], *units[2:]] == [(100, 15, 12), (80, 12, 10), (60, 19, 6)]
    await club.gm.run("unit edit", unit="4", field="Regen", value="2")
    assert "Regen +2" in (await club.ann.run("unit show", unit="4")).text
    refusal = await club.gm.run("unit add", troop="Mob", figures="damage 1d7")
    assert refusal.private and "1d6, 1d8" in refusal.text and len((await state())["units"]) == 4


async def test_a_player_orders_a_quality_and_makes_a_wish(club, state):
    board = await club.gm.run("battle start", scenario="barrow")
    await club.ann.run("battle join", side="Vale")
    panel = await club.ann.choose(await club.ann.press(board, "Orders"), "Units", "Priests")
    panel = await club.ann.choose(panel, "Order", "repel")
    assert not any("Wardens" in label for label in panel.options("Target"))
    assert "will repel" in (await club.ann.choose(panel, "Target", "Wight")).text
    await club.ann.run("battle move", units="1", steps="north 2")
    await club.gm.press(board, "One round")
    await club.gm.run("unit edit", unit="2", field="criticals", value="5")
    told = await club.ann.run("battle do", what="wish", unit="2", value="a critical attack")
    assert "make a wish" in told.text and (await state())["units"][1]["fated"]


async def test_a_trap_shows_only_to_its_side(club):
    board = await club.gm.run("battle start", scenario="barrow")
    await club.ann.run("battle join", side="Vale")
    await club.bob.run("battle join", side="Barrow")
    panel = await club.gm.choose(await club.gm.press(board, "Prepare"), "Do", "trap")
    told = await club.gm.submit(await club.gm.choose(panel, "Side", "Vale"), {"Trap": "M6 4"})
    assert told.private
    assert "Trap: 4 at M6" in (await club.ann.press(board, "Map")).alt
    assert "Trap" not in (await club.bob.press(board, "Map")).alt
    assert "trap" not in (await club.bob.run("battle log")).text
    assert "close up" in (await club.bob.run("battle map", around="M6")).alt


async def test_help_knows_the_hex_rules(club):
    assert "corpses" in (await club.ann.run("help", topic="Animate Dead")).text
