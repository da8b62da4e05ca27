"""The whole state of a campaign."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator
from pydantic_core import to_json

from bot.core import names
from bot.core.errors import Refusal
from bot.core.model import Model, refusing
from bot.core.viewer import Viewer
from bot.rules.campaign.pieces import Army, Nation, Thing, Town, Way
from bot.rules.domain import Domain
from bot.rules.hosts.calendar import Date
from bot.rules.hosts.hardship import Quarters
from bot.rules.hosts.host import Days

NATION_LIMIT, TOWN_LIMIT, ARMY_LIMIT, UNIT_LIMIT = 12, 100, 50, 1000
PLACE_LIMIT = 500
HISTORY_LIMIT = 240


class Weather(StrEnum):
    FAIR = "fair"
    RAIN = "heavy rain"


class Census(Model):
    """Each nation's gold and people on one day, for the chart."""

    day: Days
    figures: dict[str, tuple[int, int]]


class Campaign(Domain["Campaign"]):
    """Nothing in it is secret, so it is its own view. What marches is known by its name."""

    kind: ClassVar[str] = "campaign"
    # Plunder that has been spent, or a town that has been governed, cannot be taken back.
    unwinds: ClassVar[bool] = False
    fixed: ClassVar[frozenset[str]] = Domain.fixed | {
        *("name", "troop", "troops", "hit_dice", "history", "ways", "dug_on", "ruler")
    }

    day: Days = 0
    weather: Weather = Weather.FAIR
    nations: Annotated[list[Nation], Field(max_length=NATION_LIMIT)] = []
    towns: Annotated[list[Town], Field(max_length=TOWN_LIMIT)] = []
    armies: Annotated[list[Army], Field(max_length=ARMY_LIMIT)] = []
    ways: Annotated[list[Way], Field(max_length=PLACE_LIMIT)] = []
    foraged: dict[str, Days] = {}
    """The days for which each place has been foraged since the spring."""
    history: Annotated[list[Census], Field(max_length=HISTORY_LIMIT)] = []

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if len(set(map(names.fold, self.taken()))) < len(self.taken()):
            raise ValueError("two nations, settlements or armies have the same name")
        # The GM may have typed a name in any case.
        spelt = {names.fold(name): name for name in self.taken()}
        for town in self.towns:
            town.nation, town.native = (
                spelt.get(names.fold(n), n) for n in (town.nation, town.native)
            )
        for place, army in enumerate(self.armies):
            typed = {"nation": army.nation, "at": army.at, "supply_line": army.supply_line}
            right = {key: n and spelt.get(names.fold(n), n) for key, n in typed.items()}
            if right != typed:  # An earlier state may share the army.
                self.armies[place] = army.model_copy(update=right)
        owners = {town.nation for town in self.towns} | {army.nation for army in self.armies}
        if unknown := owners - {nation.name for nation in self.nations}:
            raise ValueError(f"there is no nation called {min(unknown)}")
        return self

    @property
    def pieces(self) -> list[Army]:
        return self.armies

    def frame(self) -> tuple[bytes, bytes]:
        return to_json(self, exclude={"armies"})[:-1] + b',"armies":[', b"]}"

    def reread(self, frame: bytes, pieces: Iterable[Any]) -> Self:
        """Refuse a step that has pushed a figure past its limit, as it can after the GM's edits."""
        with refusing("That would take a figure past its limit. Lower it with /campaign edit"):
            return self.model_validate(dict(super().reread(frame, pieces)))

    def view(self, viewer: Viewer) -> Self:
        return self

    @property
    def date(self) -> Date:
        return Date(self.day)

    def nation(self, typed: str) -> Nation:
        return names.find(typed, self.nations, "nation", lambda each: each.name)

    def town(self, typed: str) -> Town:
        return names.find(typed, self.towns, "settlement", lambda each: each.name)

    def army(self, typed: str) -> Army:
        return names.find(typed, self.armies, "army", lambda each: each.name)

    def things(self) -> list[Thing]:
        return [*self.nations, *self.armies, *self.towns]

    def thing(self, typed: str) -> Thing:
        return names.find(typed, self.things(), "nation, settlement or army", lambda t: t.name)

    def foes(self) -> list[Army | Town]:
        """List all that an army could fight in the field: armies, and settlements in revolt."""
        return [*self.armies, *(town for town in self.towns if town.rioters)]

    def owner(self, held: Thing) -> Nation:
        if isinstance(held, Nation):
            return held
        return next(each for each in self.nations if each.name == held.nation)

    def towns_of(self, nation: Nation) -> list[Town]:
        return [town for town in self.towns if town.nation == nation.name]

    def armies_of(self, nation: Nation) -> list[Army]:
        return [army for army in self.armies if army.nation == nation.name]

    def called(self, place: str | None) -> Town | None:
        return next((town for town in self.towns if town.name == place), None)

    def is_away(self, held: Town | Army) -> bool:
        """Say whether an army is in a battle or a siege, or a settlement is besieged."""
        return held.name in self.away

    def quarters(self, army: Army) -> Town | None:
        """Find the settlement of its own in which an army is stationed."""
        town = None if army.on_the_road else self.called(army.at)
        if town and town.nation == army.nation and not town.building:
            return town if self.is_away(army) or not self.is_away(town) else None
        return None

    def climate(self, army: Army) -> Quarters:
        town = self.called(army.at)
        return Quarters(self.date.season, dry=bool(town and town.dry))

    def garrison(self, town: Town) -> list[Army]:
        return [a for a in self.armies if a.at == town.name and self.quarters(a) is town]

    def under_arms(self, town: Town) -> int:
        """Count the soldiers who were raised in a settlement."""
        armies = (army for army in self.armies if army.nation == town.nation)
        return sum(c.count for army in armies for c in army.companies if c.home == town.name)

    def people(self, nation: Nation) -> int:
        """Count a nation's citizens, its soldiers and its prisoners."""
        citizens = sum(town.population for town in self.towns_of(nation))
        soldiers = sum(army.soldiers for army in self.armies_of(nation))
        return citizens + soldiers + sum(nation.prisoners.values())

    def census(self) -> Census:
        figures = {each.name: (each.treasury, self.people(each)) for each in self.nations}
        return Census(day=self.day, figures=figures)

    def ruled_by(self, viewer: Viewer) -> list[Nation]:
        return [each for each in self.nations if viewer.gm or each.ruler == viewer.user]

    def own_nation(self, viewer: Viewer, typed: str | None = None) -> Nation:
        """Find the nation that someone names, or else the one that is theirs."""
        if typed:
            return self.require_ruler(viewer, self.nation(typed))
        ruled = [each for each in self.nations if each.ruler == viewer.user]
        if len(ruled := ruled or self.ruled_by(viewer)) == 1:
            return ruled[0]
        if not ruled:
            raise Refusal("You rule no nation yet. Found one with /campaign nation.")
        raise Refusal(f"Say which nation: {names.listing((n.name for n in ruled), 'or')}.")

    def require_ruler(self, viewer: Viewer, nation: Nation) -> Nation:
        if not viewer.gm and nation.ruler != viewer.user:
            raise Refusal(f"Only the ruler of {nation.name} or the GM can do that.")
        return nation

    def own_town(self, viewer: Viewer, typed: str) -> Town:
        town = self.town(typed)
        self.require_ruler(viewer, self.owner(town))
        return town

    def own_army(self, viewer: Viewer, typed: str) -> Army:
        """Find an army that this person can give orders to now."""
        army = self.army(typed)
        self.require_ruler(viewer, self.owner(army))
        self.require_home(army.name)
        return army

    def require_home(self, key: str) -> None:
        if key in self.away and self.called(key):
            raise Refusal(f"{key} is cut off until {self.away[key].place} ends.")
        super().require_home(key)

    def roll(self) -> Mapping[str, str]:
        return {name: name for name in self.taken()}

    def require_free(self, name: str) -> None:
        """Refuse a name that a nation, a settlement or an army has."""
        if names.fold(name) in map(names.fold, self.taken()):
            raise Refusal(f"There is already something called {name}. Use another name.")

    def taken(self) -> list[str]:
        return [each.name for each in self.things()]
