"""Running a system's own procedures, quick combat, and the next battle of the same armies."""

from copy import deepcopy
from typing import Any

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.procedures import Procedure, Request, Subject, When
from bot.core.report import Weight
from bot.core.ruleset import QuickCombat
from bot.core.viewer import Viewer
from bot.rules.battle.rounds import announce, reassess
from bot.rules.battle.state import Battle
from bot.rules.battle.view import DRAW, BattleView

AnyProcedure = Procedure[Any, Any]
_TIMES = {
    When.BEFORE: "before the first round",
    When.DURING: "during the fighting",
    When.AFTER: "once there is a winner",
}


def stage(view: BattleView) -> When:
    return When.AFTER if view.winner else When.DURING if view.armies.round else When.BEFORE


def offered(view: BattleView) -> list[AnyProcedure]:
    """List what this viewer can do now."""
    timely = (each for each in view.ruleset.procedures if stage(view) in each.when)
    return [each for each in timely if _is_for(view.viewer, each)]


def _is_for(viewer: Viewer, procedure: AnyProcedure) -> bool:
    """With no referee, either rival can call for what is rolled afterwards for the whole battle."""
    if not procedure.gm_only:
        return viewer.gm or bool(viewer.side)
    if viewer.rival:
        return procedure.subject is Subject.BATTLE and set(procedure.when) == {When.AFTER}
    return viewer.gm


def find(view: BattleView, typed: str) -> AnyProcedure:
    procedure = names.find(typed, view.ruleset.procedures, "procedure", lambda each: each.name)
    if stage(view) not in procedure.when:
        times = names.listing((_TIMES[when] for when in procedure.when), "or")
        raise Refusal(f"“{procedure.name}” can be done only {times}.")
    if procedure not in offered(view):
        raise Refusal(f"Only the GM{' or a player' * (not procedure.gm_only)} can do that.")
    return procedure


@action(Kind.CHANGE, gm_only=False)
def carry_out(
    play: Play[Battle],
    typed: str,
    side: str | None = None,
    unit: str | None = None,
    value: str | None = None,
) -> str:
    battle, view = play.state, play.state.view(play.actor)
    procedure = find(view, typed)
    if procedure.subject is Subject.UNIT:
        if not unit:
            raise Refusal(f"“{procedure.name}” needs a unit.")
        found = view.unit(unit)
        side, units = found.side, [u for u in battle.armies.units if u.name == found.name]
        units = play.take(units)
    elif procedure.subject is Subject.SIDE:
        side = view.own_side(side)
        units = [each for each in battle.armies.units if each.side == side]
    else:
        side, units = "", battle.armies.units
    if side and not play.actor.commands(side):
        raise Refusal(f"You command only {play.actor.side}.")
    if procedure.choices:
        value = names.find(value, procedure.choices, "choice") if value else None
    if not value and (wanted := names.listing(procedure.choices, "or") or procedure.asks):
        raise Refusal(f"“{procedure.name}” needs a value: {wanted}.")
    winner = _victor(view)
    procedure.run(Request(battle.armies, play.dice, play.report, side, units, value or "", winner))
    if stage(view) is When.DURING:
        reassess(battle, play.report)
    return f"used “{procedure.name}”"


@action(Kind.RESOLUTION)
def quick(play: Play[Battle], best_of: int, bonus: int) -> str:
    """Settle the battle at once. The heroes' side adds its tide, and the GM's bonus."""
    battle, ruleset = play.state, play.state.ruleset
    if not isinstance(ruleset, QuickCombat):
        raise Refusal(f"The {battle.armies.rules} rules have no quick combat. Press Next instead.")
    if battle.winner:
        raise Refusal("The fighting is over. Use /battle undo to go back.")
    if best_of % 2 == 0:
        raise Refusal("“best_of” is an odd number, such as 3.")
    heroics = {battle.sides()[battle.spotlight.side]: battle.spotlight.tide + bonus}
    request: Request[Any, Any] = Request(battle.armies, play.dice, play.report)
    battle.winner, battle.decreed = ruleset.quick(request, best_of, heroics) or DRAW, True
    battle.spotlight.proposals = []
    announce(battle, play.report)
    return "settled the battle by quick combat"


@action(Kind.OPENING)
def march_on(play: Play[Battle], last: BattleView) -> str:
    """Open a battle with the survivors of another, as its GM sees them."""
    if not last.winner:
        raise Refusal(f"{last.name} has no winner yet. Finish it, or use /gm winner.")
    request: Request[Any, Any] = Request(
        deepcopy(last.armies), play.dice, play.report, winner=_victor(last)
    )
    play.state.forces = last.ruleset.regroup(request)
    for side, old in zip(play.state.armies.sides, last.armies.sides, strict=True):
        side.banner = old.banner
    play.state.spotlight.side = last.spotlight.side
    play.report.add(Weight.NEWS, f"The survivors of {last.name} take the field again.")
    return "started the battle"


def _victor(view: BattleView) -> str | None:
    return None if view.winner == DRAW else view.winner
