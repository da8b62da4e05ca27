"""The things that call for a morale check."""

from enum import StrEnum, auto


class Trigger(StrEnum):
    CRUSHING_BLOW = auto()
    FLANKED = auto()
    OUTNUMBERED = auto()
    AREA_SPELL = auto()
    FEROCITY = auto()
    FRIEND_ROUTED = auto()
    GENERAL_LOST = auto()
    HEROES = auto()
