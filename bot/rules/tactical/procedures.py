"""All that the tactical rules offer outside a round."""

from bot.core import names
from bot.core.errors import Refusal
from bot.core.procedures import Procedure, Subject, When
from bot.core.report import Weight
from bot.rules.tactical import after, camps, scouting
from bot.rules.tactical.contests import TacticalRequest
from bot.rules.tactical.points import BUDGETS

BEFORE, AFTER = (When.BEFORE,), (When.AFTER,)
YES_NO = ("yes", "no")
PACES = {
    "turning point": "Next plays on to a turning point.",
    "phase": "Next stops after each side's phase.",
}
BUDGET_LIMIT = 1_000_000


def _pace(request: TacticalRequest) -> None:
    request.forces.by_phase = request.value == "phase"
    request.report.add(Weight.NEWS, PACES[request.value])


def _quarter(request: TacticalRequest) -> None:
    takes = request.forces.terms(request.side).takes_prisoners = request.value == "yes"
    how = "takes prisoners" if takes else "takes no prisoners, and has -2 on discipline"
    request.report.add(Weight.NEWS, f"{request.side} {how}.")


def _healers(request: TacticalRequest) -> None:
    if request.forces.tended:
        raise Refusal("The casualties have already been rolled. /battle undo takes that back.")
    has = request.forces.terms(request.side).healers = request.value == "yes"
    request.report.add(Weight.NEWS, f"{request.side} has {'' if has else 'no '}healers in camp.")


def _budget(request: TacticalRequest) -> None:
    typed = request.value.replace(",", "").strip()
    if typed.isdecimal() and len(typed) < 10:
        points = int(typed)
    else:
        points = {**BUDGETS, "none": 0}[names.find(typed, [*BUDGETS, "none"], "budget")]
    if points > BUDGET_LIMIT:
        raise Refusal(f"A budget is at most {BUDGET_LIMIT:,} points.")
    side = request.forces.side(request.side)
    side.budget = points or None
    has = f"{points:,} points to spend with /unit buy" if points else "no budget"
    request.report.add(Weight.NEWS, f"{side.name} has {has}.")


PROCEDURES = (
    Procedure(
        "scout",
        "Roll to see who deploys first",
        scouting.scout,
        when=BEFORE,
        light=True,
        unseen=True,
    ),
    Procedure(
        "deploy",
        "Draw up a whole army in one step",
        scouting.deploy,
        Subject.SIDE,
        BEFORE,
        (*scouting.DEPLOYMENTS, scouting.AS_IT_STANDS),
        gm_only=False,
    ),
    Procedure(
        "post a unit",
        "Set one unit down in its own half",
        scouting.post,
        Subject.UNIT,
        BEFORE,
        asks="A square, such as M30, or a place",
        gm_only=False,
    ),
    Procedure(
        "take prisoners",
        "Giving no quarter costs discipline, and the enemy its wounded",
        _quarter,
        Subject.SIDE,
        BEFORE,
        YES_NO,
        gm_only=False,
        light=True,
        unseen=True,
    ),
    Procedure(
        "budget",
        "Let a side's players buy their army",
        _budget,
        Subject.SIDE,
        BEFORE,
        asks="Points, or skirmish (160), medium (320), large (480) or none",
        light=True,
        unseen=True,
    ),
    Procedure(
        "healers",
        "Healers in a safe camp save lives",
        _healers,
        Subject.SIDE,
        choices=YES_NO,
        light=True,
        unseen=True,
    ),
    camps.PROCEDURE,
    Procedure(
        "pace",
        "Stop at turning points, or after each side's phase",
        _pace,
        when=(When.BEFORE, When.DURING),
        choices=tuple(PACES),
        light=True,
        unseen=True,
    ),
    Procedure("casualties", "Roll for the fallen, and report", after.casualties, when=AFTER),
    Procedure(
        "kill prisoners",
        "The enemy will be cowed or enraged next time",
        after.kill_prisoners,
        Subject.SIDE,
        AFTER,
        gm_only=False,
    ),
    Procedure(
        "decimate",
        "Kill one in ten of a unit that routed, for discipline next time",
        after.decimate,
        Subject.UNIT,
        AFTER,
        gm_only=False,
    ),
)
