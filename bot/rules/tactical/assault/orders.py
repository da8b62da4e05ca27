"""Where the orders of an assault can point, and when one is finished or impossible."""

from collections.abc import Iterable, Iterator, Sequence

from bot.core.battlefield import Feature
from bot.core.grid import Square
from bot.core.orders import Aim, Order, Verb
from bot.core.rest import once
from bot.rules.fortifications.walls import DEPTH, RAMP_WIDTH
from bot.rules.squares.orders import ADVANCE, CLOSING, MOVE, SHOOT
from bot.rules.tactical.assault import artillery, breaching, cover, levels, verbs, walls
from bot.rules.tactical.assault.artillery import Mark
from bot.rules.tactical.assault.machines import MOST_ENGINES
from bot.rules.tactical.assault.verbs import (
    BATTER,
    BOMBARD,
    DESCEND,
    DISABLE,
    LEAVE,
    MAN,
    STORM,
    TAKE,
    VERBS,
    WRECK,
)
from bot.rules.tactical.assault.walls import INSIDE, OUTSIDE, Rampart, Section
from bot.rules.tactical.board import Board
from bot.rules.tactical.units import TacticalForces, TacticalUnit
from bot.rules.tactical.verbs import HUNT, RECKLESS, SUPPORT

_MOVING = (*CLOSING, MOVE.name, ADVANCE.name, HUNT.name, SUPPORT.name)
_WORDINGS = {MAN.name: "man", TAKE.name: "take", WRECK.name: "wreck", DISABLE.name: "disable"}
_PLAIN, _ENGINED = [STORM, BATTER, MAN, DESCEND, WRECK, DISABLE, TAKE], [BOMBARD, LEAVE]


def known(unit: TacticalUnit) -> list[Verb]:
    return [*_ENGINED, *_PLAIN] if unit.engines else _PLAIN


def offers(view: TacticalForces, every: Iterable[Verb]) -> list[Verb]:
    idle = () if view.walls else verbs.AT_WALLS if view.works else VERBS.values()
    return [verb for verb in every if verb not in idle]


def _landmarks(wall: Rampart) -> Iterator[Section]:
    """Give the gates, the breaches, and the weakest section of each stretch between."""
    yield from (Section(wall, gate) for gate in wall.gates)
    middles = (gap[(len(gap) - 1) // 2] for gap in wall.gaps())
    yield from (Section(wall, file) for file in middles if wall.gate_at(file) is None)
    for start in range(0, len(wall.hp), RAMP_WIDTH):
        if files := list(filter(wall.walkable, range(start, start + RAMP_WIDTH))):
            middle = files[(len(files) - 1) // 2]
            yield Section(wall, min(files, key=lambda f: (wall.hp[f], abs(f - middle))))


def _built(view: TacticalForces) -> list[Feature]:
    return [Feature(name=str(s), at=s.at) for wall in view.walls for s in _landmarks(wall)]


def sites(view: TacticalForces, do: str) -> Sequence[Feature] | None:
    """List the places that a menu offers for an order, if it is one of these."""
    if do not in VERBS or VERBS[do].aim is not Aim.PLACE:
        return None
    left = [Feature(name=f"the {e.kind} at {e.at}", at=e.at) for e in view.parked if e.at]
    built = once(_built, view)
    found = {
        TAKE.name: left,
        BATTER.name: [*built, *left],
        BOMBARD.name: [*built, *left, *view.field.features],
    }.get(do, built)
    return list({each.at: each for each in found}.values())


def wording(view: TacticalForces, order: Order) -> str | None:
    if order.do not in VERBS or not (order.square or order.unit):
        return None
    deed = _WORDINGS.get(order.do, order.do)
    if not order.square:
        return f"{deed} the engines of {view.numbered(order.unit or 0) or order.unit}"
    left = next((each for each in view.parked if each.at == order.square), None)
    if left and order.do not in (STORM.name, MAN.name):
        return f"{deed} the {left.kind} at {left.at}"
    return (
        f"{deed} {walls.section_at(view.walls, order.square) or view.field.name_of(order.square)}"
    )


def mark_of(order: Order, target: TacticalUnit | None) -> Mark | None:
    """Give what an order tells a unit's artillery to shoot at."""
    if order.square and order.do == BOMBARD.name:
        return Mark(order.square)
    if target and order.do in (SHOOT.name, WRECK.name):
        return Mark(target.card.at, target, order.do == WRECK.name)
    return None


def concerns(unit: TacticalUnit, do: str) -> bool:
    """Say whether a kind of order is judged here alone."""
    return do in VERBS or (do == SHOOT.name and bool(unit.artillery))


def hindrance(
    view: TacticalForces, unit: TacticalUnit, order: Order, target: TacticalUnit | None
) -> str | None:
    """Say how engines or walls bar an ordinary order."""
    if target and order.do in (SHOOT.name, RECKLESS.name) and unit.missiles:
        if cover.shut_in(unit):
            return cover.SHUT_IN
        if target.engines and (roof := cover.roof(Board.around(view, target), target)):
            return f"their {roof.kind} keeps off every missile, so try “{WRECK.name}”"
    if order.do in _MOVING and (reason := _anchored(unit)):
        near = target and unit.card.in_contact(target.card)
        return None if near else reason
    aim = target.card.at if target and order.do in CLOSING and not target.flying else order.square
    riding = unit.mounted and not unit.flying and not levels.perch(view.walls, unit)
    if aim and riding and walls.under(view.walls, breaching.spot(aim)):
        return "riders cannot climb a wall"
    return None


def _anchored(unit: TacticalUnit) -> str | None:
    stuck = unit.engines and unit.speed and not unit.pace and not unit.rooted
    return "it cannot move its engines, so order it to leave them first" if stuck else None


def unable(view: TacticalForces, unit: TacticalUnit, do: str) -> str | None:
    verb = VERBS.get(do, SHOOT)
    if verb is LEAVE:
        return None if unit.engines else "it has no engines"
    if verb is DESCEND:
        return None if levels.perch(view.walls, unit) else "it is not on a wall"
    if verb is BOMBARD:
        return None if unit.artillery else "it has no catapult, trebuchet or ballista that works"
    if verb is SHOOT or (verb is WRECK and (unit.artillery or unit.missiles)):
        return None
    if reason := _anchored(unit) or (None if unit.speed else "its speed is 0"):
        return reason
    if verb is TAKE and (unit.mounted or unit.flying or len(unit.engines) >= MOST_ENGINES):
        return "it has no hands free for an engine"
    if verb in (STORM, MAN) and unit.flying:
        return "it flies over walls"
    return "it has no weapon" if verb is WRECK and all(arm.range for arm in unit.arms) else None


def obstacle(
    view: TacticalForces, unit: TacticalUnit, order: Order, target: TacticalUnit | None
) -> str | None:
    verb = VERBS.get(order.do, SHOOT)
    reason = (verb.fault_in(target) if target else None) or unable(view, unit, order.do)
    if reason or verb.aim is Aim.NOTHING:
        return reason
    if verb.aim is Aim.ENEMY:
        if not target or not target.present or target.side == unit.side:
            return "there is no such enemy on the field"
    elif not order.square or not view.field.holds(order.square):
        return "that place is off the map"
    if (mark := mark_of(order, target)) and unit.artillery:
        return _obstacle_to_shooting(view, unit, mark)
    return _obstacle_at(view, unit, verb, order.square) if order.square else None


def _obstacle_to_shooting(view: TacticalForces, unit: TacticalUnit, mark: Mark) -> str | None:
    board = Board.around(view, unit, mark.unit or artillery.stand_in(unit, mark.square))
    reasons = [artillery.obstacle(board, unit, engine, mark) for engine in unit.artillery]
    return reasons[0] if all(reasons) else None


def _obstacle_at(view: TacticalForces, unit: TacticalUnit, verb: Verb, at: Square) -> str | None:
    if verb is TAKE:
        return None if any(e.at == at for e in view.parked) else f"no engine was left at {at}"
    if verb is BATTER:
        if not (thing := breaching.thing_at(view, at)):
            return f"nothing stands at {at} to be battered"
        return None if breaching.can_harm(unit, thing) else "it needs a ram to harm stone"
    if not (section := walls.section_at(view.walls, at)):
        return f"no wall stands at {at}"
    wall, perch = section.wall, levels.perch(view.walls, unit)
    if section.gate and section.hp:
        return "nobody stands on a gate" if verb is MAN else "the gate is shut, so batter it first"
    if section.hp and unit.mounted:
        return "riders cannot climb a wall"
    outside = perch is not wall and wall.side_of(unit.card.at) == OUTSIDE
    if verb is STORM:
        return None if outside or _in_gap(unit, section) else "it is not outside that wall"
    if not section.hp:
        return "nobody can stand on a breach"
    if unit.card.depth > DEPTH:
        return "its card is too deep for the battlements"
    return "it is outside, so it must storm the wall" if outside else None


def _in_gap(unit: TacticalUnit, section: Section) -> bool:
    return not section.hp and section.wall.side_of(unit.card.at) != INSIDE


def outcome(
    view: TacticalForces, unit: TacticalUnit, order: Order, target: TacticalUnit | None
) -> str | None:
    """Say how an order has been carried out, if it has."""
    section = walls.section_at(view.walls, order.square) if order.square else None
    if order.do == STORM.name and section:
        if levels.perch(view.walls, unit) is section.wall:
            return "stand on the wall"
        return "are inside the wall" if section.wall.side_of(unit.card.at) == INSIDE else None
    if order.do in (BATTER.name, BOMBARD.name) and section and not section.hp:
        return "have opened the way"
    if order.do == WRECK.name and target and not target.engines:
        return f"find no engine left to {target}"
    if order.do == DISABLE.name and target and all(each.disabled for each in target.engines):
        return f"have silenced the engines of {target}"
    return None
