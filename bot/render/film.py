"""Scenes joined into a GIF, a frame at a time, so that a film of any length takes little memory."""

import io
import struct

from PIL import GifImagePlugin, Image, ImageChops, ImageOps

from bot.core.errors import Refusal
from bot.core.scene import MapScene, Scene
from bot.render import brush, draw, picture, text
from bot.render import map as battle_map
from bot.render.theme import GOLD, MUTED, PANEL, TRACK, WHITE
from bot.render.viewport import Viewport

BEAT, READING, ENDING = 450, 2200, 5000
"""How many milliseconds a frame stays: a plain one, one with news to read, and the last."""
_ECHO = 4
"""How many frames a caption lasts. After that it would tell of what is no longer so."""
_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
_END = b";"


class Film:
    """Gives a GIF's bytes in order. Each frame holds only the pixels that it changes.

    It starts from the last scene, to keep room for that. A frame for which there is no room by its
    share of `limit` is left out, and its news goes to the next.
    """

    def __init__(self, last: Scene, news: str, limit: int) -> None:
        drawn = _drawn(draw(last))
        self.frames = 0
        self._size = drawn.size
        self._colours = picture.indexed(drawn.convert("RGB")).crop((0, 0, 1, 1))
        self._last = self._captioned(drawn, news, True, 1)
        self._room = limit - len(_frame(self._last, None, ENDING)) - len(_END)
        self._shown: Image.Image | None = None
        self._view: Viewport | None = None
        self._opening = self._spent = self._age = 0
        self._news, self._unread = "", False

    def add(self, scene: Scene, news: str, share: float) -> bytes:
        """Add the frame that comes so far through the film."""
        if news:
            self._news, self._unread, self._age = news, True, 0
        elif self._age >= _ECHO:
            self._news = ""
        image = self._captioned(_drawn(self._picture(scene)), self._news, self._unread, share)
        if self._shown is None:
            data = self._header() + _frame(image, None, READING)
            self._opening = len(data)
            if self._opening > self._room:
                raise Refusal("Files here are too small for a replay. Try /battle chronicle.")
        else:
            data = _frame(image, self._shown, READING if self._unread else BEAT)
            if self._spent + len(data) > self._opening + (self._room - self._opening) * share:
                return b""
        self._shown, self._unread, self._age = image, False, self._age + 1
        self._spent += len(data)
        self.frames += 1
        return data

    def finish(self) -> bytes:
        self.frames += 1
        ways = (_frame(self._last, under, ENDING) for under in (self._shown, None))
        return min(ways, key=len) + _END

    def _picture(self, scene: Scene) -> picture.Picture:
        if type(scene) is not MapScene:
            return draw(scene)
        _, self._view, _ = battle_map.layout(scene, self._view)
        return battle_map.draw(scene, self._view)

    def _header(self) -> bytes:
        return b"GIF89a" + struct.pack("<HH3x", *self._last.size) + _FOREVER

    def _captioned(self, drawn: Image.Image, news: str, fresh: bool, share: float) -> Image.Image:
        """Set a picture above a bar for the film's progress, and two lines of news."""
        width, height = self._size
        size, margin = width // 31, width // 50  # That is 11 pixels on a phone.
        image = Image.new("RGB", (width, height + size * 13 // 4), PANEL)
        shown = drawn.convert("RGB")
        image.paste(
            shown if shown.size == self._size else ImageOps.pad(shown, self._size, color=PANEL)
        )
        start, end = (margin, height + size / 4), (width - margin, height + size / 4)
        brush.line(image, start, end, 8, TRACK)
        brush.line(image, start, brush.between(start, end, share), 8, GOLD)
        lines = text.wrapped(text.legible(news), size, width - 2 * margin)
        for row, line in enumerate(lines):
            y = height + size * (2.4 - 0.55 * len(lines) + 1.1 * row)
            text.write(image, (width / 2, y), line, size, WHITE if fresh else MUTED, text.CENTRE)
        # A painting keeps one palette throughout, or all of it would change with every frame.
        colours = drawn if drawn.mode == "P" else self._colours
        return image.quantize(palette=colours, dither=Image.Dither.NONE)


def _drawn(made: picture.Picture) -> Image.Image:
    image = Image.open(io.BytesIO(made.data))
    image.load()
    return image if image.mode == "P" else _grained(image)


def _grained(painting: Image.Image) -> Image.Image:
    """Break up the bands that a palette would make. The grain is the same in every frame."""
    rows = b"".join((bytes(pair) * painting.width)[: painting.width] for pair in ((0, 8), (12, 4)))
    grain = Image.frombytes("L", painting.size, rows * painting.height)
    return ImageChops.add(painting, grain.convert("RGB"), offset=-6)


def _frame(image: Image.Image, under: Image.Image | None, duration: int) -> bytes:
    """Encode an image, leaving clear whatever the one under it shows already."""
    options = {"duration": duration, "disposal": 1, "include_color_table": True}
    if under is not None:
        red, green, blue = ImageChops.difference(image.convert("RGB"), under.convert("RGB")).split()
        apart = ImageChops.lighter(ImageChops.lighter(red, green), blue)
        changed = apart.point([0] + [255] * 255)
        uses = image.histogram(changed)[: len(image.getpalette() or ()) // 3]
        if 0 in uses:
            options["transparency"] = uses.index(0)
            image = image.copy()
            image.paste(options["transparency"], mask=ImageChops.invert(changed))
    # Pillow's own writer of animations holds every frame until the end.
    return b"".join(GifImagePlugin.getdata(image, (0, 0), **options))
