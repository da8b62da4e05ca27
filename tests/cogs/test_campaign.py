"""/campaign, as its GM and two rulers use it."""

import json

import pytest


async def state(club):
    return json.loads(next(iter((await club.gm.run("campaign export")).files.values())))


def soldiers(army):
    return sum(-(-unit["strength"] // unit["hit_dice"]) for unit in army["companies"])


@pytest.fixture
async def war(club):
    """Ann rules Crown, and Bob rules Marsh."""
    await club.gm.run("campaign start", name="The Long War")
    await club.gm.run("campaign nation", name="Crown", capital="Harrow", ruler=club.ann)
    await club.gm.run("campaign nation", name="Marsh", capital="Fenby", ruler=club.bob)
    return club


async def test_the_sums_need_no_campaign(club):
    march = await club.ann.run("campaign calc march", miles=100, charisma=20, forced_hours=2)
    assert "4 days for 100 miles" in march.text
    assert "5 more miles a day, and a DC 14" in march.text
    supply = await club.ann.run("campaign calc supply", people=10_000, cavalry=2_000, days=30)
    for figure in ("1,250", "43,750 gp", "5,000 horses", "17,000", "8,500 gp", "2.27 miles"):
        assert figure in supply.text
    assert "2,500, in" in (await club.ann.run("campaign calc muster", people=25_001)).text
    tribe = await club.ann.run("campaign calc muster", people=25_001, service="tribal")
    assert "5,000, in" in tribe.text
    hired = await club.ann.run("campaign calc muster", people=100, troop="archers")
    assert "10,600 gp" in hired.text


async def test_a_month_shows_its_ledger_and_chart_and_can_be_undone(war):
    first = await war.gm.run("campaign show")
    assert (await war.ann.press(first, "Next month")).private
    month = await war.gm.press(first, "Next month")
    assert "+45,000 gp · Harrow: income" in month.text and "115,000 gp" in month.text
    assert "chart.png" in month.files and "Treasury" in month.alt
    assert (await war.gm.press(first, "Next month")).private
    assert "Fenby: citizens' upkeep" in (await war.bob.press(month, "Ledger")).text
    await war.gm.run("campaign undo")
    assert (await state(war))["day"] == 0


async def test_a_ruler_governs_levies_and_supplies_without_typing(war):
    sheet = await war.ann.run("campaign show")
    town = await war.ann.choose(sheet, "Open", "Harrow")
    assert town.private
    town = await war.ann.choose(town, "public works", "Grow 2%")
    assert "15,000 gp a month on public works" in town.text
    town = await war.ann.press(town, "Call the levy")
    army = await war.ann.choose(await war.ann.press(town, "The nation"), "Open", "Army of Harrow")
    army = await war.ann.press(army, "Fill the wagons")
    assert "225 wagons" in army.text
    army = await war.ann.choose(army, "supply line", "from Harrow")
    assert "supplied from Harrow" in army.text
    assert "Citizen Cavalry 2: 50" in (await war.ann.press(army, "Units")).text
    assert (await war.bob.run("campaign look", at="army of h")).buttons == ["The nation", "Units"]
    cut = await war.gm.press(await war.gm.run("campaign look", at="army of h"), "Cut its line")
    assert "supply line cut" in cut.text


async def test_refusals_are_private_say_what_is_lacking_and_change_nothing(war):
    await war.ann.run("campaign muster", settlement="Harrow")
    before = await state(war)
    for who, command, options, why in (
        (war.bob, "muster", {"settlement": "Harrow"}, "Only the ruler of Crown"),
        (war.bystander, "nation", {"name": "X", "capital": "Y"}, "not a member"),
        (war.bob, "muster", {"settlement": "Fenby", "troop": "Knights"}, "gp short"),
        (war.bob, "muster", {"settlement": "Fenby", "free": True}, "Only the GM"),
        (war.ann, "march", {"army": "Army", "to": "Fenby", "miles": 9}, "225 wagons"),
        (war.ann, "supply", {"army": "Army", "days": 99}, "supply\\_line"),
        (war.ann, "battle", {"army": "Army"}, "Only the campaign's GM"),
        (war.gm, "besiege", {"army": "Army"}, "already belongs"),
        (war.ann, "found", {"name": "Fenby", "size": "thorp"}, "already something called"),
        (war.ann, "army transfer", {"army": "Army", "to": " "}, "a name has"),
    ):
        reply = await who.run(f"campaign {command}", **options)
        assert reply.private and why in reply.text, reply
    assert await state(war) == before


async def test_autocomplete_offers_a_ruler_their_own(war):
    await war.ann.run("campaign muster", settlement="Harrow")
    assert await war.bob.complete("campaign muster", "settlement") == {"Fenby · Marsh": "Fenby"}
    assert "Fenby" in await war.ann.complete("campaign march", "to")
    units = await war.ann.complete("campaign army disband", "units", "cav", army="Army")
    assert units["all Citizen Cavalry · 100"] == "all Citizen Cavalry"


async def test_the_gm_edits_any_figure_and_an_export_comes_back(war):
    await war.ann.run("campaign muster", settlement="Harrow", army="Host")
    for figure, value in (("Crown treasury", "7"), ("Harrow port", "yes"), ("Host healers", "yes")):
        assert not (await war.gm.run("campaign edit", figure=figure, value=value)).private
    saved = await state(war)
    assert saved["nations"][0]["treasury"] == 7 and saved["armies"][0]["healers"]
    await war.gm.run("campaign import", file=json.dumps(saved).encode(), name="A Copy")
    assert await state(war) == saved | {"name": "A Copy"}


async def test_edits_take_names_in_any_case_and_cannot_break_a_later_step(war):
    await war.ann.run("campaign muster", settlement="Harrow", army="Host")
    await war.gm.run("campaign edit", figure="Host at", value="fenby")
    assert (await state(war))["armies"][0]["at"] == "Fenby"
    await war.gm.run("campaign edit", figure="Host still", value="1000000")
    before = await state(war)
    assert "past its limit" in (await war.gm.run("campaign advance", days=1)).text
    assert await state(war) == before


async def met(war):
    """Ann's army has marched to Fenby, where Bob's stands."""
    hire = {"service": "mercenary", "troop": "Men-at-Arms"}
    await war.ann.run("campaign muster", settlement="Harrow", army="Host", count=300, **hire)
    await war.bob.run("campaign muster", settlement="Fenby", army="Fyrd", count=200)
    await war.ann.run("campaign army general", army="Host", name="Tor")
    await war.ann.run("campaign supply", army="Host")
    await war.ann.run("campaign march", army="Host", to="fen", miles=30)
    assert "reaches Fenby" in (await war.gm.run("campaign advance", days=2)).text


async def test_two_nations_fight_and_come_home_once_with_losses_and_discipline(war):
    await met(war)
    board = await war.gm.run("campaign battle", army="Host", enemy="Fyrd")
    assert "The Battle of Fenby" in board.text and "Crown's camp" in board.alt
    assert "the captain" not in board.text
    assert board.messages[-1].pings == [war.ann.id, war.bob.id]
    assert "already fight for Marsh" in (await war.bob.run("battle join", side="Marsh")).text
    away = await war.ann.run("campaign army disband", army="Host", units="all")
    assert away.private and "away" in away.text
    await war.gm.run("battle quick", bonus=20)
    await war.gm.run("battle do", what="casualties")
    await war.gm.run("battle do", what="decimate", unit="Citizen Infantry")
    home = await war.gm.press(await war.gm.run("battle end"), "End the battle")
    assert "Host is back" in home.text and "+3 on discipline" in home.text
    host, fyrd = (await state(war))["armies"]
    assert 285 <= soldiers(host) < 300 and soldiers(fyrd) < 60
    assert {unit["discipline"] for unit in host["companies"]} == {1} and fyrd["decimation"] == 3
    again = await war.gm.press(home, "Reopen")
    assert "away again" in again.text and soldiers((await state(war))["armies"][0]) == 300
    await war.gm.press(await war.gm.run("battle end"), "End the battle")
    assert (await state(war))["armies"] == [host, fyrd]


async def test_a_ruler_brings_an_army_into_the_gms_battle(war):
    await war.ann.run("campaign muster", settlement="Harrow", count=200)
    await war.gm.run("battle start", sides="Crown, Orcs")
    await war.gm.run("unit add", troop="Orcs", side="Orcs")
    await war.ann.run("battle join", side="Crown")
    board = await war.ann.run("campaign battle", army="Army")
    assert "takes the field for Crown: 200" in board.text
    assert "away" in (await war.ann.run("campaign battle", army="Army")).text


async def test_each_army_that_the_gm_brings_later_joins_its_own_nation(war):
    await met(war)
    await war.bob.run("campaign muster", settlement="Fenby", army="Reserve", count=100)
    await war.gm.run("campaign battle", army="Host", enemy="Fyrd")
    assert "the field for Marsh" in (await war.gm.run("campaign battle", army="Reserve")).text


async def test_a_ruler_renames_their_own_and_the_gm_changes_rulers(war):
    assert (await war.bob.run("campaign manage rename", what="Harrow", name="Mine")).private
    taken = await war.ann.run("campaign manage rename", what="Harrow", name="fenby")
    assert taken.private and "already" in taken.text
    await war.ann.run("campaign manage rename", what="harr", name="Highgate")
    assert (await war.bob.run("campaign manage ruler", nation="Crown", user=war.bob)).private
    await war.gm.run("campaign manage ruler", nation="Crown", user=war.bystander)
    assert "musters" in (await war.bystander.run("campaign muster", settlement="Highgate")).text
    assert (await war.ann.run("campaign govern", settlement="Highgate", upkeep=False)).private


async def test_the_figures_of_an_armys_units_are_offered_once_it_is_named(war):
    await war.ann.run("campaign muster", settlement="Harrow", army="Host")
    offered = await war.gm.complete("campaign edit", "figure", "host citizen cavalry 2 str")
    assert list(offered.values()) == ["Host Citizen Cavalry 2 strength"]
    offered = await war.gm.complete("campaign edit", "figure", "port")
    assert list(offered.values()) == ["Harrow port", "Fenby port"]


async def test_a_ruler_cannot_referee_their_own_armys_battle(war):
    await war.ann.run("campaign muster", settlement="Harrow", count=200)
    await war.ann.run("battle start", sides="Crown, Straw Men")
    assert "Only the campaign's GM" in (await war.ann.run("campaign battle", army="Army")).text


async def test_a_fight_is_reopened_only_before_the_campaign_moves_on(war):
    await met(war)
    await war.gm.run("campaign battle", army="Host", enemy="Fyrd")
    home = await war.gm.press(await war.gm.run("battle end"), "End the battle")
    await war.bob.run("campaign manage rename", what="Marsh", name="Mire")
    assert "/campaign undo" in (await war.gm.press(home, "Reopen")).text
    await war.gm.run("campaign undo")
    assert "away again" in (await war.gm.press(home, "Reopen")).text


async def test_fixed_choices_are_shown_in_the_words_that_are_typed(club):
    options = [
        option
        for command in club.bot.tree.walk_commands()
        for option in getattr(command, "parameters", ())
    ]
    shown = {choice.name for option in options for choice in option.choices}
    assert {"heavy catapult", "small town", "heavy rain"} <= shown
    assert not any(word.isupper() for word in shown)


async def test_a_figure_is_offered_from_anywhere_in_a_long_list(war):
    for number in range(1, 16):
        await war.gm.run("campaign settlement", name=f"Ham {number}", population=90, nation="Crown")
    for typed in ("ham 15 port", "m 15 por"):
        offered = await war.gm.complete("campaign edit", "figure", typed)
        assert list(offered.values()) == ["Ham 15 port"]
