"""How fast maps on a picture are drawn. Run `uv run python -m tests.benchmarks.fields`."""

import sys
from dataclasses import replace

from PIL import Image

from bot.core.battlefield import Battlefield
from bot.core.grid import Grid
from bot.render import backdrop, picture
from tests.benchmarks.maps import boards, measure
from tests.render.scenes import valley


def pictured(field: Battlefield) -> Battlefield:
    """Put a field on a grainy picture, which costs a JPEG more than most paintings do."""
    grain = Image.merge("RGB", [Image.effect_noise((750, 500), 40) for _ in range(3)])
    read = backdrop.read(picture.jpeg(grain.resize((3000, 2000)), 90))
    return field.model_copy(update={"backdrop": read.model_copy(update={"columns": field.width})})


def main() -> int:
    field = pictured(valley(60, 40))
    rounds = boards(field)
    hexes, moving = boards(field, Grid.HEXES), boards(field, moving=True)
    firsts = [replace(rounds[0], field=pictured(valley(60, 40, seed))) for seed in range(1, 6)]
    results = [
        measure("60×40 on a picture, first map of a field", firsts, 3, 300),
        measure("60×40 on a picture, after a change", rounds, 0.25, 300),
        measure("60×40 hexes on a picture, after a change", hexes, 0.25, 300),
        measure("60×40 on a picture, as the frame moves", moving, 0.25, 300),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
