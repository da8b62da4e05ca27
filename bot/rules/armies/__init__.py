"""A whole army as one stat block, shared by kingdom battles, realms and the army designer."""

from bot.rules.armies.abilities import ABILITIES
from bot.rules.armies.army import Army, Schooling
from bot.rules.armies.commanders import BOONS, ROLES, Boon, Commander
from bot.rules.armies.conversion import army_of, commander_of, cr_of
from bot.rules.armies.resources import RESOURCES, Resource
from bot.rules.armies.service import Discharge, Outcome, Plight
from bot.rules.armies.sizes import ArmySize, ladder
from bot.rules.armies.tactics import TACTICS, Tactic

__all__ = [
    "ABILITIES",
    "BOONS",
    "RESOURCES",
    "ROLES",
    "TACTICS",
    "Army",
    "ArmySize",
    "Boon",
    "Commander",
    "Discharge",
    "Outcome",
    "Plight",
    "Resource",
    "Schooling",
    "Tactic",
    "army_of",
    "commander_of",
    "cr_of",
    "ladder",
]
