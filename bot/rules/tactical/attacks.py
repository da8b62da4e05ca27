"""The arithmetic of an attack: every modifier to the roll, the AC and the damage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.core.battlefield import Terrain
from bot.core.cards import Face
from bot.core.checks import Check, Modifier, itemise, total
from bot.core.effects import Effect
from bot.rules.tactical.board import Board
from bot.rules.tactical.leaders import TRAPPED
from bot.rules.tactical.units import Arm, TacticalUnit, damage_bonus

POINT_BLANK = 3


@dataclass(frozen=True, slots=True)
class Attack:
    """One roll to hit, and what each face of the die would do."""

    arm: Arm
    check: Check
    power: Sequence[Modifier]
    bonus: Sequence[Modifier]
    """The average damage bonus."""
    multiplier: int = 1
    from_rear: bool = False
    at_routing: bool = False

    @property
    def desperate(self) -> bool:
        """Say whether only a natural 20 hits, which then adds neither power nor a critical."""
        return not self.from_rear and self.check.needed >= 20

    @property
    def overmatch(self) -> int:
        """How many times the attack modifier holds the AC, which multiplies all the damage."""
        return max(1, total(self.check.bonus) // max(1, total(self.check.target)))

    def hits(self, die: int) -> bool:
        return self.from_rear or self.check.succeeds(die)

    def critical(self, die: int) -> bool:
        return (self.at_routing or die >= self.arm.threat) and self.hits(die) and not self.desperate

    def _times(self, die: int) -> int:
        return self.multiplier + (self.arm.critical - 1 if self.critical(die) else 0)

    def damage(self, die: int) -> int:
        if not self.hits(die):
            return 0
        power = 0 if self.desperate else total(self.power)
        return max(1, power + total(self.bonus) * self._times(die)) * self.overmatch

    @property
    def expected(self) -> float:
        lowest = 1 if self.from_rear else min(20, max(2, self.check.needed))
        threat = max(lowest, self.arm.threat)
        return ((threat - lowest) * self.damage(lowest) + (21 - threat) * self.damage(20)) / 20

    def describe(self, die: int) -> tuple[str, ...]:
        """Write the roll's sum and, after a hit, the damage's."""
        roll = self.check.describe(die) + (", a sure hit from the rear" if self.from_rear else "")
        if not self.hits(die):
            return (roll,)
        power = "no power (needed a 20)" if self.desperate else f"power {itemise(self.power)}"
        terms = f"{power} + weapon {itemise(self.bonus)}"
        causes = ["charge"] * (self.multiplier > 1) + ["critical"] * self.critical(die)
        if causes:
            terms += f" ×{self._times(die)} {' and '.join(causes)}"
        if self.overmatch > 1:
            terms = f"({terms}) ×{self.overmatch} high attack"
        return roll, f"{terms} = {self.damage(die)} damage"


Routine = Sequence[Attack]
"""The attacks that a unit makes in one phase."""


def expected(routine: Routine) -> float:
    return sum(attack.expected for attack in routine)


def _applying(*terms: tuple[object, int, str]) -> list[Modifier]:
    """Keep the modifiers whose condition holds."""
    return [Modifier(value, label) for condition, value, label in terms if condition]


def in_open_order(board: Board, unit: TacticalUnit) -> bool:
    return unit.open_order or board.ground.at(unit.card) == Terrain.WATER


def _power(board: Board, unit: TacticalUnit, shooting: bool) -> list[Modifier]:
    power, ground = board.power[unit.name], board.ground.at(unit.card)
    return _applying(
        (True, power, ""),
        (ground == Terrain.WATER, -min(5, power), "water"),
        (shooting and ground == Terrain.FOREST, power // 2 - power, "forest"),
    )


def _spirit(unit: TacticalUnit) -> list[Modifier]:
    return _applying((Effect.EDGE in unit.boons, 2, "edge"), (unit.trapped, *TRAPPED))


def _armor(target: TacticalUnit) -> list[Modifier]:
    return _applying(
        (True, target.ac, ""),
        (target.routing, -4, "routing"),
        (target.charged, -2, "charged"),
        (target.cleaved, -2, "Cleave"),
    )


def reach(arm: Arm) -> int:
    """Give a missile's longest range, in squares."""
    return arm.range * (5 if "thrown" in arm.traits else 10)


def can_shoot(unit: TacticalUnit, arm: Arm, target: TacticalUnit) -> bool:
    """Say whether a target is in range and in the front half-circle."""
    in_arc = unit.card.miniature or unit.card.bearing(target.card.at)[0] >= 0
    return in_arc and unit.card.within(reach(arm), target.card)


def volleys(board: Board, unit: TacticalUnit, arm: Arm, target: TacticalUnit) -> list[Routine]:
    """List the ways to shoot: once, and then each full attack that the ammunition allows."""
    gap = unit.card.gap(target.card)
    between = board.others(unit, unit.card.line_to(target.card))
    screened = any(other is not target and not other.hidden for other in between)
    aim = _spirit(unit) + _applying(
        (gap > arm.range, -2 * ((gap - 1) // arm.range), "range"),
        (gap <= POINT_BLANK and unit.has("Point-Blank Shot"), 1, "Point-Blank Shot"),
        (any(other.side == unit.side for other in board.opponents(target)), -4, "into melee"),
    )
    ac = _armor(target) + _applying(
        (in_open_order(board, target), 4, "open order"),
        (screened, 4, "cover"),
        (not screened and board.ground.at(target.card) == Terrain.FOREST, 2, "forest"),
    )
    power, damage = _power(board, unit, shooting=True), [Modifier(arm.damage)]

    def routine(bonuses: list[int], *haste: Modifier) -> Routine:
        checks = (Check([Modifier(bonus), *aim, *haste], "AC", ac) for bonus in bonuses)
        shots = [Attack(arm, each, power, damage, at_routing=target.routing) for each in checks]
        return shots[: arm.ammunition]

    ways = [routine(arm.attack[:1])]
    if len(arm.attack) > 1:
        ways.append(routine(arm.attack))
    if unit.has("Rapid Shot"):
        ways.append(routine([arm.attack[0], *arm.attack], Modifier(-2, "Rapid Shot")))
    return ways


def _advantages(board: Board, unit: TacticalUnit, target: TacticalUnit) -> list[Modifier]:
    riding_down = not target.mounted and not any("reach" in arm.traits for arm in target.arms)
    towering = unit.mounted and unit.size.modifier > target.size.modifier
    uphill = board.ground.elevation(unit.card) > board.ground.elevation(target.card)
    led = any(
        friend.leader and friend is not unit and friend.side == unit.side
        for friend in board.opponents(target)
    )
    return _spirit(unit) + _applying(
        (unit.charged, 2, "charge"),
        (unit.mounted and unit.size.modifier > 0 and riding_down, 2, "mounted"),
        (towering or uphill, 1, "higher ground"),
        (led, 2, "leader"),
    )


def _efforts(unit: TacticalUnit, arm: Arm) -> Iterator[tuple[list[Modifier], list[Modifier]]]:
    """Give the changes to the roll and the damage: none, then Power Attack if it adds anything."""
    yield [], []
    if unit.has("Power Attack"):
        penalty = 1 + unit.bab // 4
        if extra := damage_bonus(penalty * (3 if "two-handed" in arm.traits else 2)):
            yield [Modifier(-penalty, "Power Attack")], [Modifier(extra, "Power Attack")]


def blows(board: Board, unit: TacticalUnit, target: TacticalUnit, full: bool) -> list[Routine]:
    """List the ways to strike: each usable weapon, with and without Power Attack."""
    face = target.card.face_struck_by(unit.card)
    aim = _advantages(board, unit, target)
    ac = _armor(target) + _applying(
        (in_open_order(board, target), -2, "open order"),
        (face is Face.FLANK, -2, "flank"),
    )
    power = _power(board, unit, shooting=False)
    ways: list[Routine] = []
    for arm in unit.arms:
        if arm.range or (arm.needs_room and not in_open_order(board, unit)):
            continue
        times = 1
        if unit.charged and unit.mounted:
            times += ("lance" in arm.traits) + unit.has("Spirited Charge")
        for penalty, extra in _efforts(unit, arm):
            damage = [Modifier(arm.damage), *extra]
            bonuses = arm.attack if full else arm.attack[:1]
            checks = (Check([Modifier(bonus), *aim, *penalty], "AC", ac) for bonus in bonuses)
            rear, routing = face is Face.REAR, target.routing
            ways.append([Attack(arm, each, power, damage, times, rear, routing) for each in checks])
    return ways


def shock_test(unit: TacticalUnit, target: TacticalUnit) -> Check:
    return Check([Modifier(unit.cmb)], "CMD", [Modifier(target.cmd)])
