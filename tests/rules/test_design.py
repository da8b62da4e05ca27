"""The base soldier, the gear allowance and the finished sheet."""

from itertools import product

import pytest

from bot.core.errors import Refusal
from bot.core.soldier import Saves, Soldier, Weapon
from bot.library.spells import spells
from bot.library.troops import mounts, troops
from bot.rules.design import questions, sheet
from bot.rules.design.classes import CLASSES, PEOPLES, cr_of, level_for
from bot.rules.design.draft import Design, Part
from bot.rules.design.gear import Kit, allowance


def made(cr=1, **part):
    return Part(**part).soldier(cr, spells())


@pytest.mark.parametrize(
    ("cr", "heroic", "level", "gp"),
    [
        (1 / 3, False, 1, 260),
        (1 / 2, False, 2, 390),
        (1, False, 3, 780),
        (18, False, 20, 123_000),
        (1 / 2, True, 1, 390),
        (1, True, 2, 780),
        (4, True, 5, 3_450),
        (19, True, 20, 159_000),
    ],
)
def test_level_and_allowance_follow_from_the_cr(cr, heroic, level, gp):
    assert (level_for(cr, heroic), cr_of(level, heroic), allowance(level, heroic)) == (
        level,
        cr,
        gp,
    )


def test_a_recruit_has_the_basic_spread_and_an_npc_class():
    kit = Kit(weapon="longsword", armor="scale mail", shield="heavy")
    dwarf = made(1 / 3, people="dwarf", kit=kit)
    assert (dwarf.strength, dwarf.constitution, dwarf.dexterity, dwarf.charisma) == (13, 14, 11, 7)
    assert (dwarf.hit_points, dwarf.ac, dwarf.speed, kit.price) == (7, 17, 20, 72)
    assert dwarf.saves == Saves(fortitude=4, reflex=0, will=1) and dwarf.feats == ("Weapon Focus",)
    assert (dwarf.weapons[0].attack, dwarf.weapons[0].damage) == ((3,), "1d8+1")


def test_a_professional_has_the_heroic_spread_and_a_heroic_class():
    kit = Kit(weapon="greatsword", weapon_grade=2, armor="full plate", shield="heavy")
    fighter = made(5, calling="fighter", kit=kit)
    assert (fighter.strength, fighter.hit_points, kit.price) == (18, 10 + 27 + 12 + 6, 3850)
    assert (fighter.ac, fighter.agility, fighter.shield, fighter.speed) == (21, 2, "none", 20)
    [sword] = fighter.weapons
    assert (sword.name, sword.attack, sword.damage) == ("+1 greatsword", (12, 7), "2d6+9")


def test_small_bowmen_put_dexterity_first_and_use_smaller_dice():
    goblin = made(1 / 3, people="goblin", kit=Kit(weapon="dagger", missile="shortbow"))
    assert (goblin.dexterity, goblin.ac) == (17, 14)
    assert (goblin.weapons[1].attack, goblin.weapons[1].damage) == ((5,), "1d4")


def test_casters_have_the_spells_of_their_level():
    wizard = {each.name: each for each in made(4, calling="wizard").spells}
    assert (wizard["fireball"].dice, wizard["fireball"].dc) == ("5d6", 17)
    assert "ice storm" not in wizard
    assert "fireball" not in [each.name for each in made(4, calling="sorcerer").spells]


def test_every_class_at_every_cr_is_a_soldier_within_its_allowance():
    for place, (calling, cr) in enumerate(product(CLASSES, questions.CRS)):
        part = Part(calling=calling, people=list(PEOPLES)[place % len(PEOPLES)])
        part.mount = mounts()[place % 7] if place % 3 == 0 else None
        assert part.gear(cr).price <= part.allowance(cr)
        assert sheet.skirmish(Design(cr=cr, parts=[part]).troop(spells()))["Melee"]
    known = {each.name for each in spells()}
    assert all(known.issuperset(each.spells) for each in CLASSES.values())


@pytest.mark.parametrize(
    ("calling", "cr", "soldiers", "army", "figures"),
    [
        ("warrior", 1 / 3, 500, "Huge, ACR 3, 16 hp", "DV 13, OM +3"),
        ("fighter", 1, 2000, "Colossal, ACR 9, 50 hp", "DV 19, OM +9"),
        ("barbarian", 1, 100, "Medium, ACR 1, 7 hp", "DV 11, OM +1"),
    ],
)
def test_the_mass_combat_figures_are_the_published_ones(calling, cr, soldiers, army, figures):
    """But for a heroic class's hit points, which round up."""
    design = Design(cr=cr, soldiers=soldiers, parts=[Part(calling=calling)])
    lines = sheet.mass_combat(design.troop(spells()))
    assert lines["Army"] == army and lines["Figures"].startswith(figures)


def test_a_few_weak_soldiers_are_no_army_in_mass_combat_but_can_skirmish():
    troop = Design(cr=1 / 3, soldiers=10).troop(spells())
    assert "too few" in sheet.mass_combat(troop)["Army"]
    assert sheet.skirmish(troop)["Actions"].startswith("10 a turn")


def test_a_creature_is_as_its_entry_has_it():
    ogres = next(each for each in troops() if each.name == "Ogres")
    part = Part(creature=ogres)
    troop = Design(cr=9, parts=[part]).troop(spells())
    assert (troop.cr, troop.weapons, part.allowance(9)) == (3, ogres.weapons, 2_400)


def test_a_creature_carries_no_more_than_a_heroic_npc_of_its_cr():
    sword = Weapon(name="+1 longsword", attack=[5], damage="1d8+3")
    knight = Soldier(name="Knight", hit_dice=3, cr=2, weapons=[sword], shield="heavy")
    with pytest.raises(Refusal, match="2,322 gp, and the allowance of 1,650 gp is short by 672"):
        Part(creature=knight).check_gear(9)
    Part(creature=knight.model_copy(update={"cr": 3})).check_gear(1)
    for troop in troops():
        Part(creature=troop).check_gear(1)


@pytest.mark.parametrize(("cr", "acr"), [(1, 1), (5, 3), (9, 6)])
def test_a_mixed_army_has_the_acr_that_its_soldiers_are_worth_in_xp(cr, acr):
    """Seventy at 400 XP, with thirty at 400, 1,600 or 6,400, average 400, 760 or 2,200."""
    allies = Part(creature=Soldier(name="Allies", hit_dice=5, cr=cr))
    troop = Design(parts=[Part(), allies]).troop(spells())
    assert f"ACR {acr}," in sheet.mass_combat(troop)["Army"]


def test_a_people_brings_its_darkvision():
    assert made(people="dwarf").darkvision and not made(people="elf").darkvision


def test_two_kinds_of_one_class_are_told_apart():
    bowmen = Part(kit=Kit(weapon="dagger", missile="longbow"))
    lines = sheet.skirmish(Design(parts=[Part(), bowmen]).troop(spells()))
    assert lines["Troops"] == "70 of 70 human warrior 3 A; 30 of 30 human warrior 3 B"
