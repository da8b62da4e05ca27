"""Draw docs/images/themes.png. Run `uv run python docs/themes.py`."""

import io
import sys
from pathlib import Path

from PIL import Image

from bot.core.dice import Dice
from bot.core.grid import Grid
from bot.core.scene import MapScene
from bot.render import draw, text
from bot.render.map import layout
from bot.render.theme import PANEL, WHITE
from bot.rules.ground import THEMES, generate

SIZES = {Grid.SQUARES: (60, 40), Grid.HEXES: (18, 12)}
WIDTH, HEIGHT, GAP, CAPTION = 550, 380, 14, 40


def tile(theme: str, grid: Grid, seed: int) -> Image.Image:
    scene = MapScene(generate(theme, *SIZES[grid], Dice(seed), grid), (), (), grid=grid)
    _, view, (left, top) = layout(scene)
    whole = Image.open(io.BytesIO(draw(scene).data)).convert("RGB")
    field = whole.crop((left, top, left + view.size[0], top + view.size[1]))
    field.thumbnail((WIDTH, HEIGHT), Image.Resampling.LANCZOS)
    return field


def main(path: Path = Path(__file__).parent / "images/themes.png", seed: int = 1) -> None:
    sheet = Image.new("RGB", (4 * (WIDTH + GAP) + GAP, 3 * (HEIGHT + CAPTION) + GAP), PANEL)
    for index, theme in enumerate(THEMES):
        x, y = GAP + index % 2 * 2 * (WIDTH + GAP), index // 2 * (HEIGHT + CAPTION) + CAPTION
        text.write(sheet, (x, y - 18), theme, 24, WHITE, face=text.Face.SLAB)
        for column, grid in enumerate(Grid):
            sheet.paste(tile(theme, grid, seed + index), (x + column * (WIDTH + GAP), y))
    sheet.quantize(256, dither=Image.Dither.NONE).save(path, optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2])) if sys.argv[1:] else main()
