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
from bot.rules.battle.opening import empty
from bot.rules.battle.rounds import reassess
from bot.rules.battle.state import Battle
from bot.rules.battle.view import DRAW
from bot.rules.domain import Billets, Column, Levy


def fresh(home: str, rules: str, name: str | None = None) -> Battle:
    """Set up a battle for armies that march where there is none."""
    battle = empty(name, rules)
    if names.fold(home) not in {DRAW, *map(names.fold, battle.sides())}:
        battle.armies.sides[0].name = home
    return battle


def admit(play: Play[Battle], rules: str, count: int) -> None:
    """Refuse so many units, if the battle cannot take them from this person now."""
    battle = play.state
    if not battle.forces or battle.armies.rules != rules:
        raise Refusal(
            f"These armies fight by the {rules} rules, and {battle.name} does not. End it, "
            "or march in another channel."
        )
    armies = battle.armies
    if battle.winner:
        raise Refusal(
            f"{battle.name} is decided. Its GM can end it, and then the armies can march."
        )
    if armies.round and not play.actor.gm:
        raise Refusal("The fighting has begun, so only the battle's GM can bring in more armies.")
    if len(armies.units) + count > UNIT_LIMIT:
        raise Refusal(f"A battle holds at most {UNIT_LIMIT:,} units.")


def arrive(play: Play[Battle], column: Column, typed: str | None) -> Sequence[tuple[str, str]]:
    """Put a column in its side's line, and give each army's side and handle."""
    battle = play.state
    admit(play, column.rules, len(column.levies))
    armies = battle.armies
    units = [_unit(battle, levy, side(play, levy.side or typed)) for levy in column.levies]
    battle.ruleset.refit(armies, {unit.name for unit in units}, play.report)
    for unit in units:
        armies.reveal(unit)
        unit.veiled = armies.fog
    for camp in battle.sides():
        if joined := [unit for unit in units if unit.side == camp]:
            text = f"{names.listing(map(str, joined))} joined {camp}."
            play.report.add(Weight.NEWS, text, *joined)
    reassess(battle, play.report)
    return [(unit.side, str(unit.number)) for unit in units]


def side(play: Play[Battle], typed: str | None) -> str:
    """Find a side that this person can bring armies to."""
    found = play.state.view(play.actor).own_side(typed)
    if not play.actor.commands(found):
        raise Refusal(f"You do not fight for {found}. Use /battle join first.")
    return found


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
