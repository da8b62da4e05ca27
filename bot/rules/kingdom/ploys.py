"""What an army does by choice with its abilities, resources and boons. It has one ploy a phase."""

from dataclasses import dataclass

from bot.rules.armies.resources import Resource
from bot.rules.armies.traits import Figure, If, Per, Power, Trait, Wound, dv, nerve, om, plus

ALWAYS = -1
"""Lasts to the end of the battle."""


@dataclass(frozen=True, slots=True)
class Ploy:
    verb: str
    trait: Trait
    phases: int = 1
    uses: int | None = 1
    """In one battle. None means any number, and then the order stands."""
    pool: str = ""
    """A name under which several ploys share their uses."""
    heals: float = 0
    """In multiples of its ACR."""
    busy: bool = False
    """It takes the place of the attack."""
    spends: Resource | None = None
    melee_only: bool = False
    shared: bool = False
    """It can be given to an ally."""


def _judgment(name: str, trait: Trait, heals: float = 0) -> dict[str, Ploy]:
    return {name: Ploy(f"judge for {name}", trait, uses=None, pool="judgment", heals=heals)}


_DRAUGHT = Trait("Heal twice its ACR, in place of an attack")
POTION, POISON, BURROW, RAGE, CHALLENGE = "potion", "poison", "burrow", "rage", "challenge"
KEEP_AWAY, HIT_AND_RUN, SANDSTORM, CHANNEL = "stay at range", "hit and run", "sandstorm", "channel"

PLOYS = {
    "alchemy": Ploy("drink elixirs", _DRAUGHT, heals=2, busy=True),
    POTION: Ploy(
        "drink potions", _DRAUGHT, uses=2, heals=2, busy=True, spends=Resource.HEALING_POTIONS
    ),
    "hex": Ploy("work a healing hex", Trait("Heal half its ACR"), heals=0.5),
    "triage": Ploy("tend the wounded", Trait("Heal half its ACR, at -4 OM", (om(-4),)), heals=0.5),
    CHANNEL: Ploy(
        "channel healing",
        Trait("Heal its ACR, at half that off its OM", (om(-0.5, per=Per.ACR),)),
        uses=None,
        heals=1,
    ),
    RAGE: Ploy(
        RAGE,
        Trait("+2 OM, -1 DV, and no more caution", (om(2), dv(-1), *nerve(1))),
        ALWAYS,
    ),
    CHALLENGE: Ploy(
        "issue a challenge",
        Trait(
            "+2 OM against its target, -1 DV against the rest",
            (om(2, If.CHOSEN), dv(-1, If.UNCHOSEN)),
        ),
        ALWAYS,
    ),
    "inspire courage": Ploy(
        "inspire", Trait("+1 OM, +2 against fear and rout", (om(1), *nerve(2))), ALWAYS, shared=True
    ),
    "hunter's bond": Ploy("bond with", Trait("+1 OM", (om(1),)), ALWAYS, shared=True),
    POISON: Ploy(
        "poison weapons",
        Trait("Hits deal 1d6 more a phase later; it may lose 5% a phase", inflicts=Wound.POISON),
        ALWAYS,
        spends=Resource.POISON,
    ),
    "melee style": Ploy(
        "take a melee style", Trait("+1 OM in melee", (om(1, If.MELEE),)), ALWAYS, pool="style"
    ),
    "ranged style": Ploy(
        "take a ranged style", Trait("+1 OM at range", (om(1, If.RANGED),)), ALWAYS, pool="style"
    ),
    "smite evil": Ploy(
        "smite evil",
        Trait(
            "+2 OM against evil, +4 against undead and fiends",
            (om(2, If.FOE_EVIL), om(2, If.FOE_FIENDISH)),
        ),
        melee_only=True,
    ),
    "weapon specialization": Ploy("press with skill", Trait("+2 OM for a phase", (om(2),))),
    **_judgment("destruction", Trait("+1 damage", (plus(Figure.DAMAGE, 1),))),
    **_judgment("protection", Trait("+1 DV", (dv(1),))),
    **_judgment("healing", Trait("Heal half its ACR"), 0.5),
    **_judgment("smiting", Trait("Its attacks are magical", powers=(Power.MAGICAL,))),
    BURROW: Ploy(BURROW, Trait("Dig for a phase, then ignore one fortification")),
    SANDSTORM: Ploy("raise a sandstorm", Trait("A sandstorm blows until the end")),
    HIT_AND_RUN: Ploy(HIT_AND_RUN, Trait("Attack, then try to withdraw"), uses=2),
    KEEP_AWAY: Ploy(KEEP_AWAY, Trait("Shoot on, if all agree, or after a withdrawal"), uses=None),
}

DIRTY, FEINT, LAST_STAND = "dirty fighters", "false retreat", "ferocity"
SWAYS = {name: ploy.trait for name, ploy in PLOYS.items()} | {
    DIRTY: Trait("+6 OM", (om(6),)),
    FEINT: Trait("+6 OM and DV", (om(6, If.LURED), dv(6, If.LURED))),
    LAST_STAND: Trait("-4 OM and DV", (om(-4), dv(-4))),
}
"""Everything that can hold for a phase or for the rest of a battle."""
