"""How fast maps and tracks are drawn. Run `uv run python -m tests.benchmarks.maps`."""

import statistics
import sys
import time
from collections.abc import Sequence
from dataclasses import replace

from bot.core.battlefield import Battlefield
from bot.core.grid import Grid
from bot.core.scene import MapScene, Scene
from bot.render import draw
from tests.benchmarks.yardstick import yardstick
from tests.render.scenes import adrift, in_full, journey, melee, on_hexes, valley


def measure(name: str, scenes: Sequence[Scene], most_y: float = 0, most_kb: float = 0) -> bool:
    """Print the median CPU time and the largest file, and tell whether they meet the targets."""
    unit, times, sizes = yardstick(), [], []
    for scene in scenes:
        start = time.thread_time()
        sizes.append(len(draw(scene).data) / 1000)
        times.append(time.thread_time() - start)
    # Timed on both sides of the work, since a shared machine's speed drifts.
    unit = (unit + yardstick()) / 2
    median, size = statistics.median(times), max(sizes)
    met = (not most_y or median / unit <= most_y) and (not most_kb or size <= most_kb)
    verdict = f"  target {most_y} Y: {'met' if met else 'MISSED'}" if most_y else ""
    print(f"{name:44}{median * 1000:7.1f} ms{median / unit:7.2f} Y{size:6.0f} KB{verdict}")
    return met


def boards(field: Battlefield, grid: Grid = Grid.SQUARES, moving: bool = False) -> list[MapScene]:
    """Make 31 boards of 40 units with everything on: all over the field, or framed as they move."""
    made = []
    for seed in range(31):
        scene = melee(field, 40, seed=seed)
        if moving:
            small = melee(Battlefield.plain(40, 26), 40, seed=seed)
            scene = adrift(small, field, 2 + seed % 16, 2 + seed % 10)
        made.append(in_full(on_hexes(scene) if grid is Grid.HEXES else scene, seed))
    return made


def main() -> int:
    field, vast = valley(60, 40), valley(400, 400)
    rounds, moving = boards(field), boards(field, moving=True)
    others = [valley(60, 40, seed) for seed in range(1, 11)]
    fields = [replace(rounds[0], field=each) for each in others[:5]]
    framed = [replace(moving[0], field=each) for each in others[5:]]
    hosts = [in_full(melee(vast, 1250, sides=4, seed=seed)) for seed in range(4)]
    hexes, wide_hexes = boards(valley(18, 12), Grid.HEXES), boards(field, Grid.HEXES)
    tracks = [journey(6, seed % 7, seed=seed) for seed in range(31)]
    marches = [journey(400, 300 + seed, 25, seed) for seed in range(30)]
    print(f"1 Y = {yardstick() * 1000:.0f} ms")
    results = [
        measure("60×40, 40 units, first map of the process", rounds[:1], 3, 300),
        measure("60×40, 40 units, after a change", rounds[1:], 0.25, 300),
        measure("60×40, 40 units, as the frame moves", moving, 0.25, 300),
        measure("60×40, 40 units, first framed map of a field", framed, 3, 300),
        measure("60×40, 40 units, first map of a field", fields, 3, 300),
        measure("60×40, 10 units, after a change", [melee(field, 10, seed=n) for n in range(30)]),
        measure("400×400, 1,250 units, first map", hosts[:1]),
        measure("400×400, 1,250 units, after a change", hosts[1:]),
        measure("400×400, 1,250 units, close-up", [replace(hosts[0], around=(200, 200))]),
        measure("18×12 hexes, 40 units, first map", hexes[:1], 3, 300),
        measure("18×12 hexes, 40 units, after a change", hexes[1:], 0.25, 300),
        measure("60×40 hexes, 40 units, first map", wide_hexes[:1], 3, 300),
        measure("60×40 hexes, 40 units, after a change", wide_hexes[1:], 0.25, 300),
        measure("Track, 6 stops, 5 heroes, first picture", tracks[:1], 3, 300),
        measure("Track, 6 stops, 5 heroes, after a change", tracks[1:], 0.25, 300),
        measure("Track, 400 stops, 25 heroes, after a change", marches, 0.25, 300),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
