"""The special qualities that a unit can have."""

from enum import StrEnum


class Quality(StrEnum):
    AERIAL = "Aerial"
    ANIMATE_DEAD = "Animate Dead"
    ANIMATE_WRECKAGE = "Animate Wreckage"
    BOOBYTRAP = "Boobytrap"
    HARM = "Harm"
    HEAL_CONSTRUCT = "Heal Construct"
    HEAL_UNDEAD = "Heal Undead"
    HEAL = "Heal"
    IMPEDE = "Impede"
    INSPIRE = "Inspire"
    LEADER_REQUIRED = "Leader Required"
    LEADERLESS = "Leaderless"
    NO_PARRY = "No Parry"
    RANGE = "Range"
    REGEN = "Regen"
    REPEL_UNDEAD = "Repel Undead"
    SLOW = "Slow"
    SLOW_QUICKEN = "Slow/Quicken"
    TIRELESS = "Tireless"


RATED = {
    Quality.BOOBYTRAP: 999,
    Quality.HARM: 999,
    Quality.HEAL_CONSTRUCT: 999,
    Quality.HEAL_UNDEAD: 999,
    Quality.HEAL: 999,
    Quality.RANGE: 12,
    Quality.REGEN: 999,
    Quality.REPEL_UNDEAD: 12,
}
"""Those that come with a +X, and the most that it can be. The others are rated 1."""
