"""Scenarios: battles that start ready to play, as their files describe them."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Discriminator, Field, Tag

from bot.core import names
from bot.core.battlefield import SIDE_LIMIT, Battlefield
from bot.core.errors import Refusal
from bot.core.forces import EDGES, Status, Unit
from bot.core.grid import Facing, Square
from bot.core.model import Model, Name, refusing
from bot.core.ruleset import Recruit
from bot.core.soldier import Leader, Soldier
from bot.library.spells import resolved
from bot.library.tables import tables
from bot.library.troops import troops
from bot.rules.battle.opening import audit_sides
from bot.rules.battle.state import Battle
from bot.rules.battle.storming import tactical
from bot.rules.battle.systems import DEFAULT_RULES, NO_UNITS, RULES, RULESETS, overlaid, roster
from bot.rules.battle.units import enlist
from bot.rules.fortifications.engines import Engine
from bot.rules.shelf import SCENARIO_UNITS, About
from bot.rules.spotlight import Spotlight, Tables
from bot.rules.spotlight.state import LENGTH_LIMIT
from bot.rules.tactical.assault import building
from bot.rules.tactical.assault.machines import MOST_ENGINES
from bot.rules.tactical.assault.plans import WallPlan
from bot.rules.tactical.assault.walls import MOST_WALLS

M = TypeVar("M", bound=Model)

NOT_SETTINGS = frozenset(
    {"name", "rules", "round", "phase", "step", "field", "sides", "units", "last_number", "budget"}
) | {"walls"}
NOT_STATS = frozenset({"name", "side", "number"})
NOTHING = "(none)"
"""Stands for None, which TOML lacks."""

Troop = Annotated[
    Annotated[Name, Tag("name")] | Annotated[Soldier, Tag("table")],
    Discriminator(lambda given: "name" if isinstance(given, str) else "table"),
]
NamedEngine = Annotated[
    Engine, BeforeValidator(lambda given: {"kind": given} if isinstance(given, str) else given)
]
_ROOMY = Battlefield.plain(SIDE_LIMIT // 4, SIDE_LIMIT // 4)


class Posting(Model):
    troop: Troop
    """A troop's name, or a troop that only this scenario has."""
    name: Name | None = None
    number: Annotated[int, Field(ge=1, le=9999)] | None = None
    count: Annotated[int, Field(ge=1)] | None = None
    at: str | None = None
    facing: Facing | None = None
    hidden: bool = False
    arrives: Annotated[int, Field(ge=1, le=500)] | None = None
    leader: Leader | None = None
    engines: Annotated[list[NamedEngine], Field(max_length=MOST_ENGINES)] = []
    figures: str = ""
    """Changes to the troop's figures, as they would be typed."""
    stats: dict[str, Any] = {}
    """Exact values, under the keys of a battle's export."""


class Army(Model):
    name: Name
    budget: Annotated[int, Field(ge=0, le=1_000_000)] | None = None
    settings: dict[str, Any] = {}
    units: Annotated[list[Posting], Field(max_length=SCENARIO_UNITS)] = []


class Story(Model):
    events: Annotated[int, Field(ge=1, le=LENGTH_LIMIT)] = Spotlight().length
    d20: bool = False
    heroes: Name | None = None
    prepared: Annotated[list[Name], Field(max_length=250)] = []


class Scenario(Model):
    name: Name
    rules: str = DEFAULT_RULES
    about: About = ""
    settings: dict[str, Any] = {}
    story: Story = Story()
    field: Battlefield | None = None
    walls: Annotated[list[WallPlan], Field(max_length=MOST_WALLS)] = []
    sides: Annotated[list[Army], Field(max_length=len(EDGES))] = []

    def battle(self, library: Sequence[Soldier] = (), events: Tables | None = None) -> Battle:
        """Set the battle up, with any troops and events of a server's beside the bundled ones."""
        battle = self._mustered()
        # A file must mean the same on every server, so a bundled troop keeps its name.
        library = overlaid(troops(), library)
        library = roster(battle.ruleset, library) if battle.forces else []
        with _at("Under [story]"):
            battle.spotlight = _spotlight(self.story, battle, events or tables())
        for place, wall in enumerate(self.walls, 1):
            with _at(f"Wall {place}"):
                wall.build(tactical(battle))
        for side in self.sides:
            for place, posting in enumerate(side.units, 1):
                with _at(f"Unit {place} of {side.name}"):
                    _post(battle, side.name, posting, library)
        if battle.forces:
            battle.forces.last_number = max([0, *(u.number or 0 for u in battle.armies.units)])
        return battle

    def _mustered(self) -> Battle:
        rules = names.find(self.rules, RULES, "rule system")
        if rules == NO_UNITS:
            if self.sides or self.field or self.settings:
                raise Refusal(f"A {NO_UNITS} scenario has no field, sides or settings.")
            return Battle(name=self.name)
        if len(self.sides) < 2:
            raise Refusal("A scenario needs at least two sides, each under [[sides]].")
        if sum(len(side.units) for side in self.sides) > SCENARIO_UNITS:
            raise Refusal(f"A scenario holds at most {SCENARIO_UNITS} units.")
        forces = RULESETS[rules].muster([side.name for side in self.sides], self.field)
        with _at("Under [settings]"):
            forces = _amended(forces, self.settings, NOT_SETTINGS)
        for place, side in enumerate(self.sides):
            with _at(f"The settings of {side.name}"):
                forces.sides[place] = _amended(forces.sides[place], side.settings, NOT_SETTINGS)
            forces.sides[place].budget = side.budget
        battle = Battle(name=self.name, forces=forces)
        audit_sides(battle)
        return battle


def raised(battle: Battle, recruit: Recruit, figures: str = "") -> Unit:
    """Raise a hidden unit on a field of its own, where nothing is in its way."""
    apart = Battle(name=battle.name, forces=battle.ruleset.muster(battle.sides(), _ROOMY))
    [unit] = enlist(apart, replace(recruit, at=None), hidden=True, figures=figures)
    return unit


def _post(battle: Battle, side: str, posting: Posting, library: Sequence[Soldier]) -> None:
    armies, soldier = battle.armies, posting.troop
    if isinstance(soldier, str):
        soldier = names.find(soldier, library, "troop", lambda troop: troop.name)
    at = armies.field.locate(posting.at) if posting.at else None
    name = posting.name or soldier.name
    recruit = Recruit(soldier, name, side, posting.count, at, posting.facing, posting.leader)
    hidden = posting.hidden or bool(posting.arrives)
    if at and (posting.stats or posting.arrives):
        # Its stats may change the room that it needs, and a reinforcement needs none yet.
        unit = raised(battle, recruit, posting.figures)
        unit.name = posting.name or armies.free_name(name)
        armies.units.append(unit)
    else:
        [unit] = enlist(battle, recruit, hidden=hidden, figures=posting.figures)
    if not hidden:
        armies.last_number = posting.number or unit.number or armies.last_number + 1
        unit.number, unit.veiled = armies.last_number, armies.fog
    if posting.arrives:
        unit.status, unit.arrives = Status.COMING, posting.arrives
    armies.units[-1] = unit = _amended(unit, posting.stats, NOT_STATS)
    if at:
        battle.ruleset.stand(unit, at, posting.facing)
    for engine in posting.engines:
        building.fit(tactical(battle).units[-1], engine)


def _spotlight(story: Story, battle: Battle, events: Tables) -> Spotlight:
    sides = list(battle.sides())
    side = sides.index(names.find(story.heroes, sides, "side")) if story.heroes else 0
    found = (names.find(each, events.events, "event", lambda e: e.title) for each in story.prepared)
    prepared = list(dict.fromkeys(event.number for event in found))
    return Spotlight(length=story.events, d20=story.d20, side=side, prepared=prepared)


def _amended(model: M, changes: Mapping[str, Any], barred: frozenset[str]) -> M:
    if wrong := barred.intersection(changes):
        raise Refusal(f"“{min(wrong)}” cannot be set there.")
    with refusing("That cannot be used"):
        return model.model_validate({**dict(model), **changes}) if changes else model


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from refusal


def _completed(data: Any) -> Any:
    """Copy parsed TOML, with None where it is spelled out."""
    match data:
        case dict():
            return {key: each if key == "name" else _completed(each) for key, each in data.items()}
        case list():
            return [_completed(each) for each in data]
    return None if data == NOTHING else data


def _is_tables(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def parse(text: str) -> Scenario:
    """Read TOML. Each unit is read apart, so that an error can say which it is in."""
    data = _completed(tomllib.loads(text))
    for side in data["sides"] if _is_tables(data.get("sides")) else ():
        for place, unit in enumerate(side["units"] if _is_tables(side.get("units")) else ()):
            where = f"Unit {place + 1} of {str(side.get('name', 'a side'))[:60]}"
            with _at(where), refusing("That cannot be used"):
                side["units"][place] = Posting.model_validate(resolved(unit))
    field = data.get("field")
    features = field.get("features") if isinstance(field, dict) else None
    for feature in features if features and _is_tables(features) else ():
        if isinstance(feature.get("at"), str):
            with _at("Under [field]"):
                feature["at"] = Square.parse(feature["at"])
    with refusing("That scenario cannot be used"):
        return Scenario.model_validate(data)


@cache
def scenarios() -> Mapping[str, Scenario]:
    """Read the bundled scenarios, each under its file's name."""
    found = sorted((files("assets") / "scenarios").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): parse(file.read_text("utf-8"))
        for file in found
        if file.name.endswith(".toml")
    }
