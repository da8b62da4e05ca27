"""The card of a unit as one viewer knows it, and of a troop that is in no battle yet."""

from collections.abc import Mapping
from dataclasses import replace

from bot.core.forces import Unit
from bot.core.ruleset import Recruit
from bot.core.scene import CardScene, MapScene, Summary
from bot.core.soldier import Soldier
from bot.core.viewer import GM
from bot.rules.battle import opening
from bot.rules.battle.scenes import scene
from bot.rules.battle.units import enlist
from bot.rules.battle.view import BattleView

_OF_THE_MOMENT = ("Status", "Position", "Order", "Critical successes")


def card(view: BattleView, unit: Unit) -> CardScene:
    """Take the map's own token, so that the card tells no more of its strength than the map."""
    field = scene(view)
    assert isinstance(field, MapScene)
    token = next(each for each in field.tokens if each.name == unit.name)
    summary = Summary() if view.is_vague(unit) else view.ruleset.summary(view.armies, unit)
    return CardScene(token, unit.side, summary, field.banner(token.side))


def parade(soldier: Soldier, rules: str) -> tuple[CardScene, Mapping[str, str]]:
    """Give the card and the sheet of a fresh unit of the usual size."""
    battle = opening.empty(rules=rules)
    [unit] = enlist(battle, Recruit(soldier, "Parade", battle.armies.sides[0].name))
    view = battle.view(GM)
    shown = card(view, unit)
    token = replace(shown.token, name=soldier.name, number=None)
    sheet = {label: line for label, line in view.sheet(unit).items() if label not in _OF_THE_MOMENT}
    return CardScene(token, f"{rules} rules", shown.summary), sheet
