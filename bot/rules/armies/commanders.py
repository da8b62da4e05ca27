"""An army's commander, and the boons that experience brings."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from bot.core import names
from bot.core.model import Model, Name
from bot.core.soldier import Score, ability_modifier
from bot.rules.armies.traits import If, Power, Trait, dv, morale, om


class Boon(StrEnum):
    BLOODIED_BUT_UNBROKEN = "bloodied but unbroken"
    BONUS_TACTIC = "bonus tactic"
    DEFENSIVE_TACTICS = "defensive tactics"
    FLEXIBLE_TACTICS = "flexible tactics"
    HIT_AND_RUN = "hit and run"
    HOLD_THE_LINE = "hold the line"
    LIVE_OFF_THE_LAND = "live off the land"
    LOYALTY = "loyalty"
    MERCILESS = "merciless"
    SHARPSHOOTER = "sharpshooter"
    TRIAGE = "triage"


class Gift(NamedTuple):
    trait: Trait
    leadership: int | None = None
    """The Leadership that it takes to learn."""
    doubles_at: int | None = None


BOONS = {
    Boon.BLOODIED_BUT_UNBROKEN: Gift(Trait("+1 OM at half hp", (om(1, If.BLOODIED),)), 4, 10),
    Boon.BONUS_TACTIC: Gift(Trait("The army can know one more tactic")),
    Boon.DEFENSIVE_TACTICS: Gift(Trait("+2 DV", (dv(2),)), 5),
    Boon.FLEXIBLE_TACTICS: Gift(Trait("+5 to change tactic", (morale(5, If.CHANGING),)), 6, 12),
    Boon.HIT_AND_RUN: Gift(
        Trait(
            "Withdraws at +2 after attacking in a Ranged or the first Melee phase",
            (morale(2, If.HIT_AND_RUN),),
            ploys=("hit and run",),
        ),
        5,
        10,
    ),
    Boon.HOLD_THE_LINE: Gift(Trait("Rerolls a failed rout check", powers=(Power.HOLDS,))),
    Boon.LIVE_OFF_THE_LAND: Gift(
        Trait(
            "Can forage: half consumption and half speed that week",
            by_hand="a hex stripped bare in 1d3 weeks, by a Huge army or larger",
        )
    ),
    Boon.LOYALTY: Gift(Trait("+2 on Morale checks", (morale(2),)), 6, 12),
    Boon.MERCILESS: Gift(
        Trait(
            "+1 to stop a withdrawal, and on parting attacks",
            (morale(1, If.PURSUING), om(1, If.PARTING)),
        )
    ),
    Boon.SHARPSHOOTER: Gift(
        Trait("+2 OM against fortified armies", (om(2, If.FOE_FORTIFIED, If.SHOOTS),))
    ),
    Boon.TRIAGE: Gift(Trait("Heals half the ACR once, and with each potion", ploys=("triage",))),
}

ROLES = {
    "ruler": (Boon.BLOODIED_BUT_UNBROKEN, Boon.LOYALTY),
    **dict.fromkeys(("consort", "councilor", "heir", "treasurer", "viceroy"), (Boon.LOYALTY,)),
    "general": (Boon.BONUS_TACTIC, Boon.FLEXIBLE_TACTICS, Boon.MERCILESS, Boon.SHARPSHOOTER),
    "grand diplomat": (Boon.DEFENSIVE_TACTICS, Boon.MERCILESS),
    "high priest": (Boon.HOLD_THE_LINE, Boon.LIVE_OFF_THE_LAND, Boon.TRIAGE),
    "magister": (Boon.FLEXIBLE_TACTICS, Boon.LOYALTY),
    "marshal": (Boon.LIVE_OFF_THE_LAND, Boon.HIT_AND_RUN, Boon.SHARPSHOOTER, Boon.TRIAGE),
    "royal enforcer": (Boon.BONUS_TACTIC, Boon.MERCILESS, Boon.SHARPSHOOTER),
    "spymaster": (Boon.HIT_AND_RUN, Boon.MERCILESS, Boon.SHARPSHOOTER),
    "warden": (Boon.DEFENSIVE_TACTICS, Boon.HOLD_THE_LINE, Boon.LOYALTY),
}
"""A kingdom's leaders, each of whom picks one of these boons free."""


def _a_role(role: str) -> str:
    if role not in ROLES:
        raise ValueError(f"a role is {names.listing(ROLES, 'or', len(ROLES))}")
    return role


class Commander(Model):
    name: Name
    level: Annotated[int, Field(ge=1, le=40)] = 1
    charisma: Score = 10
    ranks: Annotated[int, Field(ge=0, le=40)] = 0
    """In Profession (soldier)."""
    leadership: bool = False
    """Whether they have the Leadership feat."""
    role: Annotated[str, AfterValidator(_a_role)] | None = None
    pc: bool = False
    boons: Annotated[list[Boon], Field(max_length=20)] = []

    @property
    def score(self) -> int:
        """Their Leadership."""
        return self.level + ability_modifier(self.charisma) + 3 * self.leadership

    @property
    def skill(self) -> int:
        return max(self.ranks // 5, self.level // 6, 1) if self.role else self.ranks // 5

    @property
    def morale_bonus(self) -> int:
        return ability_modifier(self.charisma) + self.skill

    @property
    def most_boons(self) -> int:
        return 1 + self.skill + bool(self.role)

    def strength_of(self, boon: Boon) -> int:
        """Say how many times over a boon's bonuses count."""
        threshold = BOONS[boon].doubles_at
        return 2 if threshold and self.score >= threshold else 1

    def bar(self, boon: Boon) -> str | None:
        """Say why they cannot learn a boon, as a clause. None if they can."""
        if boon in self.boons and boon is not Boon.BONUS_TACTIC:
            return f"{self.name} already has it"
        of_office = ROLES.get(self.role or "", ())
        picked = any(each in of_office for each in self.boons)
        if boon in of_office and not picked:
            return None
        if len(self.boons) - picked >= 1 + self.skill:
            return f"{self.name} can have no more boons without more ranks"
        needed = BOONS[boon].leadership
        if needed and self.score < needed:
            return f"it needs Leadership {needed}, and {self.name} has {self.score}"
        return None
