"""The orders that players give, and when one is finished or impossible."""

from bot.core import hexes
from bot.core.battlefield import Battlefield
from bot.core.grid import Facing, Grid, Square
from bot.core.orders import Aim, Order, Verb
from bot.core.report import Weight
from bot.rules.hex import deeds, movement, ratings
from bot.rules.hex.board import Board, Sight, cost
from bot.rules.hex.play import Play
from bot.rules.hex.qualities import Quality
from bot.rules.hex.units import HexForces, HexUnit

ADVANCE = Verb("advance", Aim.NOTHING, "Attack the nearest enemy, and use no qualities")
FLANK = Verb("flank", Aim.ENEMY, "Go round behind an enemy and attack it from there")
MOVE = Verb("move", Aim.PLACE, "Go there, attacking whatever is in range on the way")
FORCE = Verb("force march", Aim.PLACE, "Go there with +1 Move, giving up the attack")
CREEP = Verb("move at half speed", Aim.PLACE, "Go there at half pace, to keep in line")
HOLD = Verb("hold", Aim.NOTHING, "Stand, and fight or use qualities from here")
RETREAT = Verb("retreat", Aim.NOTHING, "Fall back to the side's own edge")
SUPPORT = Verb("support", Aim.FRIEND, "Keep beside a friend, and fight those who fight it")
STEPS = Verb("steps", Aim.WORDS, "Take exact steps, such as: north 2, NE")
LAY_TRAP = Verb("lay trap", Aim.NOTHING, "Trap the next hex toward the enemy")
CARRY_TRAP = Verb("carry a trap", Aim.PLACE, "Go beside a hex and trap it")

ATTACKS = (deeds.ATTACK.verb.name, FLANK.name)
TRAPPING = (LAY_TRAP.name, CARRY_TRAP.name)
_VERBS: tuple[tuple[Verb, Quality | None], ...] = (
    *((power.verb, power.quality) for power in deeds.POWERS.values()),
    *((each.verb, each.quality) for each in deeds.ANIMATIONS.values()),
    (LAY_TRAP, Quality.BOOBYTRAP),
    (CARRY_TRAP, Quality.BOOBYTRAP),
    *((verb, None) for verb in (FLANK, ADVANCE, MOVE, FORCE, CREEP, HOLD, RETREAT, SUPPORT, STEPS)),
)


def verbs(unit: HexUnit) -> list[Verb]:
    return [verb for verb, quality in _VERBS if quality is None or unit.has(quality)]


def home(field: Battlefield, edge: Facing, at: Square) -> Square:
    """Give the hex on an edge of the field that lies straight behind this one."""
    east, south = edge.step
    return Square((at.x, field.width - 1, 0)[east], (at.y, field.height - 1, 0)[south])


def behind(field: Battlefield, edge: Facing, unit: HexUnit, foe: HexUnit) -> list[Square]:
    """List the hexes beside an enemy, on the side away from this edge, that a unit could enter."""

    def depth(at: Square) -> float:
        (x, y), (east, south) = Grid.HEXES.centre(at), edge.step
        return -x * east - y * south

    rear = (at for at in hexes.neighbours(foe.at) if depth(at) > depth(foe.at))
    return [at for at in rear if cost(field, at, unit.has(Quality.AERIAL))]


def unable(view: HexForces, unit: HexUnit, do: str) -> str | None:
    return "it is panicked" if unit.panicked else None


def obstacle(view: HexForces, unit: HexUnit, order: Order) -> str | None:
    """Say why an order cannot be given. One that stands outlasts a panic."""
    if reason := unable(view, unit, order.do):
        return reason
    if order.do == STEPS.name:
        return _misstep(view, unit, order.words)
    if order.do == RETREAT.name and unit.at == home(view.field, view.edge(unit.side), unit.at):
        return "it is already at its own edge"
    return _lapse(view, unit, order, view.target_of(order))


def _lapse(view: HexForces, unit: HexUnit, order: Order, target: HexUnit | None) -> str | None:
    if order.square and not cost(view.field, order.square, unit.has(Quality.AERIAL)):
        return f"it cannot enter {order.square}"
    if order.do == FORCE.name and unit.has(Quality.SLOW):
        return "it is Slow, and cannot run"
    if animation := deeds.ANIMATIONS.get(order.do):
        lying = view.remains(animation.source)
        if not any(deeds.enough(lying, Square.parse(name)) for name in lying):
            return f"nowhere are there {deeds.REMAINS_NEEDED} points of {animation.stuff} together"
    if order.unit is None:
        return None
    if not target or not target.present:
        return "its target has left the field"
    if target.name == unit.name:
        return "that takes another unit"
    power = deeds.POWERS.get(order.do)
    friendly = power.verb.aim is Aim.FRIEND if power else order.do == SUPPORT.name
    if (target.side == unit.side) != friendly:
        return f"{target} have changed sides"
    if order.do == FLANK.name and not behind(view.field, view.edge(unit.side), unit, target):
        return f"there is no ground to stand on behind {target}"
    if power and (reason := power.unfit(unit, target)):
        return reason
    # Where the pool is a secret, only trying can show that it is too large.
    if power is deeds.REPEL and not view.vague and not deeds.can_repel(unit, target.strength):
        return f"{target} have over twice its pool"
    return None


def _misstep(view: HexForces, unit: HexUnit, words: str) -> str | None:
    path = movement.read_steps(unit.at, words)
    if not path:
        return "steps go north, northeast, southeast, south, southwest or northwest, as in: N 2, NE"
    prices = [cost(view.field, at, unit.has(Quality.AERIAL)) for at in path]
    if not all(prices):
        return "that leads off the map or onto ground that it cannot enter"
    if len(path) > 1 and sum(prices) > ratings.pace(unit):
        return f"that takes {sum(prices)} Move, and it has {ratings.pace(unit) or '1/2'}"
    other = Board(view).held.get(path[-1])
    if other and other.name != unit.name:
        leaving = other.side == unit.side and other.order and other.order.words
        return None if leaving else f"{other} stand at {other.at}"
    return None


def finish(play: Play, unit: HexUnit, outcome: str) -> None:
    order, unit.order = unit.order, None
    text = f"{unit} {outcome}, and await orders."
    if order and order.do in TRAPPING:
        # Even an unexplained stop would tell the enemy that a trap is about.
        play.report.confide(Weight.NEWS, text, unit.side)
    else:
        play.report.prompt(text, unit)


def review(play: Play, unit: HexUnit) -> None:
    """Clear an order that is finished or has become impossible."""
    forces, order = play.forces, unit.order
    if not order:
        return
    target = Sight(play.board, unit.side).numbered(order.unit)
    if order.square and order.do != CARRY_TRAP.name:
        taken = play.board.held.get(order.square)
        gap = hexes.distance(unit.at, order.square)
        if not gap or (gap == 1 and taken):
            place = forces.field.name_of(order.square)
            finish(play, unit, f"draw up by {place}" if gap else f"reach {place}")
            return
    if order.do == RETREAT.name and unit.at == home(forces.field, forces.edge(unit.side), unit.at):
        finish(play, unit, "have fallen back as far as they can")
    elif reason := _lapse(forces, unit, order, target):
        finish(play, unit, f"drop the order to {order.do}, since {reason}")
