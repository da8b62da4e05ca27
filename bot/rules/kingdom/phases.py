"""One phase of battle: ambushes, ploys, tactics and strategy, then the clash and its losses."""

from bot.core.dice import Dice
from bot.core.forces import Roll
from bot.core.report import Report, Weight
from bot.core.viewer import Viewer
from bot.rules.armies.traits import If
from bot.rules.kingdom import captain, combat, losses, orders, ploys
from bot.rules.kingdom.clash import Choices, Clash
from bot.rules.kingdom.play import Play
from bot.rules.kingdom.ploys import ALWAYS
from bot.rules.kingdom.readying import ready
from bot.rules.kingdom.strikes import strike
from bot.rules.kingdom.units import KingdomForces


def play_round(forces: KingdomForces, dice: Dice, report: Report) -> None:
    play = Play(forces, orders.upcoming(forces), dice, report)
    sound = {unit.name for unit in forces.units if 2 * unit.strength > unit.max_strength}
    last_stands = [unit for unit in forces.units if unit.doomed and play.phase.melee]
    for unit in forces.units:
        unit.struck = []
        if unit.veiled and unit.present:
            forces.reveal(unit)
    _review(play)
    surprised = _ambushes(play)
    for unit in play.line:
        combat.mend(play, unit)
        combat.linger(play, unit)
    losses.bury(play)
    choices = _choices(play)
    for unit in play.line:
        ready(play, unit, choices[unit.name], unit.name in surprised)
    leaving = Clash(play, choices).fight()
    losses.end_last_stands(play, last_stands)
    losses.settle(play, leaving)
    _close(play, sound)


def _choices(play: Play) -> Choices:
    choices: Choices = {}
    for side in play.forces.sides:
        choices |= captain.decide(play.forces.seen_by(Viewer(side.name)), side.name, play.phase)
    return choices


def _review(play: Play) -> None:
    """Drop the orders that are done or impossible, and stop for a player who has lost a target."""
    there = {unit.number for unit in play.line}
    for unit in play.forces.units:
        for part in orders.prune(play.forces, unit, there):
            told = f"The order for {unit} to {part.do} is over."
            if part.do == orders.ATTACK.name:
                play.report.prompt(told, side=unit.side)
            else:
                play.report.confide(Weight.DETAIL, told, unit.side)


def _ambushes(play: Play) -> set[str]:
    """Spring each ambush that is not told to wait, and name the armies that lose their tactics."""
    lurkers = [u for u in play.forces.units if u.present and u.lurking]
    lurkers = [unit for unit in lurkers if not orders.ordered(unit).holds]
    choices, surprised = _choices(play) if lurkers else {}, set()
    for unit in lurkers:
        play.forces.reveal(unit)
        unit.ambushing = True
        target = next(map(play.forces.numbered, choices[unit.name].targets), None)
        if target is None:
            play.tell(unit, "come out of hiding")
            continue
        ambusher = play.fighter(unit)
        ranged = play.phase.ranged and ambusher.gust() is not None
        check = strike(ambusher, play.fighter(target), ranged, If.AMBUSHED).check
        die = unit.d20(play.dice, Roll.ATTACK)
        if die > check.needed:
            target.briefed = True
            surprised.add(target.name)
        result = "take them unawares" if die > check.needed else "find them ready"
        deed = f"spring an ambush on {target}, and {result}"
        play.tell(unit, deed, check.describe(die), weight=Weight.TURNING)
    return surprised


def _close(play: Play, sound: set[str]) -> None:
    forces = play.forces
    for unit in play.line:
        feinted = unit.lured and ploys.FEINT not in unit.sways
        unit.sways = {
            name: left if left == ALWAYS else left - 1
            for name, left in unit.sways.items()
            if left == ALWAYS or left > 1
        }
        if feinted:
            unit.sways[ploys.FEINT] = 1
        else:
            unit.lured = None
        unit.afraid = max(0, unit.afraid - 1)
        if unit.name in sound and 2 * unit.strength <= unit.max_strength:
            play.tell(unit, "are down to half their strength", weight=Weight.TURNING)
    _review(play)
    if play.phase.melee:
        forces.volleys, forces.melees = 0, play.phase.melee
        return
    forces.volleys = max(0, forces.volleys - 1)
    if orders.upcoming(forces).melee and len({unit.side for unit in play.line}) > 1:
        play.report.prompt("The lines close for melee. Choose your strategies.")
