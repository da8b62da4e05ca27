async def test_an_order_takes_four_taps_and_no_typing(club, ford, state):
    panel = await club.ann.press(ford, "Orders")
    assert panel.private and len(panel.options("Units")) == 1 + 5
    panel = await club.ann.choose(panel, "Units", "(1)", "(2)")
    panel = await club.ann.choose(panel, "Order", "attack")
    assert len(panel.options("Target")) == 5
    panel = await club.ann.choose(panel, "Target", "(7)")
    assert "will attack" in panel.text
    orders = [unit["order"] for unit in (await state())["units"]]
    assert [(order["do"], order["unit"]) for order in orders if order] == [("attack", 7)] * 2


async def test_the_menus_offer_only_what_is_possible(club):
    await club.gm.run("battle start")
    await club.gm.run("unit add", troop="men-at-arms", side="South")
    await club.gm.run("unit add", troop="archers", side="North")
    panel = await club.gm.press(await club.gm.run("battle show"), "Orders")
    assert "shoot" not in (await club.gm.choose(panel, "Units", "(1)")).options("Order")
    assert "shoot" in (await club.gm.choose(panel, "Units", "(2)")).options("Order")


async def test_the_menus_page_past_twenty_five(club, state):
    await club.gm.run("battle start")
    for side in ("South", "North"):
        await club.gm.run("unit add", troop="archers", side=side, count=20, copies=30)
    await club.ann.run("battle join", side="South")
    panel = await club.ann.press(await club.ann.run("battle show"), "Orders")
    panel = await club.ann.press(panel, "Next units")
    panel = await club.ann.choose(panel, "Units", "(30)")
    panel = await club.ann.choose(panel, "Order", "attack")
    first = panel.options("Target")
    panel = await club.ann.press(panel, "Next targets")
    rest = panel.options("Target")
    assert sorted(first + rest) == [f"Archers {n} ({n})" for n in range(31, 61)]
    await club.ann.choose(panel, "Target", rest[0])
    assert f"({(await state())['units'][29]['order']['unit']})" in rest[0]


async def line_up(club, south, north, rules="tactical"):
    """Give Ann a unit at each southern square, and open her panel."""
    await club.gm.run("battle start", rules=rules)
    for side, squares in ("South", south), ("North", north):
        for at in squares:
            await club.gm.run("unit add", troop="men-at-arms", side=side, count=10, at=at, name=at)
    await club.ann.run("battle join", side="South")
    return await club.ann.press(await club.ann.run("battle show"), "Orders")


async def targets(club, panel, *units):
    panel = await club.ann.choose(await club.ann.choose(panel, "Units", *units), "Order", "attack")
    offered = panel.menu("Target")[1]["options"]
    return {each["label"].split()[0]: each["description"] for each in offered}


async def test_the_nearest_target_comes_first(club):
    panel = await line_up(club, ["E30", "AX30"], ["Z10", "AX20", "E20"])
    assert list(await targets(club, panel, "(1)")) == ["E20", "Z10", "AX20"]
    assert list(await targets(club, panel, "(2)")) == ["AX20", "Z10", "E20"]


async def test_on_hexes_the_nearest_target_is_the_fewest_hexes_away(club):
    panel = await line_up(club, ["A1"], ["E8", "I5"], "hex")  # They are 9 and 8 away.
    assert list(await targets(club, panel, "(1)")) == ["I5", "E8"]


async def test_with_no_map_a_large_group_has_the_odds_of_its_strongest(club):
    await club.gm.run("battle start", rules="kingdom")
    await club.gm.run("unit add", troop="orcs", side="South", count=100, name="Few")
    await club.gm.run("unit add", troop="orcs", side="South", count=2000, name="Many", copies=2)
    await club.gm.run("unit add", troop="orcs", side="North", count=100, copies=12)
    await club.ann.run("battle join", side="South")
    panel = await club.ann.press(await club.ann.run("battle show"), "Orders")
    strongest = (await targets(club, panel, "(2)", "(3)"))["Orcs"]
    assert (await targets(club, panel, "All"))["Orcs"] == strongest.replace(
        "2 units", "2 of 3 units"
    )


async def test_a_short_last_page_weighs_no_more_units_than_the_first(club):
    await club.gm.run("battle start")
    for side, copies in ("South", 3), ("North", 27):
        await club.gm.run("unit add", troop="men-at-arms", side=side, count=10, copies=copies)
    await club.ann.run("battle join", side="South")
    panel = await club.ann.press(await club.ann.run("battle show"), "Orders")
    panel = await club.ann.choose(await club.ann.choose(panel, "Units", "All"), "Order", "attack")
    last = (await club.ann.press(panel, "Next targets")).menu("Target")[1]["options"]
    assert [" · for " in each["description"] for each in last] == [True, True]


async def test_all_units_are_offered_a_maneuver_that_only_the_last_can_make(club):
    await club.gm.run("battle start")
    await club.gm.run("unit add", troop="men-at-arms", side="South", count=10, copies=26)
    for side, at in ("South", "Z20"), ("North", "Z18"):
        await club.gm.run("unit add", troop="men-at-arms", side=side, count=10, at=at)
    await club.ann.run("battle join", side="South")
    panel = await club.ann.press(await club.ann.run("battle show"), "Orders")
    assert "disengage" in (await club.ann.choose(panel, "Units", "All")).options("Order")


async def test_the_gm_has_the_same_odds_against_a_hidden_army_as_against_its_twin(club):
    await club.gm.run("battle start", rules="kingdom")
    await club.gm.run("unit add", troop="legionaries", side="South", count=100)
    for name in "Seen", "Unseen":
        hidden = name == "Unseen"
        await club.gm.run(
            "unit add", troop="orcs", side="North", count=100, name=name, hidden=hidden
        )
    seen, unseen = [
        await club.gm.run("battle odds", unit="1", target=t) for t in ("Seen", "Unseen")
    ]
    assert seen.text.splitlines()[1] == unseen.text.splitlines()[1]


async def test_a_small_group_has_its_odds_added_up(club):
    panel = await line_up(club, ["E30", "AX30"], ["Z10"])
    assert (await targets(club, panel, "All"))["Z10"].endswith("damage from 2 units")


async def test_against_many_targets_a_group_has_the_odds_of_its_nearest_unit(club):
    north = [f"{column}{row}" for column in ("E", "AX") for row in range(2, 22, 3)]
    panel = await line_up(club, ["E30", "AX30"], north)
    together = await targets(club, panel, "All")
    for unit, target in ("E30 (1)", "E20"), ("AX30 (2)", "AX20"):
        alone = await targets(club, panel, unit)
        assert together[target] == f"{alone[target]} · for {unit}"


async def test_all_units_are_offered_an_order_that_only_the_last_can_obey(club):
    await club.gm.run("battle start")
    await club.gm.run("unit add", troop="men-at-arms", side="South", count=10, copies=30)
    for side in "South", "North":
        await club.gm.run("unit add", troop="archers", side=side, count=10)
    await club.ann.run("battle join", side="South")
    panel = await club.ann.press(await club.ann.run("battle show"), "Orders")
    assert "shoot" in (await club.ann.choose(panel, "Units", "All")).options("Order")


async def test_orders_on_an_older_board_act_on_the_present(club, ford, state):
    await club.gm.press(ford, "One round")
    panel = await club.bob.choose(await club.bob.press(ford, "Orders"), "Units", "(6)")
    await club.bob.choose(panel, "Order", "hold")
    assert (await state())["units"][5]["order"]["do"] == "hold"


async def test_someone_without_a_side_is_offered_one(club, ford):
    offer = await club.bystander.press(ford, "Orders")
    assert "joined Horde" in (await club.bystander.press(offer, "Join Horde")).text


async def test_lists_of_units_and_handing_back_to_the_captain(club, ford, state):
    async def ordered():
        return [unit["number"] for unit in (await state())["units"] if unit["order"]]

    await club.ann.run("battle order", units="1-3, #5", do="hold")
    assert await ordered() == [1, 2, 3, 5]
    await club.ann.run("battle order", units="all", do="captain")
    assert await ordered() == []


async def test_next_stops_when_an_order_is_done(club, state):
    await club.gm.run("battle start")
    await club.gm.run("unit add", troop="archers", side="South", at="M35", count=1)
    await club.gm.run("unit add", troop="men-at-arms", side="North", at="AX3")
    await club.gm.run("battle order", units="2", do="hold")
    await club.gm.run("battle order", units="1", do="move", target="M23")
    await club.gm.run("battle next")
    battle = await state()
    assert battle["round"] == 2, "twelve squares at a double move of six"
    assert battle["units"][0]["order"] is None


async def test_armies_that_only_stand_are_warned_and_then_draw(club, state):
    await club.gm.run("battle start")
    for side in ("South", "North"):
        await club.gm.run("unit add", troop="men-at-arms", side=side)
    await club.gm.run("battle order", units="all", do="hold")
    assert "10 rounds have passed" in (await club.gm.run("battle next")).text
    await club.gm.run("battle next")
    battle = await state()
    assert (battle["round"], battle["winner"]) == (20, "draw")


async def test_autocomplete_follows_the_order_being_typed(club, ford):
    ask = club.ann.complete
    assert set((await ask("battle order", "units")).values()) == {"all", *"12345"}
    targets = await ask("battle order", "target", units="1", do="attack")
    assert set(targets.values()) == {"6", "7", "8", "9", "10"}
    places = await ask("battle order", "target", "ford", units="1", do="move")
    assert places and all("ford" in place.lower() for place in places)


async def test_a_stance_that_is_refused_is_not_taken(club, ford, export):
    panel = await club.ann.press(ford, "Orders")
    await club.gm.run("gm winner", side="Horde")
    before = await export()
    assert (await club.ann.choose(panel, "stance", panel.options("stance")[0])).refused
    assert await export() == before


async def test_an_open_panel_follows_a_change_to_the_battle(club):
    panel = await line_up(club, ["E30"], ["Z10"])
    panel = await club.ann.choose(panel, "Units", "All")
    assert "shoot" not in panel.options("Order")
    await club.gm.run("unit add", troop="archers", side="South", count=10)
    assert "shoot" in (await club.ann.choose(panel, "Order", "attack")).options("Order")


async def test_all_means_each_players_own_units(club):
    panel = await line_up(club, ["E30"], ["Z10"])
    await club.gm.run("unit add", troop="archers", side="North", count=10)
    await club.bob.run("battle join", side="North")
    theirs = await club.bob.press(await club.bob.run("battle show"), "Orders")
    assert "shoot" in (await club.bob.choose(theirs, "Units", "All")).options("Order")
    assert "shoot" not in (await club.ann.choose(panel, "Units", "All")).options("Order")
