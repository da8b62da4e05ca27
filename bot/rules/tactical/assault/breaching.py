"""Attacks on things: rams and axes at a gate, arrows at a tower, a wrench in a catapult."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from bot.core.cards import Card
from bot.core.checks import Check, Modifier, total
from bot.core.forces import Roll
from bot.core.grid import Facing, Square
from bot.core.report import Weight
from bot.core.soldier import Size
from bot.rules.fortifications.engines import FIREPROOF, EngineKind, Quality
from bot.rules.tactical import attacks
from bot.rules.tactical.arms import Arm
from bot.rules.tactical.assault import climbing, levels, walls
from bot.rules.tactical.assault.machines import TO_SWING, Machine
from bot.rules.tactical.assault.walls import Section
from bot.rules.tactical.board import Board
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalForces, TacticalUnit

Thing = Section | Machine

UNSKILLED = Modifier(-4, "no proficiency")
RAM_HELPERS = 9
DISABLE_DC = 20


@dataclass(frozen=True, slots=True)
class Blow:
    """An attack on a thing, which takes no criticals and no multiplier for a high attack."""

    weapon: str
    check: Check
    dice: Sequence[tuple[int, int]]
    terms: Sequence[Modifier]

    def average(self, thing: Thing) -> float:
        """Give the damage that a hit can be expected to get past the hardness."""
        flat = total(self.terms) - thing.hardness
        return sum(
            chance * max(0, each + flat) for each, chance in totals(tuple(self.dice)).items()
        )


@cache
def totals(dice: tuple[tuple[int, int], ...]) -> dict[int, float]:
    """Give the chance of each sum of some dice."""
    chances = {0: 1.0}
    for sides in (sides for count, sides in dice for _ in range(count)):
        after: dict[int, float] = {}
        for so_far, chance in chances.items():
            for face in range(1, sides + 1):
                after[so_far + face] = after.get(so_far + face, 0) + chance / sides
        chances = after
    return chances


def spot(square: Square) -> Card:
    return Card(*square, Facing.NORTH, 1, 1)


def thing_at(forces: TacticalForces, square: Square) -> Thing | None:
    """Find what stands on a square: an engine that was left there, or else the wall."""
    section = walls.section_at(forces.walls, square)
    left = next((each for each in forces.parked if each.at == square), None)
    return left or (section if section and section.hp else None)


def mark(forces: TacticalForces, thing: Thing) -> Square | None:
    """Give a square that means this thing, and not an engine that was left on top of it."""
    if isinstance(thing, Machine):
        return thing.at
    squares = (thing.wall.square(file, rank) for file in thing.files for rank in (1, 0, 2))
    return next((at for at in squares if all(e.at != at for e in forces.parked)), thing.at)


def named(thing: Thing) -> str:
    return str(thing) if isinstance(thing, Section) else f"the {thing}"


def by_engine(engine: Machine, check: Check, thing: Thing, *terms: Modifier) -> Blow:
    proof = (
        engine.quality is Quality.FLAMING and isinstance(thing, Machine) and thing.kind in FIREPROOF
    )
    dice = [engine.design.dice, *[(1, 6)] * bool(engine.quality and not proof)]
    return Blow(str(engine), check, dice, [*terms, Modifier(engine.enhancement, "enhancement")])


def ram(unit: TacticalUnit) -> Machine | None:
    """Give a ram that the unit has enough soldiers left to swing."""
    rams = (each for each in unit.engines if each.kind is EngineKind.RAM and not each.disabled)
    return next(rams, None) if unit.muscle >= TO_SWING else None


def _by_hand(board: Board, unit: TacticalUnit, arm: Arm, thing: Thing, *aim: Modifier) -> Blow:
    bonus = [Modifier(arm.attack[0]), *attacks.aim(board, unit), *aim]
    terms = [Modifier(board.power[unit.name], "power"), Modifier(arm.damage, "weapon")]
    return Blow(arm.name, Check(bonus, "AC", [Modifier(thing.ac)]), (), terms)


def can_harm(unit: TacticalUnit, thing: Thing) -> bool:
    """Say whether a unit's blows would tell. Only rams and giants make a mark on stone."""
    armed = any(not arm.range for arm in unit.arms)
    giants = unit.size.modifier >= Size.HUGE.modifier
    return bool(ram(unit)) or (armed and (thing.wooden or giants))


def blow(board: Board, unit: TacticalUnit, thing: Thing) -> Blow | None:
    """Give a unit's best blow at close quarters."""
    if engine := ram(unit):
        bonus = [
            Modifier(unit.bab, "BAB"),
            Modifier(unit.brawn, "Strength"),
            UNSKILLED,
            Modifier(engine.attack_bonus, "engine"),
            *attacks.aim(board, unit),
        ]
        helpers = min(RAM_HELPERS, unit.count - 1)
        heave = Modifier(helpers * max(0, unit.brawn), f"Strength of {helpers}")
        return by_engine(engine, Check(bonus, "AC", [Modifier(thing.ac)]), thing, heave)
    arms = [arm for arm in unit.arms if not arm.range and can_harm(unit, thing)]
    return _by_hand(board, unit, max(arms, key=lambda a: a.damage), thing) if arms else None


def harm(board: Board, unit: TacticalUnit, thing: Thing) -> float:
    """Give the damage that a unit's hit at close quarters can be expected to do."""
    best = blow(board, unit, thing)
    return best.average(thing) if best else 0


def volley(board: Board, unit: TacticalUnit, arm: Arm, target: TacticalUnit) -> Blow:
    increments = (unit.card.gap(target.card) - 1) // arm.range
    return _by_hand(board, unit, arm, target.engines[0], Modifier(-2 * increments, "range"))


def touches(unit: TacticalUnit, thing: Thing) -> bool:
    """Say whether a unit's front lies against a wall, or any part of it beside an engine."""
    if isinstance(thing, Machine):
        return thing.at is not None and unit.card.within(3, spot(thing.at))
    return not thing.cells.isdisjoint(unit.card.front)


def strike(play: Play, unit: TacticalUnit, attack: Blow, thing: Thing) -> None:
    die = unit.d20(play.dice, Roll.ATTACK)
    play.reveal(unit)
    opening = unit.does(f"strike at {named(thing)} with {attack.weapon}")
    if attack.check.succeeds(die):
        land(play, attack, thing, opening, attack.check.describe(die))
    else:
        play.report.add(Weight.DETAIL, f"{opening}: a miss.", sums=(attack.check.describe(die),))


def land(play: Play, attack: Blow, thing: Thing, opening: str, *sums: str) -> None:
    """Roll a hit's damage, and take what gets past the hardness off a thing."""
    rolls = [(n, sides, sum(play.dice.roll(sides) for _ in range(n))) for n, sides in attack.dice]
    terms = [*(Modifier(rolled, f"on {n}d{sides}") for n, sides, rolled in rolls), *attack.terms]
    terms.append(Modifier(-thing.hardness, "hardness"))
    damage = max(0, total(terms))
    written = " ".join(str(term) for term in terms if term.value).removeprefix("+")
    text = f"{opening}: {damage} damage, which leaves {max(0, thing.hp - damage)} hp."
    play.report.add(Weight.DETAIL, text, sums=(*sums, f"{written} = {damage} damage"))
    if isinstance(thing, Machine):
        _splinter(play, thing, damage)
    else:
        if thing.hp * 2 > thing.full_hp >= (thing.hp - damage) * 2 > 0:
            play.report.add(Weight.NEWS, f"{_opening(thing)} is half battered down.")
        reduce(play, thing, max(0, thing.hp - damage))


def _opening(thing: Thing) -> str:
    return f"T{named(thing)[1:]}"


def _splinter(play: Play, engine: Machine, damage: int) -> None:
    engine.damage = min(engine.design.hp, engine.damage + damage)
    if engine.hp:
        return
    forces = play.forces
    forces.parked = [each for each in forces.parked if each is not engine]
    whose = f" at {engine.at}"
    for unit in forces.units:
        if any(each is engine for each in unit.engines):
            unit.engines, whose = (
                [each for each in unit.engines if each is not engine],
                f" of {unit}",
            )
    play.report.add(Weight.NEWS, f"{_opening(engine)}{whose} is smashed to kindling.")


def reduce(play: Play, section: Section, hp: int) -> None:
    """Set a section's hit points. At 0 it is breached, and whoever stands on it falls."""
    wall, stood, called = section.wall, section.hp, _opening(section)
    perched = (u for u in play.forces.units if u.present and levels.perch(play.forces.walls, u))
    falling = perched if stood and not hp else ()
    above = [unit for unit in falling if not section.cells.isdisjoint(unit.card.cells)]
    section.set_hp(hp)
    if bool(stood) != bool(hp):
        play.read_ground()
    if stood and not hp:
        play.report.add(Weight.TURNING, f"{called} {'bursts open' if section.gate else 'falls'}!")
    for unit in above:
        climbing.fall(play, unit, wall)


def disabling(unit: TacticalUnit) -> Check:
    return Check([Modifier(unit.engineering, "Disable Device")], "DC", [Modifier(DISABLE_DC)])


def tinker(play: Play, unit: TacticalUnit, engine: Machine, target: TacticalUnit) -> None:
    """Spend a round on jamming an engine. A failure starts the work again."""
    unit.tinkering = (unit.tinkering or play.dice.roll(4) + play.dice.roll(4)) - 1
    if unit.tinkering:
        play.report.add(Weight.DETAIL, unit.does(f"work at {named(engine)} of {target}."))
    elif play.passes(disabling(unit), unit.does(f"try to disable {named(engine)}")):
        engine.disabled = True
        play.report.add(Weight.NEWS, unit.does(f"disable {named(engine)} of {target}."))
