"""All that the hex rules offer outside a round."""

import re

from bot.core.errors import Refusal
from bot.core.forces import Status
from bot.core.procedures import Procedure, Subject, When
from bot.core.report import Weight
from bot.rules.hex import deeds, ratings, wishes
from bot.rules.hex.deployment import HexRequest
from bot.rules.hex.play import Play
from bot.rules.hex.units import Alignment, HexUnit

DURING, UNDECIDED = (When.DURING,), (When.BEFORE, When.DURING)


def _open(request: HexRequest) -> tuple[Play, HexUnit]:
    [unit] = request.units
    if not unit.present:
        raise Refusal(f"{unit} have left the field. Pick another unit.")
    return Play(request.forces, request.dice, request.report), unit


def _wish(request: HexRequest) -> None:
    wishes.make(*_open(request), request.value)


def _break_up(request: HexRequest) -> None:
    play, unit = _open(request)
    if unit.share >= ratings.REMNANT:
        raise Refusal(
            f"{unit} still have {unit.share}% of their pool, and break up only under "
            f"{ratings.REMNANT}%. /unit remove takes any unit out."
        )
    left = play.exactly(f", with {unit.strength} hit dice")
    play.withdraw(unit, Status.FLED, f"fight on as individuals{left}")


def _align(request: HexRequest) -> None:
    play, unit = _open(request)
    if not unit.led:
        raise Refusal(f"{unit} have no leader. Give them one with /unit lead.")
    unit.alignment = Alignment(request.value)
    play.tell(unit, f"have a {unit.alignment} leader")


def _trap(request: HexRequest) -> None:
    match = re.fullmatch(r"(.+?)[ ,+]+([0-9]{1,3})", request.value.strip())
    if not match:
        raise Refusal("Give a hex and the trap's damage, such as: F6 4.")
    at, damage = request.forces.field.locate(match[1]), int(match[2])
    deeds.set_trap(request.forces.side(request.side).traps, at, damage)
    has = f"a trap for {damage}" if damage else "no trap"
    request.report.confide(Weight.NEWS, f"{request.side} has {has} at {at}.", request.side)


def _parries(request: HexRequest) -> None:
    request.forces.parries = request.value == "on"
    request.report.add(Weight.NEWS, f"Parries are {request.value}.")


PROCEDURES = (
    Procedure(
        "wish",
        "Spend five critical successes",
        _wish,
        Subject.UNIT,
        DURING,
        tuple(wishes.WISHES),
        gm_only=False,
    ),
    Procedure(
        "break up", "Turn a unit under 10% into individuals", _break_up, Subject.UNIT, DURING
    ),
    Procedure(
        "leader alignment",
        "A structured leader gives +1 to Panic, and a random one −1",
        _align,
        Subject.UNIT,
        UNDECIDED,
        tuple(Alignment),
        light=True,
        unseen=True,
    ),
    Procedure(
        "trap",
        "Hide a trap that only one side knows of",
        _trap,
        Subject.SIDE,
        UNDECIDED,
        asks="A hex and the damage, such as F6 4. 0 clears it",
        light=True,
        unseen=True,
    ),
    Procedure(
        "parries",
        "Without them a battle is shorter",
        _parries,
        when=UNDECIDED,
        choices=("on", "off"),
        light=True,
        unseen=True,
    ),
)
