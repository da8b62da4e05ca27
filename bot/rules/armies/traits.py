"""The few kinds of effect that every tactic, resource, ability, boon and condition is made of."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Figure(StrEnum):
    """What a bonus adds to."""

    OM = auto()
    DV = auto()
    DAMAGE = auto()
    D4 = auto()
    """Dice of extra damage."""
    MORALE = auto()
    HEALING = auto()
    """Hit points regained at the start of each phase."""
    SIEGEBREAKING = auto()
    FOE_OM = auto()
    FOE_DV = auto()
    FOE_MORALE = auto()
    TARGET_DV = auto()
    """Its target's, against every attacker."""


class If(StrEnum):
    """When a bonus counts."""

    RANGED = auto()
    MELEE = auto()
    FIRST_MELEE = auto()
    LATER_MELEE = auto()
    BLOODIED = auto()
    BRIGHT = auto()
    DUG_IN = auto()
    SHOOTS = auto()
    """It has ranged attacks, whichever phase this is."""
    HOME_GROUND = auto()
    """It is on the terrain of its mobility, and the foe is not."""
    AMBUSHED = auto()
    SNEAKING = auto()
    """It attacks from ambush, on the flanks or out of a false retreat."""
    PARTING = auto()
    """It strikes at an army that is leaving."""
    CHOSEN = auto()
    """The foe is the army that it challenged."""
    UNCHOSEN = auto()
    LURED = auto()
    """The foe followed its false retreat."""
    FOE_ON_FOOT = auto()
    FOE_CASTS = auto()
    FOE_LIVING = auto()
    FOE_UNDEAD = auto()
    FOE_EVIL = auto()
    FOE_FIENDISH = auto()
    FOE_FAVORED = auto()
    FOE_FORTIFIED = auto()
    FOE_HURLS = auto()
    FOE_AFLOAT = auto()
    FOE_ASHORE = auto()
    """The foe is on land, and this army cannot leave the water."""
    FOE_FOILED = auto()
    """The foe has nothing that overcomes its defenses."""
    # What a Morale check is for.
    FEAR = auto()
    ROUT = auto()
    CHANGING = auto()
    WITHDRAWING = auto()
    PURSUING = auto()
    HIT_AND_RUN = auto()


class Per(Enum):
    """What a bonus grows with. The product is rounded down."""

    RATING = auto()
    ACR = auto()


class Bonus(NamedTuple):
    figure: Figure
    amount: float
    when: frozenset[If] = frozenset()
    per: Per | None = None

    def value(self, rating: int, acr: int) -> int:
        return int(self.amount * (1 if not self.per else rating if self.per is Per.RATING else acr))


class Power(StrEnum):
    """A rule that is no bonus, and has its place in the sequence of battle."""

    RANGED = auto()
    MAGICAL = auto()
    CASTS = auto()
    HURLS = auto()
    EVADES = auto()
    FLIES = auto()
    CLIMBS = auto()
    BURROWS = auto()
    IGNORES_WALLS = auto()
    SWIMS = auto()
    SLIPS_AWAY = auto()
    IGNORES_ARMOR = auto()
    INCORPOREAL = auto()
    SWARM = auto()
    INVISIBLE = auto()
    MINDLESS = auto()
    NEVER_ROUTS = auto()
    HOLDS = auto()
    FEROCIOUS = auto()
    REGENERATES = auto()
    SPAWNS = auto()
    LOW_LIGHT = auto()
    DARKVISION = auto()
    KEEN = auto()
    BLINDSIGHT = auto()
    TRACKS = auto()
    FAVORS_TERRAIN = auto()
    HANDLES_POISON = auto()
    TAUNTS = auto()
    BREAKS_ENGINES = auto()
    BATTERS = auto()


class Wound(StrEnum):
    """What damage can bring with it. These are also what an army can be immune to."""

    BLEED = "bleed"
    POISON = "poison"
    PARALYSIS = "paralysis"
    DRAIN = "energy drain"
    DISEASE = "disease"
    FEAR = "fear"
    DREAD = "unnatural aura"


@dataclass(frozen=True, slots=True, eq=False)
class Trait:
    help: str
    bonuses: tuple[Bonus, ...] = ()
    powers: tuple[Power, ...] = ()
    inflicts: Wound | None = None
    immune: tuple[Wound, ...] = ()
    ploys: tuple[str, ...] = ()
    """What the army can be ordered to use."""
    stacks: bool = False
    """Whether it counts again under each of its names."""
    by_hand: str = ""
    """The part of it that is left to the GM."""


def plus(figure: Figure, amount: float, *when: If, per: Per | None = None) -> Bonus:
    return Bonus(figure, amount, frozenset(when), per)


def om(amount: float, *when: If, per: Per | None = None) -> Bonus:
    return plus(Figure.OM, amount, *when, per=per)


def dv(amount: float, *when: If, per: Per | None = None) -> Bonus:
    return plus(Figure.DV, amount, *when, per=per)


def morale(amount: float, *when: If, per: Per | None = None) -> Bonus:
    return plus(Figure.MORALE, amount, *when, per=per)


def nerve(amount: float, per: Per | None = None) -> tuple[Bonus, Bonus]:
    """Give a bonus on Morale checks against fear and rout."""
    return morale(amount, If.FEAR, per=per), morale(amount, If.ROUT, per=per)
