"""What its flight costs a routing unit."""

from bot.core.cards import Card
from bot.core.forces import Status
from bot.rules.squares.flight import run, way_out
from bot.rules.tactical import combat, morale
from bot.rules.tactical.board import Board
from bot.rules.tactical.play import ACTIONS, Play
from bot.rules.tactical.units import TacticalUnit


def flee(play: Play, sight: Board, unit: TacticalUnit) -> None:
    if (way := way_out(play, sight, unit)) is not None:
        take_flight(play, unit, way)


def take_flight(play: Play, unit: TacticalUnit, way: list[Card]) -> None:
    combat.provoke(play, unit)
    if unit.present:
        play.spent[unit.name] = ACTIONS
        if run(play, unit, way):
            morale.leave(play, unit, Status.FLED)
