"""The kinds of order, and which of them a unit's equipment allows."""

from bot.core.orders import Aim, Order, Verb
from bot.rules.tactical.formations import FEWEST_IN_FORMATION, Formation, Stance
from bot.rules.tactical.units import TacticalUnit

ATTACK = Verb("attack", Aim.ENEMY, "Close with an enemy and fight it until it is gone.")
CHARGE = Verb("charge", Aim.ENEMY, "Make straight for an enemy and hit it at a run.")
SHOOT = Verb("shoot", Aim.ENEMY, "Get in range of an enemy and keep shooting at it.")
MOVE = Verb("move", Aim.PLACE, "March to a place, breaking off a melee if need be.")
HOLD = Verb("hold", Aim.NOTHING, "Stand fast, and shoot or fight whatever comes.")
RECKLESS = Verb(
    "shoot recklessly", Aim.ENEMY, "Shoot into a melee with no penalty, whoever else is hit."
)
HUNT = Verb("hunt leader", Aim.ENEMY, "Attack a unit, and turn each critical hit on its leader.")
RALLY = Verb("rally", Aim.FRIEND, "Go after a routing unit and call it back.")
BULL_RUSH = Verb("bull rush", Aim.NOTHING, "Shove the enemy in front backward.")
REPULSE = Verb("repulse wedge", Aim.NOTHING, "Give up an attack to throw out an enemy's wedge.")
SET = Verb(Stance.SET.value, Aim.NOTHING, "Stand and brace, to strike first at a charge.")
COUNTER = Verb(
    Stance.COUNTER.value,
    Aim.NOTHING,
    "Await a charge on foot: +2 AC, and avenge a miss.",
)
STAKES = Verb("plant stakes", Aim.NOTHING, "Spend 3 rounds on stakes that break a charge in front.")
PASS = Verb("pass through", Aim.FRIEND, "Go through a friend in open order, ending just beyond.")
GAP = Verb("cross gap", Aim.NOTHING, "File through a narrow way ahead, or fight its holder.")
STEPS = Verb("steps", Aim.WORDS, "Take exact steps, such as: forward 3, wheel left.")
DISENGAGE = Verb("disengage", Aim.NOTHING, "Turn away from a melee and march off.")

FORMS = {Verb(f"form {each}", Aim.NOTHING, each.drill.help): each for each in Formation}
STANCES = {SET: Stance.SET, COUNTER: Stance.COUNTER}
MARCHES = {
    Verb("fall back", Aim.NOTHING, "Back away facing the enemy, even out of a melee."): "back",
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
_INTENTS = (ATTACK, CHARGE, SHOOT, MOVE, HOLD, RECKLESS, HUNT)
MANEUVERS = {verb.name: verb for verb in (RALLY, *FORMS, *_DRILLED, GAP, *MARCHES, STEPS)}
VERBS = {verb.name: verb for verb in _INTENTS} | MANEUVERS


def under(unit: TacticalUnit) -> str | None:
    return unit.order.do if unit.order else None


def maneuver(unit: TacticalUnit) -> Order | None:
    """Give a unit's order if it is a maneuver, which leaves the captain nothing to decide."""
    return unit.order if under(unit) in MANEUVERS else None


def casting(order: Order | None) -> bool:
    return order is not None and order.do.startswith("cast ")


def lack(unit: TacticalUnit, verb: Verb) -> str | None:
    """Say what a unit is missing for a kind of order, wherever it stands."""
    formation = FORMS.get(verb)
    if unit.mob and (formation or verb in _DRILLED):
        return "a mob can only march"
    if (verb is SET or (formation and formation.drill.polearms)) and not unit.wields("brace"):
        return "it has no weapon to set against a charge"
    if formation and (shields := formation.drill.shields) and unit.shield not in shields:
        return f"it needs {' or '.join(shields)} shields"
    if formation and unit.full_count < FEWEST_IN_FORMATION:
        return f"a formation needs {FEWEST_IN_FORMATION} soldiers"
    if verb is RECKLESS and not any(arm.range for arm in unit.arms):
        return "it has no missiles"
    if verb is RALLY and not unit.leader:
        return "only a commander can rally"
    if verb is COUNTER and unit.mounted:
        return "it is mounted"
    if verb is STAKES and not unit.stakes:
        return "it has no stakes"
    return None
