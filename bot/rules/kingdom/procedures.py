"""What the GM does outside a phase: set the conditions, teach armies, and count the cost."""

import re
from functools import partial

from bot.core import names
from bot.core.checks import Check, Modifier
from bot.core.errors import Refusal
from bot.core.figures import NONE
from bot.core.procedures import Procedure, Subject, When
from bot.core.report import Weight
from bot.rules.armies import Boon, Outcome, Plight, Resource, Tactic
from bot.rules.armies.army import BEST_MORALE, DISBANDS_AT
from bot.rules.kingdom import figures
from bot.rules.kingdom.conditions import DEFENSE, GROUNDS, Ground, Light, Weather, Wind, Work
from bot.rules.kingdom.deployment import KingdomRequest, discharge, outcome_of
from bot.rules.kingdom.units import MOST_VOLLEYS, KingdomForces, KingdomUnit

UNDECIDED = (When.BEFORE, When.DURING)
AFTER = (When.AFTER,)
PARTY_DCS = (12, 13, 14, 15, 15, 16, 17, 18, 18, 19, 20, 21, 21, 22, 23, 24, 24, 25, 26, 27)
"""What stands in for a kingdom's Control DC, by the party's level."""
_PROVISIONS = [each for each in Resource if each is not Resource.MOUNTS]


def _say(request: KingdomRequest, text: str, *units: KingdomUnit, sums: str = "") -> None:
    request.report.add(Weight.NEWS, text, *units, sums=(sums,) if sums else ())


def _sky(field: str, kind: type[Light | Weather | Wind], request: KingdomRequest) -> None:
    setattr(request.forces, field, kind(request.value))
    _say(request, f"The {field} is now: {request.value}.")


def _volleys(request: KingdomRequest) -> None:
    if request.forces.melees:
        raise Refusal("The armies are in melee already, so there can be no more Ranged phases.")
    request.forces.volleys = int(request.value)
    _say(request, f"Ranged phases before the melee: {request.value}.")


def _fortify(request: KingdomRequest) -> None:
    works = request.forces.side(request.side).works
    if request.value == NONE:
        works.clear()
    else:
        work = Work(request.value)
        works[work] = min(999, works.get(work, 0) + DEFENSE[work])
    _tell_works(request)


def _defense(request: KingdomRequest) -> None:
    if not re.fullmatch(r"\+?[0-9]{1,2}", request.value.strip()):
        raise Refusal("Give the Defense as a number from 0 to 99.")
    defense = int(request.value)
    request.forces.side(request.side).works = {Work.OTHER: defense} if defense else {}
    _tell_works(request)


def _tell_works(request: KingdomRequest) -> None:
    works = request.forces.side(request.side).works
    listed = names.listing(f"{work} +{defense}" for work, defense in works.items())
    _say(request, f"{request.side} is {f'behind {listed}' if works else 'not fortified'}.")


def _ground(whole_side: bool, request: KingdomRequest) -> None:
    """Give a ground, or take it away if it is there."""
    units = () if whole_side else request.units
    holder = request.forces.side(request.side) if whole_side else request.units[0]
    ground, name = Ground(request.value), request.side if whole_side else holder
    if ground in holder.grounds:
        holder.grounds.remove(ground)
        _say(request, f"No longer for {name}: {ground}.", *units)
    else:
        holder.grounds.append(ground)
        _say(request, f"For {name}: {ground} ({GROUNDS[ground].help}).", *units)


def _learn(kind: type[Tactic | Boon], request: KingdomRequest) -> None:
    [unit] = request.units
    unit.army.name = unit.name
    unit.army.learn(kind(request.value))
    _say(request, f"{unit} gain {request.value}.", unit)


def _equip(request: KingdomRequest) -> None:
    [unit] = request.units
    unit.army.name = unit.name
    unit.army.equip(Resource(request.value))
    _say(request, f"{unit} are given {request.value}.", unit)


def _lessons(request: KingdomRequest) -> None:
    """Make the two checks of a victory, for an army that has no realm to make them."""
    [unit] = request.units
    if unit.billeted:
        raise Refusal(f"The realm of {unit} makes these checks when the battle ends.")
    if outcome_of(unit, request.winner) is not Outcome.VICTORIOUS or unit.instructed:
        raise Refusal("Only an army that holds the field in victory has these checks, and once.")
    typed = re.fullmatch(r"([+-]?[0-9]{1,3}) *,? *(dc|level) *([0-9]{1,3})", request.value.lower())
    if not typed or (typed[2] == "level" and not 1 <= int(typed[3]) <= len(PARTY_DCS)):
        raise Refusal("Give Loyalty and the DC, as in +12 DC 25, or Will and level: +5 level 6.")
    dc = int(typed[3]) if typed[2] == "dc" else PARTY_DCS[int(typed[3]) - 1]
    check, army = Check([Modifier(int(typed[1]))], "DC", [Modifier(dc)]), unit.army
    unit.instructed, die = True, request.dice.roll(20)
    told = "learn nothing from their victory"
    if check.succeeds(die):
        army.morale = min(BEST_MORALE, army.morale + 1)
        room = any(not army.bar(each) for each in Tactic)
        told = f"now have Morale {army.morale:+}" + ", and can be taught a tactic" * room
    _say(request, f"{unit} {told}.", unit, sums=check.describe(die))
    if army.commander:
        die = request.dice.roll(20)
        gains = check.succeeds(die) and any(not army.bar(each) for each in Boon)
        told = "can be granted a boon" if gains else "gains no boon"
        _say(request, f"{army.commander.name} {told}.", unit, sums=check.describe(die))


def _reckoning(request: KingdomRequest) -> None:
    for unit in request.units:
        home = discharge(request, unit)
        army, facts = home.army, [str(home.outcome)]
        if home.outcome.lost:
            losses = zip(("Economy", "Loyalty", "Stability"), army.size.blow, strict=True)
            facts += [f"{name} -{loss}" for name, loss in losses if loss]
        else:
            facts += [f"{army.hp} of {army.max_hp} hp"] * (not request.forces.vague)
            facts += [f"Morale {army.morale:+}", *["diseased"] * home.diseased]
            facts += ["disbands"] * (army.morale == DISBANDS_AT)
        if army.commander and home.commander is not Plight.SAFE:
            ransom = f" (ransom {float(army.consumption):g} BP)"
            held = home.commander is Plight.CAPTURED
            facts.append(f"{army.commander.name} {home.commander}{ransom * held}")
        _say(request, f"{unit}: {', '.join(facts)}.", unit)


_setting = partial(Procedure, when=UNDECIDED, light=True)
PROCEDURES: tuple[Procedure[KingdomForces, KingdomUnit], ...] = (
    Procedure(
        "reckoning", "What the battle left of each army, and its cost", _reckoning, when=AFTER
    ),
    Procedure(
        "lessons",
        "A victor's checks for Morale, a tactic and a boon",
        _lessons,
        Subject.UNIT,
        AFTER,
        asks="Loyalty and DC, as +12 DC 25, or Will and party level, as +5 level 6",
        light=True,
        unseen=True,
    ),
    _setting(
        "weather",
        "Fog, snow and sand halve damage. Rain and snow spoil shooting",
        partial(_sky, "weather", Weather),
        choices=tuple(Weather),
    ),
    _setting(
        "light",
        "Dim light is -1 OM. Darkness is -2 OM and -3 DV",
        partial(_sky, "light", Light),
        choices=tuple(Light),
    ),
    _setting("wind", "Wind spoils shooting", partial(_sky, "wind", Wind), choices=tuple(Wind)),
    _setting(
        "ranged phases",
        "How many come before the melee",
        _volleys,
        choices=tuple(map(str, range(MOST_VOLLEYS + 1))),
    ),
    _setting(
        "fortify",
        "Add a fortification's Defense to a side's DV",
        _fortify,
        Subject.SIDE,
        choices=(*Work, NONE),
    ),
    _setting(
        "settlement defense",
        "Set a side's whole Defense as one number",
        _defense,
        Subject.SIDE,
        asks="A number, such as 12",
    ),
    _setting(
        "ground of a side",
        "Give all its armies an advantage or a plight, or take it away",
        partial(_ground, True),
        Subject.SIDE,
        choices=tuple(Ground),
    ),
    _setting(
        "ground of an army",
        "Give one army an advantage or a plight, or take it away",
        partial(_ground, False),
        Subject.UNIT,
        choices=tuple(Ground),
    ),
    _setting("equip", "Give an army a resource", _equip, Subject.UNIT, choices=_PROVISIONS),
    Procedure(
        "teach a tactic",
        "An army knows up to half its ACR",
        partial(_learn, Tactic),
        Subject.UNIT,
        choices=figures.LEARNED,
        light=True,
        unseen=True,
    ),
    Procedure(
        "grant a boon",
        "A commander has one, and one more for each 5 ranks",
        partial(_learn, Boon),
        Subject.UNIT,
        choices=tuple(Boon),
        light=True,
    ),
)
