"""The wall, a place at a time. A place is a stretch of sections, or the gate by itself."""

from bot.rules.fortifications.walls import RAMP_WIDTH, Embankment, Front
from bot.rules.siege.army import GATE, STRETCHES

PLACES = (*STRETCHES, GATE)


def _first(stretch: int) -> int:
    return (stretch - 1) * RAMP_WIDTH


def full(front: Front, place: int) -> int:
    return front.wall.gate_hp if place == GATE else front.wall.hp


def hit_points(front: Front, place: int) -> list[int]:
    if place == GATE:
        return [front.gate or 0]
    return front.sections[_first(place) : _first(place + 1)]


def set_hit_points(front: Front, place: int, part: int, hp: int) -> None:
    if place == GATE:
        front.gate = hp
    else:
        front.sections[_first(place) + part] = hp


def set_all(front: Front, place: int, hp: int) -> None:
    for part in range(len(hit_points(front, place))):
        set_hit_points(front, place, part, hp)


def breached(front: Front) -> list[int]:
    return [place for place in PLACES if not all(hit_points(front, place))]


def bank(front: Front, stretch: int) -> int:
    """Give the height of the embankment at a stretch."""
    return sum(each.height for each in front.embankments if each.section == _first(stretch))


def set_bank(front: Front, stretch: int, height: int) -> None:
    others = [each for each in front.embankments if each.section != _first(stretch)]
    front.embankments = others + [Embankment(section=_first(stretch), height=height)] * bool(height)
