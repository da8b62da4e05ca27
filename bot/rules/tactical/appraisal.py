"""Rough measures of units, cheap enough for the captain to take of everyone in every round."""

from bot.rules.tactical.board import Board
from bot.rules.tactical.units import TacticalUnit

USUAL_AC = 16
MOST_PRIZED = 6


def bite(unit: TacticalUnit, ac: int = USUAL_AC, shooting: bool = False) -> float:
    """Guess the damage that a unit deals in a round."""
    arms = unit.missiles if shooting else [arm for arm in unit.arms if not arm.range]
    power, most = unit.power, 0.0
    for arm in arms:
        hits = sum(min(19, max(1, 21 + bonus - ac)) for bonus in arm.attack) / 20
        most = max(most, hits * (power + arm.damage))
    return most


def edge(unit: TacticalUnit, enemy: TacticalUnit) -> float:
    """Say who would wear the other down, from 1 for the unit to -1 for the enemy."""
    ours, theirs = bite(unit, enemy.ac) * unit.strength, bite(enemy, unit.ac) * enemy.strength
    return (ours - theirs) / (ours + theirs or 1)


def prize(board: Board, enemy: TacticalUnit) -> float:
    """Say how many units an enemy counts for. An army falls with the last of its commanders."""
    worth = 1.0 + 2 * any(slot.left != 0 for slot in enemy.magic.slots)
    if enemy.leader:
        worth += MOST_PRIZED / max(1, sum(host.present for host in board.leaders[enemy.side])) ** 2
    return worth
