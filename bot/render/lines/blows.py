"""The attacks of the last phase. The arrows at one army join, and end at their damage."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from PIL import Image

from bot.core.grid import Point
from bot.core.scene import Arrow, Stroke
from bot.core.scene.lines import Blow, LinesScene
from bot.render import arrows, brush, theme
from bot.render.lines import plaques
from bot.render.lines.layout import RANKS, Slot

_JOINTS, _SALLY, _APPROACH, _HEAD = 20, 70, 230, 30
_CLEAR = RANKS + 18
_CROWD = 12
"""With more arrows than this, they are thinner and the misses are left out."""


class _Port(NamedTuple):
    """Where arrows leave an army, or where they reach it."""

    at: Point
    inward: bool


def _ends(arrow: Arrow) -> tuple[_Port, _Port]:
    return _Port(arrow.points[0], False), _Port(arrow.points[-1], True)


def _missed(arrow: Arrow) -> bool:
    return isinstance(arrow, Blow) and not arrow.landed


def _curve(start: Point, facing: int, end: Point, end_facing: int) -> list[Point]:
    """Turn early and come in level, so that arrows have joined before they cross the enemy's."""
    guides = [
        start,
        (start[0] + _SALLY * facing, start[1]),
        (end[0] + _APPROACH * end_facing, end[1]),
        (end[0] + _HEAD * end_facing, end[1]),
    ]
    path = [(start[0] - 12 * facing, start[1])]
    for joint in range(_JOINTS + 1):
        points = guides
        while len(points) > 1:
            points = [brush.between(a, b, joint / _JOINTS) for a, b in pairwise(points)]
        path.append(points[0])
    return [*path, end]


def _spots(shown: Sequence[Arrow], slots: dict[Point, Slot]) -> dict[_Port, Point]:
    """Space the ports along each army's front, in an order that spares crossings."""
    far_ends: defaultdict[_Port, list[int]] = defaultdict(list)
    for tail, head in map(_ends, shown):
        far_ends[tail].append(slots[head.at].middle)
        far_ends[head].append(slots[tail.at].middle)
    fronts: defaultdict[Point, list[_Port]] = defaultdict(list)
    for port in sorted(
        far_ends,
        key=lambda each: (fmean(far_ends[each]), each.inward == (slots[each.at].facing > 0)),
    ):
        fronts[port.at].append(port)
    spots: dict[_Port, Point] = {}
    for at, ports in fronts.items():
        slot = slots[at]
        pitch = min(70, slot.front / len(ports))
        for place, port in enumerate(ports):
            y = slot.middle + (place - (len(ports) - 1) / 2) * pitch
            spots[port] = slot.edge + slot.facing * _CLEAR, y
    return spots


def draw(image: Image.Image, scene: LinesScene, line: Sequence[Slot]) -> None:
    slots = {slot.post.at: slot for slot in line}
    shown = [a for a in scene.arrows if a.points[0] in slots and a.points[-1] in slots]
    if crowded := len(shown) > _CROWD:
        shown = [arrow for arrow in shown if not _missed(arrow)]
    shown.sort(key=lambda arrow: (not _missed(arrow), arrow.side))
    spots, damage = _spots(shown, slots), Counter[_Port]()
    for arrow in shown:
        (tail, head), missed = _ends(arrow), _missed(arrow)
        path = _curve(spots[tail], slots[tail.at].facing, spots[head], slots[head.at].facing)
        fill = theme.livery(arrow.side).fill
        stroke = Stroke.VOLLEY if arrow.stroke is Stroke.VOLLEY else Stroke.MOVE
        colour = theme.faded(fill) if missed and scene.gloom else theme.mix(fill, theme.INK, 0.15)
        arrows.trace(image, path, stroke, 3 if missed else 5 if crowded else 7, colour)
    # A figure counts the blows of armies that there was no room to show, too.
    for blow in scene.arrows:
        if isinstance(blow, Blow) and blow.damage and _ends(blow)[1] in spots:
            damage[_ends(blow)[1]] += blow.damage
    for port, dealt in damage.items():
        x, y = spots[port]
        at, size = (x - 32 * slots[port.at].facing, y), 26 if crowded else 34
        plaques.label(image, at, str(dealt), size, theme.PANEL, theme.WHITE, theme.WHITE)
