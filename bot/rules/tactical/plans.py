"""What a side means to do next, found by rehearsing its ranged and movement phases on a copy."""

from bot.core.checks import Check
from bot.core.dice import Dice
from bot.core.forces import Marks
from bot.core.report import Report
from bot.core.ruleset import Intent
from bot.core.viewer import Viewer
from bot.rules.tactical import orders
from bot.rules.tactical.assault import breaching
from bot.rules.tactical.captain import melee_target
from bot.rules.tactical.play import Play
from bot.rules.tactical.round import PHASES
from bot.rules.tactical.units import TacticalForces, TacticalUnit


class Rehearsal(Play):
    """A round in which every check passes and every attack misses."""

    def __init__(self, forces: TacticalForces) -> None:
        super().__init__(forces, Dice(0), Report())
        self.dice.supplied[20] = 1

    def passes(self, check: Check, attempt: str, *units: TacticalUnit, die: int = 0) -> bool:
        return True


def plan(view: TacticalForces, side: str) -> dict[str, Intent]:
    known = view.seen_by(Viewer(side))
    forces = known.rehearsal()
    for unit in forces.units:
        unit.marks, unit.supplied = Marks(), {}
    pairs = list(zip(known.units, forces.units, strict=True))
    play = Rehearsal(forces)
    orders.review(play)
    for phase in PHASES[:2]:
        phase.play(play, side)
    return {
        after.name: Intent(
            Intent.wording(_deeds(play, before, after), before.lurking),
            tuple(after.marks.path),
            after.marks.shot_at if _shot(play, after) else None,
        )
        for before, after in pairs
        if before.side == side and before.present
    }


def _shot(play: Play, unit: TacticalUnit) -> TacticalUnit | None:
    return play.board.numbered.get(unit.marks.shot_at)


def _deeds(play: Play, before: TacticalUnit, after: TacticalUnit) -> list[str]:
    """Tell what a unit did in the rehearsal, from how it differs."""
    if before.routing:
        return ["fight for their lives" if after.trapped else "run"]
    deeds, mark = [], _shot(play, after)
    for old, new in zip(before.magic.slots, after.magic.slots, strict=False):
        if new.used > old.used:
            deeds.append(f"cast {new.prepared.name}{f' on {mark}' if mark else ''}")
    if mark and before.arms != after.arms:
        deeds.append(f"shoot {mark}")
    elif mark and not deeds:
        deeds.append(f"cast at {mark}")
    if after.formation is not before.formation:
        deeds.append(f"form {after.formation}")
    touched = play.board.reached(after) if after.present else []
    if after.card.at != before.card.at and not after.marks.charged:
        deeds.append(f"march to {play.forces.field.name_of(after.card.at)}")
    elif after.card.facing is not before.card.facing and not after.marks.charged:
        deeds.append(f"face {after.card.facing}")
    if after.stance and not touched:
        deeds.append(after.stance.value)
    if before.artillery and after.name in play.shooters:
        deeds = [f"shoot {mark} with their engines" if mark else "work their engines"]
    if after.storming and not touched:
        deeds.append("storm the wall")
    if after.pressing:
        thing = breaching.thing_at(play.forces, after.pressing)
        deeds.append(f"batter {breaching.named(thing)}" if thing else "force the gap")
    if after.digging or after.stakes != before.stakes:
        deeds.append("plant stakes")
    if touched and after.name not in play.shooters:
        deeds.append(
            f"{'charge' if after.marks.charged else 'fight'} {melee_target(after, touched)}"
        )
    return deeds
