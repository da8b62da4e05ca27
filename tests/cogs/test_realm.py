import json

import pytest


@pytest.fixture
async def varn(club):
    """The sheet of a realm that the GM owns, with Ann as a member and one officer."""
    sheet = await club.gm.run(
        "realm found",
        name="Varn",
        population=12_400,
        treasury="100",
        income="10",
        loyalty=40,
        buildings="Garrison, Alchemist",
    )
    await club.gm.run("realm manage member", user=club.ann)
    await club.ann.run("realm officer add", name="Kesten", level=5, ranks=5)
    return sheet


async def books(club, **which):
    [data] = (await club.gm.run("realm export", **which)).files.values()
    return json.loads(data)


async def test_a_realm_is_run_from_its_sheet(club, varn):
    await club.gm.run("realm enter", troop="fighter 3", name="Red *Guard*")
    week = await club.ann.press(varn, "Advance a week")
    assert "−1 BP · Red \\*Guard\\*, pay" in week.text and not week.private
    again = await club.gm.press(varn, "Advance a week")
    assert again.private and "moved on" in again.text
    sheet = await club.ann.press(week, "Show the realm")
    panel = await club.ann.choose(sheet, "Open an army", "Red")
    refused = await club.ann.choose(panel, "Buy", "Improved armor")
    assert refused.private and "needs a Smith" in refused.text
    bought = await club.ann.choose(panel, "Buy", "Healing potions")
    assert "healing potions ×4" in bought.text and "holds 89 BP" in bought.text
    await club.ann.choose(bought, "Station", "Garrison")
    await club.restart()
    month = await club.ann.press(sheet, "Advance a month")
    assert "+10 BP · income" in month.text and "Month 2, week 2" in month.text
    assert "−10 BP · healing potions" in (await club.bob.press(sheet, "Ledger")).text


async def test_members_act_gms_rule_and_others_only_look(club, varn):
    assert "not a member" in (await club.bob.run("realm advance")).text
    assert "Varn" in (await club.bob.run("realm show")).text
    for command, options in ("undo", {}), ("export", {}), ("edit", {"figure": "t", "value": "9"}):
        assert "Only the owner" in (await club.ann.run(f"realm {command}", **options)).text
    assert "Only the owner" in (await club.ann.run("realm manage delete")).text
    assert "needs an owner" in (await club.gm.run("realm manage member", user=club.gm)).text
    await club.admin.run("realm manage member", user=club.bob, role="owner")
    asked = await club.bob.run("realm manage delete")
    assert "is deleted" in (await club.bob.press(asked, "Delete it")).text
    assert "has been deleted" in (await club.ann.press(varn, "Advance a week")).text
    assert "/realm found" in (await club.ann.run("realm show")).text


async def test_several_realms_are_told_apart_and_stay_in_their_server(club, varn):
    assert "already a realm" in (await club.bob.run("realm found", name="varn")).text
    await club.bob.run("realm found", name="Pitax")
    assert "## Varn" in (await club.ann.run("realm show")).text
    assert "## Pitax" in (await club.bob.run("realm show")).text
    assert "Pitax or Varn" in (await club.bystander.run("realm show")).text
    assert list(await club.ann.complete("realm show", "realm", "pi")) == ["Pitax"]
    assert "no realm yet" in (await club.new_guild().gm.run("realm show", realm="Varn")).text


async def test_edit_undo_log_export_and_import(club, varn):
    await club.gm.run("realm enter", troop="Pikemen", gear="shields, improved armor", hp=2)
    assert await club.gm.complete("realm edit", "figure", "men mor") == {
        "Pikemen morale · now 0": "Pikemen morale"
    }
    await club.gm.run("realm edit", figure="treasury", value="2 1/3")
    refused = await club.gm.run("realm edit", figure="Pikemen morale", value="9")
    assert refused.private and "less than or equal to 4" in refused.text
    await club.gm.run("realm undo")
    assert (await books(club))["treasury"] == "100"
    await club.gm.run("realm redo")
    assert "from 100 to 2 1/3" in (await club.ann.run("realm log")).text
    saved = await books(club)
    await club.gm.run("realm import", file=json.dumps(saved).encode(), name="Copy")
    assert await books(club, realm="Copy") == saved | {"name": "Copy"}


async def test_a_failed_levy_is_tried_again_from_the_sheet(club, varn):
    assert "Too few answer" in (await club.gm.run("realm raise", troop="warrior 3", roll=1)).text
    await club.ann.run("realm advance", months=1)
    sheet = await club.ann.run("realm show")
    assert "+4 retry" in (await club.ann.choose(sheet, "Try a levy", "Warrior 3")).text


async def test_lists_complete_their_last_item_and_resources_show_their_terms(club, varn):
    await club.gm.run("realm enter", troop="warrior 3", size="huge", name="Host")
    assert "cost, time" in await club.gm.complete("realm raise", "waive", "cost, ti")
    [offer] = await club.gm.complete("realm equip", "resource", "improved w", army="Host")
    assert offer == "improved weapons · 25 BP, +5 upkeep · it needs a Smith"
