"""Giving orders, which stand until they are done or impossible."""

from collections.abc import Sequence
from contextlib import nullcontext

from bot.core import names
from bot.core.errors import Refusal
from bot.core.forces import Issued, Temper, Unit
from bot.core.game import Kind, Play, action
from bot.core.model import refusing
from bot.core.orders import Aim, Order
from bot.core.report import Weight
from bot.core.rest import at_rest
from bot.core.viewer import Viewer
from bot.rules.battle.state import Battle
from bot.rules.battle.view import ALL, CAPTAIN, BattleView

_WANTED = {Aim.PLACE: "a square such as M14, or a place", Aim.WORDS: "the steps to take"}


@action(Kind.ORDER, gm_only=False, plain=True)
def give(play: Play[Battle], units: str | Sequence[str], do: str, target: str | None) -> str:
    """Order a typed list of units, or those picked from a menu. All take it, or none.

    Only with "all" do those that cannot obey keep the orders that they had.
    """
    battle = play.state
    view = battle.view(play.actor)
    if battle.forces and not (play.actor.gm or play.actor.side):
        sides = names.listing(view.sides, "or")
        raise Refusal(f"You command no side yet. Use /battle join to pick {sides}.")
    if battle.winner:
        raise Refusal("The fighting is over, so there are no more orders to give.")
    chosen = view.several(units) if isinstance(units, str) else [view.unit(u) for u in units]
    for unit in chosen:
        if not play.actor.commands(unit.side):
            raise Refusal(f"{unit} fights for {unit.side}. You command only {play.actor.side}.")
        if not view.may_order(unit):
            raise Refusal(f"The GM has assigned {unit} to another player.")
    lenient = isinstance(units, str) and names.fold(units) == ALL
    armies = {side: [unit for unit in chosen if unit.side == side] for side in view.sides}
    # Even the GM's orders rest only on what the unit's own side knows.
    views = [
        (battle.view(Viewer(side)) if play.actor.gm else view, own)
        for side, own in armies.items()
        if own
    ]
    for known, own in views:
        with at_rest() if own[1:] else nullcontext():
            _hand_out(play, known, own, _read(known, own, do, target), lenient)
    return "gave orders"


def _read(view: BattleView, units: Sequence[Unit], do: str, target: str | None) -> Order:
    verbs, whole = view.verbs(units), names.fold(f"{do} {target}")
    if any(verb.name == whole for verb in verbs):
        do, target = whole, None
    verb = names.find(do, verbs, "order", lambda verb: verb.name)
    if verb.aim is Aim.NOTHING:
        if target:
            raise Refusal(f"The order “{verb.name}” takes no target. Leave it out.")
        return Order(do=verb.name)
    if not target:
        wanted = _WANTED.get(verb.aim, "a unit")
        raise Refusal(f"The order “{verb.name}” needs a target: {wanted}.")
    if verb.aim is Aim.WORDS:
        with refusing("That order cannot be given"):
            return Order(do=verb.name, words=" ".join(target.split()))
    if verb.aim is Aim.PLACE:
        return Order(do=verb.name, square=view.locate(verb.name, target))
    unit = view.unit(target)
    if unit.lurking:
        raise Refusal(f"{unit} is hidden, so it cannot be a target.")
    return Order(do=verb.name, unit=unit.number)


def _hand_out(
    play: Play[Battle], view: BattleView, units: Sequence[Unit], order: Order, lenient: bool
) -> None:
    reasons = {unit.name: view.obstacle(unit, order) for unit in units}
    unable = [unit for unit in units if reasons[unit.name]]
    if unable and (not lenient or len(unable) == len(units)):
        raise Refusal(f"{unable[0]} cannot {view.describe(order)}: {reasons[unable[0].name]}.")
    everyone = play.state.armies.units
    able = play.take(u for u in everyone if u.name in reasons and not reasons[u.name])
    for unit in able:
        if not (unit.issued and unit.issued.by == play.actor.user):
            unit.issued = Issued(by=play.actor.user, replaced=unit.order)
        freed = order.do == CAPTAIN.name
        unit.order = None if freed else order.over(unit.order, view.known_to(unit))
    told = f"{names.listing(map(str, able))} will {view.describe(order)}."
    if unable:
        told += f" {names.listing(map(str, unable))} cannot."
    play.report.confide(Weight.NEWS, told, units[0].side)


def unresolved(view: BattleView) -> list[Unit]:
    """List the units whose orders this viewer has changed since the last round."""
    own = (unit for unit in view.units if unit.issued and unit.issued.by == view.viewer.user)
    return [] if view.winner else list(own)


@action(Kind.ORDER, gm_only=False, plain=True)
def take_back(play: Play[Battle]) -> str:
    view = play.state.view(play.actor)
    if not (named := {unit.name for unit in unresolved(view)}):
        raise Refusal("Only the GM can undo a step, and you have no new orders to take back.")
    for unit in play.take(u for u in play.state.armies.units if u.name in named):
        assert unit.issued
        unit.order, unit.issued = unit.issued.replaced, None
        play.report.confide(Weight.NEWS, f"{unit} will {view.describe(unit.order)}.", unit.side)
    return "took back orders"


@action(Kind.ORDER, gm_only=False, light=True)
def set_temper(play: Play[Battle], seat: int, temper: Temper) -> str:
    side = play.state.armies.sides[seat]
    if not play.actor.commands(side.name):
        raise Refusal(f"You do not command {side.name}.")
    side.temper = temper
    play.report.confide(Weight.NEWS, f"The captain of {side.name} will be {temper}.", side.name)
    return "gave orders"
