"""/siege, as a GM and players on both sides use it."""

import json

import pytest


async def seated(club, **options):
    board = await club.gm.run("siege start", **options)
    await club.gm.run("siege manage member", user=club.ann, role="besiegers")
    await club.gm.run("siege manage member", user=club.bob, role="garrison")
    return board


async def exported(club):
    [data] = (await club.gm.run("siege export")).files.values()
    return data


async def test_one_command_gives_a_siege_that_next_breaches(club):
    board = await club.gm.run("siege start")
    assert board.buttons[:5] == ["Next", "One day", "One month", "Orders", "Storm"]
    assert "20 ft stone wall" in board.alt and "hold out for 24 months" in board.text
    dusk = await club.gm.press(board, "Next")
    assert "Stretch 2 is breached in hour 8" in dusk.text and "720 damage" in dusk.text
    assert "1 of 6 sections breached" in dusk.alt
    assert "2 × 30 trebuchet" in (await club.bob.press(dusk, "Details")).text
    assert "Stretch 2: 450, 450, 180, 0, 450, 450" in (await club.bob.press(dusk, "Armies")).text
    again = await club.gm.press(board, "Next")
    assert again.private and "moved on" in again.text
    await club.restart()
    assert "Day 31" in (await club.gm.press(dusk, "One month")).text


async def test_a_phone_orders_a_mine_that_only_its_side_and_the_gm_can_see(club):
    board = await seated(club)
    panel = await club.ann.press(board, "Orders")
    panel = await club.ann.choose(panel, "Give an order", "Dig a mine")
    panel = await club.ann.choose(panel, "Where", "Stretch 5")
    panel = await club.ann.choose(panel, "Which unit", "Dwarf Miners")
    assert panel.private and "Dwarf Miners go to the mine at stretch 5" in panel.text
    assert "which is secret" in panel.text
    board = await club.gm.run("siege next", days=3)
    assert "secret mine" in (await club.ann.press(board, "Orders")).alt
    assert "The mine at stretch 5" in (await club.ann.press(board, "Details")).text
    doors = [
        board,
        await club.bob.press(board, "Orders"),
        await club.bob.press(board, "Details"),
        await club.bob.press(board, "Armies"),
        await club.bob.run("siege log"),
        await club.bob.run("siege export"),
        await club.bob.run("siege order", do="recall", unit="Dwarf Miners"),
        await club.bob.run("siege order", side="Besiegers"),
        await club.gm.run("siege show"),
        await club.gm.run("siege undo"),
    ]
    for door in doors:
        assert "stretch 5" not in door.text and "mine" not in door.alt
    assert "gave an order" not in doors[4].text
    assert not await club.bob.complete("siege edit", "figure", "tunnel")
    assert "Changing sides" in (await club.bob.press(board, "Join Besiegers")).text


async def test_a_town_surrenders_and_is_put_to_the_sword_by_the_players(club):
    board = await seated(club, size="metropolis", port=True)
    assert "port is blockaded" in board.alt
    assert "for Garrison or the GM" in (await club.ann.run("siege surrender")).text
    asked = await club.bob.press(await club.bob.press(board, "Orders"), "Surrender")
    fallen = await club.bob.press(asked, "Surrender")
    assert not fallen.private and "Sack (1,000,000 gp)" in fallen.buttons
    assert (await club.bob.press(fallen, "Sack (1,000,000 gp)")).private
    done = await club.ann.press(fallen, "Put to the sword (1,500,000 gp)")
    assert "1,500,000 gp" in done.text and "6,500 are left" in done.text
    assert "+1,500,000 gp" in (await club.bob.run("siege ledger")).text
    assert "has ended" in (await club.gm.run("siege next")).text
    await club.gm.run("siege undo")
    await club.gm.run("siege undo")
    assert "1,000,000 gp" in (await club.gm.run("siege sack")).text
    assert "Harrowgate 2" in (await club.gm.run("siege start")).text


async def test_a_gm_builds_a_siege_by_hand_and_it_survives_export(club):
    await club.gm.run("siege start", town="*Tor*", population=1500, besiegers="Horde", armies=False)
    assert "/siege add" in (await club.gm.run("siege next")).text
    await club.gm.run("siege add", troop="Orc Raiders", side="horde", copies=5)
    bought = await club.gm.run(
        "siege engine", kind="heavy", armor="full plate", enhancement=1, quality="flaming"
    )
    assert "23,100 gp" in bought.text and "\\*Tor\\*" in bought.text
    await club.gm.run("siege order", do="bombard", at="6")
    await club.gm.run("siege order", do="shoot by night")
    await club.gm.run("siege wall", at="1", hp=0, section=2, embankment=6)
    assert (await club.gm.run("siege tunnel", side="Horde", at="3", feet=50)).private
    await club.gm.run("siege edit", figure="town food", value="2")
    fallen = await club.gm.run("siege next", months=1)
    assert "1,080 damage" in fallen.text and "Day 2: \\*Tor\\* is starved out" in fallen.text
    data = await exported(club)
    await club.gm.run("siege import", file=data, name="Copy")
    assert json.loads(await exported(club)) == json.loads(data) | {"name": "Copy"}


async def test_bad_input_is_refused_in_private_and_changes_nothing(club):
    await seated(club)
    before = await exported(club)
    for who, command, options, cause in [
        (club.gm, "start", {"size": "thorp", "population": 5000}, "make a large town"),
        (club.gm, "start", {"town": "x" * 61}, "1 to 60"),
        (club.ann, "next", {}, "GM"),
        (club.ann, "storm", {}, "GM"),
        (club.ann, "order", {"do": "dig a mine"}, "Say where"),
        (club.ann, "order", {"do": "dig a mine", "at": "gate"}, "stretch 6"),
        (club.ann, "order", {"do": "bombard", "at": "9"}, "Try"),
        (club.ann, "order", {"do": "blockade"}, "no port"),
        (club.ann, "sack", {}, "has not fallen"),
        (club.bob, "lift", {}, "for Besiegers"),
        (club.bystander, "order", {"do": "cease fire"}, "/siege join"),
        (club.gm, "engine", {"kind": "sambuca", "count": -1}, "has 0 × sambuca"),
        (club.gm, "wall", {"at": "gate", "hp": 226}, "0 to 225"),
        (club.gm, "add", {"troop": "Hill Giants", "side": "nobody"}, "Besiegers"),
    ]:
        reply = await who.run(f"siege {command}", **options)
        assert reply.private and cause in reply.text, (command, options)
    assert await exported(club) == before


async def test_the_time_of_a_siege_needs_no_siege(club):
    reply = await club.ann.run("siege time", size="small city", trebuchets=2)
    assert "720 damage" in reply.text and "hour 8 of day 1" in reply.text
    reply = await club.ann.run("siege time", population=26_000, trebuchets=2, repairers=40)
    assert "8,580 besiegers" in reply.text and "never falls" in reply.text


async def test_an_assault_has_the_breach_and_the_players_and_its_result_comes_back(club):
    await seated(club)
    dusk = await club.gm.run("siege next")
    await club.gm.run("siege wall", at="5", embankment=20)
    battle = await club.gm.press(await club.gm.run("siege show"), "Storm")
    assert "The Storming of Harrowgate" in battle.text and club.ann.mention in battle.text
    assert "under assault" in (await club.gm.press(dusk, "Next")).text
    await club.gm.run("unit edit", unit="Dwarf Miners", field="strength", value="1")
    await club.gm.run("gm winner", side="Garrison")
    ended = await end_the_battle(club)
    assert "Harrowgate holds" in ended.text
    siege = json.loads(await exported(club))
    assert siege["front"]["sections"][6:12] == [450, 450, 180, 0, 450, 450]
    assert siege["front"]["embankments"] == [{"section": 24, "height": 20}]
    assert len(siege["besiegers"]["host"]["engines"]) == 5
    armies = await club.ann.press(await club.gm.press(ended, "Show the siege"), "Armies")
    assert "Dwarf Miners: 100" not in armies.text and "Archers: 100" in armies.text

    await club.gm.run("siege storm")
    await club.gm.run("gm winner", side="Besiegers")
    ended = await end_the_battle(club)
    assert "taken by storm" in ended.text
    assert "150,000 gp" in (await club.ann.run("siege sack")).text


@pytest.mark.parametrize("size", ["thorp", "small town", "metropolis"])
async def test_every_size_of_town_can_be_stormed(club, size):
    await club.gm.run("siege start", size=size)
    battle = await club.gm.run("siege storm")
    assert "Round 1" in (await club.gm.press(battle, "One round")).text


async def test_an_army_too_large_for_the_ground_leaves_a_reserve(club):
    await club.gm.run("siege start")
    await club.gm.run("siege add", troop="Levy", side="Besiegers", count=1000, copies=40)
    assert "Levy 37 strength" in str(await club.gm.complete("siege edit", "figure", "levy 37 s"))
    await club.gm.run("siege storm")
    ended = await end_the_battle(club)
    assert "of 15,008 soldiers" in ended.text  # 150 cards, and two trebuchets' crews
    assert "Besiegers: 41,000" in (await club.gm.run("siege show")).alt


async def end_the_battle(club):
    return await club.gm.press(await club.gm.run("battle end"), "End the battle")


async def test_a_storm_that_was_undone_can_be_made_again(club):
    await club.gm.run("siege start", size="small town")
    await club.gm.run("siege storm")
    await club.gm.run("siege undo")
    await club.gm.run("siege next")
    assert "The assault begins" in (await club.gm.run("siege storm")).text


async def test_a_garrison_keeps_the_engines_that_it_cannot_use_on_the_wall(club):
    await club.gm.run("siege start", size="small town")
    await club.gm.run("siege engine", kind="ram", count=8, side="Garrison")
    await club.gm.run("siege storm")
    await end_the_battle(club)
    siege = json.loads(await exported(club))
    assert [len(siege[role]["host"]["engines"]) for role in ("besiegers", "garrison")] == [5, 9]


async def test_by_post_the_last_player_to_be_ready_plays_next(club):
    assert "Ready" not in (await seated(club)).buttons
    assert (await club.ann.run("siege post")).private
    board = await club.gm.run("siege post")
    assert (await club.bystander.press(board, "Ready")).private
    assert f"Waiting for {club.bob.mention}" in (await club.ann.press(board, "Ready")).text
    dusk = await club.bob.press(board, "Ready")
    assert "Stretch 2 is breached" in dusk.text
    assert sorted(dusk.messages[-1].pings) == [club.ann.id, club.bob.id]
    assert "moved on" in (await club.ann.press(board, "Ready")).text
    await club.gm.run("siege storm")
    assert "under assault" in (await club.ann.press(dusk, "Ready")).text


async def test_joining_a_side_gives_no_right_to_end_the_siege(club):
    board = await club.gm.run("siege start")
    await club.ann.press(board, "Join Besiegers")
    await club.bob.run("siege join", side="garrison")
    assert not (await club.ann.run("siege order", do="mine", at="3")).refused
    asked = await club.bob.press(await club.bob.press(board, "Orders"), "Surrender")
    refusals = [
        await club.ann.run("siege lift"),
        await club.bob.run("siege surrender"),
        await club.bob.press(asked, "Surrender"),
    ]
    await club.gm.run("siege manage member", user=club.bob, role="garrison")
    fallen = await club.bob.run("siege surrender")
    refusals += [await club.ann.run("siege sack"), await club.ann.press(fallen, "Spare (0 gp)")]
    assert all("put in command" in each.text for each in refusals)
