"""Traps, corpses and wreckage. Each kind has a sign and a corner of the hex to itself."""

from PIL import Image

from bot.core.grid import Point
from bot.core.scene import Litter, MapScene
from bot.render import brush, icons, text
from bot.render.brush import Pen, Stamp
from bot.render.cards import Card
from bot.render.theme import BLOOD, INK, MUTED, PAPER, WHITE
from bot.render.viewport import Viewport

_SMALLEST_HEX, _ROOMY_HEX = 12, 44


def _jaws(pen: Pen) -> None:
    pen.polygon(brush.mirrored("0,-46 15,6 33,-30 46,36 0,36"))


def _bones(pen: Pen) -> None:
    for angle in (-45, 45):
        pen.line(brush.turned([(0, -40), (0, 40)], angle), 14)
        for knob in brush.turned([(-9, -46), (9, -46), (-9, 46), (9, 46)], angle):
            pen.disc(knob, 11)


def _cog(pen: Pen) -> None:
    for angle in range(0, 180, 45):
        pen.polygon(brush.turned([(-9, -49), (9, -49), (9, 49), (-9, 49)], angle))
    pen.disc((0, 0), 36)
    pen.disc((0, 0), 16, brush.CUT)


_LOOKS = {
    # The sign, its colour and its ground's, and where it goes when it must share the hex.
    Litter.TRAP: (_jaws, WHITE, BLOOD, (0.34, -0.34)),
    Litter.CORPSES: (_bones, INK, PAPER, (-0.38, 0.3)),
    Litter.WRECKAGE: (_cog, INK, MUTED, (0.38, 0.3)),
}


def sign(litter: Litter, size: int) -> Stamp:
    figure, ink, fill, _ = _LOOKS[litter]
    return icons.roundel(figure, size, ink, fill)


def draw(image: Image.Image, scene: MapScene, cards: list[Card], view: Viewport) -> list[Point]:
    """Show a marker that has its hex to itself with its amount, and others small in a corner.

    Give the spots that labels should keep off.
    """
    figures: list[Point] = []
    if view.scale < _SMALLEST_HEX:
        return figures
    spots: dict[Point, int] = {card.pose.centre: 1 for card in cards}
    placed = [(marker, view.grid.centre(marker.at)) for marker in scene.markers]
    for _, centre in placed:
        spots[centre] = spots.get(centre, 0) + 1
    for marker, centre in placed:
        if not view.shows(centre):
            continue
        x, y = view.pixel(centre)
        if spots[centre] > 1:
            across, down = _LOOKS[marker.litter][3]
            at = x + across * view.scale, y + down * view.scale
            sign(marker.litter, round(view.scale * 0.28)).put(image, at)
        elif view.scale < _ROOMY_HEX:
            sign(marker.litter, round(view.scale * 0.6)).put(image, (x, y))
        else:
            sign(marker.litter, round(view.scale * 0.42)).put(image, (x, y - view.scale * 0.02))
            under, size = (x, y + view.scale * 0.33), round(view.scale * 0.27)
            text.write(image, under, str(marker.amount), size, INK, text.CENTRE)
            figures += (x, y), under
    return figures
