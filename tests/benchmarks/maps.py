"""The CPU time from a scene to the bytes of its picture."""

import time
from dataclasses import replace
from statistics import median

from PIL import Image

from bot.core.battlefield import Battlefield
from bot.core.grid import Grid
from bot.render import artwork, draw, picture
from tests.benchmarks.figures import Figure
from tests.benchmarks.yardstick import yardstick
from tests.render.scenes import adrift, in_full, journey, melee, on_hexes, valley

CHANGED, FIRST, KILOBYTES = 0.25, 3, 300


def boards(field, grid=Grid.SQUARES, moving=False):
    """Make 31 boards of 40 units with everything on: all over the field, or framed as they move."""
    made = []
    for seed in range(31):
        scene = melee(field, 40, seed=seed)
        if moving:
            small = melee(Battlefield.plain(40, 26), 40, seed=seed)
            scene = adrift(small, field, 2 + seed % 16, 2 + seed % 10)
        made.append(in_full(on_hexes(scene) if grid is Grid.HEXES else scene, seed))
    return made


def pictured(field):
    """Put a field on a grainy picture, which costs a JPEG more than most paintings do."""
    grain = Image.merge("RGB", [Image.effect_noise((750, 500), 40) for _ in range(3)])
    read = artwork.backdrop(picture.jpeg(grain.resize((3000, 2000)), 90))
    return field.model_copy(update={"backdrop": read.model_copy(update={"columns": field.width})})


def drawn(scenes):
    """Give the median time, in yardsticks, and the size of the largest file."""
    unit, times, sizes = yardstick(), [], []
    for scene in scenes:
        start = time.thread_time()
        sizes.append(len(draw(scene).data) / 1000)
        times.append(time.thread_time() - start)
    unit = (unit + yardstick()) / 2  # On both sides of the work, since a machine's speed drifts.
    return median(times) / unit, max(sizes)


def measure():
    field, painted = valley(60, 40), pictured(valley(60, 40))
    squares, hexes = boards(field), boards(field, Grid.HEXES)
    others = [valley(60, 40, seed) for seed in range(1, 4)]
    cases = {
        "The first map of a process": (squares[:1], FIRST),
        "The first map of a field": ([replace(squares[0], field=f) for f in others], FIRST),
        "The first on hexes": ([replace(hexes[0], field=f) for f in others], FIRST),
        "The first on a picture": ([replace(squares[0], field=pictured(f)) for f in others], FIRST),
        "After a change": (squares, CHANGED),
        "After a change, on hexes": (hexes, CHANGED),
        "After a change, on a picture": (boards(painted), CHANGED),
        "As the frame moves": (boards(field, moving=True), CHANGED),
        "As the frame moves, on a picture": (boards(painted, moving=True), CHANGED),
        "The heroes' track": ([journey(6, seed % 7, seed=seed) for seed in range(31)], CHANGED),
    }
    figures, sizes = [], []
    for name, (scenes, target) in cases.items():
        took, size = drawn(scenes)
        figures.append(Figure(name, took, target))
        sizes.append(size)
    return [*figures, Figure("The largest of those files", max(sizes), KILOBYTES, "KB")]
