"""Maneuvers reached from Discord."""

import pytest


@pytest.fixture
async def legion(club):
    """The GM's Orders panel, with a unit of legionaries picked."""
    await club.gm.run("battle start")
    await club.gm.run("unit add", troop="legionaries", side="South", at="T30")
    await club.gm.run("unit add", troop="men-at-arms", side="North", at="AX3")
    await club.gm.run("unit edit", unit="1", field="discipline", value="20")
    await club.gm.run("battle order", units="2", do="hold")
    panel = await club.gm.press(await club.gm.run("battle show"), "Orders")
    return await club.gm.choose(panel, "Units", "(1)")


async def test_the_panel_offers_the_formations_that_the_equipment_allows(club, legion):
    offered = legion.options("Order")
    assert "form tortoise" in offered and not {"form phalanx", "bull rush"} & set(offered)
    await club.gm.choose(legion, "Order", "form tortoise")
    assert "have formed tortoise" in (await club.gm.run("battle next")).text
    assert "tortoise" in (await club.gm.run("unit show", unit="1")).text


async def test_a_turn_from_the_panel(club, legion, state):
    await club.gm.choose(legion, "Order", "about face")
    await club.gm.run("battle next")
    assert (await state())["units"][0]["card"][2] == "south"


async def test_passing_through_a_friend_from_the_panel(club, legion):
    await club.gm.run("unit add", troop="levy", side="South", at="T33", count=8)
    await club.gm.run("battle order", units="3", do="hold")
    panel = await club.gm.press(await club.gm.run("battle show"), "Orders")
    panel = await club.gm.choose(await club.gm.choose(panel, "Units", "(1)"), "Order", "pass")
    await club.gm.choose(panel, "Target", "(3)")
    assert "have passed through" in (await club.gm.run("battle next")).text


async def test_typed_steps_are_refused_by_name_or_taken(club, legion):
    refusal = await club.gm.run("battle order", units="1", do="steps", target="forward 1, jump")
    assert refusal.private and "“jump” is not a step" in refusal.text
    await club.gm.run("battle order", units="1", do="steps", target="forward 2, face right")
    assert "stand at T28, facing east" in (await club.gm.run("battle next")).text
