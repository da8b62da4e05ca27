"""A battle as one viewer knows it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from bot.core import names
from bot.core.battlefield import Feature
from bot.core.errors import Refusal
from bot.core.forces import Status, Unit
from bot.core.grid import Square, is_square
from bot.core.orders import Aim, Order, Verb
from bot.core.ruleset import Aftermath, Siegecraft
from bot.core.viewer import Viewer
from bot.core.wording import plural
from bot.rules.battle.systems import RULESETS, AnyRuleset, CommonForces
from bot.rules.spotlight import Spotlight

DRAW = "draw"
ALL = "all"
CAPTAIN = Verb("captain", Aim.NOTHING, "Drop the order and let the captain decide")
_NUMBERS = re.compile(r"#?([0-9]{1,5})(?:\s*[-–]\s*#?([0-9]{1,5}))?")


def handle(unit: Unit) -> str:
    """Give the shortest text that finds this unit again."""
    return unit.name if unit.lurking else str(unit.number)


@lru_cache(maxsize=1024)
def _by_name(*verbs: Verb) -> Mapping[str, Verb]:
    return {verb.name: verb for verb in verbs}


def armies_of(forces: CommonForces | None) -> CommonForces:
    if forces is None:
        raise Refusal(
            "This is a spotlight battle, which has no units. Press Field Event to go on, or use "
            "/battle end and then /battle start for a battle with armies."
        )
    return forces


@dataclass(frozen=True)
class BattleView:
    viewer: Viewer
    name: str
    winner: str | None
    undecided: bool
    """Whether a Final Confrontation is still to have the last word on the winner."""
    spotlight: Spotlight
    forces: CommonForces | None

    @cached_property
    def armies(self) -> CommonForces:
        return armies_of(self.forces)

    @cached_property
    def ruleset(self) -> AnyRuleset:
        return RULESETS[self.armies.rules]

    @cached_property
    def siegecraft(self) -> Siegecraft | None:
        return self.ruleset if self.forces and isinstance(self.ruleset, Siegecraft) else None

    @property
    def sides(self) -> list[str]:
        return [side.name for side in self.forces.sides] if self.forces else []

    @property
    def camps(self) -> list[str]:
        """Who can win: the sides or, without armies, the heroes and their enemy."""
        return self.sides or ["the heroes", "the enemy"]

    @property
    def units(self) -> Sequence[Unit]:
        return self.forces.units if self.forces else []

    @cached_property
    def commanded(self) -> list[Unit]:
        """The units on the field that this viewer can give orders to."""
        return [unit for unit in self.units if unit.present and self.may_order(unit)]

    @property
    def everyone(self) -> list[Unit]:
        """What "all" means: a GM who has joined a side means only that."""
        return [unit for unit in self.commanded if self.viewer.side in (None, unit.side)]

    def may_order(self, unit: Unit) -> bool:
        viewer = self.viewer
        if viewer.gm or viewer.side != unit.side:
            return viewer.gm
        return viewer.others_units.isdisjoint((unit.badge, str(unit.number)))

    def is_vague(self, unit: Unit) -> bool:
        return self.armies.vague and not self.viewer.commands(unit.side)

    @property
    def status(self) -> str:
        if self.winner and self.undecided:
            return "Final Confrontation" if self.spotlight.final else "The fighting is over"
        if self.winner:
            return "A draw" if self.winner == DRAW else f"Victory to {self.winner}"
        parts = []
        if self.forces:
            parts.append(f"Round {self.forces.round}" if self.forces.round else "Deployment")
            parts += [f"next: {self.forces.phase}"] if self.forces.phase else []
        count, length = len(self.spotlight.events), self.spotlight.length
        if self.spotlight.final:
            parts.append("Final Confrontation")
        elif count:
            parts.append(f"Event {count} of {max(count, length)}")
        elif self.spotlight.in_play or not self.forces:
            parts.append(f"{plural(length, 'event')} ahead")
        return " · ".join(parts)

    def own_side(self, typed: str | None) -> str:
        """Find the side that is named or, if none is, the viewer's own."""
        sides = [side.name for side in self.armies.sides]
        if side := names.find(typed, sides, "side") if typed else self.viewer.side:
            return side
        advice = "Say which side" if self.viewer.gm else "Use /battle join to pick a side"
        raise Refusal(f"{advice}: {names.listing(sides, 'or')}.")

    def unit(self, typed: str) -> Unit:
        """Find one unit by number or name."""
        number = _NUMBERS.fullmatch(typed.strip())
        if number and not number[2]:
            if unit := self.armies.numbered(int(number[1])):
                return unit
            raise Refusal(f"There is no unit {int(number[1])}. The map shows each unit's number.")
        as_shown = (unit for unit in self.armies.units if str(unit) == typed.strip())
        return next(as_shown, None) or names.find(typed, self.units, "unit", lambda u: u.name)

    def is_place(self, typed: str) -> bool:
        """Say whether text that could also name a unit names a square or a feature."""
        features = (names.fold(feature.name) for feature in self.armies.field.features)
        return is_square(typed) or names.fold(typed) in features

    def several(self, typed: str) -> list[Unit]:
        """Find units from a list such as "1-4, 7, Knights", a side's name or "all"."""
        wanted = names.fold(typed)
        if any(names.fold(unit.name) == wanted for unit in self.armies.units):
            return [self.unit(typed)]
        found = {
            unit.name: unit for part in typed.split(",") for unit in self._listed(part.strip())
        }
        if not found:
            raise Refusal("That names no unit on the field. Try numbers, such as 1-4, 7.")
        return list(found.values())

    def _listed(self, part: str) -> list[Unit]:
        numbers = _NUMBERS.fullmatch(part)
        if numbers and numbers[2]:
            low, high = sorted(map(int, numbers.groups()))
            return [
                unit for unit in self.units if unit.present and low <= (unit.number or 0) <= high
            ]
        word = names.fold(part)
        if word == ALL:
            return self.everyone
        if word in map(names.fold, self.sides):
            return [unit for unit in self.units if unit.present and names.fold(unit.side) == word]
        return [self.unit(part)] if part else []

    @cached_property
    def _known(self) -> dict[str, Mapping[str, Verb]]:
        return {}

    def known_to(self, unit: Unit) -> Mapping[str, Verb]:
        """Give a unit's kinds of order by name. A menu asks again for every target."""
        if unit.name not in self._known:
            self._known[unit.name] = _by_name(*self.ruleset.verbs(unit))
        return self._known[unit.name]

    def verbs(self, units: Sequence[Unit]) -> list[Verb]:
        """List the kinds of order that any of these units knows."""
        known: dict[str, Verb] = {}
        for own in {id(each): each for each in map(self.known_to, units)}.values():
            known |= own
        craft = self.siegecraft
        verbs = craft.offers(self.armies, known.values()) if craft else list(known.values())
        return [*verbs[:5], CAPTAIN, *verbs[5:]]  # It stays on a menu's first page.

    def verb(self, typed: str, units: Sequence[Unit]) -> Verb:
        return names.find(typed, self.verbs(units), "order", lambda verb: verb.name)

    def places(self, do: str) -> Sequence[Feature]:
        """List the named places that a kind of order can point at."""
        own = self.siegecraft.sites(self.armies, do) if self.siegecraft else None
        return self.armies.field.features if own is None else own

    def locate(self, do: str, typed: str) -> Square:
        """Read a square, a feature, or one of an order's own places, such as "gate"."""
        own = [] if self.is_place(typed) else names.search(typed, self.places(do), lambda f: f.name)
        if not own:
            return self.armies.field.locate(typed)
        return names.find(typed, self.places(do), "place", lambda each: each.name).at

    def unable(self, unit: Unit, do: str) -> bool:
        """Say whether every order of a kind is beyond a unit on the field, whatever its target."""
        if do == CAPTAIN.name:
            return False
        return do not in self.known_to(unit) or bool(self.ruleset.unable(self.armies, unit, do))

    def obstacle(self, unit: Unit, order: Order) -> str | None:
        """Say why the unit cannot take this order. Menus and typed orders both ask here."""
        if not unit.present:
            return "it has left the field"
        if order.do == CAPTAIN.name:
            return None
        verb = self.known_to(unit).get(order.do)
        if verb is None:
            return "it does not know how"
        if order.unit is not None:
            target = self.armies.numbered(order.unit)
            if target is None or not target.present:
                return "its target has left the field"
            if (target.side == unit.side) != (verb.aim is Aim.FRIEND):
                return f"{target} is {'not ' * (verb.aim is Aim.FRIEND)}on its own side"
        return self.ruleset.obstacle(self.armies, unit, order)

    def orders_of(self, verb: Verb, side: str, targets: Sequence[Unit]) -> Iterator[Order]:
        """Give a side's orders of one kind, possible or not. Of places, only the named ones."""
        match verb.aim:
            case Aim.ENEMY | Aim.FRIEND:
                friendly = verb.aim is Aim.FRIEND
                for unit in (each for each in targets if (each.side == side) == friendly):
                    if unit.number and unit.present and not verb.rejects(unit):
                        yield Order(do=verb.name, unit=unit.number)
            case Aim.PLACE:
                yield from (Order(do=verb.name, square=f.at) for f in self.places(verb.name))
            case Aim.NOTHING:
                yield Order(do=verb.name)

    def target_name(self, order: Order) -> str:
        if order.square is not None:
            named = (each.name for each in self.places(order.do) if each.at == order.square)
            return next(named, None) or self.armies.field.name_of(order.square)
        if order.unit is not None:
            return str(self.armies.numbered(order.unit) or order.unit)
        return order.words

    def describe(self, order: Order | None) -> str:
        if order is None or order.do == CAPTAIN.name:
            return "follow the captain"
        if order.beside:
            return names.listing(map(self.describe, order.parts))
        if self.siegecraft and (worded := self.siegecraft.wording(self.armies, order)):
            return worded
        if order.words:
            return f"take these {order.do}: {order.words}"
        if not (target := self.target_name(order)):
            return order.do
        link = "to " if order.square else "on " if order.do.startswith("cast ") else ""
        return f"{order.do} {link}{target}"

    def sheet(self, unit: Unit) -> Mapping[str, str]:
        if self.is_vague(unit):
            return {"Strength": unit.vigour, "Status": unit.status}
        lines = dict(self.ruleset.sheet(self.armies, unit))
        if unit.status is Status.COMING:
            lines["Arrives"] = f"at the end of round {unit.arrives}"
        if unit.circumstances:
            lines["Modifiers"] = "; ".join(map(str, unit.circumstances))
        if unit.present and self.viewer.commands(unit.side):
            lines["Order"] = self.describe(unit.order)
        return lines

    def figures(self, unit: Unit) -> Mapping[str, str]:
        """List what the GM can edit, with the present values."""
        hiding = {"hidden": "yes"} if unit.hidden else {}
        return {"name": unit.name, **hiding, **self.ruleset.figures(unit)}

    def aftermath(self) -> Aftermath:
        return self.ruleset.aftermath(self.forces) if self.forces else []
