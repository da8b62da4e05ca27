"""The board's frame, a unit's reach, and banners."""

import io
import sqlite3
from contextlib import closing

import pytest
from PIL import Image

from bot.render import theme
from tests.cogs.test_background import saved

PINK = (240, 40, 200)


def pinkness(data):
    colours = Image.open(io.BytesIO(data)).convert("RGB").getcolors(2**20)
    return sum(n for n, (r, g, b) in colours if r > 220 and g < 70 and 170 < b < 230)


@pytest.fixture
async def duel(club):
    await club.gm.run("battle start", sides="Crown, Horde")
    await club.gm.run("unit add", troop="Knights", side="Crown", at="M20", facing="north")
    await club.gm.run("unit add", troop="Orcs", side="Horde", at="M12", facing="south")
    await club.ann.run("battle join", side="crown")
    await club.bob.run("battle join", side="horde")


async def test_the_board_is_framed_and_the_map_is_whole(club, duel):
    pictures = [
        (await club.ann.run(command, **options)).files["map.png"]
        for command, options in (
            ("battle show", {}),
            ("battle map", {}),
            ("battle map", {"around": "BA30"}),
        )
    ]
    blues = []
    for data in pictures:
        field = Image.open(io.BytesIO(data)).convert("RGB").crop((0, 80, 1000, 760))
        blues.append(sum(n for n, colour in field.getcolors() if colour == theme.livery(0).fill))
    assert blues[0] > 3 * blues[1] > 0 == blues[2]


async def test_a_hidden_unit_sways_no_frame_and_no_reach_of_the_other_side(club, duel):
    async def seen():
        replies = await club.ann.run("battle show"), await club.ann.run("unit show", unit="1")
        return [reply.files["map.png"] for reply in replies]

    before = await seen()
    for at in ("BA35", "M16"):
        await club.gm.run("unit add", troop="Ogres", side="Horde", at=at, hidden=True)
    assert await seen() == before
    assert (await club.bob.run("unit show", unit="1")).files["map.png"] != before[1]


@pytest.mark.parametrize("scenario", ["ford", "barrow"])
async def test_a_unit_is_shown_with_its_reach_unless_it_is_only_guessed_at(club, scenario):
    await club.gm.run("battle start", scenario=scenario)
    reply = await club.ann.run("unit show", unit="1")
    assert reply.private and set(reply.files) == {"card.png", "map.png"}
    await club.gm.run("battle settings", words=True)
    assert set((await club.ann.run("unit show", unit="1")).files) == {"card.png"}


async def test_a_banner_is_stored_once_and_travels_with_the_battle(club, ford, export, tmp_path):
    upload = saved(Image.new("RGB", (900, 1200), PINK))
    assert not pinkness(ford.files["map.png"])
    assert pinkness((await club.gm.run("field banner", side="horde", file=upload)).files["map.png"])
    for _ in range(2):
        assert pinkness((await club.gm.run("battle next", rounds=1)).files["map.png"]) > 1000
    assert pinkness((await club.ann.run("unit show", unit="7")).files["card.png"])
    with closing(sqlite3.connect(tmp_path / "bannerfall.db")) as db:
        [(jpeg,)] = db.execute("SELECT jpeg FROM pictures")
    assert Image.open(io.BytesIO(jpeg)).size == (192, 256)

    annex, file = club.new_channel(), await export()
    assert pinkness((await club.gm.run("battle import", annex, file=file)).files["map.png"])
    assert await export(annex) == file
    lowered = await club.gm.run("field banner", side="horde", remove=True)
    assert not pinkness(lowered.files["map.png"])
    assert pinkness((await club.gm.run("battle undo")).files["map.png"])


async def test_a_saved_scenario_keeps_its_banners(club, ford):
    await club.gm.run("field banner", side="crown", file=saved(Image.new("RGB", (9, 9), PINK)))
    await club.gm.run("scenario save", name="Colours")
    board = await club.gm.run("battle start", club.new_channel(), scenario="Colours")
    assert pinkness(board.files["map.png"])


async def test_banners_that_cannot_be_used_change_nothing(club, ford, export):
    before, good = await export(), saved(Image.new("RGB", (9, 9), PINK))
    for who, options, cause in [
        (club.gm, {"side": "crown", "file": b"Gules, a lion or."}, "PNG, JPEG, WebP or GIF"),
        (club.gm, {"side": "elves", "file": good}, "Crown"),
        (club.gm, {"side": "crown"}, "either"),
        (club.gm, {"side": "crown", "remove": True}, "no banner"),
        (club.ann, {"side": "crown", "file": good}, "GM"),
    ]:
        reply = await who.run("field banner", **options)
        assert reply.private and cause in reply.text
    assert await export() == before
