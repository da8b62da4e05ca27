"""How the figures that a GM edits are written and read back, which is alike in every system."""

from contextlib import AbstractContextManager

from bot.core import names
from bot.core.forces import Status
from bot.core.model import refusing
from bot.core.wording import listed

NONE = "none"
STATUSES = tuple(each for each in Status if each is not Status.COMING)
"""Those that can be typed. A reinforcement is made by giving it a round to arrive in."""


def written(value: object) -> str:
    """Write a plain value, or a list of them, as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(written, value)) or NONE
    return NONE if value is None else str(value)


def is_none(typed: str) -> bool:
    return names.fold(typed) == NONE


def entries(typed: str) -> list[str]:
    """Read a list that `written` could have given."""
    return [] if is_none(typed) else listed(typed)


def setting(label: str, typed: str, now: str) -> AbstractContextManager[None]:
    """Turn a figure's failed validation into a refusal, with its present value as an example."""
    return refusing(f"“{typed[:60]}” will not do for {label}, which is now {now}")
