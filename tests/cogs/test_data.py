"""/data, a server's quota, damaged games, and what happens when the bot leaves a server."""

import io
import json
import sqlite3
import zlib
from contextlib import closing
from random import Random
from zipfile import ZipFile

import pytest

from bot.store.packing import split
from bot.table.fairness import UPLOADS, Accounts
from cogs.ui import takeout
from tests.fixtures import make

TABLES = ("games", "steps", "snapshots", "stills", "pictures", "bookmarks")
DAY = 86_400


@pytest.fixture
def query(tmp_path):
    def query(sql, *values):
        with closing(sqlite3.connect(tmp_path / "bannerfall.db")) as db, db:
            return db.execute(sql, values).fetchall()

    return query


@pytest.fixture
async def everything(club, monkeypatch):
    """The exports of a server with every kind of game, and the channels of its battles."""
    monkeypatch.setattr(make, "scenarios", lambda: ["ford"])
    return await make.play(club)


def unzipped(parts):
    zips = [ZipFile(io.BytesIO(part)) for part in parts]
    return {name: each.read(name) for each in zips for name in each.namelist()}


async def export(person, what):
    reply = await person.run("data export", what=what)
    assert reply.private and "Part" not in reply.text
    return unzipped(reply.files.values())


async def delete(person, what):
    return await person.press(await person.run("data delete", what=what), "Delete for good")


async def test_a_server_is_exported_and_erased_with_every_kind_of_game(
    club, everything, query, tmp_path
):
    exports, _ = everything
    await club.gm.run("battle start", name="Ambush", private=True)
    files = await export(club.admin, "server")
    games = json.loads(files["index.json"])["games"]
    given = {each["kind"] for each in games if "file" in each}
    assert given == {"party", "armory", "shelf", "realm", "campaign"}
    assert {each["kind"] for each in games} - given == {"battle", "siege"}
    assert {exports["realm.json"], exports["campaign.json"]} <= set(files.values())
    assert not any(b"Ambush" in data for data in files.values())

    ford = next(c for c in club.guild.channels.values() if c.name == "ford")
    await club.admin.run("gm takeover", channel=ford)
    assert exports["battle-ford.json"] in (await export(club.admin, "server")).values()

    await club.ann.run("battle log", channel=ford)
    assert all(query(f"SELECT 1 FROM {table}") for table in TABLES[:-1])
    assert "deleted this server's" in (await delete(club.admin, "server")).text
    assert not any(query(f"SELECT 1 FROM {table}") for table in TABLES)
    for file in tmp_path.glob("bannerfall.db*"):
        assert b"played round" not in file.read_bytes()
    assert "Next" in (await club.gm.run("battle start", scenario="ford", channel=ford)).buttons


async def test_an_export_tells_no_secret_of_a_battle(club, ford, query):
    await club.gm.run("unit add", troop="archers", side="Horde", name="Lurkers", hidden=True)
    await club.gm.run("unit assign", units="Lurkers", player=club.bob)
    await club.gm.run("battle next", rounds=1)
    assert "Lurkers" in query("SELECT seating FROM games WHERE kind = 'battle'")[0][0]
    for person, what in ((club.admin, "server"), (club.ann, "mine")):
        everything = b"".join((await export(person, what)).values())
        assert b"joined Crown" in everything and b"Lurkers" not in everything


async def test_only_manage_server_may_and_only_when_freshly_confirmed(club, ford, query):
    rivals = club.new_guild()
    await rivals.gm.run("battle event")
    for command, what in (("export", "server"), ("delete", "server"), ("delete", "ended")):
        refusal = await club.gm.run(f"data {command}", what=what)
        assert refusal.private and "Manage Server" in refusal.text
    asked = await club.admin.run("data delete", what="server")
    await club.wait(601)
    assert "nothing was deleted" in (await club.admin.press(asked, "Delete for good")).text
    assert "Nothing was deleted" in (await club.admin.press(asked, "Keep it")).text
    assert len(query("SELECT 1 FROM games")) == 2
    await delete(club.admin, "server")
    assert query("SELECT guild FROM games") == [(rivals.guild.id,)]
    assert "no battle here" in (await club.gm.press(ford, "Next")).text


async def test_a_person_is_exported_and_forgotten_and_the_games_go_on(club, everything, query):
    ann, ford = club.ann, next(c for c in club.guild.channels.values() if c.name == "ford")
    own = b"".join((await export(ann, "mine")).values())
    assert all(word in own for word in (b"Mira", b"Guard", b'"ruler"', b"joined Crown"))
    assert b"Our ford" not in own and str(club.gm.id).encode() not in own

    await ann.run("battle order", units="2", do="hold", channel=ford)
    assert "except in" in (await delete(ann, "mine")).text
    assert "already" in (await ann.run("battle join", side="Crown", channel=ford)).text
    query("UPDATE steps SET at = datetime('now', '-31 days')")
    for person in (ann, club.gm):
        assert "Your data is deleted." in (await delete(person, "mine")).text
        assert list(await export(person, "mine")) == ["index.json"]
        stored = [repr(query(f"SELECT * FROM {table}")).encode() for table in TABLES]
        for table in ("games", "snapshots", "stills"):
            states = query(f"SELECT state FROM {table}")
            stored += [zlib.decompress(split(state)[1]) for (state,) in states]
        assert str(person.id).encode() not in b"".join(stored)

    assert "Mira" in (await club.bob.run("party show")).text
    assert "Varn" in (await club.bob.run("realm show")).text
    assert "Only the GM" in (await club.bob.run("battle export", channel=ford)).text
    await club.admin.run("gm takeover", channel=ford)
    assert (await club.admin.run("battle undo", channel=ford)).files


async def test_a_removed_hero_or_troop_leaves_no_earlier_state_behind(club, query):
    await club.ann.run("party add", name="Mira")
    await club.ann.run("army new", name="Guard", kind="infantry", quality="veteran")
    await club.ann.run("party remove", hero="Mira")
    await club.ann.run("army delete", troop="Guard")
    states = query("SELECT state FROM games UNION SELECT state FROM snapshots")
    stored = b"".join(zlib.decompress(state) for (state,) in states)
    assert stored and b"Mira" not in stored and b"Guard" not in stored


async def test_a_battle_that_only_a_forgotten_gm_could_see_goes_with_them(club, query):
    await club.gm.run("battle start", private=True)
    await delete(club.gm, "mine")
    assert query("SELECT 1 FROM games") == []


async def test_an_export_comes_in_parts_that_fit_the_upload_limit():
    sizes = {"a": 30_000, "b": 30_000, "c": 10, "huge": 200_000}
    wanted = {name: Random(name).randbytes(size) for name, size in sizes.items()}

    async def files():
        for file in wanted.items():
            yield file

    parts, lasts = zip(*[part async for part in takeout.zipped(files(), 50_000)], strict=True)
    assert lasts[-1] and not any(lasts[:-1])
    assert max(map(len, parts)) <= 50_000
    got = unzipped(parts)
    pieces = sorted(name for name in got if name.startswith("huge."))
    huge = b"".join(map(got.pop, pieces))
    assert got | {"huge": huge} == wanted


async def test_a_full_server_makes_room_by_erasing_its_ended_battles(club, ford):
    await club.ann.run("party add", name="Mira")
    club.bot.store.quota = await club.bot.store.holdings.size(club.guild.id)
    assert "/data delete" in (await club.gm.press(ford, "Next")).text
    assert "This server uses 0.0 of" in (await club.ann.run("data show")).text
    assert not (await club.new_guild().gm.run("battle event")).private
    await club.gm.press(await club.gm.run("battle end"), "End the battle")
    assert "erased: 1" in (await delete(club.admin, "ended battles")).text
    assert "Mira" in (await club.ann.run("party show")).text
    assert "Next" in (await club.gm.run("battle start", scenario="ford")).buttons


async def test_uploads_have_an_allowance(club):
    club.bot.accounts = Accounts(100_000 / UPLOADS.amount)
    for expected in ("not a JSON file", "share of uploads"):
        assert expected in (await club.gm.run("battle import", file=b"x" * 200_000)).text
        await club.wait(300)


@pytest.mark.parametrize("harm", ["state = x''", "seating = ''", "state = x'2b30300a78'"])
async def test_a_damaged_battle_is_set_aside_by_someone_with_the_right(club, ford, query, harm):
    query(f"UPDATE games SET {harm}")
    with club.expect_errors():
        told = await club.bob.run("battle show")
        asked = await club.admin.run("battle show")
    assert "Only its GM" in (await club.bob.press(told, "Set it aside")).text
    assert b"damaged" in (await export(club.admin, "server"))["index.json"]
    assert "set aside" in (await club.admin.press(asked, "Set it aside")).text
    assert (await club.gm.press(ford, "Next")).private
    assert "Next" in (await club.gm.run("battle start", scenario="ford")).buttons
    assert "already" in (await club.bob.press(told, "Set it aside")).text


async def test_a_damaged_party_does_not_stop_battles_for_good(club, query):
    await club.ann.run("party add", name="Mira")
    query("UPDATE games SET state = ?", zlib.compress(b"{}"))
    with club.expect_errors():
        told = await club.admin.run("battle start", scenario="ford")
    assert "party is damaged" in told.text
    await club.admin.press(told, "Set it aside")
    assert "Next" in (await club.gm.run("battle start", scenario="ford")).buttons


async def test_a_realm_gets_its_army_back_from_a_battle_that_was_set_aside(club, query):
    await club.gm.run("realm found", name="Varn")
    await club.gm.run("realm enter", troop="fighter 3", name="Guard")
    before = (await club.gm.run("realm export")).files
    await club.gm.run("realm march")
    query("UPDATE games SET state = x'' WHERE kind = 'battle'")
    with club.expect_errors():
        told = await club.gm.run("battle end")
    await club.gm.press(told, "Set it aside")
    assert not (await club.gm.run("realm undo")).private
    assert (await club.gm.run("realm export")).files == before


async def test_a_bug_shows_an_id_and_logs_the_rest(club, ford, monkeypatch):
    monkeypatch.setattr("cogs.ui.board.scene", None)
    with club.expect_errors() as logged:
        told = await club.gm.press(ford, "One round")
        fault = told.text.split("fault ")[1][:8]
        assert any(fault in entry and "TypeError" in entry for entry in logged)
    assert told.private and "TypeError" not in told.text and not told.buttons


async def test_a_deadline_that_passes_while_discord_is_down_is_posted_later(club, ford, query):
    await club.gm.run("battle settings", deadline=1)
    query("UPDATE games SET due = 1")
    club.fail("POST", "/channels/*", status=503, code=0, times=2)
    board = await club.wait(120)
    assert len(board.messages) == 1 and "Ready" in board.buttons
    assert (await club.ann.run("battle log")).text.count("The clock") == 1


async def test_a_deadlines_board_that_a_restart_cut_off_is_posted_once(club, ford, query):
    await club.gm.run("battle settings", deadline=1)
    query("UPDATE games SET due = 1")
    club.fail("POST", "/channels/*", status=503, code=0)
    assert (await club.wait(30)).messages == [] and query("SELECT turn FROM games") == [(1,)]
    for boards in (1, 0):
        assert len((await club.watch(club.restart())).messages) == boards
    assert (await club.wait(60)).messages == [] and query("SELECT turn FROM games") == [(1,)]


async def test_a_deadline_that_may_not_post_plays_once_and_stops_its_clock(club, ford, query):
    await club.gm.run("battle settings", deadline=1)
    query("UPDATE games SET due = 1")
    club.fail("POST", "/channels/*", code=50013)
    assert (await club.wait(60)).messages == []
    assert query("SELECT turn, due FROM games") == [(1, None)]
    assert "The clock paused" in (await club.ann.run("battle log")).text


class TestLeaving:
    @pytest.fixture(autouse=True)
    async def a_game(self, club):
        await club.ann.run("party add", name="Mira")

    @pytest.fixture
    def days_pass(self, club, query):
        async def days_pass(days):
            query("UPDATE departures SET since = since - ?", days * DAY)
            query("UPDATE steps SET at = datetime(at, ?)", f"-{days} days")
            await club.restart()
            await club.wait(1)
            return bool(query("SELECT 1 FROM games"))

        return days_pass

    async def test_data_goes_after_thirty_days(self, club, days_pass, query):
        club.env.backend.remove_guild(club.guild.id)
        await club.wait(1)
        assert await days_pass(29.9)
        assert not await days_pass(0.1)
        assert query("SELECT * FROM departures") == []

    async def test_it_goes_too_if_the_bot_was_down(self, club, days_pass):
        await club.bot.close()
        club.env.backend.guilds.clear()
        assert await days_pass(99)
        assert not await days_pass(30)

    async def test_a_server_that_plays_without_the_bot_as_a_member_is_kept(
        self, club, days_pass, query
    ):
        club.env.backend.remove_guild(club.guild.id)
        await club.wait(1)
        assert await days_pass(29)
        query("UPDATE steps SET at = datetime('now')")
        assert await days_pass(29)
        assert not await days_pass(1)

    async def test_an_outage_is_no_departure(self, club, query):
        club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
        club.new_guild()
        await club.wait(1)
        assert query("SELECT * FROM departures") == []

    async def test_coming_back_keeps_everything(self, club, days_pass, query):
        club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
        await club.wait(1)
        assert query("SELECT guild FROM departures") == [(club.guild.id,)]
        assert await days_pass(99)
        assert query("SELECT * FROM departures") == []
