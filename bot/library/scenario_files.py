"""A battle written as a scenario file, and an uploaded one read and checked."""

import tomllib
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import tomli_w
from pydantic_core import to_jsonable_python

from bot.core.battlefield import Feature
from bot.core.errors import Refusal
from bot.core.forces import Status, Unit
from bot.core.model import Model
from bot.core.ruleset import Recruit
from bot.core.soldier import Soldier
from bot.core.spell import Spell
from bot.library.scenarios import (
    NOT_SETTINGS,
    NOT_STATS,
    NOTHING,
    Army,
    Posting,
    Scenario,
    Story,
    parse,
    raised,
)
from bot.library.spells import spells
from bot.library.troops import troops
from bot.rules.battle.opening import rechecked
from bot.rules.battle.state import Battle
from bot.rules.battle.systems import NO_UNITS, roster
from bot.rules.spotlight import Tables
from bot.rules.tactical import TacticalForces
from bot.rules.tactical.assault.plans import WallPlan

FILE_LIMIT = 2 * 2**20


def read(data: bytes, library: Sequence[Soldier], events: Tables) -> tuple[Battle, str]:
    """Give the battle in an uploaded file, and what it is about."""
    try:
        scenario = parse(data.decode("utf-8-sig"))
    except UnicodeError as error:
        raise Refusal("A scenario file is TOML, saved as UTF-8 text. That one is not.") from error
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, tomllib.TOMLDecodeError) else "a value is far too large"
        raise Refusal(
            f"That is not a TOML file: {cause}. /scenario export gives one to start from."
        ) from error
    return rechecked(scenario.battle(library, events)), scenario.about


def write(battle: Battle, about: str, library: Sequence[Soldier], events: Tables) -> bytes:
    """Write a file that needs none of the server's troops."""
    spotlight, titles = battle.spotlight, {event.number: event.title for event in events.events}
    story = Story(
        events=spotlight.length,
        d20=spotlight.d20,
        heroes=battle.sides()[spotlight.side] if battle.forces and spotlight.side else None,
        prepared=[titles[number] for number in spotlight.prepared if number in titles],
    )
    scenario = Scenario(name=battle.name, rules=NO_UNITS, about=about, story=story)
    if battle.forces:
        _describe_forces(scenario, battle, library)
    return tomli_w.dumps(
        {"name": scenario.name, "rules": scenario.rules} | _plain(scenario)
    ).encode()


def _describe_forces(scenario: Scenario, battle: Battle, library: Sequence[Soldier]) -> None:
    armies = battle.armies
    blank = battle.ruleset.muster(battle.sides(), armies.field)
    scenario.rules, scenario.field = armies.rules, armies.field
    scenario.settings = _changes(blank, armies, NOT_SETTINGS)
    if isinstance(forces := battle.forces, TacticalForces):
        scenario.walls = [WallPlan.of(forces, wall) for wall in forces.walls]
    last_number = 0
    for usual, side in zip(blank.sides, armies.sides, strict=True):
        settings = _changes(usual, side, NOT_SETTINGS)
        army = Army(name=side.name, budget=side.budget, settings=settings)
        for unit in (unit for unit in armies.units if unit.side == side.name):
            army.units.append(_posting(battle, unit, library, last_number + 1))
            last_number = unit.number or last_number
        scenario.sides.append(army)


def _posting(battle: Battle, unit: Unit, library: Sequence[Soldier], next_number: int) -> Posting:
    """Say how to raise a unit from its troop, and list whatever that would get wrong."""
    recruit, usual = _nearest(battle, unit, library)
    if recruit.at:
        battle.ruleset.stand(usual, recruit.at, recruit.facing)
    usual.veiled = battle.armies.fog and not unit.lurking
    if unit.lurking and unit.status is Status.COMING:
        usual.status, usual.arrives = unit.status, unit.arrives
    soldier, ahead = recruit.soldier, battle.armies.edge(unit.side).turned(4)
    return Posting(
        troop=soldier.name if soldier in roster(battle.ruleset, troops()) else soldier,
        name=None if unit.name == soldier.name else unit.name,
        number=None if unit.number == next_number else unit.number,
        count=recruit.count,
        at=str(recruit.at) if recruit.at else None,
        facing=None if recruit.facing is ahead else recruit.facing,
        hidden=unit.lurking and not usual.arrives,
        arrives=usual.arrives,
        leader=recruit.leader,
        stats=_changes(usual, unit, NOT_STATS),
    )


def _nearest(battle: Battle, unit: Unit, library: Sequence[Soldier]) -> tuple[Recruit, Unit]:
    """Raise the unit afresh: from its troop if that still exists, and its count if that fits."""
    bare = battle.ruleset.recruit_of(unit)
    known = (*library, *battle.ruleset.troops, *troops())
    found = []
    for soldier in [each for each in known if each.name == bare.soldier.name] or [bare.soldier]:
        recruit = replace(bare, soldier=soldier)
        with suppress(Refusal):
            found.append((recruit, raised(battle, recruit)))
    if not found:
        recruit = replace(bare, count=None)
        return recruit, raised(battle, recruit)
    return min(found, key=lambda each: len(_changes(each[1], unit, NOT_STATS)))


def _changes(usual: Model, actual: Model, but: Collection[str]) -> dict[str, Any]:
    return {key: value for key, value in actual if key not in but and value != getattr(usual, key)}


def _plain(value: Any) -> Any:
    """Give what TOML can hold, without the defaults, and with bundled spells by name."""
    match value:
        case None:
            return NOTHING
        case Spell() if value in spells():
            return value.name
        case Feature():
            return {"name": value.name, "at": str(value.at)}
        case Model():
            given = value.model_dump(exclude_defaults=True)
            return {key: _plain(each) for key, each in value if key in given}
        case dict():
            return {str(key): _plain(each) for key, each in value.items()}
        case list() | tuple():
            return [_plain(each) for each in value]
    return to_jsonable_python(value, bytes_mode="base64")
