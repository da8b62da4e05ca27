"""Unit wishes, each bought with five critical successes."""

from collections.abc import Callable
from typing import NamedTuple

from bot.core.errors import Refusal
from bot.rules.hex import losses
from bot.rules.hex.play import Play
from bot.rules.hex.units import CRITICALS_PER_WISH, HexUnit


class Wish(NamedTuple):
    helps: Callable[[HexUnit], bool]
    grant: Callable[[HexUnit], object]
    told: str


def _revive(unit: HexUnit) -> None:
    unit.leader_down = 0


def _fate(unit: HexUnit) -> None:
    unit.fated = True


WISHES = {
    "end a panic": Wish(lambda unit: unit.panicked > 0, HexUnit.calm, "their panic ends"),
    "restore the pool": Wish(
        lambda unit: unit.strength < unit.max_strength,
        lambda unit: losses.restore(unit, unit.max_strength // 4),
        "up to a quarter of their pool returns",
    ),
    "restore the leader": Wish(
        lambda unit: unit.leader_down > 0, _revive, "their leader gets up again"
    ),
    "a critical attack": Wish(
        lambda unit: not unit.fated, _fate, "their next attack will be a critical success"
    ),
    "the GM's gift": Wish(lambda unit: True, lambda unit: None, "the GM says what comes of it"),
}
"""In the order that the captain prefers them."""


def make(play: Play, unit: HexUnit, name: str) -> None:
    if not unit.wishes:
        raise Refusal(
            f"{unit} have {unit.criticals} of the {CRITICALS_PER_WISH} critical successes "
            "that a wish takes."
        )
    wish = WISHES[name]
    if not wish.helps(unit):
        raise Refusal(f"{unit} have no need of that. Pick another wish, or keep it.")
    unit.criticals -= CRITICALS_PER_WISH
    wish.grant(unit)
    play.tell(unit, f"make a wish: {wish.told}")


def wanted(unit: HexUnit) -> str | None:
    """Give the wish that the captain would make now."""
    useful = (name for name, wish in [*WISHES.items()][:-1] if wish.helps(unit))
    return next((name for name in useful if name != "restore the pool" or unit.share <= 75), None)
