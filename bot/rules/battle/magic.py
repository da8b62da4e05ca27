"""The GM's say over who knows which spells."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.core import names
from bot.core.errors import Refusal
from bot.core.forces import Unit
from bot.core.game import Kind, Play, action
from bot.core.report import Weight
from bot.core.spell import Prepared, Spell, Spellcaster, Spellcraft
from bot.core.viewer import GM
from bot.rules.battle.state import Battle
from bot.rules.battle.view import BattleView


class Lesson(NamedTuple):
    """Who learns a spell, and how well. What is left as None, the system chooses."""

    unit: str
    uses: int | None = None
    caster_level: int | None = None
    dc: int | None = None
    leader: bool = False


def prepared(unit: Unit) -> Sequence[Prepared]:
    return unit.magic.prepared if isinstance(unit, Spellcaster) else ()


def known(view: BattleView | None, bundled: Sequence[Spell]) -> list[Spell]:
    """List by name the bundled spells, and any others of the units that this viewer can see."""
    units: Sequence[Any] = view.units if view else ()
    casters = units if units and isinstance(units[0], Spellcaster) else ()
    held = (each.spell for unit in casters for each in unit.magic.prepared)
    by_name = {names.fold(spell.name): spell for spell in (*held, *bundled)}
    return [by_name[name] for name in sorted(by_name)]


def find(typed: str, spells: Sequence[Spell]) -> Spell:
    return names.find(typed, spells, "spell", lambda spell: spell.name)


@action(Kind.CHANGE, light=True)
def teach(play: Play[Battle], typed: str, bundled: Sequence[Spell], lesson: Lesson) -> str:
    _teach(play, find(typed, known(play.state.view(GM), bundled)), lesson)
    return "taught a spell"


@action(Kind.CHANGE, light=True)
def define(play: Play[Battle], spell: Spell, bundled: Sequence[Spell], lesson: Lesson) -> str:
    for other in known(play.state.view(GM), bundled):
        if names.fold(other.name) == names.fold(spell.name):
            raise Refusal(
                f"There is already a spell called {other.name}. Give it to a unit with "
                "/spell teach, or pick another name."
            )
    _teach(play, spell, lesson)
    return "added a spell"


@action(Kind.CHANGE, light=True)
def forget(play: Play[Battle], unit_typed: str, typed: str) -> str:
    craft, unit = _pupil(play, unit_typed)
    if not (held := {each.name for each in prepared(unit)}):
        raise Refusal(f"{unit} knows no spells. Give it one with /spell teach.")
    name = names.find(typed, sorted(held), f"spell of {unit}")
    craft.unteach(unit, name)
    play.report.add(Weight.NEWS, f"{unit} can no longer cast {name}.", unit)
    return "took a spell away"


def _pupil(play: Play[Battle], typed: str) -> tuple[Spellcraft, Unit]:
    battle = play.state
    if not isinstance(ruleset := battle.ruleset, Spellcraft):
        raise Refusal(f"The {battle.armies.rules} rules have no spells for units to cast.")
    return ruleset, play.take([battle.view(GM).unit(typed)])[0]


def _teach(play: Play[Battle], spell: Spell, lesson: Lesson) -> None:
    craft, unit = _pupil(play, lesson.unit)
    learnt = craft.teach(
        unit,
        spell,
        uses=lesson.uses,
        caster_level=lesson.caster_level,
        dc=lesson.dc,
        leader=lesson.leader,
    )
    who = f"The leader of {unit}" if lesson.leader else unit
    often = {None: "at will", 1: "once"}.get(learnt.uses, f"{learnt.uses} times")
    terms = f"caster level {learnt.caster_level}" + f" and DC {learnt.dc}" * bool(spell.save)
    play.report.add(Weight.NEWS, f"{who} can cast {learnt.name} {often}, with {terms}.", unit)
