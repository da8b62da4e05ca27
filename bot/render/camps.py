"""A camp: tents on trodden earth, perhaps inside a palisade."""

from itertools import product

from bot.render import cache
from bot.render.brush import Sketch, Stamp
from bot.render.theme import INK, LAND, PAPER, WHITE

_EARTH, _TIMBER = LAND[":"], (112, 84, 52)


@cache.small
def camp(width: int, height: int, fenced: bool) -> Stamp:
    sketch = Sketch("RGBA", width / 2 + 4, height / 2 + 4)
    sketch.plate(width, height, min(width, height) / 8, _EARTH)
    pitch = max(6, min(width, height) / 2)
    across, down = max(1, int(width / pitch / 1.15)), max(1, int(height / pitch))
    for column, row in product(range(across), range(down)):
        x, y = ((column + 0.5) / across - 0.5) * width, ((row + 0.5) / down - 0.5) * height
        x, y, half = x * 0.9, y * 0.8, pitch * 0.4
        peak, foot = (x, y - half * 0.8), y + half * 0.7
        tent = [peak, (x + half, foot), (x - half, foot)]
        sketch.line([*tent, peak], 2, _TIMBER)
        sketch.polygon(tent, WHITE if (column + row) % 2 else PAPER)
        sketch.polygon([(x, y), (x + half / 3, foot), (x - half / 3, foot)], _TIMBER)
    stakes = [(x, way * height / 2) for x in _posts(width) for way in (-1, 1)]
    stakes += [(way * width / 2, y) for y in _posts(height) for way in (-1, 1)]
    for stake in stakes if fenced else ():
        sketch.disc(stake, 4, INK)
        sketch.disc(stake, 3, _TIMBER)
    return sketch.finish()


def _posts(length: int) -> list[float]:
    count = max(1, length // 7)
    return [length * (each / count - 0.5) for each in range(count + 1)]
