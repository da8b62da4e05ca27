"""Sharpened stakes, planted before a unit's front."""

from collections.abc import Sequence

from bot.core.cards import Card, cell
from bot.core.grid import Square
from bot.core.report import Weight
from bot.rules.tactical import morale
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import MOST_STAKES, Stakes, TacticalUnit

ROUNDS = 3
SQUARES = 5
DAMAGE = 5


def plant(play: Play, unit: TacticalUnit) -> list[Square]:
    """Stake the middle of the unit's front. Anyone can see the work."""
    card, forces = unit.card, play.forces
    front = [Square(card.x + x, card.y + y) for x, y in card.shape.front]
    start = max(0, (len(front) - SQUARES) // 2)
    squares = list(filter(forces.field.holds, front[start : start + SQUARES]))
    play.reveal(unit)
    forces.stakes = [*forces.stakes, Stakes(side=unit.side, squares=squares)][-MOST_STAKES:]
    unit.stakes, unit.record.planted, unit.digging = False, True, 0
    return squares


def impale(play: Play, unit: TacticalUnit, run: Sequence[Card], target: TacticalUnit) -> None:
    """Break a charge that has crossed an enemy's stakes."""
    rows = (row for row in play.forces.stakes if row.side != unit.side and not unit.flying)
    staked = {cell(*square) for row in rows for square in row.squares}
    if staked and any(not staked.isdisjoint(card.cells) for card in run):
        power = play.board.power[target.name]
        text = unit.does(f"run onto the stakes, and {unit.verb('lose')} {DAMAGE + power} strength.")
        play.report.add(Weight.NEWS, text, sums=(f"{DAMAGE} stakes +{power} power",))
        unit.blunted = True
        morale.wound(play, unit, DAMAGE + power)
