"""A campaign's army lays a siege, storms the town, and brings the gold home."""

import json


async def exported(club, game):
    [data] = (await club.gm.run(f"{game} export")).files.values()
    return json.loads(data)


def called(name, things):
    return next(each for each in things if each["name"] == name)


def treasury(campaign):
    return called("Aldmark", campaign["nations"])["treasury"]


def soldiers(host):
    return sum(-(-unit["strength"] // unit["hit_dice"]) for unit in host["companies"])


async def before_the_walls(club):
    """Muster Ann's army, march it to Bob's small city, and besiege that."""
    await club.gm.run("campaign start")
    await club.gm.run("campaign nation", name="Aldmark", capital="Ald", ruler=club.ann)
    await club.gm.run(
        "campaign nation", name="Brend", capital="Bree", ruler=club.bob, population=6000
    )
    hired = {"service": "mercenary", "troop": "Men-at-Arms", "count": 400, "army": "The Host"}
    await club.ann.run("campaign muster", settlement="Ald", **hired)
    await club.bob.run(
        "campaign muster", settlement="Bree", service="mercenary", troop="Town Militia", count=100
    )
    await club.ann.run("campaign army engines", army="The Host", kind="trebuchet", count=2)
    await club.ann.run("campaign supply", army="The Host", supply_line="Ald")
    await club.ann.run("campaign march", army="The Host", to="Bree", miles=30)
    await club.gm.run("campaign advance", days=3)
    return await club.gm.run("campaign besiege", army="The Host")


async def test_muster_march_besiege_breach_storm_sack_and_the_gold_is_in_the_treasury(club):
    board = await before_the_walls(club)
    assert (
        f"Aldmark: {club.ann.mention}" in board.text and f"Brend: {club.bob.mention}" in board.text
    )
    before = await exported(club, "campaign")

    dusk = await club.gm.press(board, "Next")
    assert "breached in hour 8" in dusk.text
    battle = await club.gm.press(dusk, "Storm")
    for _ in range(40):
        if "End" not in battle.buttons:
            battle = await club.gm.press(battle, "Next")
    assert "Victory to Aldmark" in battle.text
    ended = await club.gm.press(await club.gm.press(battle, "End"), "End the battle")
    assert "Bree is taken by storm" in ended.text
    fallen = await club.ann.press(ended, "Show the siege")
    sacked = await club.ann.press(fallen, "Sack (150,000 gp)")
    assert "+150,000 gp · The sack of Bree" in sacked.text

    after, siege = await exported(club, "campaign"), await exported(club, "siege")
    spent = after["ledger"]["lines"][len(before["ledger"]["lines"]) :]
    [food] = [int(line["amount"]) for line in spent if "supply line" in line["what"]]
    assert treasury(after) == treasury(before) + 150_000 + food
    assert f"{treasury(after):,} gp" in (await club.ann.run("campaign show")).text
    assert called("Bree", after["towns"])["nation"] == "Aldmark"
    assert soldiers(called("The Host", after["armies"])) == soldiers(siege["besiegers"]["host"])


async def test_undoing_a_sack_takes_the_gold_back_so_that_it_is_never_paid_twice(club):
    await before_the_walls(club)
    before = treasury(await exported(club, "campaign"))
    await club.bob.run("siege surrender")
    await club.ann.run("siege sack", how="sword")
    sacked = await exported(club, "campaign")
    assert treasury(sacked) == before + 225_000
    assert called("Bree", sacked["towns"])["population"] == 1500

    await club.gm.run("siege undo")
    assert treasury(await exported(club, "campaign")) == before
    await club.gm.run("siege undo")
    await club.ann.run("siege sack")
    assert treasury(await exported(club, "campaign")) == before + 150_000


async def test_a_lifted_siege_leaves_the_town_and_frees_the_army(club):
    await before_the_walls(club)
    assert "is away" in (await club.ann.run("campaign march", army="The Host", to="Ald")).text
    assert "Bree holds" in (await club.ann.run("siege lift")).text
    assert called("Bree", (await exported(club, "campaign"))["towns"])["nation"] == "Brend"
    assert not (await club.ann.run("campaign march", army="The Host", to="Ald")).private


async def test_a_siege_that_was_undone_is_laid_again_in_its_own_place(club):
    await before_the_walls(club)
    await club.gm.run("campaign undo")
    await club.gm.run("campaign besiege", army="The Host")
    assert list(await club.gm.complete("siege show", "siege")) == ["The Siege of Bree"]
    assert soldiers((await exported(club, "siege"))["besiegers"]["host"]) == 400


async def test_an_assault_cannot_be_reopened_from_under_the_sack_that_followed_it(club):
    await before_the_walls(club)
    await club.gm.run("siege storm")
    await club.gm.run("gm winner", side="Aldmark")
    await club.gm.press(await club.gm.run("battle end"), "End the battle")
    await club.ann.run("siege sack", how="sword")
    assert "Taken back" in (await club.gm.run("siege undo")).text
    assert "until End is pressed" in (await club.gm.run("siege show")).text
    assert "has been played on since" in (await club.gm.run("gm reopen")).text

    await club.gm.run("siege undo")
    await club.gm.run("gm reopen")
    await club.gm.press(await club.gm.run("battle end"), "End the battle")
    assert "1,500 are left" in (await club.ann.run("siege sack", how="sword")).text
