"""What lies before the wall: embankments, tunnels, engines and the camp."""

from PIL import Image

from bot.core.grid import Point
from bot.core.scene.siege import Earthwork, SiegeScene, Stretch
from bot.render import brush, text
from bot.render.brush import Pen
from bot.render.siege import figures, wall
from bot.render.siege.backdrop import FOOT, HEIGHT, WIDTH
from bot.render.siege.figures import DARK_WOOD, sprite
from bot.render.theme import BLOOD, INK, PAPER, WHITE, Colour, livery, mix

BESIEGERS, GARRISON = livery(0), livery(1)
_EARTH = (148, 108, 68)
_MOUTH, _ENGINE_LINE, _TOE = 432, 496, 62
_LETTERS = 28
_EMPLACEMENTS = (430, 700, 290, 840, 160, 970, 50, 1080)
"""Where the kinds of engine stand, the best places first."""


def tag(image: Image.Image, at: Point, words: str, fill: Colour = PAPER, ink: Colour = INK) -> None:
    width = round(text.width(words, _LETTERS)) + 20
    x = min(max(at[0], width / 2 + 2), WIDTH - width / 2 - 2)
    brush.plate(width, 38, 12, fill, INK).put(image, (x, at[1]))
    text.write(image, (x, at[1]), words, _LETTERS, ink, text.CENTRE)


def _ramp(pen: Pen, height: int) -> None:
    pen.polygon(
        [(-74, _TOE - 20), (-62, 0), (-44, -height), (44, -height), (62, 0), (74, _TOE - 20)],
        mix(_EARTH, INK, 0.25),
    )
    pen.polygon(
        [(-58, _TOE), (-74, _TOE - 20), (74, _TOE - 20), (58, _TOE)], mix(_EARTH, INK, 0.25)
    )
    pen.polygon([(-58, _TOE), (-42, -height), (42, -height), (58, _TOE)], _EARTH)
    for y in range(-height + 2, _TOE, 13):
        half = 40 + 15 * (y + height) / (_TOE + height)
        pen.line([(-half, y), (half, y)], 2.5, mix(_EARTH, DARK_WOOD, 0.6))


def _bank(image: Image.Image, x: float, bank: Earthwork, wall_height: int) -> None:
    height = round(wall_height * bank.feet / bank.needed)
    sprite(_ramp, height, reach=130).put(image, (x, FOOT))
    if bank.sheltered:
        sprite(figures.shed).put(image, (x, FOOT + 6 - height // 2))
    tag(image, (x, FOOT + 36), f"{bank.feet}/{bank.needed} ft")


def _tunnel(image: Image.Image, x: float, ends: Point, work: Earthwork, colour: Colour) -> None:
    start, end = ends
    head = start + (end - start) * work.feet / work.needed
    for width, paint in ((16, INK), (10, colour)):
        brush.line(image, (x, start), (x, head), width, paint)


def _tunnels(image: Image.Image, x: float, stretch: Stretch) -> None:
    # An embankment has the middle of the stretch, so tunnels then run along its side.
    lane = x + 62 * bool(stretch.bank)
    if mine := stretch.mine:
        for y in range(FOOT + 8, _MOUTH - 20, 16):
            brush.line(image, (lane, y), (lane, y + 6), 4, DARK_WOOD)
        _tunnel(image, lane, (_MOUTH - 24, FOOT), mine, BESIEGERS.accent)
        sprite(figures.adit).put(image, (lane, _MOUTH))
        words = f"mine {mine.feet}/{mine.needed}"
        tag(image, (x, _MOUTH + 20), words, BESIEGERS.fill, BESIEGERS.ink)
    if counter := stretch.countermine:
        _tunnel(image, lane, (FOOT, (FOOT + _MOUTH - 24) / 2), counter, GARRISON.accent)
        tag(image, (x, FOOT - 24), f"counter {counter.feet}", GARRISON.fill, GARRISON.ink)


def _shot(image: Image.Image, start: Point, end: Point) -> None:
    for step in range(2, 11):
        share = step / 10
        x, y = brush.between(start, end, share)
        at = x, y - 170 * share * (1 - share)
        for width, paint in ((6 + step // 2, INK), (2 + step // 2, WHITE)):
            brush.line(image, at, at, width, paint)


def _engines(image: Image.Image, scene: SiegeScene) -> None:
    targets = [wall.middle(at) for at, each in enumerate(scene.stretches) if each.bombarded]
    targets += [WIDTH / 2] * bool(scene.gate and scene.gate.bombarded)
    for (kind, count), x in zip(scene.engines, _EMPLACEMENTS, strict=False):
        word = next((word for word in figures.ENGINES if word in kind.lower()), "catapult")
        for target in targets if word in ("trebuchet", "catapult", "ballista") else ():
            _shot(image, (x, _ENGINE_LINE - 30), (target, FOOT - 30))
        sprite(figures.ENGINES[word], zoom=1.3).put(image, (x, _ENGINE_LINE + 36))
        if count > 1:
            tag(image, (x + 58, _ENGINE_LINE + 30), f"×{count}")


def _camp(image: Image.Image, scene: SiegeScene) -> None:
    taken = _EMPLACEMENTS[: len(scene.engines)]
    for place, x in enumerate(range(30, WIDTH, 52)):
        if abs(x - WIDTH / 2) > 70 and all(not -70 < x - each < 110 for each in taken):
            colour = BESIEGERS.fill if place % 3 else mix(BESIEGERS.fill, PAPER, 0.5)
            sprite(figures.tent, colour).put(image, (x, HEIGHT - 8 - place % 2 * 26))


def draw(image: Image.Image, scene: SiegeScene) -> None:
    height = wall.rise(scene.height)
    for number, stretch in enumerate(scene.stretches):
        if stretch.bank:
            _bank(image, wall.middle(number), stretch.bank, height)
    if scene.encamped:
        _camp(image, scene)
        _engines(image, scene)
    for number, stretch in enumerate(scene.stretches):
        x, down = wall.middle(number), not all(stretch.sections)
        _tunnels(image, x, stretch)
        words = f"{number + 1} breach" if down else f" {number + 1} "
        tag(image, (x, FOOT - height - 34), words, *((BLOOD, WHITE) if down else ()))
    if scene.gate and not all(scene.gate.sections):
        tag(image, (WIDTH / 2, FOOT + 40), "gate down", BLOOD, WHITE)
