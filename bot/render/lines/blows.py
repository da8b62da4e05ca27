"""The attacks of the last phase, each an arrow with its damage near its tail."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image

from bot.core.grid import Point
from bot.core.lines import Blow, LinesScene
from bot.core.scene import Arrow, Stroke
from bot.render import arrows, brush, theme
from bot.render.lines import plaques
from bot.render.lines.layout import RANKS, Slot

_JOINTS, _BEND = 24, 150
_CLEAR = RANKS + 18


def _curve(start: Point, facing: int, end: Point, end_facing: int) -> list[Point]:
    """Leave one army square to its front, and meet the other square to its own."""
    guides = [
        start,
        (start[0] + _BEND * facing, start[1]),
        (end[0] + _BEND * end_facing, end[1]),
        end,
    ]
    path = []
    for joint in range(_JOINTS + 1):
        points = guides
        while len(points) > 1:
            points = [brush.between(a, b, joint / _JOINTS) for a, b in pairwise(points)]
        path.append(points[0])
    return path


def _ports(shown: Sequence[Arrow], slots: dict[Point, Slot]) -> dict[tuple[int, int], Point]:
    """Space the ends of the arrows along each army's front, in an order that spares crossings."""
    ends: defaultdict[Point, list[tuple[float, bool, int, int]]] = defaultdict(list)
    for index, arrow in enumerate(shown):
        rightward = slots[arrow.points[0]].facing > 0
        for end in (0, -1):
            ends[arrow.points[end]].append(
                (slots[arrow.points[~end]].middle, rightward, index, end)
            )
    ports: dict[tuple[int, int], Point] = {}
    for at, meeting in ends.items():
        slot = slots[at]
        pitch = min(70, slot.front / len(meeting))
        for place, (*_, index, end) in enumerate(sorted(meeting)):
            y = slot.middle + (place - (len(meeting) - 1) / 2) * pitch
            ports[index, end] = slot.edge + slot.facing * _CLEAR, y
    return ports


def draw(image: Image.Image, scene: LinesScene, line: Sequence[Slot]) -> None:
    slots = {slot.post.at: slot for slot in line}
    shown = [a for a in scene.arrows if a.points[0] in slots and a.points[-1] in slots]
    shown.sort(key=lambda arrow: isinstance(arrow, Blow) and arrow.landed)
    ports, figures = _ports(shown, slots), []
    bold = 7 if len(shown) <= 12 else 5
    for index, arrow in enumerate(shown):
        source, target = slots[arrow.points[0]], slots[arrow.points[-1]]
        path = _curve(ports[index, 0], source.facing, ports[index, -1], target.facing)
        fill = theme.livery(arrow.side).fill
        stroke = Stroke.VOLLEY if arrow.stroke is Stroke.VOLLEY else Stroke.MOVE
        missed = isinstance(arrow, Blow) and not arrow.landed
        colour = theme.faded(fill) if missed and scene.gloom else theme.mix(fill, theme.INK, 0.15)
        arrows.trace(image, path, stroke, 3 if missed else bold, colour)
        if isinstance(arrow, Blow) and arrow.damage:
            figures.append(((path[0][0] + 18 * source.facing, path[0][1]), arrow))
    for at, blow in figures:
        livery = theme.livery(blow.side)
        size = 34 if bold == 7 else 26
        plaques.label(image, at, str(blow.damage), size, livery.fill, livery.ink, theme.WHITE)
