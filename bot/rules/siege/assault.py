"""Storming the walls: the siege as it stands becomes a battle, whose result comes back."""

import json
from collections.abc import Sequence
from itertools import accumulate
from math import ceil

from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.model import NAME_LIMIT
from bot.core.report import Weight
from bot.rules.battle import storming
from bot.rules.battle.state import Battle
from bot.rules.domain import Column, Homecoming, Levy
from bot.rules.fortifications.engines import Engine
from bot.rules.hosts import field
from bot.rules.hosts.host import ENGINE_LIMIT, Host
from bot.rules.siege.army import Army
from bot.rules.siege.days import require_playable
from bot.rules.siege.state import ROLES, Siege, Stage, is_town_wall
from bot.rules.squares.sizes import usual_count

RULES = "tactical"
MOST_CARDS = 150
"""The full cards of one side that the ground before or behind the wall has room for."""


def _cards(host: Host) -> list[int]:
    return [ceil(each.count / usual_count(host.soldier(each))) for each in field.fit(host)]


def _fielded(siege: Siege, army: Army) -> list[Engine]:
    """List the engines that go into an assault. A garrison has no use for rams and towers."""
    return [each for each in army.host.engines if army is siege.besiegers or each.design.shot]


def _vanguard(siege: Siege, army: Army) -> Host:
    """Give as much of an army as there is room for. The rest waits in reserve."""
    rows = zip(field.fit(army.host), accumulate(_cards(army.host)), strict=True)
    chosen = [company for company, cards in rows if cards <= MOST_CARDS]
    going = {"companies": chosen or field.fit(army.host)[:1], "engines": _fielded(siege, army)}
    return army.host.model_copy(update=going)


def is_defended(siege: Siege) -> bool:
    """Refuse an assault that cannot be made, and say whether anyone would meet it."""
    require_playable(siege)
    return bool(field.fit(siege.garrison.host))


@action(Kind.RESOLUTION)
def walk_in(play: Play[Siege]) -> str:
    siege = play.state
    if is_defended(siege):
        raise Refusal(f"{siege.town.name} has defenders now. Use /siege storm again.")
    siege.stage = Stage.FALLEN
    play.report.add(Weight.TURNING, f"Nobody defends {siege.town.name}, and it falls.")
    return "took the town"


def ground(siege: Siege) -> Battle:
    """Lay out the wall with its breaches and embankments, and no units yet."""
    name = f"The Storming of {siege.town.name}"[:NAME_LIMIT]
    front = siege.front and siege.front.model_copy(deep=True)
    cards = max(sum(_cards(_vanguard(siege, army))) for army in siege.armies)
    return storming.lay_out(name, siege.besiegers.side, siege.garrison.side, front, cards)


def depart(laid_out: Siege, play: Play[Siege]) -> Column:
    """Send both armies to the ground that was laid out from a view of the siege."""
    siege = play.state
    if not is_defended(siege) or (siege.day, siege.front) != (laid_out.day, laid_out.front):
        raise Refusal("The siege has just changed. Look at it again, and then storm.")
    armies = zip(ROLES, siege.armies, strict=True)
    return Column(
        [Levy(role, army.side, _vanguard(siege, army), army.side) for role, army in armies], RULES
    )


def arrive(play: Play[Battle], column: Column, side: str | None) -> Sequence[tuple[str, str]]:
    battle, placed = play.state, []
    for levy in column.levies:
        roll = field.deploy(storming.tactical(battle), levy.troops, levy.name)
        placed.append((levy.name, json.dumps(roll)))
    for levy in column.levies:
        storming.equip(battle, levy.name, levy.troops.engines)
    text = "The assault begins. When this battle is ended, its result goes back to the siege."
    play.report.add(Weight.NEWS, text)
    return placed


@Siege.welcomes
def welcome(play: Play[Siege], homecoming: Homecoming) -> None:
    """Take back the armies, the engines, the wall and the result."""
    siege, battle = play.state, homecoming.theatre
    stormed = storming.outcome(battle)
    siege.stage = Stage.FALLEN if stormed.taken else Stage.BESIEGED
    result = "is taken by storm" if stormed.taken else "holds, and the siege goes on"
    play.report.add(Weight.TURNING, f"{siege.town.name} {result}.")
    winner = battle.winner if battle.winner in siege.sides() else None
    forces = field.tended(storming.tactical(battle), winner, play.dice, play.report)
    rolls = {guest.key: json.loads(guest.handle) for guest in battle.guests}
    with siege.counting("the assault"):
        for role, army in zip(ROLES, siege.armies, strict=True):
            field.recover(forces, army.host, army.side, rolls[role], captor=army.side == winner)
            fielded = _fielded(siege, army)
            idle = [each for each in army.host.engines if each not in fielded]
            army.host.engines = (idle + stormed.engines[army.side])[:ENGINE_LIMIT]
    # The GM may have built some other wall on the battlefield, which is not this town's.
    if siege.front and stormed.front and is_town_wall(stormed.front):
        siege.front = stormed.front
