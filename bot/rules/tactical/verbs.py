"""The kinds of order, and which of them a unit's equipment allows."""

from functools import cache
from typing import NamedTuple

from bot.core.orders import Aim, Order, Verb
from bot.core.soldier import Shield
from bot.rules.squares.orders import ADVANCE, ATTACK, CHARGE, FALL_BACK, FLANK, HOLD, MOVE, SHOOT
from bot.rules.tactical.formations import (
    FEWEST_IN_FORMATION,
    LARGEST_UNDRILLED,
    TOO_FEW,
    Drill,
    Formation,
    Stance,
)
from bot.rules.tactical.units import TacticalUnit


def _unled(enemy: TacticalUnit) -> str | None:
    return None if enemy.leader and not enemy.alone else "shields no leader"


def _past_rallying(friend: TacticalUnit) -> str | None:
    if not friend.routing:
        return "is not routing"
    return "is a mob, and a mob cannot be rallied" if friend.mob else None


def _too_close(friend: TacticalUnit) -> str | None:
    loose = friend.open_order or friend.count <= LARGEST_UNDRILLED
    return None if loose else "must first form open order"


SUPPORT = Verb("support", Aim.FRIEND, "Stay beside a friend, and join its fights.")
RECKLESS = Verb(
    "shoot recklessly", Aim.ENEMY, "Shoot into a melee with no penalty, whoever else is hit."
)
HUNT = Verb(
    "hunt leader",
    Aim.ENEMY,
    "Attack a unit, and turn each critical hit on its leader.",
    rejects=_unled,
)
RALLY = Verb(
    "rally", Aim.FRIEND, "Go after a routing unit and call it back.", rejects=_past_rallying
)
BULL_RUSH = Verb("bull rush", Aim.NOTHING, "Shove the enemy in front backward.")
REPULSE = Verb("repulse wedge", Aim.NOTHING, "Give up an attack to throw out an enemy's wedge.")
SET = Verb(Stance.SET.value, Aim.NOTHING, "Stand and brace, to strike first at a charge.")
COUNTER = Verb(
    Stance.COUNTER.value,
    Aim.NOTHING,
    "Await a charge on foot: +2 AC, and avenge a miss.",
)
STAKES = Verb("plant stakes", Aim.NOTHING, "Spend 3 rounds on stakes that break a charge in front.")
PASS = Verb(
    "pass through",
    Aim.FRIEND,
    "Go through a friend in open order, ending just beyond.",
    rejects=_too_close,
)
GAP = Verb("cross gap", Aim.NOTHING, "File through a narrow way ahead, or fight its holder.")
STEPS = Verb("steps", Aim.WORDS, "Take exact steps, such as: forward 3, wheel left.")
DISENGAGE = Verb("disengage", Aim.NOTHING, "Turn away from a melee and march off.")

FORMS = {Verb(f"form {each}", Aim.NOTHING, each.drill.help): each for each in Formation}
STANCES = {SET: Stance.SET, COUNTER: Stance.COUNTER}
MARCHES = {
    FALL_BACK: "back",
    Verb("march forward", Aim.NOTHING, "One move straight ahead."): "forward",
    Verb("about face", Aim.NOTHING, "Turn right round on the spot."): "about face",
    **{
        Verb(f"{step} {hand}", Aim.NOTHING, help.format(hand)): f"{step} {hand}"
        for step, help in {
            "face": "Turn 90° to the {} on the spot.",
            "wheel": "Swing 45° to the {}.",
            "sidestep": "One move to the {} at half speed, keeping its facing.",
            "diagonal": "One move forward and to the {}, keeping its facing.",
        }.items()
        for hand in ("left", "right")
    },
}
"""Single steps that a menu can offer, each with the words that it stands for."""

_DRILLED = (SET, COUNTER, STAKES, BULL_RUSH, REPULSE, DISENGAGE, PASS)
_INTENTS = (ATTACK, CHARGE, FLANK, SHOOT, SUPPORT, ADVANCE, MOVE, HOLD, RECKLESS, HUNT)
MANEUVERS = {verb.name: verb for verb in (RALLY, *FORMS, *_DRILLED, GAP, *MARCHES, STEPS)}
VERBS = {verb.name: verb for verb in _INTENTS} | MANEUVERS
CLOSING = (ATTACK.name, CHARGE.name, FLANK.name, HUNT.name)
"""The orders that can send a unit into melee with its target."""


def under(unit: TacticalUnit) -> str | None:
    return unit.order.do if unit.order else None


def maneuver(unit: TacticalUnit) -> Order | None:
    """Give a unit's order if it is a maneuver, which leaves the captain nothing to decide."""
    return unit.order if under(unit) in MANEUVERS else None


class Kit(NamedTuple):
    """All that decides which orders a unit knows. Few differ, so their lists are cached."""

    mob: bool
    few: bool
    polearms: bool
    shield: Shield
    missiles: bool
    led: bool
    mounted: bool
    stakes: bool

    @classmethod
    def of(cls, unit: TacticalUnit) -> "Kit":
        return cls(
            mob=unit.mob,
            few=unit.full_count < FEWEST_IN_FORMATION,
            polearms=unit.wields("brace"),
            shield=unit.shield,
            missiles=any(arm.range for arm in unit.arms),
            led=unit.leader is not None,
            mounted=unit.mounted,
            stakes=unit.stakes,
        )


@cache
def lack(kit: Kit, verb: Verb) -> str | None:
    """Say what a unit is missing for a kind of order, wherever it stands."""
    formation = FORMS.get(verb)
    drill = formation.drill if formation else Drill("")
    wants = (
        (kit.mob and (formation or verb in _DRILLED), "a mob can only march"),
        ((verb is SET or drill.polearms) and not kit.polearms, "it has no weapon to brace"),
        (drill.shields and kit.shield not in drill.shields, "its shields are too small"),
        (formation and kit.few, TOO_FEW),
        (verb is RECKLESS and not kit.missiles, "it has no missiles"),
        (verb is RALLY and not kit.led, "only a commander can rally"),
        (verb is COUNTER and kit.mounted, "it is mounted"),
        (verb is STAKES and not kit.stakes, "it has no stakes"),
    )
    return next((reason for applies, reason in wants if applies), None)


@cache
def known(kit: Kit) -> tuple[list[Verb], list[Verb]]:
    """List the intents and the maneuvers that a kit allows."""
    intents = [verb for verb in _INTENTS if not lack(kit, verb)]
    return intents, [verb for verb in MANEUVERS.values() if not lack(kit, verb)]
