"""Armies that march in from a realm, a campaign or a siege."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core import names
from bot.core.errors import Refusal
from bot.core.forces import UNIT_LIMIT, Unit
from bot.core.game import Play
from bot.core.model import refusing
from bot.core.report import Weight
from bot.core.ruleset import Recruit
from bot.rules.battle.opening import audit_sides, empty
from bot.rules.battle.rounds import reassess
from bot.rules.battle.state import Battle
from bot.rules.domain import Billets, Column, Levy


def fresh(home: str, rules: str, name: str | None = None) -> Battle:
    """Set up a battle for armies that march where there is none."""
    battle = empty(name, rules)
    if names.fold(home) not in {"draw", *map(names.fold, battle.sides())}:
        battle.armies.sides[0].name = home
    audit_sides(battle)
    return battle


def arrive(play: Play[Battle], column: Column, typed: str | None) -> Sequence[tuple[str, str]]:
    """Put a column in its side's line, and give each army's side and handle."""
    battle = play.state
    if not battle.forces or battle.armies.rules != column.rules:
        raise Refusal(
            f"These armies fight by the {column.rules} rules, and {battle.name} does not. End it, "
            "or march in another channel."
        )
    armies = battle.armies
    if battle.winner:
        raise Refusal(
            f"{battle.name} is decided. Its GM can end it, and then the armies can march."
        )
    if armies.round and not play.actor.gm:
        raise Refusal("The fighting has begun, so only the battle's GM can bring in more armies.")
    if len(armies.units) + len(column.levies) > UNIT_LIMIT:
        raise Refusal(f"A battle holds at most {UNIT_LIMIT:,} units.")
    units = [_unit(battle, levy, _side(play, levy.side or typed)) for levy in column.levies]
    battle.ruleset.refit(armies, {unit.name for unit in units}, play.report)
    for unit in units:
        armies.reveal(unit)
        unit.veiled = armies.fog
    for side in battle.sides():
        if joined := [unit for unit in units if unit.side == side]:
            text = f"{names.listing(map(str, joined))} joined {side}."
            play.report.add(Weight.NEWS, text, *joined)
    reassess(battle, play.report)
    return [(unit.side, str(unit.number)) for unit in units]


def _side(play: Play[Battle], typed: str | None) -> str:
    side = play.state.view(play.actor).own_side(typed)
    if not play.actor.commands(side):
        raise Refusal(f"You do not fight for {side}. Use /battle join first.")
    return side


def _unit(battle: Battle, levy: Levy, side: str) -> Unit:
    ruleset, armies = battle.ruleset, battle.armies
    name = armies.free_name(levy.name)
    with refusing(f"{levy.name} cannot march"):
        if isinstance(levy.troops, Recruit):
            unit: Unit = ruleset.enlist(armies, [replace(levy.troops, name=name, side=side)])[0]
            return unit
        if isinstance(ruleset, Billets):
            unit = ruleset.billet(levy.troops, name, side)
        else:
            unit = levy.troops.model_copy(update={"name": name, "side": side}, deep=True)
    unit.number = None
    armies.units.append(unit)
    return unit
