"""The strip that explains the marks. It names only those that are in the picture."""

from collections.abc import Iterator

from PIL import Image

from bot.core.grid import Grid
from bot.core.scene import Litter, MapScene, Stroke
from bot.render import arrows, cache, markers, text, zones
from bot.render.brush import Stamp
from bot.render.labels import Sign
from bot.render.theme import LAND, LIVERIES, MUTED, PALE, PANEL, WHITE

HEIGHT = 32
_SIZES, _GAP = (28, 26, 24, 22), 18
_ON_HEXES = {Stroke.CHARGE: "forced march", Stroke.ROUT: "retreat", Sign.STAR: "leader"}

_Mark = Stroke | Litter | Sign | zones.Look


def draw(scene: MapScene, signs: set[Sign], width: int) -> Image.Image:
    strokes = {arrow.stroke for arrow in scene.arrows}
    litter = {marker.litter for marker in scene.markers}
    reach = zones.shown(scene.reach, scene.grid) if scene.reach else ()
    marks: list[_Mark] = [look for look, _ in reversed(list(reach))]
    marks += (each for each in Stroke if each in strokes)
    marks += (each for each in Sign if each in signs)
    marks += (each for each in Litter if each in litter)
    return _strip(tuple(marks), scene.grid, width)


def _entries(marks: tuple[_Mark, ...], grid: Grid) -> Iterator[tuple[Image.Image, str]]:
    for mark in marks:
        if isinstance(mark, zones.Look):
            yield zones.swatch(mark, LAND["."]), mark.caption
            continue
        image = Image.new("RGB", (46 if isinstance(mark, Stroke) else 28, 28), PANEL)
        if isinstance(mark, Stroke):
            arrows.trace(image, [(1, 14), (45, 14)], mark, 4, MUTED)
        else:
            sign: Stamp = markers.sign(mark, 26) if isinstance(mark, Litter) else mark.stamp(26)
            sign.put(image, (14, 14))
        yield image, _ON_HEXES.get(mark, mark) if grid is Grid.HEXES else mark
    if grid is Grid.SQUARES:
        front = Image.new("RGB", (32, 20), LIVERIES[0].fill)
        front.paste(WHITE, (0, 0, 32, 6))
        yield front, "front"
        square = Image.new("RGB", (16, 16), LAND["."])
        yield square, "10 ft"


@cache.small
def _strip(marks: tuple[_Mark, ...], grid: Grid, width: int) -> Image.Image:
    """Set the marks as large as they fit. The last, which are the easiest to guess, may go."""
    entries = list(_entries(marks, grid))

    def length(size: int) -> float:
        needed = entries[: len(marks)]
        return sum(sample.width + 6 + text.width(words, size) + _GAP for sample, words in needed)

    size = next((each for each in _SIZES if length(each) <= width + _GAP - 8), _SIZES[-1])
    strip, x = Image.new("RGB", (width, HEIGHT), PANEL), 0
    for sample, caption in entries:
        start = x + sample.width + 6
        if (end := start + round(text.width(caption, size))) > width:
            break
        strip.paste(sample, (x, (HEIGHT - sample.height) // 2))
        text.write(strip, (start, HEIGHT // 2 - 2), caption, size, PALE)
        x = end + _GAP
    return strip
