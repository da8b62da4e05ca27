"""A unit's figures as they stand, after its losses, its leader's fate and its conditions."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from bot.core.checks import Check, Modifier, total
from bot.core.effects import Effect
from bot.core.forces import Roll
from bot.rules.hex.kinds import stepped
from bot.rules.hex.qualities import Quality
from bot.rules.hex.units import Alignment, Gait, HexUnit


class Band(NamedTuple):
    floor: int
    """The least percentage of the pool that lies in it."""
    steps: int
    panic: int | None
    """The modifier of the Panic check on entering it, if there is one."""


BANDS = (Band(76, 0, None), Band(51, 1, None), Band(26, 2, 0), Band(0, 4, -4))
REMNANT = 10
"""Under this percentage, a unit can be broken into individuals."""
FEARLESS = 20
BOON = 2
_ALIGNMENTS = {Alignment.STRUCTURED: 1, Alignment.NEUTRAL: 0, Alignment.RANDOM: -1}


def band(unit: HexUnit, loss: int = 0) -> Band:
    """Give the band that a unit is in, or would be after a further loss."""
    return _band_at(-(-100 * (unit.strength - loss) // unit.max_strength))


@cache
def _band_at(percentage: int) -> Band:
    return next(each for each in BANDS if percentage >= each.floor)


def _leader_steps(unit: HexUnit) -> Modifier:
    if unit.has(Quality.LEADERLESS):
        return Modifier(0)
    if unit.leader_dead:
        return Modifier(2, "leader dead")
    return Modifier(int(unit.leader_down > 0), "leader down")


def steps(unit: HexUnit) -> list[Modifier]:
    """List the steps by which both BAtCh and damage have fallen."""
    return [Modifier(band(unit).steps, "losses"), _leader_steps(unit)]


def batch(unit: HexUnit, inspired: bool) -> list[Modifier]:
    timed = (Modifier(-each.batch, each.name) for each in unit.conditions)
    return [Modifier(unit.batch), *steps(unit), *timed, Modifier(-inspired, "inspired")]


def armour(unit: HexUnit) -> list[Modifier]:
    return [Modifier(unit.ac), *(Modifier(-each.ac, each.name) for each in unit.conditions)]


def parry(unit: HexUnit, foe: HexUnit, inspired: bool) -> Check:
    """The book's d20 ≥ BAtCh - AC, with the AC moved to the side of the die."""
    base, *timed = armour(foe)
    return Check([Modifier(base.value, "enemy AC"), *timed], "BAtCh", batch(unit, inspired))


def attack(unit: HexUnit, foe: HexUnit, inspired: bool) -> Check:
    check = parry(unit, foe, inspired)
    edge = Modifier(BOON * (Effect.EDGE in unit.boons), "edge")
    cover = (Modifier(-value, why) for value, why in foe.modifiers(Roll.DEFENSE))
    bonus = [*check.bonus, edge, *unit.modifiers(Roll.ATTACK), *cover]
    return Check(bonus, check.against, check.target)


def damage_die(unit: HexUnit) -> int:
    return stepped(unit.damage, -total(steps(unit)))


def damage_bonus(unit: HexUnit, foe: HexUnit) -> list[Modifier]:
    harm = unit.has(Quality.HARM) if unit.harms in (foe.group, foe.nature) else 0
    return [Modifier(harm, f"Harm {unit.harms}"), Modifier(-unit.blunted, "damaged weapons")]


def panic(unit: HexUnit, inspired: bool) -> list[Modifier]:
    heeds = unit.led and not (unit.leader_down or unit.mindless)
    return [
        Modifier(unit.panic),
        Modifier(_ALIGNMENTS[unit.alignment] * heeds, f"{unit.alignment} leader"),
        Modifier(int(inspired), "inspired"),
        Modifier(BOON * (Effect.STEADY in unit.boons), "steady"),
        Modifier(band(unit).panic or 0, "losses"),
        *unit.modifiers(Roll.MORALE),
    ]


def pace(unit: HexUnit, gaits: Collection[Gait] = ()) -> int:
    """Give its Move for a kind of move. 0 stands for ½, the step below 1."""
    timed = sum(each.move for each in unit.conditions if each.only in (None, *gaits))
    return max(0, int(unit.move) + timed - bool(_leader_steps(unit).value)) + (Gait.FORCED in gaits)


def can_force(unit: HexUnit) -> bool:
    rested = unit.has(Quality.TIRELESS) or Gait.FORCED not in unit.gaits
    return bool(rested) and not unit.has(Quality.SLOW)
