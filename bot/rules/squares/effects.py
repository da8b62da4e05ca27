"""The heroes' deeds that work alike on any card."""

from typing import Any

from bot.core.effects import Effect
from bot.core.forces import Status
from bot.core.report import Weight
from bot.rules.squares.deployment import Deployment
from bot.rules.squares.play import CardPlay
from bot.rules.squares.units import U


def tell(play: CardPlay[Any, U, Any], unit: U, deed: str) -> None:
    play.report.add(Weight.NEWS, f"{unit.does(deed)}.", unit)


def steady(play: CardPlay[Any, U, Any], unit: U) -> None:
    unit.grant(Effect.STEADY)
    deed = f"rally and {unit.verb('take')}" if unit.routing else "take"
    tell(play, unit, f"{deed} heart: +2 on morale")
    if unit.routing:
        unit.become(Status.FIGHTING)


def edge(play: CardPlay[Any, U, Any], unit: U) -> None:
    unit.grant(Effect.EDGE)
    tell(play, unit, "gain the upper hand: +2 to attack")


def reveal(play: CardPlay[Any, U, Any], unit: U) -> None:
    lurking = [e for e in play.forces.units if e.hidden and e.present and e.side != unit.side]
    for enemy in lurking:
        play.reveal(enemy)
    if not lurking:
        play.report.add(Weight.NEWS, f"No enemy of {unit.side} lies hidden.", unit)


def reinforce(play: CardPlay[Any, U, Any], fresh: U, deployment: Deployment[Any, U]) -> None:
    """Bring a copy of a unit on in its side's line, under a name of its own."""
    forces = play.forces
    fresh.name, fresh.number = forces.name_reinforcements(fresh.troop), None
    deployment.add(forces, [(fresh, None, None)])
    forces.reveal(fresh)
    tell(play, fresh, f"march on for {fresh.side} at {fresh.card.at}")


def missed(play: CardPlay[Any, U, Any], unit: U, effect: Effect) -> bool:
    """Say, and report, that a deed comes too late for a unit that has gone."""
    if late := not unit.present and effect not in (Effect.REINFORCE, Effect.REVEAL):
        tell(play, unit, "have already left the field")
    return late
