"""The whole state of a battle."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal, Self, cast

from pydantic import Field
from pydantic_core import to_json

from bot.core.dice import Dice
from bot.core.forces import UNIT_LIMIT
from bot.core.game import Game
from bot.core.model import Model
from bot.core.procedures import Request
from bot.core.report import Report
from bot.core.rest import at_rest
from bot.core.viewer import Viewer
from bot.rules.battle.systems import NO_UNITS, RULESETS, AnyRuleset, CommonForces, StoredForces
from bot.rules.battle.view import DRAW, BattleView, armies_of
from bot.rules.domain.marching import Billets, Guest, Returned, Theatre
from bot.rules.spotlight import Spotlight

FORMAT = 1
WITHOUT_UNITS: dict[str, Any] = {"rules": NO_UNITS, "round": 0, "units": []}
"""What the export of a spotlight battle has in place of its forces."""


class Lull(Model):
    """Each side's lowest strength so far, and the rounds since any side set a new low."""

    lows: dict[str, int] = {}
    rounds: int = 0


class Battle(Game[BattleView], Theatre):
    kind: ClassVar[str] = "battle"

    format: Literal[1] = 1
    winner: str | None = None
    decreed: bool = False
    """The Final Confrontation or the GM named the winner, so the armies no longer decide it."""
    conceded: list[str] = []
    spotlight: Spotlight = Field(default_factory=Spotlight)
    forces: StoredForces | None = None
    lull: Lull = Field(default_factory=Lull)

    @property
    def armies(self) -> CommonForces:
        return armies_of(cast(CommonForces | None, self.forces))

    @property
    def ruleset(self) -> AnyRuleset:
        return RULESETS[self.armies.rules]

    @property
    def undecided(self) -> bool:
        return self.spotlight.in_play and not self.decreed

    def view(self, viewer: Viewer) -> BattleView:
        forces = self.armies.seen_by(viewer) if self.forces else None
        spotlight = self.spotlight.seen_by(viewer)
        return BattleView(viewer, self.name, self.winner, self.undecided, spotlight, forces)

    def sides(self) -> Sequence[str]:
        return [side.name for side in self.forces.sides] if self.forces else []

    def has_secrets(self) -> bool:
        return bool(self.forces) and self.armies.has_secrets

    def is_decided(self) -> bool:
        return self.winner is not None and not self.spotlight.final_is_open

    @at_rest()
    def keep_orders(self, then: Self, now: Self) -> None:
        if not self.forces:
            return
        old = {unit.number or unit.name: unit.order for unit in then.armies.units}
        new = {unit.number or unit.name: unit for unit in now.armies.units}
        for side, was, is_now in zip(
            self.armies.sides, then.armies.sides, now.armies.sides, strict=True
        ):
            side.temper = side.temper if was.temper is is_now.temper else is_now.temper
        views = {side: self.view(Viewer(side)) for side in self.sides()}
        for unit in self.armies.units:
            key = unit.number or unit.name
            if key not in new or new[key].order == old.get(key):
                continue
            order, issued = new[key].order, new[key].issued
            # An order that is gone was carried out, unless a player has just dropped it.
            if not views[unit.side].obstacle(unit, order) if order else issued:
                unit.order, unit.issued = order, issued

    def release(self, guests: Sequence[Guest], dice: Dice, report: Report) -> list[Returned]:
        ruleset, victor = self.ruleset, None if self.winner == DRAW else self.winner
        numbered = {str(unit.number): unit for unit in self.armies.units}
        returned = []
        for guest in guests:
            troops = unit = numbered.get(guest.handle)
            side = unit.side if unit else guest.side
            if unit and isinstance(ruleset, Billets):
                request = Request(self.armies, dice, report, side, [unit], winner=victor)
                troops = ruleset.discharge(request, unit)
            returned.append(Returned(guest.key, side, troops, victor == side if victor else None))
        return returned

    @property
    def pieces(self) -> list[Any]:
        return self.forces.units if self.forces else []

    def frame(self) -> tuple[bytes, bytes]:
        if not self.forces:
            return super().frame()
        # Units are checked one by one before they are stored, so nothing else counts them.
        assert len(self.forces.units) <= UNIT_LIMIT, "This battle would not open again."
        return self.json_before("forces") + self.forces.json_before("units") + b"[", b"]}}"

    def export(self, indent: int | None = 1) -> bytes:
        """Write the battle as JSON, with the keys of its forces at the top level."""
        own = self.model_dump(mode="json", exclude={"forces", *Theatre.model_fields})
        forces = WITHOUT_UNITS
        if self.forces:
            forces = self.forces.model_dump(mode="json", exclude={"units"}) | {"units": self.pieces}
        whole = {"format": FORMAT, "name": self.name} | forces | own
        return to_json(whole, indent=indent) + b"\n"
