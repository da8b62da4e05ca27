"""A server's scenarios: battles that were prepared once, to be started in any channel."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Game, Kind, Play, action
from bot.core.model import Model, Name, refusing
from bot.core.viewer import Viewer
from bot.rules.battle.opening import imported
from bot.rules.battle.state import Battle
from bot.rules.battle.systems import NO_UNITS
from bot.rules.battle.view import BattleView
from bot.rules.spotlight import Spotlight
from bot.rules.spotlight.heroes import Person

SCENARIO_LIMIT = 50
SCENARIO_UNITS = 200
ABOUT_LIMIT = 1000
SHELF_BYTES = 6 * 10**6
About = Annotated[str, Field(max_length=ABOUT_LIMIT)]


class Saved(Model):
    name: Name
    about: About
    rules: str
    units: int
    author: int
    shared: bool
    """Whoever starts a scenario is its GM, so to share one is to share its secrets."""
    state: str
    """The battle's export. As text, it costs a listing or an autocomplete nothing to parse."""

    def battle(self) -> Battle:
        return imported(self.state.encode())

    def yields_to(self, person: Person) -> bool:
        return person.manages_server or person.id == self.author

    def open_to(self, person: Person) -> bool:
        return self.shared or self.yields_to(person)


class Shelf(Game["Shelf"]):
    """Who may read a scenario depends on Manage Server, so `open_to` decides and not the view."""

    kind: ClassVar[str] = "shelf"

    format: Literal[1] = 1
    scenarios: list[Saved] = []

    def view(self, viewer: Viewer) -> Self:
        return self

    @property
    def pieces(self) -> list[Saved]:
        return self.scenarios

    def frame(self) -> tuple[bytes, bytes]:
        return self.json_before("scenarios") + b"[", b"]}"

    def open_to(self, person: Person) -> list[Saved]:
        return [each for each in self.scenarios if each.open_to(person)]

    def named(self, name: str) -> Saved | None:
        return next((s for s in self.scenarios if names.fold(s.name) == names.fold(name)), None)


def prepared(battle: BattleView, name: str, about: str, author: int, shared: bool | None) -> Saved:
    """Keep what the GM sees, without the heroes. Unless told, share it if nothing is secret."""
    spotlight, units = battle.spotlight, battle.units
    if battle.winner or spotlight.events or (battle.forces and battle.forces.round):
        raise Refusal(
            "A scenario is saved before the first round or event. Use /battle undo to go back, "
            "or /battle export to keep the battle as it stands."
        )
    if len(units) > SCENARIO_UNITS:
        raise Refusal(f"A scenario holds at most {SCENARIO_UNITS} units. Use /battle export.")
    lined_up = [spotlight.preview.number] if spotlight.preview else []
    story = Spotlight(
        **spotlight.model_dump(include={"length", "d20", "side"}),
        prepared=list(dict.fromkeys(lined_up + spotlight.prepared)),
    )
    with refusing("That scenario cannot be saved"):
        fresh = [u.model_copy(update={"issued": None}) if u.issued else u for u in units]
        forces = battle.forces and battle.forces.model_copy(update={"units": fresh})
        kept = Battle.model_validate({"name": name, "spotlight": story, "forces": forces})
        return Saved(
            name=name,
            about=about,
            rules=kept.forces.rules if kept.forces else NO_UNITS,
            units=len(units),
            author=author,
            shared=not (kept.has_secrets() or story.prepared) if shared is None else shared,
            state=kept.export(indent=None).decode(),
        )


# As orders, these steps store no copy of the shelf, so a deleted scenario is really gone.
@action(Kind.ORDER, gm_only=False, light=True)
def save(play: Play[Shelf], by: Person, saved: Saved, replace: bool) -> str:
    shelf = play.state
    if old := shelf.named(saved.name):
        _require_author(by, old)
        if not replace:
            raise Refusal(f"There is already a “{old.name}”. Add replace:True, or another name.")
        shelf.scenarios.remove(old)
    shelf.scenarios.append(saved)
    shelf.scenarios.sort(key=lambda each: names.fold(each.name))
    size = sum(len(each.state) for each in shelf.scenarios)
    if len(shelf.scenarios) > SCENARIO_LIMIT or size > SHELF_BYTES:
        raise Refusal(
            f"A server keeps at most {SCENARIO_LIMIT} scenarios, of {SHELF_BYTES // 10**6} MB in "
            "all. /scenario delete makes room."
        )
    return "saved a scenario"


@action(Kind.ORDER, gm_only=False, light=True)
def share(play: Play[Shelf], by: Person, name: str, shared: bool) -> str:
    [saved] = play.take([_own(play.state, by, name)])
    saved.shared = shared
    return "shared a scenario" if shared else "stopped sharing a scenario"


@action(Kind.ORDER, gm_only=False, light=True)
def delete(play: Play[Shelf], by: Person, name: str) -> str:
    play.state.scenarios.remove(_own(play.state, by, name))
    return "deleted a scenario"


def _own(shelf: Shelf, by: Person, name: str) -> Saved:
    """Take only a whole name, since neither a deletion nor a shared secret can be taken back."""
    saved = shelf.named(name)
    if saved is None or not saved.open_to(by):
        own = names.listing((each.name for each in shelf.scenarios if each.yields_to(by)), "or")
        advice = f"Give a whole name: {own}." if own else "You have saved none."
        raise Refusal(f"This server has saved no scenario called “{name[:60]}”. {advice}")
    _require_author(by, saved)
    return saved


def _require_author(by: Person, saved: Saved) -> None:
    if not saved.yields_to(by):
        raise Refusal(f"“{saved.name}” is someone else's. Ask them, or someone with Manage Server.")
