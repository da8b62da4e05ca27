"""How fast maps and tracks are drawn. Run `uv run python -m tests.benchmarks.maps`."""

import statistics
import sys
import time
from collections.abc import Sequence
from dataclasses import replace

from bot.core.scene import Scene
from bot.render import draw
from tests.benchmarks.yardstick import yardstick
from tests.render.scenes import journey, melee, on_hexes, valley, with_heroes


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


def main() -> int:
    field, vast = valley(60, 40), valley(400, 400)
    rounds = [melee(field, 40, seed=seed) for seed in range(31)]
    fields = [melee(valley(60, 40, seed), 40) for seed in range(1, 6)]
    hosts = [melee(vast, 2000, sides=4, seed=seed) for seed in range(4)]
    parties = [with_heroes(melee(field, 40, seed=seed)) for seed in range(31, 61)]
    hexes = [on_hexes(melee(valley(18, 12), 40, seed=seed)) for seed in range(31)]
    wide_hexes = [on_hexes(scene) for scene in rounds]
    tracks = [journey(6, seed % 7, seed=seed) for seed in range(31)]
    marches = [journey(400, 300 + seed, 25, seed) for seed in range(30)]
    print(f"1 Y = {yardstick() * 1000:.0f} ms")
    results = [
        measure("60×40, 40 units, first map of the process", rounds[:1], 3, 300),
        measure("60×40, 40 units, after a change", rounds[1:], 0.25, 300),
        measure("60×40, 40 units, 5 heroes, after a change", parties, 0.25, 300),
        measure("60×40, 40 units, first map of a field", fields, 3, 300),
        measure("60×40, 10 units, after a change", [melee(field, 10, seed=n) for n in range(30)]),
        measure("400×400, 2,000 units, first map", hosts[:1]),
        measure("400×400, 2,000 units, after a change", hosts[1:]),
        measure("400×400, 2,000 units, close-up", [replace(hosts[0], around=(200, 200))]),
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
