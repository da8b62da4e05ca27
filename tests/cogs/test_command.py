import pytest


@pytest.fixture
async def melee(club):
    """Men-at-Arms face to face with Light Infantry."""
    await club.gm.run("battle start")
    await club.gm.run("unit add", troop="light infantry", side="South", at="M20")
    await club.gm.run("unit add", troop="pikemen", side="North", at="M17")
    await club.gm.run("battle order", units="all", do="hold")


async def test_all_units_take_an_order_in_four_taps_with_the_odds_beside_it(club, ford, state):
    panel = await club.ann.choose(await club.ann.press(ford, "Orders"), "Units", "All")
    assert {"flank", "support", "advance", "shoot"} <= set(panel.options("Order"))
    panel = await club.ann.choose(panel, "Order", "shoot")
    assert all("to hit" in option["description"] for option in panel.menu("Target")[1]["options"])
    assert "cannot" in (await club.ann.choose(panel, "Target", "(8)")).text
    assert [unit["number"] for unit in (await state())["units"] if unit["order"]] == [3]


async def test_a_round_of_twenty_units_under_standing_orders_is_one_press(club, state):
    await club.gm.run("battle start")
    for side in ("South", "North"):
        await club.gm.run("unit add", troop="pikemen", side=side, copies=10)
    await club.gm.run("battle order", units="all", do="advance")
    await club.gm.press(await club.gm.run("battle show"), "One round")
    assert all(unit["order"] and unit["marks"]["path"] for unit in (await state())["units"])


async def test_a_private_map_previews_the_plans_and_the_gm_sees_the_captains(club, ford, export):
    await club.ann.run("battle order", units="2", do="move", target="Beacon Hill")
    before = await export()
    own = await club.ann.press(await club.ann.press(ford, "Orders"), "Preview")
    every = await club.gm.press(await club.gm.press(ford, "Orders"), "Preview")
    assert own.private and own.files and "Planned moves" in own.alt
    assert "**Hobgoblins (6)**" in every.text and "**Hobgoblins (6)**" not in own.text
    assert await export() == before


async def test_a_side_sets_its_captains_stance_in_secret(club, ford, state):
    panel = await club.ann.press(ford, "Orders")
    assert not any("Horde" in label for label in panel.options("stance"))
    await club.ann.choose(panel, "stance", "defensive")
    assert [side["temper"] for side in (await state())["sides"]] == ["defensive", "steady"]
    assert "defensive" not in (await club.bob.run("battle log")).text


async def test_an_assigned_unit_obeys_only_its_player(club, ford):
    await club.gm.run("unit assign", units="4", player=club.bystander)
    assert "assigned" in (await club.ann.run("battle order", units="4", do="hold")).text
    assert "will hold" in (await club.bystander.run("battle order", units="4", do="hold")).text
    assert not any(
        "(4)" in each for each in (await club.ann.press(ford, "Orders")).options("Units")
    )
    await club.gm.run("unit assign", units="4")
    assert "will hold" in (await club.ann.run("battle order", units="4", do="hold")).text


async def test_a_hidden_unit_keeps_its_player_when_it_is_renamed(club, ford):
    async def obeys(player, unit):
        return "will hold" in (await player.run("battle order", units=unit, do="hold")).text

    lurkers = {"troop": "Archers", "name": "Lurkers", "side": "Crown", "hidden": True}
    await club.gm.run("unit add", **lurkers)
    await club.gm.run("unit assign", units="Lurkers", player=club.bystander)
    await club.gm.run("unit edit", unit="Lurkers", field="name", value="Owls")
    assert await obeys(club.bystander, "Owls") and not await obeys(club.ann, "Owls")
    await club.gm.run("unit add", **lurkers)
    assert await obeys(club.ann, "Lurkers")
    await club.gm.run("unit edit", unit="Owls", field="hidden", value="no")
    await club.gm.run("unit edit", unit="Owls", field="name", value="Hawks")
    assert not await obeys(club.ann, "Hawks")
    await club.gm.run("unit assign", units="Hawks")
    assert await obeys(club.ann, "Hawks")


async def test_a_player_takes_back_only_their_own_unresolved_orders(club, ford, state):
    await club.ann.run("battle order", units="1", do="hold")
    await club.gm.run("battle next", rounds=1)
    assert "no new orders" in (await club.ann.run("battle undo")).text
    await club.ann.run("battle order", units="1, 2", do="attack", target="6")
    await club.bob.run("battle order", units="6", do="hold")
    assert (await club.ann.run("battle undo")).private
    battle = await state()
    standing = {unit["number"]: unit["order"]["do"] for unit in battle["units"] if unit["order"]}
    assert (battle["round"], standing) == (1, {1: "hold", 6: "hold"})


async def test_the_odds_follow_the_gms_modifier_until_it_ends(club, melee):
    async def odds():
        return (await club.ann.run("battle odds", unit="1", target="2")).text

    assert "**45%** to hit" in await odds(), "+3 against AC 15"
    await club.gm.run("gm modifier", units="1", roll="attack", value=4, why="sun", rounds=1)
    await club.gm.run("gm modifier", units="2", roll="defense", value=1, why="hedge")
    assert "**60%** to hit" in await odds()
    board = await club.gm.run("battle next", rounds=1)
    assert "+4 sun" in (await club.ann.press(board, "Details")).text
    shown = [(await club.ann.run("unit show", unit=number)).text for number in "12"]
    assert "sun" not in shown[0] and "+1 to defense (hedge)" in shown[1]


async def test_a_real_die_is_used_once_and_logged(club, melee, state):
    await club.gm.run("gm roll", unit="1", die=20)
    details = await club.ann.press(await club.gm.run("battle next", rounds=1), "Details")
    assert "d20 20 +3" in details.text and (await state())["units"][0]["supplied"] == {}
    assert "real die: 20" in (await club.ann.run("battle log")).text


async def test_an_undo_does_not_bring_back_an_order_that_was_dropped(club, ford, state):
    await club.ann.run("battle order", units="1", do="hold")
    await club.gm.run("battle next", rounds=1)
    await club.ann.run("battle order", units="1", do="captain")
    await club.gm.run("battle undo")
    assert (await state())["units"][0]["order"] is None
