"""An army's figures, with the worked examples of the rules."""

from random import Random

import pytest

from bot.core.errors import Refusal
from bot.core.procedures import Request
from bot.core.ruleset import Recruit
from bot.core.soldier import Mount, Weapon
from bot.library.troops import troops
from bot.rules.skirmish import attacks, combat
from bot.rules.skirmish.companies import apportion
from bot.rules.skirmish.salvos import Deed, Salvo, Way
from bot.rules.skirmish.units import derive
from tests.rules.skirmish.green import BOW, RULES, Green, caster, commander, mixed, soldier

HORSE = Mount(name="horse", speed=50, strength=18, damage="1d6+2", hit_points=19, attack=4)


def army(troop, count=None):
    return derive(Recruit(troop, "Army", "South", count))


@pytest.mark.parametrize(("dice", "adv"), [("1d4", 2), ("2d4", 5), ("1d6", 3), ("2d6", 7)])
def test_adv_is_the_average_of_the_dice(dice, adv):
    assert attacks.advs(Weapon(name="arm", attack=[0], damage=dice))[0] == adv


def test_critical_adv_is_the_average_of_the_extra_dice_alone():
    axe = Weapon(name="axe", attack=[0], damage="1d8+2", critical=3)
    assert attacks.advs(axe) == (6, 13)
    assert attacks.advs(axe, extra=2) == (8, 17)


def test_a_hundred_soldiers_of_11_hp():
    unit = army(soldier(), 100)
    assert (unit.strength, unit.actions(), unit.actions(rounds=3)) == (1100, 100, 33)


@pytest.mark.parametrize(
    ("figures", "hit_points"),
    [
        ({"constitution": 14, "charisma": 18}, 13),  # 2d8+4
        ({"kind": "undead", "charisma": 14}, 13),  # A ghoul's 2d8+4.
        ({"kind": "undead", "charisma": 1}, 2),  # At least 1 for each die.
        # A flesh golem's 9d10+30.
        ({"kind": "construct", "hit_dice": 9, "hit_die": 10, "size": "large", "charisma": 1}, 79),
    ],
)
def test_hit_points_that_are_not_given_follow_from_the_kind_of_creature(figures, hit_points):
    assert army(soldier(hit_points=None, **figures), 10).strength == 10 * hit_points


def test_a_weapon_that_takes_three_rounds_is_shot_by_a_third():
    green = Green()
    pair = green.apart(soldier(weapons=[BOW.model_copy(update={"rounds": 3})]))
    assert next(green.odds(*pair, "shoot").sums()).startswith("33 × bow")


@pytest.mark.parametrize(("hp", "left"), [(1100, 100), (1090, 100), (1089, 99), (1, 1), (0, 0)])
def test_soldiers_left_round_up(hp, left):
    unit = army(soldier(), 100)
    unit.strength = hp
    assert unit.count == unit.actions() == left


@pytest.mark.parametrize(
    ("fighters", "clerics", "hits"), [(70, 30, (18, 7)), (50, 50, (13, 12)), (30, 70, (7, 18))]
)
def test_25_hits_on_a_mixed_army(fighters, clerics, hits):
    green = Green()
    unit, target = green.apart(theirs=mixed(fighters, clerics))
    combat.perform(
        green.play(), unit, Deed(Way.SHOOT, target, [Salvo("", 25, 1, adv=4, felt=[4, 4])])
    )
    lost = {
        c.soldier.name: c.full - hp for c, hp in zip(target.companies, target.pools, strict=True)
    }
    assert (lost["Fighters"], lost["Clerics"]) == (4 * hits[0], 4 * hits[1])


def test_a_tie_goes_to_the_melee_soldiers_whichever_is_listed_first():
    fighters = soldier(name="Fighters", count=50)
    troop = caster("bless").model_copy(update={"count": 100, "comrades": (fighters,)})
    assert army(troop).companies[0].soldier.name == "Fighters"


def test_shares_add_up_and_none_is_off_by_a_whole_one():
    random = Random(0)
    for _ in range(500):
        amount, sizes = random.randrange(500), [random.randrange(1, 90), random.randrange(3), 40]
        shares = apportion(amount, sizes)
        assert sum(shares) == amount
        assert all(abs(a - amount * n / sum(sizes)) < 1 for a, n in zip(shares, sizes, strict=True))


def test_a_mixed_army_weighs_its_ac_keeps_its_ratio_and_goes_at_its_slowest():
    unit = army(mixed(70, 30, ac=5, speed=20, hit_points=8), 200)
    assert (unit.counts, unit.strength, unit.speed) == ([140, 60], 140 * 11 + 60 * 8, 2)
    assert attacks.armor(unit)[0].value == 12


def test_damage_that_a_company_cannot_take_falls_on_the_rest():
    unit = army(mixed(90, 10))
    assert unit.lose(500, [1, 9]) == 500 and unit.pools == [600, 0]
    assert unit.regain(9999) == 500 and unit.counts == [90, 10]


def test_a_mounted_army_has_its_mounts_speed_size_and_strength_and_falls_with_them():
    green = Green()
    unit = green.add("South", "T20", soldier(mount=HORSE, bab=2, cmb=3, cmd=13, speed=20), 50)
    assert (unit.speed, unit.size, unit.card.width, unit.strength) == (5, "large", 6, 50 * 30)
    assert "CMB +7, CMD 17" in RULES.sheet(green.forces, unit)["Defense"]
    unit.lose(29)
    assert unit.count == 50
    unit.lose(1)
    assert unit.count == 49


def test_a_mount_attacks_only_if_it_is_handled():
    green = Green()
    unit, _ = green.melee(soldier(mount=HORSE, handle_animal=1), count=50)
    rider, mount = green.blows(unit)
    assert (rider.chance, rider.adv) == (0.55, 6), "higher ground, and not the mount's Strength"
    assert (mount.actions, mount.adv) == (12, 5) and mount.chance == pytest.approx(0.5 * 0.6)


def test_conditions_count_by_share():
    green = Green()
    unit, other = green.melee()
    green.edit(unit, "conditions", "shaken 50, blinded 20%, dazed 30 for 2")
    assert (unit.actions(), unit.pace) == (70, 1)
    assert green.blows(unit)[0].chance == pytest.approx(0.45 * 0.9)
    assert green.blows(other)[0].chance == 0.5, "a fifth of -2 AC rounds to nothing"
    green.round()
    assert RULES.figures(unit)["conditions"] == "shaken 50%, blinded 20%, dazed 30% for 1"
    green.round()
    assert unit.actions() == unit.count


@pytest.mark.parametrize(
    ("figure", "value", "error"),
    [
        ("conditions", "shaken 101", "1 to 100 soldiers"),
        ("conditions", "grumpy", "no condition"),
        ("conditions", "shaken for 0", "will not do"),
        ("strength", "1101", "1,100 HP at most"),
        ("damage", "lots", "1d8"),
        ("boons", "luck", "no boon"),
        ("soldiers", "0", "will not do"),
    ],
)
def test_a_bad_figure_is_refused(figure, value, error):
    green = Green()
    with pytest.raises(Refusal, match=error):
        green.edit(green.add("South", "T20", leader=commander()), figure, value)


def test_editing_the_soldiers_resizes_the_card_and_keeps_the_share_lost():
    green = Green()
    unit, _ = green.melee()
    unit.lose(550)
    green.edit(unit, "soldiers", "200")
    assert (unit.strength, unit.max_strength, unit.card.width) == (1100, 2200, 12)
    RULES.audit(green.forces)


def test_each_company_has_figures_of_its_own():
    green = Green()
    unit = green.add("South", "T20", mixed(70, 30))
    green.edit(unit, "Clerics AC", "25")
    green.edit(unit, "Clerics attack", "+9/+4")
    assert [each.soldier.ac for each in unit.companies] == [15, 25]
    assert unit.companies[1].soldier.weapons[0].attack == (9, 4)


def test_the_survivors_march_on_as_a_smaller_army():
    green = Green()
    troop = soldier(count=100, comrades=[caster("sleep").model_copy(update={"count": 10})])
    unit, beaten = green.melee(troop)
    unit.lose(215, [0, 1])
    green.edit(beaten, "strength", "0")
    [veterans] = RULES.regroup(Request(green.forces, None, green.report)).units
    assert (veterans.counts, veterans.strength, veterans.magic.slots) == ([81], 81 * 11, [])


def test_every_bundled_troop_enlists_and_fights():
    for troop in troops():
        green = Green()
        unit, target = green.apart(troop, count=None)
        assert RULES.sheet(green.forces, unit) and RULES.summary(green.forces, unit).attacks
        assert list(green.odds(unit, target).sums()), troop.name
        green.round()
        RULES.audit(green.forces)


def test_only_the_riders_of_a_mixed_army_strike_from_higher_ground():
    green = Green()
    unit, _ = green.melee(mixed(25, 25, mount=HORSE), count=50)
    foot, riders, horses = green.blows(unit)
    assert (foot.chance, riders.chance, horses.chance) == (0.5, 0.55, pytest.approx(0.5 * 0.8))


def test_an_army_is_not_slowed_by_a_kind_that_is_all_dead():
    unit = army(mixed(70, 30, speed=20, hit_points=1))
    assert unit.pace == 2
    unit.lose(100)
    assert (unit.counts[1], unit.pace, unit.afresh(unit.counts).pace) == (0, 3, 3)


def test_a_spell_that_two_kinds_know_is_cast_at_the_level_of_the_more_numerous():
    pupils = caster("fireball", caster_level=5).model_copy(update={"count": 10})
    masters = caster("fireball", caster_level=9)
    unit = army(masters.model_copy(update={"count": 100, "comrades": (pupils,)}))
    assert [slot.prepared.caster_level for slot in unit.magic.slots] == [9]
