"""Whole battles, seeded."""

from contextlib import suppress
from random import Random
from statistics import median

import pytest

from bot.core.battlefield import Battlefield
from bot.core.cards import Card
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.forces import Marks
from bot.core.grid import Facing, Square
from bot.core.orders import Aim, Order
from bot.core.report import Report, Weight
from bot.core.ruleset import Recruit
from bot.core.soldier import Leader
from bot.core.spell import Prepared
from bot.core.viewer import Viewer
from bot.library.scenarios import scenarios
from bot.library.spells import spells
from bot.rules.tactical import TacticalForces
from bot.rules.tactical.design import derive
from bot.rules.tactical.magic import Area
from bot.rules.tactical.verbs import MARCHES
from tests.rules.tactical.arena import RULES, TROOPS, painted

STEPS = ["f2, wl", "about face", "back 1", "sidestep right 1, forward 2", "charge", "tl, f1"]


def full_card(troop):
    return derive(Recruit(troop, "any", "any")).count


def random_forces(seed):
    random = Random(seed)
    corners = [Square(random.randrange(36), random.randrange(12, 24)) for _ in range(6)]
    patches = [
        (random.choice(":TTh~,#"), str(at), str(Square(at.x + 4, at.y + 3))) for at in corners
    ]
    sides = ["A", "B", "C", "D"][: random.choice([2, 2, 3, 4])]
    forces = RULES.muster(sides, painted(*patches))
    recruits = [
        Recruit(
            troop := random.choice(list(TROOPS.values())),
            f"{side}{number}",
            side,
            min(random.choice([1, 8, 20, 40, 50, 100]), full_card(troop)),
            facing=random.choice([None, None, *Facing]),
            leader=Leader(name="Chief") if random.random() < 0.2 else None,
        )
        for number in range(3)
        for side in sides
    ]
    for index, unit in enumerate(RULES.enlist(forces, recruits)):
        if index < len(sides) or random.random() < 0.8:
            forces.reveal(unit)
    return forces


def meddle(forces, random):
    """Give a few orders, each of a random kind among those that its unit can obey."""
    for unit in random.sample(forces.units, 3):
        view = forces.seen_by(Viewer(unit.side))
        verbs = RULES.verbs(unit)
        for verb in random.sample(verbs, len(verbs)):
            friendly = verb.aim is Aim.FRIEND
            targets = [u.number for u in view.units if (u.side == unit.side) == friendly]
            order = Order(
                do=verb.name,
                unit=random.choice(targets) if friendly or verb.aim is Aim.ENEMY else None,
                square=random.choices(range(40), k=2) if verb.aim is Aim.PLACE else None,
                words=random.choice(STEPS) if verb.aim is Aim.WORDS else "",
            )
            # Marches are nearly always possible, and would keep the armies apart.
            wanted = verb not in MARCHES or random.random() < 0.1
            if wanted and verb.fits(order) and not RULES.obstacle(view, unit, order):
                unit.order = order
                break
    random.choice(forces.units).order = None


def mirrored_winner(seed, troops=("Men-at-Arms", "Archers", "Knights")):
    """Give who wins between equal armies, which take the initiative in turn, and who had it."""
    forces = RULES.muster(["A", "B"], None)
    first = forces.sides[seed % 2]
    first.initiative, forces.sides[1 - seed % 2].initiative = 20, 1
    recruits = [
        Recruit(TROOPS[troop], f"{side}{number}", side)
        for side in "AB"
        for number, troop in enumerate(troops)
    ]
    for unit in RULES.enlist(forces, recruits):
        forces.reveal(unit)
    list(fight(forces, seed))
    left = standing(forces)
    return left[0] if len(left) == 1 else None, first.name


def clear_marks(forces):
    """Do as the battle does at each press."""
    for unit in forces.units:
        unit.marks = Marks()


def fight(forces, seed, rounds=500):
    """Play to the end, giving each round's report."""
    dice = Dice(seed)
    while len(standing(forces)) > 1 and forces.round < rounds:
        forces.round += 1
        report = Report()
        RULES.play_round(forces, dice, report)
        yield report


def standing(forces):
    return [side.name for side in forces.sides if not RULES.beaten(forces, side.name)]


@pytest.mark.parametrize("seed", range(15))
def test_a_battle_left_to_the_captains_ends(seed):
    forces = random_forces(seed)
    for _ in fight(forces, seed):
        RULES.audit(forces)
    assert len(standing(forces)) < 2


@pytest.mark.parametrize("seed", range(15))
def test_random_orders_leave_the_state_sound(seed):
    forces, random = random_forces(seed), Random(seed)
    for _ in fight(forces, seed, rounds=40):
        meddle(forces, random)
        RULES.audit(forces)
        assert all(0 <= u.strength <= u.max_strength for u in forces.units)
    assert TacticalForces.model_validate_json(forces.model_dump_json()) == forces
    assert len(RULES.scene(forces).tokens) == len(RULES.aftermath(forces)) == len(forces.units)
    assert all(RULES.sheet(forces, unit) for unit in forces.units)


@pytest.mark.parametrize("seed", range(3))
def test_a_seed_repeats_even_if_the_state_is_stored_every_round(seed):
    kept, stored = random_forces(seed), random_forces(seed)
    for number in range(20):
        stored = TacticalForces.model_validate_json(stored.model_dump_json())
        reports = Report(), Report()
        for forces, report in zip((kept, stored), reports, strict=True):
            RULES.play_round(forces, Dice(number), report)
        assert reports[0] == reports[1]
    assert kept == stored


@pytest.mark.parametrize("seed", range(8))
def test_the_pace_changes_nothing_even_if_it_is_switched_within_a_round(seed):
    whole, random = random_forces(seed), Random(seed)
    fire = Prepared(spell=next(each for each in spells() if each.name == "wall of fire"))
    walls = (Card(19, y, Facing.NORTH, 30, 1) for y in (14, 25))
    whole.areas = [Area(prepared=fire, side="A", casters=1, card=card) for card in walls]
    for number in range(1, 21):
        meddle(whole, random)
        whole.round = number
        parts = whole.model_copy(deep=True, update={"by_phase": True})
        expected, told, dice = Report(), Report(), Dice(number)
        RULES.play_round(whole, Dice(number), expected)
        RULES.play_round(parts, dice, told)
        while parts.phase:
            parts = TacticalForces.model_validate_json(parts.model_dump_json())
            clear_marks(parts)
            parts.by_phase = random.random() < 0.9
            RULES.play_round(parts, dice, told)
        parts.by_phase = False
        clear_marks(parts)
        clear_marks(whole)
        assert told == expected
        assert parts == whole


@pytest.mark.parametrize("value", ["-99", "0", "1", "100", "999"])
def test_no_figure_that_an_edit_accepts_breaks_a_round(value):
    forces = random_forces(1)
    for unit in forces.units[::2]:
        for figure in RULES.figures(unit):
            if "strength" not in figure:
                with suppress(Refusal):
                    RULES.edit(forces, unit, figure, value)
    for _ in fight(forces, 1, rounds=15):
        RULES.audit(forces)


def test_the_largest_cards_find_each_other_on_the_largest_field():
    forces = RULES.muster(["A", "B"], Battlefield.plain(400, 400))
    posts = {"A": Square(60, 380), "B": Square(200, 290)}
    recruits = [Recruit(TROOPS["Levy"], side, side, 5000, at) for side, at in posts.items()]
    for unit in RULES.enlist(forces, recruits):
        forces.reveal(unit)
    assert any(forces.joined for _ in fight(forces, 0, rounds=40))


def test_equal_armies_win_about_equally_often():
    winners = [mirrored_winner(seed)[0] for seed in range(40)]
    assert min(winners.count("A"), winners.count("B")) >= 11


def test_the_ford_has_five_units_and_two_commanders_a_side():
    for side in scenarios()["ford"].sides:
        assert len(side.units) == 5
        assert sum(unit.leader is not None for unit in side.units) == 2


def test_the_ford_is_a_fair_fight_of_five_to_ten_turning_points():
    winners, presses = [], []
    for seed in range(30):
        forces = scenarios()["ford"].battle().forces
        reports = list(fight(forces, seed))
        presses.append(sum(any(e.weight is Weight.TURNING for e in r.entries) for r in reports))
        winners += standing(forces)
    assert 5 <= median(presses) <= 10
    assert len(winners) == 30
    assert 7 <= winners.count("Crown") <= 23
