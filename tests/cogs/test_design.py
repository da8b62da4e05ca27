"""/army design, from its first menu to a battle."""

import pytest


async def onward(person, panel, steps=1):
    for _ in range(steps):
        panel = await person.press(panel, "Next")
    return panel


@pytest.mark.parametrize("rules", ["skirmish", "kingdom", "tactical"])
async def test_a_mixed_army_is_designed_saved_and_fielded(club, state, rules):
    ann = club.ann
    panel = await ann.run("army design")
    assert panel.private and "Step 1 of 4" in panel.text
    panel = await ann.choose(panel, "CR", "CR 2")
    panel = await onward(ann, await ann.choose(panel, "Size", "Large"))
    panel = await ann.choose(panel, "Soldier", "fighter")
    panel = await ann.press(panel, "Mix in another")
    assert "60 × human cleric 3" in panel.text
    panel = await ann.choose(await onward(ann, panel), "Level", "Level 6")
    panel = await ann.choose(panel, "Boons", "Loyalty")
    panel = await ann.submit(await ann.press(panel, "Names"), {"army": "*Oath*", "comm": "Ada"})
    sheet = await onward(ann, panel)
    for figure in ("Large, ACR 4, 22 hp", "DV 14, OM +4", "200 a turn", "critical ADV", "1,650 gp"):
        assert figure in sheet.text
    assert "140 of 140 human fighter 3" in sheet.text and "card.png" in sheet.files
    assert "Saved \\*Oath\\*" in (await ann.press(sheet, "Save")).text

    await club.gm.run("battle start", rules=rules)
    assert "200 strong" in (await club.gm.run("unit add", troop="*Oath*")).text
    shown = await club.gm.run("unit show", unit="1")
    if rules in ("skirmish", "kingdom"):
        assert "Ada" in shown.text and "loyalty" in shown.text
    if rules == "skirmish":
        assert [each["count"] for each in (await state())["units"][0]["companies"]] == [140, 60]


@pytest.mark.parametrize("format", ["xlsx", "csv"])
async def test_a_designed_army_survives_export(club, format):
    panel = await onward(club.ann, await club.ann.run("army design", mount="pegasus"))
    panel = await club.ann.choose(await club.ann.press(panel, "Gear"), "Missile", "heavy crossbow")
    panel = await club.ann.press(await club.ann.press(panel, "Done"), "Mix in another")
    await club.ann.press(await onward(club.ann, panel, 2), "Save")
    [file] = (await club.ann.run("army export", format=format)).files.items()
    # Only its author could replace it with anything different.
    assert "Saved" in (await club.bob.run("army import", file=file)).text


async def test_gear_past_the_allowance_is_refused_by_how_much(club):
    panel = await onward(club.ann, await club.ann.run("army design"))
    gear = await club.ann.press(panel, "Gear")
    assert "longsword, half-plate, heavy shield (622 of 780 gp)" in gear.text
    refused = await club.ann.choose(gear, "Main weapon", "masterwork")
    assert refused.private and "short by 142 gp" in refused.text
    gear = await club.ann.choose(await club.ann.choose(gear, "Missile", "sling"), "Shield", "none")
    assert "longsword, sling, half-plate (615 of 780 gp)" in gear.text


async def test_a_boon_that_the_commander_cannot_have_is_refused(club):
    panel = await onward(club.ann, await club.ann.run("army design"), 2)
    assert "needs Leadership 6" in (await club.ann.choose(panel, "Boons", "Loyalty")).text
    assert "more ranks" in (await club.ann.choose(panel, "Boons", "Triage", "Merciless")).text


async def test_mounted_monsters_from_one_command(club):
    panel = await club.ann.run("army design", creature="gnolls", mount="dire wolf", soldiers=40)
    sheet = await onward(club.ann, panel, 3)
    assert "1,640/1,640" in sheet.text and "Handle Animal" in sheet.text and "ACR 1," in sheet.text


async def test_each_person_has_a_draft_that_outlives_a_restart(club):
    panel = await club.ann.choose(await club.ann.run("army design"), "CR", "CR 7")
    await club.bob.run("army design", creature="ogres")
    await club.restart()
    assert "human warrior 9" in (await onward(club.ann, panel)).text
    again = await club.ann.run("army design")
    assert "ACR 7" in again.text
    assert "ACR 1" in (await club.ann.press(again, "Start afresh")).text


async def test_a_panel_left_behind_cannot_spoil_a_newer_design(club):
    old = await onward(club.ann, await club.ann.run("army design"))
    old = await club.ann.press(old, "Mix in another")
    await club.ann.run("army design", name="Other")
    assert "has changed" in (await club.ann.choose(old, "People", "elf")).text


async def test_an_army_too_large_for_any_card_says_so(club):
    panel = await club.ann.run("army design", creature="red dragons", soldiers=2000)
    assert "1 to 500 soldiers" in (await onward(club.ann, panel, 3)).text


async def test_a_creature_with_gear_past_the_allowance_is_refused(club):
    roster = b"Name,Hit Dice,AC,CR,Weapons\nDandies,2,15,1,+2 rapier +5 (1d6+2)"
    await club.ann.run("army import", file=("dandies.csv", roster))
    refused = await club.ann.run("army design", creature="Dandies")
    assert refused.private and "short by 7,540 gp" in refused.text


async def test_a_creature_keeps_its_cr_and_is_offered_only_likely_mounts(club):
    panel = await club.ann.run("army design", creature="goblin archers")
    assert "stay at CR 1/3" in panel.text
    mounts = (await onward(club.ann, panel)).options("Mount")
    assert "Mount: Giant Spiders" in mounts and "Mount: Archers" not in mounts
