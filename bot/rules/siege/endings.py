"""How a siege ends: surrender, the sack, or the besiegers marching away."""

from enum import StrEnum

from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.report import Weight
from bot.rules.siege.army import Army
from bot.rules.siege.state import Siege, Stage, Town

SWORD_DEATHS, SWORD_PLUNDER = 75, 150
"""Percentages, of the people and of the usual riches."""


class Fate(StrEnum):
    SACK = "sack"
    SWORD = "put to the sword"
    SPARE = "spare"


_STAGES = {Fate.SACK: Stage.SACKED, Fate.SWORD: Stage.PUT_TO_THE_SWORD, Fate.SPARE: Stage.SPARED}


def plunder(riches: int, fate: Fate) -> int:
    return {Fate.SACK: riches, Fate.SWORD: riches * SWORD_PLUNDER // 100, Fate.SPARE: 0}[fate]


def slain(town: Town, fate: Fate) -> int:
    return town.population * SWORD_DEATHS // 100 if fate is Fate.SWORD else 0


def _require(play: Play[Siege], stage: Stage, army: Army) -> None:
    if not play.actor.commands(army.side):
        raise Refusal(f"That is for {army.side} or the GM to decide.")
    play.state.require(stage)


@action(Kind.RESOLUTION, gm_only=False)
def surrender(play: Play[Siege]) -> str:
    siege = play.state
    _require(play, Stage.BESIEGED, siege.garrison)
    siege.stage = Stage.FALLEN
    play.report.add(Weight.TURNING, f"{siege.town.name} surrenders to {siege.besiegers.side}.")
    return "surrendered the town"


@action(Kind.RESOLUTION, gm_only=False)
def lift(play: Play[Siege]) -> str:
    siege = play.state
    _require(play, Stage.BESIEGED, siege.besiegers)
    siege.stage = Stage.LIFTED
    play.report.add(Weight.TURNING, f"{siege.town.name} holds: {siege.besiegers.side} breaks camp.")
    return "lifted the siege"


@action(Kind.RESOLUTION, gm_only=False)
def sack(play: Play[Siege], fate: Fate) -> str:
    siege, town = play.state, play.state.town
    _require(play, Stage.FALLEN, siege.besiegers)
    dead = slain(town, fate)
    siege.stage, siege.plunder = _STAGES[fate], plunder(town.figures.sack, fate)
    town.population -= dead
    text = f"{town.name} is {siege.stage}."
    if siege.plunder:
        text += f" It yields {siege.plunder:,} gp to {siege.besiegers.side}."
    if dead:
        text += f" {dead:,} of its people die, and {town.population:,} are left."
    play.report.add(Weight.TURNING, text)
    siege.ledger.post(siege.date, "gp", siege.plunder, f"the sack of {town.name}")
    siege.ledger.post(siege.date, "townsfolk", -dead, "the sword")
    return f"had the town {siege.stage}"
