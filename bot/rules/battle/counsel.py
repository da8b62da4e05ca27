"""What a commander can learn before giving orders: the odds, and what the captain has in mind."""

from dataclasses import replace

from bot.core.errors import Refusal
from bot.core.forces import Unit
from bot.core.ruleset import Intent, Odds
from bot.core.scene import Arrow, MapScene, Stroke
from bot.core.viewer import Viewer
from bot.rules.battle.scenes import scene
from bot.rules.battle.view import BattleView


def odds(view: BattleView, unit: Unit, target: Unit) -> Odds:
    """Give the odds of the unit's order if that is against this target, or else of its best way."""
    if unit.side == target.side or not (unit.present and target.present):
        raise Refusal(f"{unit} cannot attack {target}. Name two enemies that are on the field.")
    ordered = unit.order.do if unit.order and unit.order.unit == target.number else None
    found = view.ruleset.odds(view.armies, unit, target, ordered)
    if found := found or view.ruleset.odds(view.armies, unit, target, None):
        return found
    raise Refusal(f"{unit} have nothing to attack {target} with.")


def plans(view: BattleView) -> dict[str, Intent]:
    """Give what the viewer's units would do next. Each captain knows only what its side does."""
    intents: dict[str, Intent] = {}
    for side in filter(view.viewer.commands, view.sides):
        intents |= view.ruleset.plan(view.armies.seen_by(Viewer(side)), side)
    return intents


def planned_scene(view: BattleView, intents: dict[str, Intent]) -> MapScene:
    now = scene(view)
    assert isinstance(now, MapScene)
    centres = {token.number: token.pose.centre for token in now.tokens if token.pose}
    arrows = []
    for token in now.tokens:
        if token.pose and (intent := intents.get(token.name)):
            if len(set(intent.path)) > 1:
                arrows.append(Arrow(Stroke.MOVE, token.side, intent.path))
            if intent.shoots_at and intent.shoots_at in centres:
                shot = (token.pose.centre, centres[intent.shoots_at])
                arrows.append(Arrow(Stroke.VOLLEY, token.side, shot))
    tokens = tuple(replace(token, loss=0) for token in now.tokens)
    return replace(now, tokens=tokens, arrows=tuple(arrows), status="Planned moves")
