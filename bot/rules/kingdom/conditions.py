"""Battlefield conditions: light, weather, wind, the ground and fortifications."""

from enum import StrEnum

from bot.rules.armies.traits import Trait, dv, om


class Light(StrEnum):
    BRIGHT = "bright light"
    NORMAL = "normal light"
    DIM = "dim light"
    DARK = "darkness"


class Weather(StrEnum):
    CLEAR = "clear"
    FOG = "fog"
    RAIN = "rain"
    SANDSTORM = "sandstorm"
    SNOW = "snow"


class Wind(StrEnum):
    CALM = "calm"
    STRONG = "strong wind"
    SEVERE = "severe wind"
    WINDSTORM = "windstorm"
    HURRICANE = "hurricane"
    TORNADO = "tornado"


class Ground(StrEnum):
    """How an army is placed. A whole side can be, too."""

    ADVANTAGEOUS = "advantageous terrain"
    KNOWN = "battlefield advantage"
    HOME = "home terrain"
    AFLOAT = "afloat"
    DUG_IN = "encamped"
    OUTSIDE = "outside the walls"
    CUT_OFF = "cut off"
    HEROES_WON = "heroes won"
    HEROES_LOST = "heroes lost"


class Work(StrEnum):
    CASTLE = "castle"
    FORT = "fort"
    BARRACKS = "barracks"
    WATCHTOWER = "watchtower"
    CITY_WALL = "city wall"
    MOAT = "moat"
    INSTANT_FORTRESS = "instant fortress"
    WALL_OF_STONE = "wall of stone"
    OTHER = "fortification"


DEFENSE = dict(zip(Work, (8, 4, 2, 2, 1, 1, 2, 1, 8), strict=True))

GLOOM = {Light.DIM: (-1, 0), Light.DARK: (-2, -3)}
"""What bad light adds to OM and DV."""

BLINDING = (Weather.FOG, Weather.SANDSTORM, Weather.SNOW)
"""These halve damage."""
SCREENING = (Weather.FOG, Weather.SANDSTORM)
"""These give +2 to withdraw."""
SQUALLS = (Weather.RAIN, Weather.SNOW)
"""These spoil shooting as a severe wind does."""

GUSTS: dict[Wind, tuple[int | None, int | None]] = {
    Wind.CALM: (0, 0),
    Wind.STRONG: (-2, 0),
    Wind.SEVERE: (-4, 0),
    Wind.WINDSTORM: (None, -4),
    Wind.HURRICANE: (None, -8),
    Wind.TORNADO: (None, None),
}
"""Ranged OM for bows, then for engines and rocks. None means that they cannot shoot."""

GROUNDS = {
    Ground.ADVANTAGEOUS: Trait("+2 DV", (dv(2),)),
    Ground.KNOWN: Trait("+2 OM, +2 DV", (om(2), dv(2))),
    Ground.HOME: Trait("Its mobility counts"),
    Ground.AFLOAT: Trait("In water or on ships"),
    Ground.DUG_IN: Trait("Its fortification builders count"),
    Ground.OUTSIDE: Trait("Its side's fortifications do not cover it"),
    Ground.CUT_OFF: Trait("It is captured if it routs"),
    Ground.HEROES_WON: Trait("+4 OM, +4 DV", (om(4), dv(4))),
    Ground.HEROES_LOST: Trait("-4 OM, -4 DV", (om(-4), dv(-4))),
}
