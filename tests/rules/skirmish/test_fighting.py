"""Frontage, faces, missiles, spells, morale, boons and orders."""

import pytest

from bot.core.dice import Dice
from bot.core.effects import Effect
from bot.core.forces import Status
from bot.core.orders import Order
from bot.core.rest import at_rest
from bot.core.soldier import Saves, Weapon
from bot.core.viewer import Viewer
from bot.rules.skirmish import combat, morale, spells
from tests.rules.skirmish.green import BOW, RULES, Green, caster, commander, soldier

PIKE = Weapon(name="pike", attack=[4], damage="1d8", traits=["reach"])
ARCHERS = soldier(weapons=[BOW])


def showing(die):
    dice = Dice(0)
    dice.supplied[20] = die
    return dice


@pytest.mark.parametrize(
    ("troop", "hp", "fighters"),
    [(soldier(), 1100, 12), (soldier(weapons=[PIKE]), 1100, 24), (soldier(weapons=[PIKE]), 77, 7)],
)
def test_two_fight_for_each_square_and_four_with_reach_up_to_those_left(troop, hp, fighters):
    green = Green()
    unit, _ = green.melee(troop)
    unit.strength = hp
    assert [each.actions for each in green.blows(unit)] == [fighters]


def test_an_army_that_meets_two_shares_its_front_between_them():
    green = Green()
    unit = green.add("South", "T20")
    green.add("North", "Q17"), green.add("North", "W17")
    deeds = combat.melee(green.play().board, unit, full=True)
    assert len(deeds) == 2 and sum(deed.salvos[0].actions for deed in deeds) == 12


def test_an_army_sidesteps_to_bring_its_front_to_bear():
    green = Green()
    unit, _ = green.add("South", "P20"), green.add("North", "T17")
    green.order(_, "hold")
    before = green.blows(unit)[0].actions
    green.round()
    assert green.blows(unit)[0].actions == before + 2


@pytest.mark.parametrize(
    ("at", "facing", "fighters", "chance", "adv"),
    [("T20", "north", 12, 0.5, 6), ("P17", "east", 6, 0.6, 9), ("T14", "south", 12, 0.75, 9)],
)
def test_a_side_gives_2_and_the_rear_2_against_flat_footed_ac(at, facing, fighters, chance, adv):
    green = Green()
    green.add("North", "T17", soldier(dexterity=16))
    [salvo] = green.blows(green.add("South", at, soldier(sneak_attack="1d6"), facing=facing))
    assert (salvo.actions, salvo.chance, salvo.adv) == (fighters, chance, adv)


def test_a_full_attack_has_every_blow_and_a_move_leaves_one():
    green = Green()
    unit, _ = green.melee(soldier(weapons=[Weapon(name="axe", attack=[9, 4], damage="1d8")]))
    assert [each.chance for each in green.blows(unit)] == [0.75, 0.5]
    assert [each.chance for each in green.blows(unit, full=False)] == [0.75]


@pytest.mark.parametrize(("ac", "adv"), [(10, 8), (23, 6)])
def test_power_attack_is_used_when_it_pays(ac, adv):
    green = Green()
    unit, _ = green.melee(soldier(feats=["Power Attack"]), soldier(ac=ac))
    assert green.blows(unit)[0].adv == adv


@pytest.mark.parametrize(
    ("figures", "advs"),
    [
        ({"damage_reduction": 5}, (1, 6)),
        ({"damage_reduction": 10}, (0, 2)),
        ({"damage_reduction": 5, "bypass": "slashing"}, (6, 6)),
        ({"immunities": ["criticals"]}, (6, 0)),
        ({"vulnerabilities": ["slashing"]}, (9, 9)),
    ],
)
def test_defenses_count_against_each_hit(figures, advs):
    green = Green()
    [salvo] = green.blows(green.melee(theirs=soldier(**figures))[0])
    assert (salvo.adv, salvo.critical) == advs


def test_everyone_shoots_until_the_arrows_run_out():
    green = Green()
    unit, target = green.apart(soldier(weapons=[BOW.model_copy(update={"ammunition": 1})]))
    green.order(unit, "shoot", target)
    green.round()
    assert "100 × bow: d20 +4 vs AC 15" in green.told and "it is out of ammunition" in green.told


def test_range_and_cover_count_against_a_volley():
    green = Green()
    unit, target = green.add("South", "T35", ARCHERS), green.add("North", "T12")
    assert green.odds(unit, target, "shoot").hit == 0.3
    green.add("South", "T30")
    assert green.odds(unit, target, "shoot").hit == 0.1


def test_an_army_still_gives_cover_after_a_menu_has_weighed_its_charge():
    green = Green()
    unit, target = green.add("South", "T35", ARCHERS), green.add("North", "T12")
    screen = green.add("South", "T30")
    with at_rest():
        assert green.odds(screen, target, "charge")
        assert green.odds(unit, target, "shoot").hit == 0.1


def test_an_army_in_melee_cannot_shoot():
    green = Green()
    unit, target = green.melee(ARCHERS)
    order = Order(do="shoot", unit=target.number)
    assert RULES.obstacle(green.forces, unit, order) == "it is locked in melee"


def test_a_save_halves_a_fireball_for_each_soldier_who_makes_it():
    green = Green()
    mage = caster("fireball", caster_level=10, dc=15)
    unit, target = green.apart(mage, soldier(saves=Saves(reflex=2)), count=2)
    [salvo] = spells.casting(unit, unit.magic.slots[0], target).salvos
    assert (salvo.actions, salvo.chance, salvo.adv, salvo.unsuccessful) == (20, 0.6, 35, 17)
    assert salvo.damage(12, 0) == 12 * 35 + 8 * 17
    green.round()
    assert "unsuccessful ADV" in green.told and unit.magic.slots[0].left == 0


def test_sleep_takes_those_who_fail_off_the_armys_actions():
    green = Green()
    unit, target = green.apart(caster("sleep", dc=40), count=10)
    green.order(unit, "cast sleep", target)
    green.round()
    assert 80 <= target.actions() <= 84, "two sleepers of 2 HD each, and a 20 always saves"


def test_the_undead_are_no_target_for_sleep():
    green = Green()
    unit, target = green.apart(caster("sleep"), soldier(kind="undead"))
    order = Order(do="cast sleep", unit=target.number)
    assert "cannot affect" in RULES.obstacle(green.forces, unit, order)


def test_the_fighters_of_a_mixed_army_fight_while_its_clerics_heal():
    green = Green()
    clerics = caster("cure light wounds").model_copy(update={"count": 30})
    unit, _ = green.melee(soldier(count=100, comrades=[clerics]))
    unit.lose(300, [1, 0])
    green.round()
    assert "150 HP restored" in green.told and "Army 1 (1) fight Army 2 (2)" in green.told


@pytest.mark.parametrize(("left", "checks"), [(551, 0), (550, 1), (276, 1), (275, 2)])
def test_morale_is_checked_at_half_and_at_a_quarter(left, checks):
    green = Green()
    unit, _ = green.melee()
    unit.strength = left
    morale.reckon(green.play(showing(15)), unit, 1100)
    morale.reckon(green.play(showing(1)), unit, left)
    assert green.told.count("vs DC 15") == checks and unit.fights


def test_a_routed_army_takes_a_parting_blow_runs_home_and_loses_the_battle():
    green = Green()
    unit, enemy = green.melee()
    green.order(enemy, "hold")
    RULES.affect(green.forces, showing(14), green.report, unit, Effect.SHAKE)
    assert unit.routing and RULES.beaten(green.forces, "South")
    for _ in range(4):
        green.round()
    assert unit.status is Status.FLED and "harry" in green.told and "-4 routing" in green.told


def test_a_commander_adds_the_leadership_bonus_and_can_rally_the_army():
    green = Green()
    unit, _ = green.apart(leader=commander(charisma=16, ranks=5))
    assert morale.nerve(unit) == 0.5
    unit.become(Status.ROUTING)
    assert not RULES.beaten(green.forces, "South")
    green.round(dice=showing(11))
    assert unit.fights


@pytest.mark.parametrize(
    ("boon", "level", "nerve"),
    [("loyalty", 6, 0.4), ("loyalty", 12, 0.5), ("hold the line", 1, 0.51)],
)
def test_boons_that_steady_an_army(boon, level, nerve):
    unit = Green().add("South", "T20", leader=commander(boon, level=level))
    assert morale.nerve(unit) == pytest.approx(nerve)


def test_boons_that_change_the_rolls():
    green = Green()
    leader = commander("bloodied but unbroken", "defensive tactics", "merciless")
    unit, enemy = green.melee(leader=leader)
    assert (green.blows(unit)[0].chance, green.blows(enemy)[0].chance) == (0.5, 0.4)
    unit.strength = 550
    assert green.blows(unit)[0].chance == 0.55
    enemy.become(Status.ROUTING)
    assert green.blows(unit)[0].chance == 0.8


@pytest.mark.parametrize(("boons", "harried"), [((), True), (("hit and run",), False)])
def test_falling_back_from_a_melee(boons, harried):
    green = Green()
    unit, enemy = green.melee(leader=commander(*boons))
    green.order(unit, "fall back"), green.order(enemy, "hold")
    green.round()
    assert ("harry" in green.told) == harried and not unit.card.in_contact(enemy.card)


def test_triage_works_once():
    green = Green()
    unit, _ = green.apart(leader=commander("triage"))
    unit.strength = 700
    green.order(unit, "triage")
    green.round()
    assert unit.strength == 810
    assert "already" in RULES.obstacle(green.forces, unit, Order(do="triage"))


def test_each_army_rolls_initiative_once_and_the_higher_acts_first():
    green = Green()
    slow, quick = green.melee(theirs=soldier(dexterity=14, feats=["Improved Initiative"]))
    slow.initiative = quick.initiative = None
    green.round(dice=showing(10))
    green.round(dice=showing(3))
    assert (slow.initiative, quick.initiative) == (10, 16)
    assert green.told.index("(2) fight") < green.told.index("(1) fight")


@pytest.mark.parametrize(
    ("do", "outcome"),
    [("charge", "have closed with"), ("flank", "have outflanked"), ("advance", "have met")],
)
def test_an_order_is_carried_out_and_then_ends(do, outcome):
    green = Green()
    unit, target = green.apart()
    green.order(unit, do, None if do == "advance" else target)
    while unit.order and green.forces.round < 9:
        green.round()
    assert outcome in green.told and unit.card.frontage(target.card)


def test_marching_into_an_ambush_reveals_it():
    green = Green()
    unit, lurkers = green.add("South", "T25"), green.add("North", "T18", hidden=True)
    green.add("North", "C3")
    green.order(unit, "move", "T10")
    assert RULES.plan(green.forces, "South")[unit.name].text == "march to T19"
    green.round()
    assert not lurkers.hidden and unit.card.in_contact(lurkers.card)


def test_the_plan_is_what_the_army_then_does_and_changes_nothing():
    green = Green()
    unit, _ = green.apart(soldier(speed=40))
    before = green.forces.model_copy(deep=True)
    intent = RULES.plan(green.forces, "South")[unit.name]
    assert intent.text == "charge Army 2 (2)" and green.forces == before
    assert RULES.reach(green.forces, unit).targets == {2}
    green.round()
    assert intent.path[-1] == unit.card.centre


def test_where_strength_is_a_word_the_news_gives_no_figures():
    green = Green()
    green.forces.vague = True
    _, target = green.apart(ARCHERS)
    green.round()
    assert target.strength < 1000
    assert all(entry.weight == "detail" for entry in green.report.entries)
    assert green.forces.seen_by(Viewer("South")).units[1].strength in (825, 1100)
