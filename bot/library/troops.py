"""The troops that come with the bot."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from bot.core.model import Model
from bot.core.soldier import Soldier
from bot.library.spells import resolved


class _Roster(Model):
    troops: list[Soldier]


@cache
def troops() -> Sequence[Soldier]:
    """List the bundled troops by name."""
    rosters = (
        _Roster.model_validate(resolved(tomllib.loads(file.read_text(encoding="utf-8"))))
        for file in (files("assets") / "troops").iterdir()
        if file.name.endswith(".toml")
    )
    soldiers = (soldier for roster in rosters for soldier in roster.troops)
    return tuple(sorted(soldiers, key=lambda soldier: soldier.name))
