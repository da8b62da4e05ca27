"""What a side does, at the end of a round, when its assault is getting nowhere."""

from collections.abc import Sequence

from bot.core.forces import Status
from bot.core.report import Weight
from bot.rules.tactical import spells
from bot.rules.tactical.assault import climbing, levels, walls
from bot.rules.tactical.assault.headway import FRUITLESS, GRACE, HOPELESS, SLOW, Headway
from bot.rules.tactical.assault.inroads import Search
from bot.rules.tactical.board import Board
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalUnit

APPROACH = 14
"""A round spent marching further than this from every wall is not counted as lost."""


def review(play: Play) -> None:
    """Take stock for each side that has no wall of its own."""
    forces = play.forces
    for side in forces.sides:
        army = play.board.army(side.name)
        foes = [unit for unit in forces.units if unit.side != side.name and unit.present]
        engaged = any(u.fights for u in army) and any(foe.fights for foe in foes)
        if not engaged or any(forces.holds(side.name, wall) for wall in forces.walls):
            side.headway = None
            continue
        side.headway = headway = _reckon(play, side.headway or Headway(), army, foes)
        if headway.harmless >= HOPELESS:
            _leave_engines(play, army, foes)
            _search_the_place(play, army, foes)
        if headway.baffled and _shut_out(play, headway, army, foes):
            headway.shut_out += 1
            _call_off(play, headway, army)
        else:
            headway.shut_out = 0


def _marched(play: Play, unit: TacticalUnit) -> bool:
    return bool(play.spent[unit.name]) and unit.name not in play.shooters


def _reckon(
    play: Play, before: Headway, army: list[TacticalUnit], foes: list[TacticalUnit]
) -> Headway:
    shown = [unit for unit in army if unit.fights and not unit.hidden]
    left = sum(foe.strength for foe in foes if not foe.hidden)
    left += sum(sum(wall.hp) for wall in play.forces.walls)
    marching = [unit for unit in shown if _marched(play, unit)]
    ranks = (wall.locate(unit.card.at)[1] for unit in marching for wall in play.forces.walls)
    lost = not marching or any(abs(rank) <= APPROACH for rank in ranks)
    now = before.model_copy(update={"left": left, "apart": before.apart + lost})
    now.harmless = 0 if left < before.left else before.harmless + lost
    # Battering that a search has led to must stay in the search's hands.
    if any(play.board.opponents(u) or (u.pressing and not before.baffled) for u in shown):
        now.apart = 0
    elif shown and not marching:
        now.apart = max(now.apart, SLOW)
    now.all_in |= now.baffled and now.harmless >= FRUITLESS
    return now


def _quarry(
    board: Board,
    army: Sequence[TacticalUnit],
    foes: Sequence[TacticalUnit],
    wanted: Sequence[TacticalUnit],
) -> TacticalUnit | None:
    """Find an enemy that one of these units might get at, if its friends made room."""
    failed: dict[tuple[object, ...], list[Search]] = {}
    for unit in (each for each in army if each.speed):
        alike = failed.setdefault((unit.troop, unit.card[3:], unit.power, bool(unit.engines)), [])
        if not any(search.covers(unit.card) for search in alike):
            alike.append(Search(board, unit, foes))
            if inroad := alike[-1].find(wanted):
                return inroad.foe
            if wanted and alike[-1].cut_short:
                return wanted[0]
    return None


def _leave_engines(play: Play, army: list[TacticalUnit], foes: list[TacticalUnit]) -> None:
    """Have crews take up their own weapons, once nobody else is on the way."""
    if any(unit.fights and _marched(play, unit) for unit in army):
        return
    for unit in army:
        anchored = unit.fights and unit.engines and not unit.pace and not unit.order
        if anchored and _quarry(play.board, [unit], foes, foes):
            play.reveal(unit)
            climbing.park(play, unit)
            play.report.add(Weight.NEWS, unit.does("leave engines that do no good."), unit)


def _search_the_place(play: Play, army: list[TacticalUnit], foes: list[TacticalUnit]) -> None:
    """Let those who are inside, with nobody else to fight, find someone who is hiding."""
    ramparts, board = play.forces.walls, play.board
    inside = [u for u in army if levels.perch(ramparts, u) or walls.enclosing(ramparts, u.card.at)]
    shown = [foe for foe in foes if not foe.hidden]
    if len(shown) == len(foes) or _quarry(board, inside, shown, shown):
        return
    if found := _quarry(board, inside, foes, [foe for foe in foes if foe.hidden]):
        play.reveal(found)


def _shut_out(
    play: Play, headway: Headway, army: list[TacticalUnit], foes: list[TacticalUnit]
) -> bool:
    """Say whether nothing is left to try: no shot, no help to wait for, and no way in."""
    forces = play.forces
    shoots = any(u.missiles or u.artillery or spells.wanted_range(u) is not None for u in army)
    waits = any(unit.status is Status.COMING for unit in forces.units)
    if waits or (shoots and headway.harmless < HOPELESS) or any(a.blocks for a in forces.areas):
        return False
    if any(unit.pressing or (unit.fights and play.board.opponents(unit)) for unit in army):
        return False
    led = any(unit.leader for unit in army)
    return not _quarry(play.board, [u for u in army if led or not u.routing], foes, foes)


def _call_off(play: Play, headway: Headway, army: list[TacticalUnit]) -> None:
    side, shown = army[0].side, [unit for unit in army if not unit.hidden]
    riders = shown and all(unit.mounted for unit in shown)
    why = "riders cannot climb, and no gate or breach" if riders else "no ladder, gate or breach"
    cause = f"{why} leads to the enemy"
    if headway.shut_out == 1:
        warning = f"Unless one opens, or a unit has orders, it withdraws in {GRACE} rounds."
        play.report.add(Weight.TURNING, f"There is no way in for {side}: {cause}. {warning}")
    elif headway.shut_out > GRACE and not any(unit.order for unit in army):
        for unit in army:
            play.withdraw(unit, Status.FLED)
        play.forces.side(side).headway = None
        play.report.add(Weight.TURNING, f"The assault by {side} is called off: {cause}.")
