"""Battles that start ready to play."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from bot.core.battlefield import Battlefield
from bot.core.grid import Facing
from bot.core.model import Model, Name, refusing
from bot.core.ruleset import Recruit
from bot.core.soldier import Leader, Soldier
from bot.library.spells import resolved
from bot.library.troops import troops
from bot.rules.battle.state import Battle
from bot.rules.battle.systems import RULESETS, find_troop
from bot.rules.battle.units import enlist


class Posting(Model):
    troop: Name | Soldier
    """A bundled troop's name, or a troop that only this scenario has."""
    name: Name | None = None
    count: int | None = None
    at: str | None = None
    facing: Facing | None = None
    hidden: bool = False
    leader: Leader | None = None
    figures: str = ""
    """Changes to the troop's figures, as they would be typed."""


class Army(Model):
    name: Name
    budget: int | None = None
    units: list[Posting]


class Scenario(Model):
    name: Name
    rules: str
    about: str
    field: Battlefield
    sides: list[Army]

    def battle(self, name: str | None = None) -> Battle:
        forces = RULESETS[self.rules].muster([side.name for side in self.sides], self.field)
        with refusing("The battle cannot start"):
            battle = Battle(name=name or self.name, forces=forces)
        for side, mustered in zip(self.sides, battle.armies.sides, strict=True):
            mustered.budget = side.budget
            for unit in side.units:
                soldier = unit.troop
                if isinstance(soldier, str):
                    soldier = find_troop(soldier, battle.ruleset, troops())
                at = self.field.locate(unit.at) if unit.at else None
                called = unit.name or soldier.name
                recruit = Recruit(
                    soldier, called, side.name, unit.count, at, unit.facing, unit.leader
                )
                enlist(battle, recruit, hidden=unit.hidden, figures=unit.figures)
        return battle


@cache
def scenarios() -> Mapping[str, Scenario]:
    """Read the bundled scenarios, each under its file's name."""
    found = sorted((files("assets") / "scenarios").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): Scenario(
            **resolved(tomllib.loads(file.read_text("utf-8")))
        )
        for file in found
        if file.name.endswith(".toml")
    }
