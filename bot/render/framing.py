"""Which part of the field a map shows. It reads only the scene, so it can betray no secret."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from bot.core.grid import Grid, Point
from bot.core.scene import MapScene, Pose, Stroke
from bot.render.viewport import Bounds, Viewport

_ZOOMS = (1, 1.25, 1.5, 2, 2.5, 3, 4, 6, 8, 12, 16, 24)
"""Few, because the ground is painted once for each."""
_MARGIN = 36
"""Pixels left around the units, for their labels."""
_MOST = 0.7
"""The share of the units that stay in a frame, unless their numbers could then not be read."""


class _Scales(NamedTuple):
    """In pixels to a square."""

    legible: int
    ample: int
    closest: int
    close_up: int


_SCALES = {Grid.SQUARES: _Scales(11, 21, 34, 38), Grid.HEXES: _Scales(36, 72, 104, 104)}
_BLOWS = (Stroke.CHARGE, Stroke.VOLLEY, Stroke.SPELL)
_NEAR = {Grid.SQUARES: 5, Grid.HEXES: 1.5}
"""The side of the plots, in squares, by which enemies are found to be face to face."""


def view(scene: MapScene, width: int, height: int, last: Viewport | None = None) -> Viewport:
    """Show what the scene asks for, within so many pixels."""
    whole, scales = Viewport.whole(scene, width, height), _SCALES[scene.grid]
    if scene.around and scene.reach:
        return _reach(scene, scene.around, width, height)
    if scene.around:
        spot = bounds([scene.around])
        return whole.window(max(whole.scale, scales.close_up), width, height, spot, spot)
    best = _action(scene, width, height) if scene.framed else whole
    return last if last and _serves(last, best, scene, width, height) else best


def _serves(last: Viewport, best: Viewport, scene: MapScene, width: int, height: int) -> bool:
    """Tell whether a film can stay on a view, since each cut makes people lose their place."""
    field, (across, down) = scene.field, last.size
    on_field = last.columns.stop <= field.width and last.rows.stop <= field.height
    if not (on_field and across <= width and down <= height and best.scale <= last.scale):
        return False
    poses = (token.pose for token in scene.tokens if token.pose)
    return all(map(last.shows, filter(best.shows, (*corners(poses), *_traces(scene)))))


def bounds(points: Iterable[Point]) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def corners(poses: Iterable[Pose]) -> Iterator[Point]:
    """Give two opposite corners of the upright box around each card."""
    for pose in poses:
        (x, y), eighths = pose.centre, pose.facing.eighths
        across, down = (pose.depth, pose.width) if eighths % 4 else (pose.width, pose.depth)
        if eighths % 2:
            across = down = (across + down) / math.sqrt(2)
        yield x - across / 2, y - down / 2
        yield x + across / 2, y + down / 2


def _windows(
    scene: MapScene, width: int, height: int, needed: Sequence[Point], wanted: Sequence[Point]
) -> list[Viewport]:
    """List the views that hold what is needed and lean to what is wanted, the widest first."""
    whole, need, want = Viewport.whole(scene, width, height), bounds(needed), bounds(wanted)
    found = [whole]
    for scale in (whole.scale * zoom for zoom in _ZOOMS[1:]):
        rim = _MARGIN / scale
        box = (
            max(0, need[0] - rim),
            max(0, need[1] - rim),
            min(scene.field.width, need[2] + rim),
            min(scene.field.height, need[3] + rim),
        )
        window = whole.window(scale, width, height, box, want)
        if scale > _SCALES[scene.grid].closest or not all(map(window.shows, (box[:2], box[2:]))):
            break
        found.append(window)
    return found


def _action(scene: MapScene, width: int, height: int) -> Viewport:
    """Hold every unit or, where that leaves them small, those that are fighting."""
    placed = [(token.side, token.pose) for token in scene.tokens if token.pose]
    if len({side for side, _ in placed}) < 2 and not _traces(scene):
        # With no enemy in sight, the ground ahead is what there is to look at.
        return Viewport.whole(scene, width, height)
    everyone = [*corners(pose for _, pose in placed), *_traces(scene)]
    everyone += [hero.at for hero in scene.heroes]
    story = [*everyone, *(arrow.points[0] for arrow in scene.arrows if arrow.points)]
    best, scales = _windows(scene, width, height, everyone, story)[-1], _SCALES[scene.grid]
    fighting = [*corners(_fighting(scene)), *_traces(scene)] if best.scale < scales.ample else []
    for closer in _windows(scene, width, height, fighting, everyone) if fighting else ():
        held = sum(closer.shows(pose.centre) for _, pose in placed)
        worth = best.scale < scales.legible or held >= _MOST * len(placed)
        if closer.scale > best.scale and best.scale < scales.ample and worth:
            best = closer
    return best


def _traces(scene: MapScene) -> list[Point]:
    """List where units have just fallen, spells have just struck and walls are damaged."""
    boxes = [patch.box for patch in scene.areas if patch.instant]
    boxes += (each.box for each in scene.works.masonry if each.share < 1) if scene.works else ()
    struck = [corner for box in boxes for corner in (box[:2], (box[2] + 1, box[3] + 1))]
    return [*struck, *(each.fell for each in scene.tokens if each.fell and not each.routing)]


def _fighting(scene: MapScene) -> Iterator[Pose]:
    near = _NEAR[scene.grid]
    plots: defaultdict[Point, set[int]] = defaultdict(set)
    placed = [(token, token.pose) for token in scene.tokens if token.pose]
    for token, pose in placed:
        plots[pose.centre[0] // near, pose.centre[1] // near].add(token.side)
    blows = (arrow.points for arrow in scene.arrows if arrow.stroke in _BLOWS)
    ends = {end for points in blows for end in (*points[:1], *points[-1:])}
    for token, pose in placed:
        x, y = pose.centre[0] // near, pose.centre[1] // near
        around = (plots.get(at, ()) for at in product((x - 1, x, x + 1), (y - 1, y, y + 1)))
        foes = (side != token.side for sides in around for side in sides)
        if token.loss or pose.centre in ends or (not token.routing and any(foes)):
            yield pose


def _reach(scene: MapScene, at: Point, width: int, height: int) -> Viewport:
    """Hold all that a unit could move over, and its targets too if they leave it legible."""
    assert scene.reach
    reach = scene.reach
    squares = reach.move | reach.march | reach.charge | reach.short_range
    ground = [at, *map(scene.grid.centre, squares)]
    marked = (each.pose for each in scene.tokens if each.pose and each.number in reach.targets)
    everything = [*ground, *corners(marked)]
    scales, armies = _SCALES[scene.grid], [each.pose.centre for each in scene.tokens if each.pose]

    def closest(needed: list[Point]) -> Viewport:
        found = _windows(scene, width, height, needed, [*everything, *armies])
        return next((each for each in found if each.scale >= scales.ample), found[-1])

    wide = closest(everything)
    if wide.scale >= scales.legible:
        return wide
    return closest(ground)
