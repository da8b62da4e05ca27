"""Giving orders, which stand until they are done or impossible."""

from collections.abc import Sequence

from bot.core import names
from bot.core.errors import Refusal
from bot.core.forces import Unit
from bot.core.game import Kind, Play, action
from bot.core.model import refusing
from bot.core.orders import Aim, Order
from bot.core.report import Weight
from bot.core.viewer import Viewer
from bot.rules.battle.state import Battle
from bot.rules.battle.view import CAPTAIN, BattleView

_WANTED = {Aim.PLACE: "a square such as M14, or a place", Aim.WORDS: "the steps to take"}


@action(Kind.ORDER, gm_only=False)
def give(play: Play[Battle], units: str | Sequence[str], do: str, target: str | None) -> str:
    """Order a typed list of units, or those picked from a menu. All take it, or none."""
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
    for side in view.sides:
        if own := [unit for unit in chosen if unit.side == side]:
            # Even the GM's orders rest only on what the unit's own side knows.
            known = battle.view(Viewer(side))
            order = _read(known, own, do, target)
            _hand_out(battle, known, own, order)
            text = f"{names.listing(map(str, own))} will {known.describe(order)}."
            play.report.confide(Weight.NEWS, text, side)
    return "gave orders"


def _read(view: BattleView, units: Sequence[Unit], do: str, target: str | None) -> Order:
    if any(verb.name == names.fold(f"{do} {target}") for verb in view.verbs(units)):
        do, target = f"{do} {target}", None
    verb = view.verb(do, units)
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
        return Order(do=verb.name, square=view.armies.field.locate(target))
    unit = view.unit(target)
    if unit.hidden:
        raise Refusal(f"{unit} is hidden, so it cannot be a target.")
    return Order(do=verb.name, unit=unit.number)


def _hand_out(battle: Battle, view: BattleView, units: Sequence[Unit], order: Order) -> None:
    chosen = {unit.name for unit in units}
    for unit in battle.armies.units:
        if unit.name in chosen:
            if reason := view.obstacle(unit, order):
                raise Refusal(f"{unit} cannot {view.describe(order)}: {reason}.")
            unit.order = None if order.do == CAPTAIN.name else order
