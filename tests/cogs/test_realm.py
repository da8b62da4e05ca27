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


async def test_armies_are_hired_mounted_led_and_reorganised(club, varn):
    await club.gm.run("realm enter", troop="fighter 4", name="A", gear="shields, potions", hp=1)
    await club.gm.run("realm enter", troop="fighter 4", name="B", hp=1, officer="Akiros")
    for command, options, told in [
        ("hire", {"troop": "Archers", "size": "large"}, "arrives in 4 weeks"),
        ("army heal", {"army": "A"}, "has 7 of 17 hp"),
        ("army unequip", {"army": "A", "resource": "shields"}, "in the stores"),
        ("sell", {"stored": "shields"}, "+0.5 BP"),
        ("army combine", {"army": "A", "other": "B"}, "A: large, ACR 5"),
        ("army split", {"army": "A", "name": "C"}, "C: medium, ACR 3"),
        ("army reform", {"army": "C"}, "C: small, ACR 1, 6 hp"),
        ("army disband", {"army": "C"}, "+0.5 manpower"),
        ("army lead", {"army": "A", "officer": "aki"}, "Akiros now leads A"),
        ("officer remove", {"who": "Kesten"}, "leaves the officer corps"),
        ("army orders", {"army": "A", "absent": True}, "without its leader"),
        ("army learn", {"army": "A", "lesson": "taunt", "waive": "all"}, "learns taunt"),
        ("ships", {"count": 1, "waive": "req"}, "−10 BP"),
        ("army station", {"army": "A", "where": "ships"}, "aboard ship"),
        ("enter", {"troop": "warrior 3", "name": "Stores"}, "another name"),
        ("treasury", {"bp": "-200"}, "short by"),
        ("building", {"buildings": "Smith, Stable"}, "Stable: 1"),
    ]:
        assert told in (await club.gm.run(f"realm {command}", **options)).text
    panel = await club.ann.run("realm army show", army="A")
    assert (
        "heavy warhorse mounts" in (await club.ann.choose(panel, "mounts", "Heavy warhorse")).text
    )
    assert "has its leader" in (await club.ann.press(panel, "Leader returns")).text
    board = await club.ann.press(panel, "March to battle here")
    assert "A (1) joined Varn" in board.text and not board.private
    assert "A is back from The Battle" in (await club.gm.run("realm manage recall")).text


async def play_out(club):
    board = await club.gm.run("battle show")
    while "Next" in board.buttons:
        board = await club.gm.press(board, "Next")
    return board


async def end(club):
    return await club.gm.press(await club.gm.run("battle end"), "End the battle")


async def test_an_army_is_raised_trained_equipped_fights_comes_home_and_is_paid(club, varn):
    raised = await club.gm.run("realm raise", troop="fighter 3", size="large", name="Guard", roll=9)
    assert "−8 BP · raising Guard" in raised.text and "trains for 18 weeks" in raised.text
    assert "needs 18 weeks more of training" in (await club.ann.run("realm march")).text
    trained = await club.ann.run("realm advance", weeks=18)
    assert "−36 BP · Guard, training" in trained.text and "holds 96 BP" in trained.text
    await club.ann.run("realm building", buildings="smithy")
    await club.ann.run("realm equip", army="guard", resource="improved weapons")

    board = await club.gm.run("realm march")
    assert "Guard (1) joined Varn" in board.text
    assert "away at The Battle" in (await club.ann.run("realm army disband", army="Guard")).text
    await club.gm.run("unit add", troop="Pikemen", side="North")
    assert "belongs to Varn" in (await play_out(club)).text
    await club.gm.run("unit edit", unit="Guard", field="strength", value="9")
    assert "march them out again" in (await club.gm.run("battle start", survivors=True)).text
    home = await end(club)
    assert (
        "Guard was victorious, with 9 of 22 hp" in home.text and "Morale rises to +1" in home.text
    )

    panel = await club.ann.run("realm army show", army="Guard")
    await club.ann.choose(panel, "Learn", "Full defense")
    paid = await club.ann.run("realm advance")
    assert "−4 BP · Guard, pay" in paid.text and "recovers to 22 of 22" in paid.text

    await club.ann.run("realm equip", army="Guard", resource="shields")
    await club.gm.run("gm reopen")
    await end(club)
    kept = (await books(club))["armies"][0]["army"]
    assert (kept["morale"], kept["tactics"], kept["wounds"]) == (1, ["full defense"], 0)
    assert set(kept["resources"]) == {"shields", "improved weapons"}
    await club.gm.run("gm reopen")
    await club.gm.run("gm winner", side="draw")
    assert "has not earned full defense after all" in (await end(club)).text
    realm = await books(club)
    army = realm["armies"][0]["army"]
    assert (realm["treasury"], army["morale"], army["tactics"]) == ("80", 0, [])


async def test_two_realms_meet_and_the_loser_is_gone_until_the_end_is_undone(club, varn):
    await club.gm.run("realm enter", troop="warrior 3", name="Militia")
    await club.bob.run("realm found", name="Pitax")
    await club.bob.run("realm enter", troop="trolls CR 12", abilities="darkvision", officer="Og")
    await club.bob.run("realm advance")
    await club.gm.run("battle start", rules="kingdom", sides="Varn, Pitax")
    assert "not a member" in (await club.ann.run("realm march", realm="Pitax")).text
    for player, side in (club.ann, "Varn"), (club.bob, "Pitax"):
        await player.run("battle join", side=side)
        await player.run("realm march")
    assert "unpaid" in (await club.bob.run("unit show", unit="2")).text
    await play_out(club)
    home = await end(club)
    assert "Militia was defeated" in home.text and "−2 Loyalty · losing Militia" in home.text
    assert "Trolls CR 12 was victorious" in home.text
    assert "away again" in (await club.gm.run("realm undo")).text
    realm = await books(club)
    assert (realm["loyalty"], len(realm["armies"]), realm["captives"]) == (40, 1, [])
    assert "Militia was defeated" in (await club.gm.run("battle start")).text
