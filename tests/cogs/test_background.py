"""A picture as the field."""

import base64
import io
import json
import sqlite3
import struct
import zlib
from contextlib import closing
from random import Random

import pytest
from PIL import ExifTags, Image

from bot.core.errors import Refusal
from bot.core.grid import Grid, Square
from bot.core.scene import MapScene
from bot.render import artwork, draw
from bot.render.map import layout
from bot.render.theme import LAND
from bot.rules.battle import opening

RED, BLUE = (220, 30, 30), (30, 30, 220)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def halves(width=600, height=400):
    image = Image.new("RGB", (width, height), BLUE)
    image.paste(RED, (0, 0, width // 2, height))
    return image


def is_near(colour, wanted):
    return all(abs(a - b) < 40 for a, b in zip(colour, wanted, strict=True))


def stored(data):
    return Image.open(io.BytesIO(artwork.backdrop(data).jpeg))


def claiming(width, height):
    """A tiny PNG whose header says that it is huge."""
    png, header = saved(Image.new("1", (1, 1))), b"IHDR" + struct.pack(">II", width, height)
    header += png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", "RGBA"), ("PNG", "P"), ("JPEG", "CMYK"), ("WEBP", "RGB"), ("GIF", "P")],
)
def test_every_format_keeps_its_colours(kind, mode):
    image = stored(saved(halves().convert(mode, dither=Image.Dither.NONE), kind))
    assert is_near(image.getpixel((50, 50)), RED) and is_near(image.getpixel((550, 50)), BLUE)


def test_transparency_becomes_grass_and_deep_grey_stays_grey():
    clear = [
        saved(Image.new("RGBA", (90, 90))),
        saved(Image.new("P", (90, 90)), "GIF", transparency=0),
    ]
    assert all(is_near(stored(data).getpixel((5, 5)), LAND["."]) for data in clear)
    assert is_near(stored(saved(Image.new("I;16", (90, 90), 32768))).getpixel((5, 5)), [128] * 3)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    data = saved(halves(), kind, exif=exif)
    read = artwork.backdrop(data)
    assert (read.width, read.height) == stored(data).size == (400, 600)
    assert is_near(stored(data).getpixel((350, 50)), RED)


def test_a_photo_with_an_odd_exif_tag_is_still_turned():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Pinhole"
    # The maker's name becomes the resolution, which ought to be a number.
    data = saved(halves(), "JPEG", exif=exif).replace(b"\x01\x0f\0\x02", b"\x01\x1a\0\x02")
    assert stored(data).size == (400, 600)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("size", [(5001, 5000), (12_000, 12_000), (60_000, 60_000), (20_001, 10)])
def test_a_huge_picture_is_refused_from_its_header(size):
    with pytest.raises(Refusal, match="25 megapixels"):
        artwork.backdrop(claiming(*size))


def test_damage_is_refused_or_survived():
    luck = Random(1)
    for kind in ("PNG", "JPEG", "WEBP", "GIF"):
        whole = saved(halves(60, 40), kind)
        for _ in range(40):
            data = bytearray(whole[: luck.choice([None, luck.randrange(1, len(whole))])])
            data[luck.randrange(len(data))] = luck.randrange(256)
            try:
                artwork.backdrop(bytes(data))
            except Refusal as refusal:
                assert "picture" in str(refusal)


@pytest.mark.parametrize("rules", ["tactical", "hex"])
async def test_the_grid_lies_on_the_picture(club, export, rules):
    grid = Grid.HEXES if rules == "hex" else Grid.SQUARES
    column, (jut_x, jut_y) = 60 * grid.pitch, grid.overhang
    width, height = round(column * (12 + 2 * jut_x)), round(60 * (9 + 2 * jut_y))
    image = Image.new("RGB", (70 + width + 30, 50 + height), BLUE)
    x, y = grid.centre(Square(11, 7))
    x, y = round(70 + (x + jut_x) * column), round(50 + (y + jut_y) * 60)
    image.paste(RED, (x - 8, y - 8, x + 8, y + 8))
    await club.gm.run("battle start", rules=rules)
    await club.gm.run("field background", file=saved(image), columns=12, left=70)
    assert "12 by 9" in (await club.gm.run("field background", top=50, right=30)).text
    field = opening.imported(await export()).armies.field
    for around in (None, (11, 7)):
        scene = MapScene(field, (), (), around=around, grid=grid)
        _, view, (left, top) = layout(scene)
        x, y = view.pixel(grid.centre(Square(11, 7)))
        assert is_near(Image.open(io.BytesIO(draw(scene).data)).getpixel((left + x, top + y)), RED)


async def test_a_picture_is_stored_once_and_outlives_undo_restart_and_export(
    club, export, tmp_path
):
    noise = Image.frombytes("RGB", (900, 600), Random(1).randbytes(900 * 600 * 3))
    await club.gm.run("battle start", scenario="ford")
    reply = await club.gm.run("field background", file=saved(noise, "JPEG"), columns=48)
    assert reply.private and "cleared" in reply.text and len(reply.files["map.jpg"]) <= 300_000
    for _ in range(3):
        await club.gm.run("battle next", rounds=1)
    shown = (await club.ann.run("battle show")).files["map.jpg"]
    assert "map.png" in (await club.gm.run("field background", remove=True)).files
    await club.restart()
    assert (await club.gm.run("battle undo")).files["map.jpg"] == shown
    with closing(sqlite3.connect(tmp_path / "bannerfall.db")) as db:
        [(jpeg,)] = db.execute("SELECT jpeg FROM pictures")
        [(states,)] = db.execute("SELECT sum(length(state)) FROM snapshots")
    assert Image.open(io.BytesIO(jpeg)).size == (900, 600) and states < len(jpeg) / 5

    annex, file = club.new_channel(), await export()
    assert (await club.gm.run("battle import", annex, file=file)).files["map.jpg"] == shown
    assert await export(annex) == file


async def test_pictures_that_cannot_be_used_change_nothing(club, export):
    await club.gm.run("battle start")
    before = await export()
    for options, cause in [
        ({"file": b"The ford is north of the mill."}, "PNG, JPEG, WebP or GIF"),
        ({"file": saved(halves(), "BMP")}, "PNG, JPEG, WebP or GIF"),
        ({"file": bytes(artwork.FILE_LIMIT + 1)}, "20,480 KB"),
        ({"file": saved(halves(600, 20))}, "2 rows"),
        ({"file": saved(halves()), "left": 600}, "600 by 400 pixels"),
        ({"file": saved(halves()), "remove": True}, "either"),
    ]:
        reply = await club.gm.run("field background", **options)
        assert reply.private and cause in reply.text
    assert "Only the GM" in (await club.ann.run("field background", file=saved(halves()))).text
    assert await export() == before


async def test_an_import_with_a_damaged_picture_shows_the_drawn_map(club, state):
    await club.gm.run("battle start")
    await club.gm.run("field background", file=saved(halves()))
    battle = await state()
    battle["field"]["backdrop"]["jpeg"] = base64.b64encode(b"\xff\xd8\xff torn").decode()
    file = json.dumps(battle).encode()
    assert "map.png" in (await club.gm.run("battle import", club.new_channel(), file=file)).files


async def test_a_scenario_keeps_its_picture(club):
    await club.gm.run("battle start", name="Mill")
    await club.gm.run("field deploy", side="Orcs", army="2x orcs")
    await club.gm.run("field background", file=saved(halves()), left=10)
    shown = (await club.gm.run("battle map")).files["map.jpg"]
    await club.gm.run("scenario save")
    [file] = (await club.gm.run("scenario export", scenario="Mill")).files.items()
    rivals = club.new_guild()
    await rivals.gm.run("scenario import", file=file)
    assert (await rivals.gm.run("battle start", scenario="Mill")).files["map.jpg"] == shown
