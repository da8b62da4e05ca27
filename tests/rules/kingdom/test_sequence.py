"""The battle sequence. A die of 10 ties DV 16, so each point over that is a point of damage."""

import pytest

from bot.core.effects import Effect
from bot.core.errors import Refusal
from bot.core.procedures import Request
from bot.core.report import Weight
from bot.rules.armies import Outcome, Plight, Resource
from tests.loaded import Loaded
from tests.rules.kingdom.lists import RULES, Lists

BOWS = "resources: ranged weapons"
ADA = "commander: Ada; boons: "


def home(lists, unit, winner=None):
    return RULES.discharge(Request(lists.forces, Loaded(), lists.report, winner=winner), unit)


def test_damage_is_the_margin_and_a_tie_does_nothing():
    assert Lists().phase(17, 10) == [0, 7]


@pytest.mark.parametrize("dv", [26, 40])
def test_a_natural_20_deals_at_least_one(dv):
    assert Lists(red=f"DV: {dv}").phase(20, 2) == [0, 1]


def test_a_penalty_takes_a_hit_to_nothing_and_a_bonus_does_not_help_a_miss():
    lists = Lists()
    lists.order(lists.blue, "adopt defensive")
    lists.order(lists.red, "adopt reckless")
    assert lists.phase(15, 10) == [0, 0]


def test_a_natural_1_can_hit_but_costs_the_next_attack():
    lists = Lists("OM: 20")
    assert lists.phase(1, 2) == [0, 5]
    assert lists.phase(12) == [2, 0]
    assert lists.phase(2, 2) == [0, 6]


def test_attacks_are_simultaneous():
    lists = Lists("strength: 3", "strength: 3")
    lists.phase(13, 13)
    assert RULES.beaten(lists.forces, "Blue") and RULES.beaten(lists.forces, "Red")


def test_only_ranged_armies_attack_before_the_melee_and_without_strategy():
    lists = Lists(BOWS)
    lists.set("ranged phases", "2")
    lists.order(lists.blue, "adopt reckless")
    assert [lists.phase(12), lists.phase(12), lists.phase(12, 2)] == [[0, 2], [0, 2], [0, 12]]


def test_a_volley_that_misses_is_still_told():
    lists = Lists(BOWS)
    lists.phase(2)
    told = [entry.text for entry in lists.report.entries if entry.weight is Weight.NEWS]
    assert told == ["Ranged phase: every shot misses."]


def test_two_ranged_armies_can_stay_at_range_until_one_closes():
    lists = Lists(BOWS, BOWS)
    for unit in lists.forces.units:
        lists.order(unit, "stay at range")
    lists.phase(2, 2), lists.phase(2, 2)
    assert not lists.forces.melees
    lists.order(lists.red, "save everything")
    lists.phase(2, 2)
    assert lists.forces.melees == 1


def test_the_first_tactic_is_free_and_a_change_needs_15():
    lists = Lists("tactics: full defense, expert flankers")
    lists.phase(2, 2)
    lists.order(lists.blue, "expert flankers")
    lists.phase(14, 2, 2)
    assert lists.blue.tactic == "full defense"
    lists.phase(15, 2, 2)
    assert lists.blue.tactic == "expert flankers"


def test_strategy_is_free_at_first_then_by_a_step_or_a_check_of_20():
    lists, seen = Lists(), []
    for wanted, *check in (("reckless",), ("aggressive",), ("cautious", 19), ("cautious", 20)):
        lists.order(lists.blue, f"adopt {wanted}")
        lists.phase(*check, 2, 2)
        seen.append(lists.blue.strategy)
    assert seen == ["reckless", "aggressive", "aggressive", "cautious"]


def test_target_tactic_and_strategy_stand_together_and_a_lost_target_lapses_alone():
    lists = Lists("tactics: expert flankers")
    weak = lists.add("Red", "strength: 2")
    lists.order(lists.blue, "adopt aggressive")
    lists.order(lists.blue, "attack", target=weak)
    assert lists.phase(7, 2, 2) == [0, 0, 2]
    parts = [part.do for part in lists.blue.order.parts]
    assert parts == ["use expert flankers", "adopt aggressive strategy"]


def test_rout_is_checked_whenever_damage_leaves_the_acr_or_less():
    lists = Lists(red="strength: 8")
    lists.phase(11, 2)
    lists.phase(11, 2, 15)
    lists.phase(2, 2)
    assert lists.phase(11, 2, 14, 12) == [0, 3]
    back = home(lists, lists.red, "Blue")
    assert (back.outcome, back.army.hp, back.army.morale) == (Outcome.ROUTED, 6, -1)


def test_every_enemy_has_a_parting_attack_and_the_merciless_add_one():
    lists = Lists(f"{ADA}merciless", "strength: 7")
    lists.order(lists.add("Blue"), "hold")
    assert lists.phase(11, 2, 2, 11, 13) == [0, 6, 0]


def test_a_disordered_army_has_no_parting_attack():
    lists = Lists(red="strength: 7")
    lists.add("Blue", "disordered: yes")
    assert lists.phase(11, 2, 2, 12) == [0, 3, 0]


@pytest.mark.parametrize(("blue", "plight"), [("", "captured"), ("abilities: mindless", "killed")])
def test_an_army_that_cannot_flee_is_captured_with_its_commander(blue, plight):
    lists = Lists(blue, "strength: 7; ground: cut off; commander: Ada")
    lists.phase(11, 2, 2, 2)
    back = home(lists, lists.red)
    assert (back.outcome, back.commander) == (Outcome.CAPTURED, plight)


@pytest.mark.parametrize(
    ("red", "checks"),
    [(f"{ADA}hold the line", (2, 15)), ("abilities: mindless", ()), ("abilities: aura of c", ())],
)
def test_what_stops_a_rout(red, checks):
    lists = Lists(red=f"strength: 7; {red}")
    lists.phase(11, 2, *checks)
    assert lists.red.present


def test_grab_hinders_the_rout_check():
    lists = Lists("abilities: grab", "strength: 7")
    lists.phase(11, 2, 16, 2)
    assert lists.red.outcome is Outcome.ROUTED


@pytest.mark.parametrize(
    ("blue", "die", "plight"),
    [
        ("", 20, Plight.KILLED),
        ("", 21, Plight.CAPTURED),
        ("", 70, Plight.CAPTURED),
        ("abilities: mindless", 70, Plight.KILLED),
        ("", 71, Plight.ESCAPED),
    ],
)
def test_the_fate_of_a_destroyed_armys_commander(blue, die, plight):
    lists = Lists(blue, "strength: 1; commander: Ada")
    lists.phase(11, 2, die)
    assert home(lists, lists.red).commander is plight


def withdrawing(blue=""):
    lists = Lists(blue)
    lists.add("Red")
    lists.order(lists.blue, "withdraw")
    return lists


def test_beating_every_attacker_leaves_unharmed():
    lists = withdrawing()
    assert lists.phase(11, 10, 10) == [0, 0, 0]
    assert home(lists, lists.blue, "Red").outcome is Outcome.WITHDREW


def test_beating_some_leaves_under_attack_at_two_less_dv():
    lists = withdrawing()
    assert lists.phase(11, 10, 11, 10, 10) == [4, 0, 0]
    assert lists.blue.outcome is Outcome.WITHDREW


def test_beating_none_stays_and_fights():
    lists = withdrawing()
    assert sum(lists.phase(11, 11, 11, 13, 2, 2)) == 1 and lists.blue.present


def test_fog_helps_a_withdrawal_and_some_always_get_away():
    lists = withdrawing()
    lists.set("weather", "fog")
    lists.phase(9, 10, 10)
    assert not lists.blue.present
    for ability in ("teleportation", "incorporeal", "swarm", "invisibility"):
        lists = withdrawing(f"abilities: {ability}")
        lists.phase()
        assert not lists.blue.present


def test_a_withdrawal_can_make_the_phase_a_ranged_one():
    lists = withdrawing(BOWS)
    lists.set("ranged phases", "0")
    lists.order(lists.blue, "stay at range")
    assert sum(lists.phase(11, 10, 10, 15)) == 3 and lists.blue.present


def test_hit_and_run_attacks_first():
    lists = Lists(f"{ADA}hit and run")
    lists.order(lists.blue, "hit and run")
    assert lists.phase(15, 2, 9, 10) == [0, 5]
    assert lists.blue.outcome is Outcome.WITHDREW


def test_dirty_fighters_work_in_one_melee_phase():
    lists = Lists(f"tactics: dirty fighters; {BOWS}")
    assert [lists.phase(11), lists.phase(11, 2)] == [[0, 1], [0, 7]]
    lists.order(lists.blue, "use the standard")
    assert lists.phase(2, 11, 2) == [0, 1]
    with pytest.raises(Refusal, match="once in a battle"):
        lists.order(lists.blue, "dirty fighters")


def test_a_false_retreat_skips_an_attack_for_six_in_the_next_phase():
    lists = Lists("tactics: false retreat")
    assert lists.phase(11) == [1, 0]
    lists.order(lists.blue, "use the standard")
    assert [lists.phase(2, 11, 17), lists.phase(2, 11, 17)] == [[1, 7], [7, 1]]


def test_a_taunt_works_until_it_is_twice_ignored():
    lists = Lists("tactics: taunt")
    assert lists.phase(15, 11, 13) == [1, 3]
    assert lists.phase(16, 11, 13) == lists.phase(16, 11, 13) == lists.phase(11, 13) == [3, 1]


def test_a_siegebreakers_second_check_wrecks_the_engines():
    lists = Lists("tactics: siegebreaker; abilities: trap sense", "resources: siege engines")
    lists.phase(11, 2, 7)
    assert lists.red.army.has(Resource.SIEGE_ENGINES)
    lists.phase(11, 2, 8)
    back = home(lists, lists.red)
    assert (back.army.resources, back.used) == ({}, {Resource.SIEGE_ENGINES: 1})


def test_engines_strip_defense_but_not_a_moat():
    lists = Lists("resources: siege engines")
    lists.set("fortify", "fort", "Red"), lists.set("fortify", "moat", "Red")
    assert lists.phase(14, 2, 3) == [0, 1]
    assert lists.phase(14, 2, 4) == [0, 4]
    assert lists.phase(14, 2) == [0, 5]


def test_engines_work_while_their_army_is_disordered_but_not_while_it_holds():
    lists = Lists("resources: siege engines; disordered: yes")
    lists.set("fortify", "castle", "Red")
    lists.phase(2, 3)
    lists.order(lists.blue, "hold")
    lists.phase(2)
    assert lists.forces.side("Red").works == {"castle": 5}


def test_a_tripped_army_is_easier_for_every_attacker_but_only_by_one():
    lists = Lists("abilities: trip")
    lists.add("Blue", "abilities: trip"), lists.add("Blue")
    assert lists.phase(10, 2, 10, 10)[1] == 3


def test_a_draught_heals_twice_the_acr_in_place_of_an_attack_twice_a_battle():
    lists = Lists("draughts: 4; strength: 8")
    for _ in range(2):
        lists.order(lists.blue, "drink potions")
        assert lists.phase(2) == [-12, 0]
    with pytest.raises(Refusal, match="twice in a battle"):
        lists.order(lists.blue, "drink potions")
    back = home(lists, lists.blue)
    assert back.used == back.army.resources == {Resource.HEALING_POTIONS: 2}


@pytest.mark.parametrize(
    ("blue", "ploy", "rolls", "losses"),
    [
        (f"draughts: 1; {ADA}triage", "drink potions", (2,), [-15, 0]),
        ("abilities: alchemy", "drink elixirs", (2,), [-12, 0]),
        (f"{ADA}triage", "tend the wounded", (15, 2), [-3, 1]),
        ("abilities: lay on hands", "channel healing", (15, 2), [-6, 2]),
        ("abilities: hex", "work a healing hex", (15, 2), [-3, 5]),
        ("abilities: judgment", "judge for healing", (15, 2), [-3, 5]),
        ("abilities: judgment", "judge for destruction", (15, 11), [1, 6]),
        ("abilities: judgment", "judge for protection", (15, 11), [0, 5]),
        ("abilities: rage", "rage", (15, 11), [2, 7]),
        ("abilities: challenge, order", "issue a challenge", (15, 12), [1, 7]),
        ("abilities: weapon specialization", "press with skill", (15, 2), [0, 7]),
        ("abilities: combat style", "take a melee style", (15, 2), [0, 6]),
        ("abilities: smite evil", "smite evil", (15, 2), [0, 7]),
        ("abilities: create sandstorm", "raise a sandstorm", (16, 2), [0, 3]),
    ],
)
def test_ploys(blue, ploy, rolls, losses):
    lists = Lists(f"strength: 15; {blue}", "evil: yes")
    lists.order(lists.blue, ploy)
    assert lists.phase(*rolls) == losses


def test_rage_resets_and_bars_caution():
    lists = Lists(f"abilities: rage; tactics: full defense; {ADA}hit and run")
    lists.order(lists.blue, "adopt cautious")
    lists.phase(2, 2)
    lists.order(lists.blue, "rage")
    lists.phase(2, 2)
    assert (lists.blue.tactic, lists.blue.strategy) == ("standard", "standard")
    with pytest.raises(Refusal, match="it is raging"):
        lists.order(lists.blue, "withdraw")
    lists.forces.melees = 0
    with pytest.raises(Refusal, match="it is raging"):
        lists.order(lists.blue, "hit and run")


def test_a_bard_inspires_an_ally():
    lists = Lists()
    bards = lists.add("Blue", "abilities: inspire courage")
    lists.order(bards, "inspire", target=lists.blue)
    lists.order(bards, "hold")
    assert lists.phase(11, 2)[1] == lists.phase(11, 2)[1] == 2


@pytest.mark.parametrize(
    ("blue", "red", "lost"),
    [("bleed", "none", 5), ("poison", "none", 5), ("poison", "poison resistance 4", 3)],
)
def test_a_wound_festers_for_one_phase(blue, red, lost):
    lists = Lists(f"abilities: {blue}", f"abilities: {red}")
    lists.phase(11, 2)
    assert [lists.phase(5, 2, 2), lists.phase(2, 2)] == [[0, lost], [0, 0]]


def test_immunity_to_one_wound_is_none_to_its_like():
    lists = Lists("abilities: burn, bleed", "immunities: burn")
    lists.phase(11, 2)
    assert lists.phase(5, 2, 2) == [0, 5]


@pytest.mark.parametrize(("abilities", "toll"), [("none", 1), ("poison use", 0), ("plant", 0)])
def test_a_load_of_poison_takes_its_toll_of_the_user(abilities, toll):
    lists = Lists(f"poison loads: 1; abilities: {abilities}")
    lists.order(lists.blue, "poison weapons")
    assert [lists.phase(11, 2), lists.phase(4, 2, 2)] == [[toll, 1], [toll, 4]]
    assert home(lists, lists.blue).used == {Resource.POISON: 1}


@pytest.mark.parametrize(
    ("red", "state"), [("none", (2, True, True)), ("undead", (0, True, False))]
)
def test_paralysis_adds_up_and_the_undead_feel_little(red, state):
    lists = Lists("abilities: paralysis, energy drain, disease", f"abilities: {red}")
    lists.phase(13, 2), lists.phase(13, 2)
    assert (lists.red.paralysis, lists.red.drained, home(lists, lists.red).diseased) == state
    lists.add("Red", "abilities: mercy")
    assert not home(lists, lists.red).diseased


def test_fear_costs_an_attack_and_a_second_failure_routs():
    lists = Lists("abilities: fear")
    lists.phase(11, 2, 15)
    assert lists.phase(2) == [0, 0]
    lists.phase(11, 2, 15)
    lists.phase(11, 15, 2)
    assert lists.red.outcome is Outcome.ROUTED


def test_an_unnatural_aura_frightens_only_beasts():
    Lists("abilities: unnatural aura").phase(11, 2)
    lists = Lists("abilities: unnatural aura", "mount CR: 1")
    lists.phase(13, 2, 15)
    assert lists.red.afraid


def test_healing_and_a_sandstorm_open_each_phase():
    lists = Lists("abilities: fast healing 5; strength: 20")
    lists.set("weather", "sandstorm")
    assert lists.phase(2, 2) == [-1, 1]


@pytest.mark.parametrize(("blue", "survives"), [("strength: 1", True), ("", False)])
def test_regeneration_fails_only_if_an_enemy_survives(blue, survives):
    lists = Lists(blue, "abilities: regeneration 1; strength: 1")
    lists.phase(11, 11)
    assert lists.red.present is survives


def test_ferocity_fights_one_more_phase_at_four_less():
    lists = Lists(red="abilities: ferocity; strength: 1")
    lists.phase(11, 2)
    assert lists.red.present
    assert lists.phase(2, 17) == [3, 0]
    assert lists.red.outcome is Outcome.DEFEATED


def test_spawn_heal_their_makers():
    lists = Lists("abilities: create spawn; strength: 10", "strength: 1")
    assert lists.phase(11, 2) == [-12, 1]


def test_a_flier_that_holds_is_out_of_reach():
    lists = Lists("abilities: flight")
    lists.order(lists.blue, "hold")
    assert lists.phase() == [0, 0]


def test_burrowing_takes_a_phase_and_passes_one_fortification():
    lists = Lists("abilities: burrow")
    lists.set("fortify", "castle", "Red"), lists.set("fortify", "watchtower", "Red")
    lists.order(lists.blue, "burrow")
    assert [lists.phase(), lists.phase(15, 2)] == [[0, 0], [0, 3]]


@pytest.mark.parametrize(("die", "tactic"), [(11, "standard"), (10, "full defense")])
def test_an_ambush_costs_its_target_the_tactics_phase(die, tactic):
    lists = Lists(red="tactics: full defense")
    lurkers = lists.add("Blue", hidden=True)
    lists.phase(die, 2, 2, 2)
    assert lists.red.tactic == tactic and not lurkers.hidden


def test_an_ambush_waits_while_it_holds():
    lists = Lists()
    lurkers = lists.add("Blue", BOWS, hidden=True)
    lists.order(lurkers, "hold")
    lists.phase(2, 2)
    assert lurkers.hidden and lists.forces.melees == 1


def test_a_victor_rises_to_its_acr_and_makes_its_two_checks_once():
    lists = Lists("strength: 2; commander: Ada", "strength: 1")
    lists.phase(11, 2)
    lists.battle.winner = "Blue"
    assert home(lists, lists.blue, "Blue").army.hp == 6
    assert "defeated, Economy -2, Loyalty -2, Stability -2" in lists.set("reckoning", None)
    told = lists.set("lessons", "+5 level 6", unit=lists.blue, dice=Loaded(11, 10))
    assert "Morale +1, and can be taught a tactic" in told and "Ada gains no boon" in told
    with pytest.raises(Refusal, match="once"):
        lists.set("lessons", "+5 DC 20", unit=lists.blue)


def test_survivors_march_on_with_their_wounds():
    lists = Lists("strength: 20; draughts: 3", "strength: 1")
    lists.phase(11, 2)
    [unit] = RULES.regroup(Request(lists.forces, Loaded(), lists.report, winner="Blue")).units
    assert (unit.strength, unit.army.resources) == (20, {Resource.HEALING_POTIONS: 3})


def affect(lists, unit, effect, *rolls):
    RULES.affect(lists.forces, Loaded(*rolls), lists.report, unit, effect)


def test_the_heroes_deeds():
    lists = Lists("commander: Ada")
    affect(lists, lists.blue, Effect.EDGE)
    affect(lists, lists.red, Effect.SHAKE, 14)
    assert lists.phase(11) == [0, 3]
    affect(lists, lists.blue, Effect.FELL)
    assert lists.blue.army.commander
    lists.add("Blue", "commander: Bo")
    affect(lists, lists.blue, Effect.FELL)
    back = home(lists, lists.blue)
    assert (back.army.commander.name, back.commander) == ("Ada", Plight.KILLED)
    affect(lists, lists.red, Effect.REINFORCE)
    assert (lists.forces.units[-1].army.size, lists.forces.units[-1].strength) == ("tiny", 11)
