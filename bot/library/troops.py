"""The troops and mounts that come with the bot."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from bot.core.model import Model
from bot.core.soldier import Mount, Soldier
from bot.library.spells import resolved


class _Roster(Model):
    troops: list[Soldier] = []
    mounts: list[Mount] = []


@cache
def _rosters() -> Sequence[_Roster]:
    return tuple(
        _Roster.model_validate(resolved(tomllib.loads(file.read_text(encoding="utf-8"))))
        for file in (files("assets") / "troops").iterdir()
        if file.name.endswith(".toml")
    )


@cache
def troops() -> Sequence[Soldier]:
    """List the bundled troops by name."""
    soldiers = (soldier for roster in _rosters() for soldier in roster.troops)
    return tuple(sorted(soldiers, key=lambda soldier: soldier.name))


@cache
def mounts() -> Sequence[Mount]:
    """List the bundled mounts by name."""
    found = (mount for roster in _rosters() for mount in roster.mounts)
    return tuple(sorted(found, key=lambda mount: mount.name))
