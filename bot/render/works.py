"""Walls, gates, breaches and embankments, and the ladders and engines set against them."""

from collections.abc import Callable
from math import ceil

from PIL import Image

from bot.core.battlefield import Terrain
from bot.core.grid import Facing, Point
from bot.core.scene.works import Ladders, Machine, Masonry, Ramp, Works
from bot.render import brush, cache, icons, text, theme
from bot.render.brush import Box, Paint, Sketch, Stamp, path
from bot.render.engines import SIGNS
from bot.render.theme import FAILING, INK, LAND, MUTED, PAPER, TRACK, WHITE
from bot.render.viewport import Viewport

_STONE, _TIMBER, _EARTH = LAND[Terrain.CRAG], LAND[Terrain.BUILDING], LAND[Terrain.HILLTOP]
_CRACKS = ("-.3,-1.1 .15,-.7 -.1,-.3", "-.1,-.3 .3,.1 -.2,.5", "-.2,.5 .1,.9 -.25,1.3")
_RUBBLE = ((-0.2, -1.5), (0.25, -0.95), (-0.25, -0.4), (0.2, 0.2), (-0.15, 0.8), (0.2, 1.45))
_BADGE, _LEAST_BADGE, _MOST_BADGE = 2.7, 24, 72
"""An engine's badge is so many squares across, within these bounds in pixels."""
_SMALLEST = 5
"""Below so many pixels to a square, only the masonry is drawn."""


class _Piece(Sketch):
    """A sketch in squares, drawn with its outside up and turned to face its own way."""

    def __init__(self, reach: float, scale: float, outward: Facing) -> None:
        super().__init__("RGBA", reach * scale + 2, reach * scale + 2, scale)
        self.degrees = 45 * outward.eighths
        # Neighbours overlap by a pixel, so that no seam shows between them.
        self.bleed = 0.7 / scale

    def block(self, left: float, top: float, right: float, bottom: float, paint: Paint) -> None:
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        self.polygon(brush.turned(corners, self.degrees), paint)

    def band(self, top: float, bottom: float, paint: Paint, half: float = 0.5) -> None:
        self.block(-half - self.bleed, top, half + self.bleed, bottom, paint)

    def stroke(self, points: list[Point], width: float, paint: Paint) -> None:
        self.line(brush.turned(points, self.degrees), width, paint)

    def stone(self, at: Point, radius: float, paint: Paint) -> None:
        [spot] = brush.turned([at], self.degrees)
        self.disc(spot, radius + 0.06, INK)
        self.disc(spot, radius, paint)


def _wall(piece: _Piece) -> None:
    piece.block(-0.34, -1.88, 0.34, -1.4, INK)
    piece.band(-1.6, 1.6, INK)
    piece.band(-1.5, 1.5, _STONE)
    piece.block(-0.25, -1.79, 0.25, -1.4, _STONE)
    piece.band(-1.05, 1.3, MUTED)
    piece.band(-1.12, -1.02, TRACK)
    for y, x in ((-1.0, -0.3), (-0.25, 0.2), (0.5, -0.3)):
        piece.block(x, y, x + 0.06, y + 0.78, _STONE)
        piece.band(y + 0.74, y + 0.8, _STONE)


def _palisade(piece: _Piece) -> None:
    piece.band(-1.5, 1.58, INK)
    piece.band(-1.5, 1.5, _EARTH)
    for x in (-0.27, 0.23):
        piece.block(x, -1.2, x + 0.05, 1.5, _TIMBER)
    for x in (-0.25, 0.25):
        piece.stone((x, -1.5), 0.25, _TIMBER)


def _piers(piece: _Piece) -> None:
    for side in (-1, 1):
        piece.block(side * 0.88, -1.9, side * 1.12, 1.6, INK)


def _gate(piece: _Piece) -> None:
    piece.block(-1, -1.5, 1, 1.5, TRACK)
    piece.block(-1, -1.72, 1, 0.42, INK)
    for side in (-1, 1):
        piece.block(side * 0.05, -1.62, side * 0.86, 0.32, _TIMBER)
        piece.block(side * 0.43, -1.62, side * 0.48, 0.32, INK)
    for y in (-1.25, -0.2):
        piece.block(-0.9, y, 0.9, y + 0.14, INK)
    _piers(piece)


def _broken_gate(piece: _Piece) -> None:
    for door in ("-.85,-1.2 -.5,-.1", ".85,-1.1 .62,.2", "-.2,.8 .25,1.2"):
        piece.stroke(path(door), 0.3, INK)
        piece.stroke(path(door), 0.18, _TIMBER)
    _piers(piece)


@cache.small
def _masonry(scale: float, outward: Facing, wooden: bool, gate: bool, cracks: int | None) -> Stamp:
    """Draw a section or a gate. With None for its cracks, it has fallen."""
    piece = _Piece(2, scale, outward)
    draw: Callable[[_Piece], None] = _gate if gate else _palisade if wooden else _wall
    if cracks is not None:
        draw(piece)
        for crack in _CRACKS[:cracks]:
            piece.stroke(path(crack), 0.13, PAPER if gate else INK)
    elif gate:
        _broken_gate(piece)
    else:
        piece.band(-1.5, 1.5, LAND[Terrain.ROUGH])
        for place, at in enumerate(_RUBBLE):
            piece.stone(at, 0.13 + 0.05 * (place % 3), _TIMBER if wooden else _STONE)
    return piece.finish()


@cache.small
def _ramp(scale: float, outward: Facing, width: int, steps: int) -> Stamp:
    """Draw an embankment, with a terrace for each third of the wall's height that it has."""
    piece, half = _Piece(max(width, 3) / 2, scale, outward), width / 2
    piece.block(-half, -1.5, half, 1.5, _TIMBER)
    piece.block(0.1 - half, -1.4, half - 0.1, 1.5, LAND[Terrain.HILL])
    for step in range(steps):
        inset, top = half - 0.3 * (step + 1), 0.8 * step - 1
        piece.block(-inset, top, inset, 1.5, _TIMBER)
        piece.block(0.08 - inset, top + 0.1, inset - 0.08, 1.5, _EARTH)
    return piece.finish()


@cache.small
def _ladder(scale: float, facing: Facing) -> Stamp:
    piece = _Piece(1.2, scale, facing)
    for width, paint in ((0.24, INK), (0.11, PAPER)):
        for x in (-0.3, 0.3):
            piece.stroke([(x, -0.8), (x, 0.65)], width, paint)
        for y in (-0.52, -0.08, 0.36):
            piece.stroke([(-0.3, y), (0.3, y)], width, paint)
    return piece.finish()


@cache.small
def _badge(kind: str, size: int, side: int | None, disabled: bool) -> Stamp:
    sketch, radius = Sketch("RGBA", size / 2, size / 2), size / 2
    sketch.disc((0, 0), radius, INK)
    sketch.disc((0, 0), radius - 1, MUTED if side is None else theme.livery(side).accent)
    sketch.disc((0, 0), radius * 0.88, INK)
    image, left, top = sketch.finish()
    icons.emblem(SIGNS[kind], round(size * 0.66)).put(image, (-left, -top), WHITE)
    if disabled:
        icons.emblem(icons.cross, round(size * 0.8)).put(image, (-left, -top), FAILING)
    return Stamp(image, left, top)


def _middle(box: Box) -> Point:
    return (box[0] + box[2] + 1) / 2, (box[1] + box[3] + 1) / 2


def _width(piece: Masonry | Ramp) -> int:
    left, top, right, bottom = piece.box
    return (bottom - top if piece.outward.step[0] else right - left) + 1


def under(image: Image.Image, works: Works, view: Viewport) -> None:
    """Draw what cards stand on."""
    for ramp in works.ramps:
        stamp = _ramp(view.scale, ramp.outward, _width(ramp), int(ramp.share * 3))
        stamp.put(image, view.pixel(_middle(ramp.box)))
    # Rubble lies beneath the broken ends of a wall, and a gate's piers over them.
    for each in sorted(works.masonry, key=lambda each: (each.gate, each.share > 0)):
        if view.shows(at := _middle(each.box), 2):
            cracks = ceil((1 - each.share) * len(_CRACKS)) if each.share else None
            stamp = _masonry(view.scale, each.outward, each.wooden, each.gate, cracks)
            stamp.put(image, view.pixel(at))


def _gauge(image: Image.Image, piece: Masonry, view: Viewport) -> None:
    """Show what is left of a damaged section just inside it, where no card on it hides that."""
    (x, y), (east, south) = _middle(piece.box), piece.outward.step
    x, y = view.pixel((x - 1.85 * east, y - 1.85 * south))
    half, thickness = (_width(piece) / 2 - 0.08) * view.scale, max(4, round(view.scale / 3.5))
    ends = [(x + half * by * abs(south), y - half * by * abs(east)) for by in (-1, 1)]
    brush.bar(image, ends[0], ends[1], thickness, piece.share, INK)


def _ladders(image: Image.Image, ladders: Ladders, view: Viewport) -> None:
    east, south = ladders.facing.turned(2).step
    for by in (0,) if ladders.width < 3 else (1 - ladders.width / 2, ladders.width / 2 - 1):
        at = ladders.at[0] + east * by, ladders.at[1] + south * by
        _ladder(view.scale, ladders.facing).put(image, view.pixel(at))


def _machine(image: Image.Image, machine: Machine, view: Viewport) -> Box:
    size = round(min(_MOST_BADGE, max(_LEAST_BADGE, _BADGE * view.scale)))
    stamp, (x, y) = (
        _badge(machine.kind, size, machine.side, machine.disabled),
        view.pixel(machine.at),
    )
    stamp.put(image, (x, y))
    if machine.share < 1:
        half, foot = size * 0.36, y + size * 0.46
        brush.bar(image, (x - half, foot), (x + half, foot), max(4, size // 8), machine.share, INK)
    if machine.count > 1:
        corner, height = (x + size * 0.36, y - size * 0.36), max(14, round(size * 0.44))
        brush.plate(height + 10, height, 6, INK, INK).put(image, corner)
        text.write(image, corner, f"×{machine.count}", height - 2, WHITE, text.CENTRE)
    return stamp.box((x, y))


def over(image: Image.Image, works: Works, view: Viewport) -> list[Box]:
    """Draw what lies on cards, and give the boxes that labels should keep off."""
    if view.scale < _SMALLEST:
        return []
    for each in works.masonry:
        if 0 < each.share < 1:
            _gauge(image, each, view)
    for ladders in works.ladders:
        _ladders(image, ladders, view)
    return [_machine(image, each, view) for each in works.machines if view.shows(each.at, 1)]
