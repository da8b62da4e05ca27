"""Which heroes are in a battle, and where they start."""

from collections.abc import Iterable
from typing import Any

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.grid import Square
from bot.core.report import Weight
from bot.core.viewer import PUBLIC
from bot.rules.battle.state import Battle
from bot.rules.battle.view import BattleView
from bot.rules.spotlight.heroes import PARTY_LIMIT, Hero, Person


@action(Kind.CHANGE, gm_only=False, light=True)
def bring(play: Play[Battle], by: Person, hero: Hero) -> str:
    heroes = play.state.spotlight.heroes
    _require_player(play, by, hero)
    _require_a_free_name(heroes, hero.name)
    if len(heroes) >= PARTY_LIMIT:
        raise Refusal(f"A battle has at most {PARTY_LIMIT} heroes. Use /party bench to make room.")
    heroes.append(hero)
    play.report.add(Weight.NEWS, f"{hero.name} takes the field.")
    return "brought a hero"


@action(Kind.CHANGE, gm_only=False, light=True)
def bench(play: Play[Battle], by: Person, typed: str) -> str:
    spotlight = play.state.spotlight
    hero = spotlight.hero(typed)
    _require_player(play, by, hero)
    spotlight.heroes.remove(hero)
    for event in spotlight.open_events:
        event.heroes = [name for name in event.heroes if name != hero.name]
    play.report.add(Weight.NEWS, f"{hero.name} sits this battle out.")
    return "benched a hero"


@action(Kind.CHANGE, gm_only=False, light=True)
def edit(play: Play[Battle], by: Person, typed: str, changes: dict[str, Any]) -> str:
    spotlight = play.state.spotlight
    hero = spotlight.hero(typed)
    _require_player(play, by, hero, changes)
    changed = hero.changed(changes)
    _require_a_free_name((each for each in spotlight.heroes if each is not hero), changed.name)
    spotlight.heroes[spotlight.heroes.index(hero)] = changed
    spotlight.rename(hero.name, changed.name)
    play.report.add(Weight.NEWS, f"{hero.name} is now {changed} in this battle.")
    return "edited a hero"


@action(Kind.CHANGE, gm_only=False, light=True)
def post(play: Play[Battle], by: Person, typed: str | None, at: str) -> str:
    """Post one hero or, with none named, all that this person plays (the GM: the whole party)."""
    spotlight, view = play.state.spotlight, play.state.view(PUBLIC)
    everyone = spotlight.heroes if play.actor.gm else spotlight.played_by(by, gm=False)
    heroes = [spotlight.hero(typed)] if typed else everyone
    if not heroes:
        raise Refusal("You have no hero in this battle. Use /party add first.")
    for hero in heroes:
        _require_player(play, by, hero)
        hero.post = hero.changed({"post": _read_post(view, at)}).post
    called = names.listing(hero.name for hero in heroes)
    play.report.add(Weight.NEWS, f"{called}: {describe_post(view, heroes[0])}.")
    return "posted heroes"


def describe_post(view: BattleView, hero: Hero) -> str:
    if isinstance(hero.post, str):
        return hero.post
    if view.forces and isinstance(hero.post, Square):
        return f"at {view.forces.field.name_of(hero.post)}"
    unit = view.forces.numbered(hero.post) if view.forces and isinstance(hero.post, int) else None
    return f"with {unit}" if unit and unit.present else "in the thick of it"


def _read_post(view: BattleView, typed: str) -> int | Square | str | None:
    if not view.forces:
        return typed
    return view.forces.field.locate(typed) if view.is_place(typed) else view.unit(typed).number


def _require_player(
    play: Play[Battle], by: Person, hero: Hero, changes: dict[str, Any] | None = None
) -> None:
    if not (play.actor.gm or hero.yields_to(by, changes)):
        raise Refusal(f"{hero.name} is someone else's. Ask their player or the GM.")


def _require_a_free_name(heroes: Iterable[Hero], name: str) -> None:
    if any(names.fold(hero.name) == names.fold(name) for hero in heroes):
        raise Refusal(f"{name} is already in this battle.")
