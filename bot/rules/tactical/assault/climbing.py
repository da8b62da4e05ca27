"""Going up a wall, coming down from it, and falling with it."""

from collections.abc import Iterator
from itertools import product

from bot.core.cards import Card
from bot.core.forces import Status
from bot.core.grid import Facing, distance
from bot.core.report import Weight
from bot.rules.fortifications.walls import FALL
from bot.rules.tactical import combat, morale, passage
from bot.rules.tactical.assault import cover, walls
from bot.rules.tactical.assault.cover import Means
from bot.rules.tactical.assault.machines import MOST_PARKED, Machine
from bot.rules.tactical.assault.walls import INSIDE, ON, OUTSIDE, Rampart
from bot.rules.tactical.board import Board
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalUnit

SHUFFLE = (0, -1, 1, -2, 2, -3, 3)
"""How far along a wall a card may shift, to find room."""
FARTHEST_LANDING = 6
"""How far from a wall a unit may come down, past those at its foot."""


def has_room(board: Board, unit: TacticalUnit, card: Card) -> bool:
    """Say whether a unit could stand in a place, on whichever level that is."""
    return board.landing(unit, card).cost(card) is not None and not board.others(unit, card.cells)


def free_post(
    board: Board, unit: TacticalUnit, wall: Rampart, file: int, side: int, way: Facing | None = None
) -> Card | None:
    posts = (wall.post(unit.card, file + by, side, way) for by in SHUFFLE)
    level = (p for p in posts if bool(walls.under(board.forces.walls, p)) == (side == ON))
    return next((post for post in level if has_room(board, unit, post)), None)


def park(play: Play, unit: TacticalUnit) -> None:
    """Leave a unit's engines where it stands, for anyone to see and to take."""
    for engine in unit.engines:
        engine.at = unit.card.at
    play.forces.parked = [*play.forces.parked, *unit.engines][-MOST_PARKED:]
    unit.engines = []


def unpark(play: Play, unit: TacticalUnit, engine: Machine) -> None:
    play.forces.parked = [each for each in play.forces.parked if each is not engine]
    unit.engines, engine.at = [*unit.engines, engine], None


def _change_level(play: Play, unit: TacticalUnit, card: Card) -> bool:
    if unit.engines and not play.board.others(unit, card.cells):
        play.reveal(unit)
        park(play, unit)
    return passage.go(play, unit, card)


def summit(board: Board, unit: TacticalUnit, wall: Rampart) -> Card | None:
    """Say where a climb ends. A card with no room on the battlements goes right over."""
    file, way = wall.locate(unit.card.at)[0], unit.card.facing
    places = (free_post(board, unit, wall, file, side, way) for side in (ON, INSIDE))
    return next(filter(None, places), None)


def scale(play: Play, sight: Board, unit: TacticalUnit, wall: Rampart) -> None:
    """Climb from a wall's outer foot: into a fight if it is held there, and else onto it."""
    way, file = cover.means(play.board, unit, wall), wall.locate(unit.card.at)[0]
    if not unit.storming:
        unit.storming = True
        play.reveal(unit)
        if way.steep and not unit.card.miniature:
            unit.scatter()
        if held := play.board.ahead(unit):
            play.spent[unit.name] += 1
            play.meet(unit)
            play.report.add(Weight.NEWS, unit.does(f"swarm up the {way} at {held[0]}!"))
            if way is Means.LADDERS:
                combat.provoke(play, unit)
    if not unit.present or play.board.ahead(unit) or not play.fresh(unit):
        return
    if (place := summit(sight, unit, wall)) and _change_level(play, unit, place):
        top = walls.under(play.forces.walls, place)
        deed = f"{'gain the top of' if top else 'pour over'} the wall at {wall.square(file)}!"
        play.report.add(Weight.NEWS, unit.does(deed), unit)


def mount(play: Play, unit: TacticalUnit, top: Card) -> None:
    """Take the stairs from a wall's inner foot, which is a round's work."""
    if play.fresh(unit):
        _change_level(play, unit, top)


def _landings(unit: TacticalUnit, wall: Rampart, side: int) -> Iterator[Card]:
    way = wall.facing if side == OUTSIDE else wall.facing.turned(4)
    file = wall.locate(unit.card.at)[0]
    for out, by in product(range(FARTHEST_LANDING), SHUFFLE):
        yield wall.post(unit.card, file + by, side, way).shifted(*(out * e for e in way.step))


def foot(board: Board, unit: TacticalUnit, wall: Rampart, side: int) -> Card | None:
    """Say where a unit on a wall would come down."""
    grounded = (c for c in _landings(unit, wall, side) if not walls.under(board.forces.walls, c))
    return next((card for card in grounded if has_room(board, unit, card)), None)


def descend(play: Play, sight: Board, unit: TacticalUnit, wall: Rampart, side: int) -> bool:
    """Spend the round on coming down, and say whether there was room."""
    place = foot(sight, unit, wall, side)
    if not place or not play.fresh(unit):
        return place is not None
    if unit.routing:
        combat.provoke(play, unit)
    if unit.present:
        _change_level(play, unit, place)
    return True


def fall(play: Play, unit: TacticalUnit, wall: Rampart) -> None:
    """Drop a unit whose section has been breached, as near behind the wall as there is room."""
    play.reveal(unit)
    play.report.add(Weight.TURNING, unit.does(f"fall with the wall, for {FALL} damage."))
    field, ramparts = play.forces.field, play.forces.walls

    def anywhere() -> Iterator[Card]:
        yield from (card.turned_to(unit.card.facing) for card in _landings(unit, wall, INSIDE))
        squares = product(range(field.width), range(field.height))
        for x, y in sorted(squares, key=lambda square: distance(square, unit.card.at)):
            yield unit.card._replace(x=x, y=y)

    grounded = (card for card in anywhere() if not walls.under(ramparts, card))
    if place := next((card for card in grounded if has_room(play.board, unit, card)), None):
        park(play, unit)
        play.move(unit, place)
        play.meet(unit)
        morale.wound(play, unit, FALL)
    else:
        unit.marks.loss, unit.strength = unit.marks.loss + unit.strength, 0
        morale.leave(play, unit, Status.DESTROYED)
