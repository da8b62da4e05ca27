import pytest

from bot.core.checks import total
from bot.core.effects import Effect
from bot.core.errors import Refusal
from bot.core.forces import Status
from bot.rules.hex import effects, losses, ratings
from tests.rules.hex.arena import Arena, duel


def test_batch_17_hits_ac_6_on_11():
    arena, blue, red = duel(red="No Parry")
    arena.attack(blue, red, 10)
    arena.attack(blue, red, 11, 5)
    assert red.strength == 95
    assert arena.sums[1:] == ["d20 11 +6 enemy AC = 17 vs BAtCh 17", "1d8: 5"]


def test_a_unit_parries_once_a_turn():
    arena, blue, red = duel("AC 4")
    arena.attack(blue, red, 15, 13)
    arena.attack(blue, red, 15, 3)
    assert red.strength == 97
    arena.turn(red, 2)
    arena.attack(blue, red, 15, 12, 3)
    assert red.strength == 94


def test_parries_can_be_turned_off():
    arena, blue, red = duel()
    arena.procedure("parries", value="off")
    arena.attack(blue, red, 15, 3)
    assert red.strength == 97


@pytest.mark.parametrize(
    ("left", "die", "batch", "checks"),
    [
        (76, 12, 15, []),
        (75, 10, 16, []),
        (51, 10, 16, []),
        (50, 8, 17, ["d20 2 vs Panic 14 or under"]),
        (25, 4, 19, ["d20 2 vs Panic 10 (14 -4 losses) or under"]),
        (9, 4, 19, ["d20 2 vs Panic 10 (14 -4 losses) or under"]),
    ],
)
def test_the_bands(left, die, batch, checks):
    arena, blue, _ = duel("damage 1d12, BAtCh 15")
    arena.run(losses.wound, blue, 100 - left, then=2)
    assert (ratings.damage_die(blue), total(ratings.batch(blue, False))) == (die, batch)
    assert arena.sums == checks


@pytest.mark.parametrize(
    ("figures", "die"),
    [("d6, strength 75", 4), ("d3, strength 20", 1), ("d6, pool 1000, strength 751", 6)],
)
def test_the_damage_ladder(figures, die):
    assert ratings.damage_die(Arena().blue(figures=f"damage {figures}")) == die


@pytest.mark.parametrize(
    ("figures", "panic"),
    [("structured", 15), ("random", 13), ("structured, mindless", 14), ("random, leader dead", 14)],
)
def test_a_leaders_alignment_shifts_panic(figures, panic):
    assert total(ratings.panic(Arena().blue(figures=f"leader alignment {figures}"), False)) == panic


@pytest.mark.parametrize(("second", "status"), [(14, Status.FIGHTING), (15, Status.FLED)])
def test_a_panic_wastes_its_turns_and_ends_with_a_second_check(second, status):
    arena, blue, red = duel()
    arena.run(losses.check_panic, blue, rolls=(15, 2))
    arena.turn(blue)
    arena.attack(red, blue, 15, 1)
    assert blue.status is Status.ROUTING and blue.strength == 99
    arena.turn(blue, second)
    assert blue.status is status


def test_panic_20_never_fails():
    arena, blue, _ = duel("Panic 20")
    arena.run(losses.wound, blue, 90)
    assert blue.status is Status.FIGHTING


def standing(unit):
    return ratings.pace(unit), total(ratings.batch(unit, False)), ratings.damage_die(unit)


@pytest.mark.parametrize(("figures", "rolls"), [("", ()), ("fighters no", (3,))])
def test_an_incapacitated_leader_costs_a_step_for_a_time(figures, rolls):
    arena, blue, _ = duel(figures)
    arena.run(losses.incapacitate, blue, 2, rolls=rolls)
    for _ in range(2):
        assert standing(blue) == (1, 18, 6)
        arena.turn(blue, 2)
    assert standing(blue) == (2, 17, 8)


def test_a_dead_leader_costs_two_steps_and_a_check():
    arena, blue, _ = duel()
    arena.run(losses.kill_leader, blue, rolls=(3,))
    assert standing(blue) == (1, 19, 4)


def test_only_a_remnant_breaks_into_individuals_which_can_end_the_battle():
    arena, blue, _ = duel("strength 10")
    with pytest.raises(Refusal, match="under 10%"):
        arena.procedure("break up", blue)
    blue.strength = 9
    arena.procedure("break up", blue)
    assert arena.battle.winner == "Red"


@pytest.mark.parametrize(
    ("figures", "wish", "granted"),
    [
        ("strength 60", "restore the pool", lambda unit: unit.strength == 85),
        ("status panicked", "end a panic", lambda unit: unit.status is Status.FIGHTING),
        ("leader down 3", "restore the leader", lambda unit: not unit.leader_down),
        ("", "the GM's gift", lambda unit: True),
    ],
)
def test_five_critical_successes_buy_one_wish(figures, wish, granted):
    arena, blue, red = duel(f"criticals 4, {figures}", "No Parry")
    with pytest.raises(Refusal, match="4 of the 5"):
        arena.procedure("wish", blue, wish)
    arena.attack(blue, red, 20, 1, 1)
    arena.procedure("wish", blue, wish)
    assert granted(blue) and not blue.criticals


def test_a_wish_makes_one_attack_critical():
    arena, blue, red = duel("criticals 5", "No Parry")
    arena.procedure("wish", blue, "a critical attack")
    arena.attack(blue, red, 16, 4)
    arena.attack(blue, red, 2)
    assert red.strength == 92


def test_the_heroes_steady_sharpen_and_shake():
    arena, blue, red = duel("status panicked")
    arena.run(effects.affect, blue, Effect.STEADY)
    arena.run(effects.affect, blue, Effect.EDGE)
    assert blue.status is Status.FIGHTING and total(ratings.panic(blue, False)) == 16
    assert ratings.attack(blue, red, False).needed == 9
    arena.run(effects.affect, red, Effect.SHAKE, rolls=(15, 1))
    assert red.panicked and red.coming == [effects.SHAKEN]


def test_the_heroes_never_fell_a_sides_last_leader():
    arena, _, red = duel()
    other = arena.red("A1")
    arena.run(effects.affect, red, Effect.FELL, rolls=(2,))
    arena.run(effects.affect, other, Effect.FELL, rolls=(2,))
    assert red.leader_dead and other.led and other.leader_down == 2


def test_the_heroes_reinforce_and_reveal():
    arena, blue, _ = duel()
    lurker = arena.red("A1", hidden=True)
    arena.procedure("trap", side="Red", value="C3 4")
    arena.run(effects.affect, blue, Effect.REVEAL)
    arena.run(effects.affect, blue, Effect.REINFORCE)
    assert not (lurker.hidden or arena.forces.side("Red").traps)
    assert (arena.forces.units[-1].side, arena.forces.units[-1].strength) == ("Blue", 33)
