"""The picture of a siege, put together."""

from bisect import bisect

from PIL import Image

from bot.core.scene.siege import Earthwork, Gauge, Harbour, SiegeScene, Stretch
from bot.render import alt, brush, frame, picture, text
from bot.render.picture import Picture
from bot.render.siege import figures, wall, works
from bot.render.siege.backdrop import HEIGHT, SEA_LEVEL, SHORE, WIDTH, backdrop
from bot.render.siege.figures import sprite
from bot.render.siege.works import BESIEGERS, GARRISON
from bot.render.theme import GOLD, MUTED, PANEL, PAPER, TRACK, WHITE, Colour

_TOP, _MARGIN, _FOOT = 70, 24, 140
_GRANDEUR = (901, 5_001, 12_001)


def _town(field: Image.Image, scene: SiegeScene) -> None:
    if scene.harbour:
        shut = scene.harbour is Harbour.BLOCKADED
        for x, y in ((50, 14), (130, 8), (210, 16)):
            sail = BESIEGERS.fill if shut else PAPER
            sprite(figures.ship, sail).put(field, (SHORE + x, SEA_LEVEL + y))
        works.tag(field, (SHORE + 130, 42), f"port {scene.harbour}")
    for x, y in ((250, 160), (420, 130), (690, 135), (800, 160)) if scene.burning else ():
        sprite(figures.fire, zoom=1.6).put(field, (x, y + 90 * (not scene.stretches)))


def _gauge(image: Image.Image, left: int, room: int, gauge: Gauge, colour: Colour) -> None:
    top = _TOP + HEIGHT
    name = text.legible(gauge.name, "Army")
    spare = room - text.width(gauge.figure, 34) - 12
    text.write(image, (left, top + 34), text.shortened(name, 34, spare), 34, colour)
    text.write(image, (left + room, top + 34), gauge.figure, 34, WHITE, text.RIGHT)
    brush.bar(image, (left + 7, top + 72), (left + room - 7, top + 72), 14, gauge.share, TRACK)
    text.write(image, (left, top + 108), text.shortened(gauge.note, 30, room), 30, MUTED)


def _progress(what: str, work: Earthwork | None) -> list[str]:
    if work is None:
        return []
    return [f"{'secret ' * work.secret}{what} {work.feet} of {work.needed} ft"]


def _described(name: str, stretch: Stretch) -> str:
    down, worst = stretch.sections.count(0), min(stretch.sections)
    facts = [
        *([f"{down} of {len(stretch.sections)} sections breached"] * bool(down)),
        *([f"weakest section at {worst:.0%}"] * (0 < worst < 1)),
        *(["under bombardment"] * stretch.bombarded),
        *_progress("embankment", stretch.bank),
        *_progress("mine", stretch.mine),
        *_progress("countermine", stretch.countermine),
    ]
    return f"{name}: {', '.join(facts)}." if facts else ""


def _alt(scene: SiegeScene) -> str:
    built = f"a {scene.height} ft {'palisade' if scene.timber else 'stone wall'}"
    lines = [
        f"{scene.title}, {scene.status}. The town has {built if scene.stretches else 'no wall'}.",
        *(f"{each.name}: {each.figure}, {each.note}." for each in scene.gauges),
        *([f"The port is {scene.harbour}."] * bool(scene.harbour)),
        *(_described(f"Stretch {at}", each) for at, each in enumerate(scene.stretches, 1)),
        _described("The gate", scene.gate) if scene.gate else "",
    ]
    return alt.clipped(" ".join(filter(None, lines)))


def draw(scene: SiegeScene) -> Picture:
    field = backdrop(scene.season, bisect(_GRANDEUR, scene.population), bool(scene.harbour)).copy()
    _town(field, scene)
    wall.draw(field, scene, (BESIEGERS if scene.fallen else GARRISON).fill)
    works.draw(field, scene)

    image = Image.new("RGB", (WIDTH, _TOP + HEIGHT + _FOOT), PANEL)
    frame.heading(image, scene.title, scene.status, _MARGIN, WIDTH - _MARGIN)
    image.paste(field, (0, _TOP))
    room = (WIDTH - 2 * _MARGIN - 80) // 3
    for place, colour in enumerate((BESIEGERS.accent, GARRISON.accent, GOLD)):
        _gauge(image, _MARGIN + place * (room + 40), room, scene.gauges[place], colour)
    return Picture(picture.jpeg(image, 90), "siege.jpg", _alt(scene))
