import pytest

from bot.core.checks import total
from bot.core.effects import Effect
from bot.core.forces import Status
from bot.core.soldier import Leader
from bot.rules.tactical import attacks, combat
from tests.rules.tactical.arena import Arena, armed, duel, order, soldier, terms


def test_a_critical_multiplies_only_the_weapon():
    arena, shadows, foe = duel(armed(attack=[10], threat=18))
    assert [arena.blow(shadows, foe).damage(die) for die in (4, 5, 17, 18)] == [0, 11, 11, 12]


def test_a_high_attack_multiplies_all_the_damage_but_a_one_misses():
    arena, unit, foe = duel(armed(attack=[30]), soldier(ac=10))
    assert [arena.blow(unit, foe).damage(die) for die in (1, 2)] == [0, 33]


@pytest.mark.parametrize(("ac", "damage"), [(24, 12), (25, 1), (60, 1)])
def test_needing_a_twenty_adds_neither_power_nor_a_critical(ac, damage):
    arena, unit, foe = duel(foe=soldier(ac=ac))
    assert arena.blow(unit, foe).damage(20) == damage


def test_a_hit_does_at_least_one_damage():
    arena, unit, foe = duel(armed(damage="1d3"), soldier(ac=40))
    assert arena.blow(unit, foe).damage(20) == 1


def test_a_flank_is_two_easier_to_hit():
    arena = Arena()
    unit, foe = arena.blue("Y20", facing="west"), arena.red("T20")
    assert arena.blow(unit, foe).check.describe(14) == "d20 14 +5 = 19 vs AC 13 (15 -2 flank)"


def test_the_rear_is_always_hit_and_still_rolls_for_a_critical():
    arena, unit, foe = duel(foe=soldier(ac=40), facing="north")
    assert [arena.blow(unit, foe).damage(die) for die in (1, 20)] == [11, 12]


def test_every_hit_on_a_routing_unit_is_critical():
    arena, unit, foe = duel()
    foe.status = Status.ROUTING
    assert [arena.blow(unit, foe).damage(die) for die in (5, 6)] == [0, 12]


def test_a_spirited_lance_charge_triples_the_weapon_and_a_critical_adds_to_that():
    arena, knights, foe = duel("Knights")
    knights.charged = True
    blow = arena.blow(knights, foe)
    assert terms(blow.check.bonus) == {"charge": 2, "mounted": 2, "higher ground": 1}
    assert [blow.damage(die) for die in (10, 20)] == [5 + 2 * 3, 5 + 2 * 5]
    assert (
        blow.describe(20)[1]
        == "power 5 + weapon 2 ×5 lance, Spirited Charge and critical = 15 damage"
    )
    assert terms(arena.blow(foe, knights).check.target) == {"charged": -2}


def test_reach_weapons_deny_riders_their_bonus():
    arena, knights, pikes = duel("Knights", "Pikemen")
    assert "mounted" not in terms(arena.blow(knights, pikes).check.bonus)


def test_power_attack_is_offered_only_when_it_adds_damage():
    arena, knights, men = duel("Knights", "Men-at-Arms")
    [mighty] = attacks.blows(arena.board, knights, men, full=True)[1]
    assert (terms(mighty.check.bonus)["Power Attack"], total(mighty.bonus)) == (-2, 3)
    assert len(attacks.blows(arena.board, men, knights, full=True)) == len(men.arms)


def test_cleave_earns_one_more_attack_and_costs_two_ac():
    arena, men, foe = duel("Men-at-Arms")
    combat.strike(arena.play(15, 15), men, foe)
    assert foe.strength == 200 - 22
    assert terms(arena.blow(foe, men).check.target) == {"Cleave": -2}


@pytest.mark.parametrize(("moves", "lost"), [(0, 22), (1, 11)])
def test_only_a_unit_that_stands_makes_a_full_attack(moves, lost):
    arena, unit, foe = duel(armed(attack=[8, 3]))
    play = arena.play(then=15)
    play.spent[unit.name] = moves
    combat.strike(play, unit, foe)
    assert foe.marks.loss == lost


@pytest.mark.parametrize(("die", "broken"), [(14, False), (15, True)])
def test_a_charge_that_hits_makes_a_shock_test(die, broken):
    arena, unit, foe = duel()
    unit.charged = True
    combat.strike(arena.play(15, die), unit, foe)
    assert foe.open_order is broken


def test_open_order_is_worse_in_melee_and_better_against_missiles():
    arena, archers, orcs = duel("Archers", "Orcs")
    assert terms(arena.blow(archers, orcs).check.target) == {"open order": -2}
    assert terms(arena.shot(archers, orcs).check.target) == {"open order": 4}


def test_a_leader_in_the_melee_helps_other_units():
    arena, unit, foe = duel()
    guard = arena.blue("Y17", facing="west", leader=Leader(name="Ada"))
    unit.boons = [Effect.EDGE]
    assert terms(arena.blow(unit, foe).check.bonus) == {"leader": 2, "edge": 2}
    assert terms(arena.blow(guard, foe).check.bonus) == {}


def test_higher_ground_and_water():
    arena, unit, foe = duel(ground=[("h", "A19", "AN25"), ("~", "A15", "AN18")])
    assert terms(arena.blow(unit, foe).check.bonus) == {"higher ground": 1}
    assert terms(arena.blow(unit, foe).check.target) == {"open order": -2}
    assert arena.blow(foe, unit).damage(15) == 10 - 5 + 1


@pytest.mark.parametrize(
    ("at", "expected"),
    [("T30", {"Point-Blank Shot": 1}), ("T23", {}), ("T22", {"range": -2}), ("T12", {"range": -4})],
)
def test_range(at, expected):
    arena = Arena()
    assert terms(arena.shot(arena.blue("T35", "Archers"), arena.red(at)).check.bonus) == expected


@pytest.mark.parametrize(("at", "possible"), [("T13", True), ("T12", False), ("T35", False)])
def test_a_javelin_flies_five_increments_into_the_front_half_circle(at, possible):
    arena = Arena()
    unit = arena.blue("T30", "Light Infantry")
    foe = arena.red(at)
    assert attacks.can_shoot(arena.board, unit, unit.missiles[0], foe) is possible


def test_shooting_over_friends_into_their_melee():
    arena, _, foe = duel()
    check = arena.shot(arena.blue("T26", "Archers"), foe).check
    assert (terms(check.bonus), terms(check.target)) == ({"into melee": -4}, {"cover": 4})


def test_forest_covers_the_target_and_halves_the_shooter():
    arena = Arena(("T", "A1", "AN40"))
    shot = arena.shot(arena.blue("T30", "Archers"), arena.red("T20"))
    assert (terms(shot.check.target), shot.damage(19)) == ({"forest": 2}, 5 + 1)


def test_rapid_shot_is_two_arrows_at_plus_nothing_until_they_run_out():
    arena = Arena()
    archers, post = order(arena.blue("T30", "Archers"), "hold"), arena.post("T20")
    archers.missiles[0].ammunition = 3
    arena.round(15, 14)
    assert (post.marks.loss, archers.marks.shot_at) == (11, post.number)
    arena.round(13)
    assert (post.marks.loss, archers.missiles) == (22, [])


def test_power_holds_through_a_phase():
    arena, unit, _ = duel()
    arena.round(15, 15)
    assert unit.marks.loss == 11
    unit.strength = 180
    arena.round(15, 1)
    assert arena.forces.units[1].marks.loss == 11 + 10


@pytest.mark.parametrize("ac", [1, 12, 23, 25, 40])
def test_expected_damage_is_the_mean_over_the_die(ac):
    arena, unit, foe = duel(armed(threat=18, critical=3), soldier(ac=ac))
    blow = arena.blow(unit, foe)
    assert blow.expected == sum(map(blow.damage, range(1, 21))) / 20
