"""An army in the making, and the workshop where a server keeps each person's."""

from collections import Counter
from collections.abc import Callable, Sequence
from string import ascii_uppercase
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from bot.core.errors import Refusal
from bot.core.game import Game, Kind, Play, action
from bot.core.model import Model, Name, refusing
from bot.core.soldier import MOST_KINDS, Challenge, Leader, Mount, Soldier, mounted
from bot.core.spell import Spell
from bot.core.viewer import Viewer
from bot.rules.design.classes import CLASSES, level_for
from bot.rules.design.gear import Kit, allowance, usual_kit, worth
from bot.rules.design.soldiers import Build
from bot.rules.skirmish.companies import apportion

MOST_DRAFTS = 25
MOST_SOLDIERS = 5000
STALE = "The design has changed since that was offered. Use /army design to go on with it."


class Stock(NamedTuple):
    """What a server has to design from."""

    troops: Sequence[Soldier]
    mounts: Sequence[Mount]
    spells: Sequence[Spell]


class Part(Model):
    """One kind of soldier: a creature as its entry has it, or else a class."""

    calling: str = "warrior"
    people: str = "human"
    kit: Kit | None = None
    """Left out, it is the usual one."""
    creature: Soldier | None = None
    mount: Mount | None = None
    percent: Annotated[int, Field(ge=1, le=50)] = 30
    """Its share of the army, unless it is the first, which has the rest."""

    @property
    def heroic(self) -> bool:
        return CLASSES[self.calling].heroic

    @property
    def method(self) -> str:
        return "monster" if self.creature else "professional" if self.heroic else "recruited"

    def allowance(self, cr: float) -> int:
        """Give its gp. A creature may carry as much as a heroic NPC of its own CR."""
        if self.creature:
            return allowance(level_for(self.creature.cr, heroic=True), heroic=True)
        return allowance(level_for(cr, self.heroic), self.heroic)

    def gear(self, cr: float) -> Kit:
        return self.kit or usual_kit(CLASSES[self.calling], self.allowance(cr), bool(self.mount))

    def cost(self, cr: float) -> int:
        return worth(self.creature) if self.creature else self.gear(cr).price

    def check_gear(self, cr: float) -> None:
        cost, purse = self.cost(cr), self.allowance(cr)
        if cost > purse:
            raise Refusal(
                f"That gear costs {cost:,} gp, and the allowance of {purse:,} gp is short by "
                f"{cost - purse:,} gp. "
                + (
                    f"Give {self.creature.name} cheaper arms or a higher CR in its entry, or "
                    "field it as it is with /unit add."
                    if self.creature
                    else "Choose something cheaper first, or raise the CR."
                )
            )

    def soldier(self, cr: float, spells: Sequence[Spell]) -> Soldier:
        if not self.creature:
            level = level_for(cr, self.heroic)
            return Build(self.calling, level, self.people, self.gear(cr), self.mount).soldier(
                spells
            )
        soldier = mounted(self.creature, self.mount) if self.mount else self.creature
        return soldier.model_copy(
            update={"comrades": (), "commander": None, "points": None, "called": None}
        )


class Design(Model):
    name: Name | None = None
    cr: Challenge = 1
    soldiers: Annotated[int, Field(ge=1, le=MOST_SOLDIERS)] = 100
    parts: Annotated[list[Part], Field(min_length=1, max_length=MOST_KINDS)] = [Part()]
    commander: Leader = Leader(name="The commander", level=1, charisma=10, ranks=0)

    @property
    def percents(self) -> list[int]:
        others = [part.percent for part in self.parts[1:]]
        return [100 - sum(others), *others]

    @property
    def counts(self) -> list[int]:
        return apportion(self.soldiers, self.percents)

    def part(self, place: int) -> Part:
        if place >= len(self.parts):
            raise Refusal(STALE)
        return self.parts[place]

    def mix(self) -> None:
        """Add a kind of soldier, with a share of the first kind's places."""
        if len(self.parts) == MOST_KINDS:
            raise Refusal(STALE)
        self.parts.append(Part(calling="cleric" if self.parts[0].heroic else "adept"))

    def remove(self, place: int) -> None:
        gone = self.part(place)
        self.parts = [part for part in self.parts if part is not gone] or self.parts

    def kinds(self, spells: Sequence[Spell]) -> list[Soldier]:
        """Give each part's soldier with its count, and a letter if another has its name."""
        soldiers = [part.soldier(self.cr, spells) for part in self.parts]
        called = Counter(each.name for each in soldiers)
        return [
            each.model_copy(
                update={
                    "count": count,
                    "name": each.name[:58] + f" {letter}" if called[each.name] > 1 else each.name,
                }
            )
            for each, count, letter in zip(soldiers, self.counts, ascii_uppercase, strict=False)
        ]

    def troop(self, spells: Sequence[Spell]) -> Soldier:
        """Make the troop that a server keeps: its most numerous soldier, with all the rest."""
        present = (each for each in self.kinds(spells) if each.count)
        main, *others = sorted(present, key=lambda each: -(each.count or 0))
        name = self.name or f"{main.name[0].upper()}{main.name[1:50]} army"
        whole = {"count": self.soldiers, "comrades": tuple(others), "commander": self.commander}
        with refusing("That army cannot be made"):
            return Soldier(**dict(main) | whole | {"name": name, "called": main.name})


class Workshop(Game["Workshop"]):
    """Each person's draft, so that the designer's buttons need hold only ids."""

    kind: ClassVar[str] = "workshop"

    format: Literal[1] = 1
    drafts: dict[int, Design] = {}

    def view(self, viewer: Viewer) -> Self:
        return self

    def draft(self, user: int) -> Design:
        if user not in self.drafts:
            raise Refusal("That design is no longer kept. Start another with /army design.")
        return self.drafts[user]


@action(Kind.CHANGE, gm_only=False)
def revise(
    play: Play[Workshop], user: int, change: Callable[[Design], None], afresh: bool = False
) -> str:
    """Change someone's draft. Only the drafts that were touched last are kept."""
    drafts = play.state.drafts
    design = Design() if afresh else play.state.draft(user)
    drafts.pop(user, None)
    change(design)
    for part in design.parts:
        part.check_gear(design.cr)
    with refusing("That army cannot be made"):
        drafts[user] = Design.model_validate(design.model_dump())
    play.state.drafts = dict(list(drafts.items())[-MOST_DRAFTS:])
    return "worked on a design"
