"""A server's own troops, kept from battle to battle."""

from collections.abc import Sequence
from typing import ClassVar, Literal, Self

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Game, Kind, Play, action
from bot.core.model import Model
from bot.core.report import Weight
from bot.core.soldier import Soldier
from bot.core.viewer import Viewer
from bot.rules.spotlight.heroes import Person

TROOP_LIMIT = 200


class Troop(Model):
    soldier: Soldier
    author: int

    @property
    def name(self) -> str:
        return self.soldier.name


class Armory(Game["Armory"]):
    """Nothing in it is secret, so it is its own view."""

    kind: ClassVar[str] = "armory"

    format: Literal[1] = 1
    troops: list[Troop] = []

    def view(self, viewer: Viewer) -> Self:
        return self

    @property
    def soldiers(self) -> list[Soldier]:
        return [troop.soldier for troop in self.troops]


@action(Kind.CHANGE, gm_only=False)
def save(play: Play[Armory], by: Person, soldiers: Sequence[Soldier]) -> str:
    """Save all the troops or none. One with the name of an earlier troop replaces it."""
    kept = {names.fold(troop.name): troop for troop in play.state.troops}
    saved: dict[str, Troop] = {}
    replaced = []
    for soldier in soldiers:
        key = names.fold(soldier.name)
        if key in saved:
            raise Refusal(f"“{soldier.name}” is there twice. Give each troop its own name.")
        old = kept.get(key)
        # An export holds everyone's troops, so those that come back unchanged need no permission.
        if old and old.soldier != soldier:
            _require_author(by, old, "give yours another name")
            replaced.append(old.name)
        saved[key] = Troop(soldier=soldier, author=old.author if old else by.id)
    kept |= saved
    if len(kept) > TROOP_LIMIT:
        raise Refusal(
            f"A server keeps at most {TROOP_LIMIT} troops, and that would make {len(kept)}. "
            "/army delete makes room."
        )
    play.state.troops = [kept[key] for key in sorted(kept)]
    if replaced:
        play.report.add(Weight.NEWS, f"This replaces the earlier {names.listing(replaced)}.")
    return "saved troops"


@action(Kind.CHANGE, gm_only=False)
def delete(play: Play[Armory], by: Person, typed: str) -> str:
    troops = play.state.troops
    troop = names.find(typed, troops, "troop of this server's own", lambda each: each.name)
    _require_author(by, troop, "leave it")
    troops.remove(troop)
    play.report.add(Weight.NEWS, f"Deleted {troop.name}. Units already in a battle stay there.")
    return "deleted a troop"


def _require_author(by: Person, troop: Troop, otherwise: str) -> None:
    if not (by.manages_server or by.id == troop.author):
        raise Refusal(
            f"The troop “{troop.name}” is someone else's. "
            f"Ask them or someone with Manage Server, or {otherwise}."
        )
