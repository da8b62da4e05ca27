"""The bundled Field Events and Sudden Twists."""

import tomllib
from functools import cache
from importlib import resources

from bot.rules.spotlight import Tables


@cache
def tables() -> Tables:
    """Read both tables. Every battle shares the result, so it is for reading only."""
    folder = resources.files("assets") / "tables"
    events, twists, d20 = (
        tomllib.loads((folder / name).read_text(encoding="utf-8"))
        for name in ("events.toml", "twists.toml", "d20.toml")
    )
    return Tables.model_validate(events | twists | {"d20": d20})
