"""Conditions on part of an army, which count by the share of its soldiers that have them."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from bot.core import names
from bot.core.errors import Refusal
from bot.rules.skirmish.companies import nearest
from bot.rules.squares.conditions import Condition

USUAL: dict[str, dict[str, Any]] = {
    "blinded": {"ac": -2, "miss": 50, "slowed": True},
    "dazed": {"helpless": True},
    "dazzled": {"attack": -1},
    "entangled": {"attack": -2, "ac": -2, "slowed": True},
    "fatigued": {"attack": -1, "ac": -1},
    "grappled": {"attack": -2, "ac": -2, "rooted": True},
    "nauseated": {"helpless": True},
    "shaken": {"attack": -2, "saves": -2},
    "sickened": {"attack": -2, "saves": -2},
    "stunned": {"ac": -2, "helpless": True},
}
"""Those that the GM can give by name."""
_TYPED = re.compile(r"(.+?)(?: ([0-9]{1,5})( ?%)?)?(?: for ([0-9]{1,4})(?: rounds?)?)?")


class Affliction(Condition):
    """Its rounds run out at the ends of the army's own turns."""

    share: Annotated[float, Field(gt=0, le=1)] = 1
    """Losses fall evenly, so this holds as the army shrinks."""
    miss: Annotated[int, Field(ge=0, le=100)] = 0
    """The percentage of their hits that go astray."""
    slowed: bool = False

    @property
    def harmful(self) -> bool:
        return super().harmful or self.slowed or self.miss > 0

    @property
    def percent(self) -> int:
        return max(1, nearest(self.share * 100))

    @property
    def typed(self) -> str:
        return f"{self.name} {self.percent}%" + f" for {self.rounds}" * bool(self.rounds)

    def __str__(self) -> str:
        more = f", {self.miss}% miss chance" * bool(self.miss) + ", half speed" * self.slowed
        return f"{self.percent}% {super().__str__()}{more}"


def read(typed: str, soldiers: int, held: Sequence[Affliction]) -> Affliction:
    """Read "shaken", "blinded 30" or "dazed 25% for 2". The number is of soldiers."""
    if same := next((each for each in held if each.typed == typed), None):
        return same
    parts = _TYPED.fullmatch(" ".join(typed.split()))
    assert parts
    known = USUAL | {each.name: each.model_dump(exclude={"name"}) for each in held}
    name = names.find(parts[1], known, "condition")
    whole = 100 if parts[3] else max(1, soldiers)
    part = int(parts[2] or whole)
    if not 1 <= part <= whole:
        raise Refusal(f"“{typed[:60]}” needs 1 to {soldiers:,} soldiers, or 1% to 100%.")
    given = {"name": name, "share": part / whole, "rounds": parts[4]}
    return Affliction.model_validate(known[name] | given)
