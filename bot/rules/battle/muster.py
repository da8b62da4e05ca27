"""Building an army: leaders, and units bought with points before the first round."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.model import refusing
from bot.core.report import Weight
from bot.core.ruleset import PointBuy, Recruit
from bot.core.soldier import Leader, Soldier, soldier_of
from bot.rules.battle.rounds import reassess
from bot.rules.battle.state import Battle
from bot.rules.battle.units import enlist

NOBODY = "none"


def spent(battle: Battle, side: str) -> int:
    return sum(unit.cost for unit in battle.armies.units if unit.side == side)


@contextmanager
def _shopping(play: Play[Battle], side: str) -> Iterator[None]:
    """Let a side change its army within its budget, and tell it what is left."""
    battle = play.state
    budget = battle.armies.sides[battle.sides().index(side)].budget
    if not play.actor.commands(side):
        raise Refusal(f"You command only {play.actor.side or 'a side that you join'}.")
    if battle.armies.round or battle.winner:
        raise Refusal("Armies are bought before the first round. Now only the GM can change them.")
    if not isinstance(battle.ruleset, PointBuy):
        raise Refusal(
            f"The {battle.armies.rules} rules have no points, so only the GM builds armies."
        )
    if budget is None:
        raise Refusal(f"{side} has no points to spend. The GM can press Prepare and set a budget.")
    before = spent(battle, side)
    yield
    left = budget - spent(battle, side)
    if left < 0 and spent(battle, side) > before:
        price = spent(battle, side) - before
        raise Refusal(f"That costs {price:,} points, and {side} is short by {-left:,}.")
    play.report.confide(Weight.NEWS, f"{side} has {left:,} of {budget:,} points left.", side)


@action(Kind.CHANGE, gm_only=False)
def buy(
    play: Play[Battle],
    soldier: Soldier,
    side: str | None,
    count: int | None,
    copies: int,
    name: str | None,
) -> str:
    side = play.state.view(play.actor).own_side(side)
    with _shopping(play, side):
        units = enlist(play.state, Recruit(soldier, name or soldier.name, side, count), copies)
        play.report.add(Weight.NEWS, f"{side} bought {names.listing(map(str, units))}.", *units)
    return "bought units"


@action(Kind.CHANGE, gm_only=False)
def sell(play: Play[Battle], typed: str) -> str:
    battle = play.state
    sold = battle.view(play.actor).several(typed)
    if len({unit.side for unit in sold}) > 1:
        raise Refusal("Sell the units of one side at a time.")
    with _shopping(play, sold[0].side):
        for unit in sold:
            battle.ruleset.remove(battle.armies, unit)
            play.report.add(Weight.NEWS, f"{unit} were sent home.", unit)
    return "sold units"


@action(Kind.CHANGE, gm_only=False)
def lead(
    play: Play[Battle],
    name: str,
    figures: dict[str, Any],
    typed: str | None,
    side: str | None,
    general: bool,
) -> str:
    """Put a leader in a unit, or on the field alone. Players pay for theirs."""
    view = play.state.view(play.actor)
    if view.winner:
        raise Refusal("The fighting is over. Use /battle undo to go back to it.")
    side = view.unit(typed).side if typed else view.own_side(side)
    if play.actor.gm:
        _appoint(play, name, figures, typed, side, general)
    else:
        with _shopping(play, side):
            _appoint(play, name, figures, typed, side, general)
    reassess(play.state, play.report)
    return "appointed a leader"


def _appoint(
    play: Play[Battle],
    name: str,
    figures: dict[str, Any],
    typed: str | None,
    side: str,
    general: bool,
) -> None:
    battle = play.state
    hero = next(
        (h for h in battle.spotlight.heroes if names.fold(h.name) == names.fold(name)), None
    )
    known = {"level": hero.level} if hero and hero.level else {}
    with refusing("A leader cannot have that"):
        leader = Leader(name=hero.name if hero else name, **known | figures)
    if typed:
        unit = battle.view(play.actor).unit(typed)
    elif names.fold(name) == NOBODY:
        raise Refusal("Name the unit that is to have no leader.")
    else:
        [unit] = enlist(battle, Recruit(soldier_of(leader), leader.name, side, 1, leader=leader))
    if not unit.present:
        raise Refusal(f"{unit} has left the field.")
    if names.fold(name) == NOBODY:
        battle.ruleset.lead(battle.armies, unit, None, False)
        play.report.add(Weight.NEWS, f"{unit} now have no leader.", unit)
        return
    battle.ruleset.lead(battle.armies, unit, leader, general)
    if hero:
        hero.post = unit.number
    where = f"leads {unit}" if typed else f"takes the field alone, as unit {unit.number}"
    play.report.add(Weight.NEWS, f"{leader.name} {where}{', as general' * general}.", unit)
