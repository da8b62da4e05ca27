"""What an army can be equipped with, at a realm's prices."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from bot.rules.armies.sizes import ArmySize
from bot.rules.armies.traits import If, Power, Trait, dv, om


class Resource(StrEnum):
    MOUNTS = "mounts"
    IMPROVED_ARMOR = "improved armor"
    MAGIC_ARMOR = "magic armor"
    IMPROVED_WEAPONS = "improved weapons"
    MAGIC_WEAPONS = "magic weapons"
    RANGED_WEAPONS = "ranged weapons"
    HEALING_POTIONS = "healing potions"
    POISON = "poison"
    FORTIFICATION_BUILDERS = "fortification builders"
    SHIELDS = "shields"
    SIEGE_ENGINES = "siege engines"


@dataclass(frozen=True, slots=True)
class Outfit:
    """A resource's effect and terms. Costs are in BP, for a Medium army unless they are `flat`."""

    trait: Trait
    price: int
    upkeep: int = 0
    buildings: tuple[tuple[str, ...], ...] = ()
    """It needs one building from each group."""
    flat: bool = False
    doses: int = 0
    """How many uses one purchase gives, if it is used up. Those can be stockpiled."""
    per_dose: Fraction = Fraction(0)
    replaces: Resource | None = None
    least_size: ArmySize = ArmySize.FINE
    training_weeks: int = 0

    def scale(self, size: ArmySize) -> Fraction:
        return Fraction(1) if self.flat else size.modifier


_SMITH = ("Smith",)
_ARTIFICER = ("Artificer",)
_HEALERS = ("Alchemist", "Cathedral", "Herbalist", "Magic Shop", "Shrine", "Temple")

RESOURCES = {
    # Mounts cost this for each point of their CR, and change how consumption is reckoned.
    Resource.MOUNTS: Outfit(Trait("+2 OM, +2 DV", (om(2), dv(2))), 1, 0, (_SMITH, ("Stable",))),
    Resource.IMPROVED_ARMOR: Outfit(Trait("+1 DV", (dv(1),)), 3, 1, (_SMITH,)),
    Resource.MAGIC_ARMOR: Outfit(
        Trait("+2 DV", (dv(2),)), 15, 2, (_SMITH, _ARTIFICER), replaces=Resource.IMPROVED_ARMOR
    ),
    Resource.IMPROVED_WEAPONS: Outfit(Trait("+1 OM", (om(1),)), 5, 1, (("Alchemist",), _SMITH)),
    Resource.MAGIC_WEAPONS: Outfit(
        Trait("+2 OM, and its attacks are magical", (om(2),), (Power.MAGICAL,)),
        price=50,
        upkeep=2,
        buildings=(_ARTIFICER,),
        replaces=Resource.IMPROVED_WEAPONS,
    ),
    Resource.RANGED_WEAPONS: Outfit(
        Trait("Attacks in the Ranged phase", powers=(Power.RANGED,)), 2, 0, (("Tradesman",),)
    ),
    Resource.HEALING_POTIONS: Outfit(
        Trait("A draught heals twice its ACR, in place of an attack", ploys=("potion",)),
        price=10,
        buildings=(_HEALERS,),
        doses=4,
        per_dose=Fraction(5, 2),
    ),
    Resource.POISON: Outfit(
        Trait("A load poisons its weapons for one battle, at a risk to itself", ploys=("poison",)),
        price=6,
        buildings=(("Alchemist", "Herbalist"),),
        doses=1,
        per_dose=Fraction(6),
    ),
    Resource.FORTIFICATION_BUILDERS: Outfit(
        Trait(
            "+2 DV on a day when it did not use its full move",
            (dv(2, If.DUG_IN),),
            by_hand="giving it the ground “encamped”",
        ),
        price=2,
        buildings=(("Smith", "Tradesman"),),
        training_weeks=4,
    ),
    Resource.SHIELDS: Outfit(Trait("+2 DV in the Ranged phase", (dv(2, If.RANGED),)), 1),
    Resource.SIEGE_ENGINES: Outfit(
        Trait(
            "+2 OM, half speed, and 1d4 off the target's fortification each Melee phase",
            (om(2),),
            (Power.BATTERS, Power.HURLS),
        ),
        price=15,
        upkeep=5,
        buildings=(("Siegewright",), ("Walls",)),
        flat=True,
        least_size=ArmySize.SMALL,
    ),
}
