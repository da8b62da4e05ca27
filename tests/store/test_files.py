import sqlite3
from contextlib import closing

import pytest

from bot.core.errors import Refusal
from bot.core.game import Kind
from bot.store import files, schema
from bot.store.database import Store
from bot.store.packing import pack
from bot.store.records import Change, GameRecord, Seating, Step
from bot.store.shards import Shards

STATE = pack(b'{"jpeg":"_9j_AAAAAAAA"}')


def change(guild, kind=Kind.OPENING):
    game = GameRecord(f"g{guild}", "toy", guild, guild, True, 0, Seating(gms=[7]), STATE)
    return Change(game, Step(game.id, kind, 7, "did it", []), [], stills={1: STATE})


def query(database, sql):
    with closing(sqlite3.connect(database)) as db, db:
        return db.execute(sql).fetchall()


@pytest.fixture
async def database(tmp_path):
    """A closed database, with a game in the server of each of four shards."""
    store = await Store.open(tmp_path / "war.db")
    for shard in range(4):
        await store.commit([change((4 + shard) << 22)])
    await store.close()
    return tmp_path / "war.db"


async def test_a_second_opening_is_refused_by_any_name_until_the_first_closes(database):
    link = database.with_name("link.db")
    link.symlink_to(database)
    first = await Store.open(database)
    with pytest.raises(Refusal, match="Another Bannerfall"):
        await Store.open(link)
    await first.close()
    await (await Store.open(link)).close()


async def test_another_programs_database_is_left_alone(tmp_path):
    query(tmp_path / "shop.db", "CREATE TABLE orders (id)")
    with pytest.raises(Refusal, match="another program"):
        await Store.open(tmp_path / "shop.db")
    assert query(tmp_path / "shop.db", "SELECT name FROM sqlite_master") == [("orders",)]


def test_a_backup_never_overwrites_and_needs_a_database(database):
    copy = files.back_up(database)
    assert copy.parent.name == "backups" and len(query(copy, "SELECT * FROM games")) == 4
    for taken in (copy, database):
        with pytest.raises(Refusal, match="exists already"):
            files.back_up(database, taken)
    with pytest.raises(Refusal, match="no database at"):
        files.back_up(database.with_name("typo.db"))
    for unmounted in ("safe", "safe/copy.db"):
        with pytest.raises(Refusal, match="no folder"):
            files.back_up(database, copy.parent / unmounted)
    assert list(copy.parent.iterdir()) == [copy] and not database.with_name("typo.db").exists()


def test_a_backup_of_some_shards_holds_only_their_servers(database):
    copy = files.back_up(database, shards=Shards.parse("2-3/4"))
    assert query(copy, "SELECT guild >> 22 FROM games ORDER BY 1") == [(6,), (7,)]
    for table in ("steps", "snapshots", "pictures", "stills"):
        assert query(copy, f"SELECT count(*) FROM {table}") == [(2,)]


@pytest.mark.parametrize("typed", ["", "3", "4/4", "2-1/4", "0/0", "-1/2", "0,1/2"])
def test_a_bad_range_of_shards_is_refused(typed):
    with pytest.raises(ValueError, match="such as 0-3/8"):
        Shards.parse(typed)


def test_a_restore_replaces_even_a_ruined_database_and_keeps_it(database):
    copy = files.back_up(database)
    database.write_bytes(b"ruined")
    assert files.restore(database, copy).read_bytes() == b"ruined"
    assert len(query(database, "SELECT * FROM games")) == 4


@pytest.mark.parametrize("harm", [lambda b: b"", lambda b: b"notes" * 99, lambda b: b[:20_000]])
def test_a_bad_backup_is_not_restored(database, harm):
    copy, before = files.back_up(database), database.read_bytes()
    copy.write_bytes(harm(copy.read_bytes()))
    with pytest.raises(Refusal):
        files.restore(database, copy)
    assert database.read_bytes() == before


async def test_a_migration_that_fails_changes_nothing(database, monkeypatch):
    later = (*schema.MIGRATIONS, "DELETE FROM games;", "OOPS;")
    for module in (files, schema):
        monkeypatch.setattr(module, "MIGRATIONS", later)

    async def backups_after_a_try():
        with pytest.raises(Refusal, match="cannot be used"):
            await Store.open(database)
        return list(database.parent.glob("backups/*"))

    await backups_after_a_try()
    [backup] = await backups_after_a_try()
    assert [len(query(each, "SELECT * FROM games")) for each in (database, backup)] == [4, 4]

    query(database, "UPDATE steps SET at = '2020-01-01'")  # As if an older backup were restored.
    assert len(await backups_after_a_try()) == 2


async def test_a_server_is_charged_for_every_byte_of_its_history(database):
    parts = {
        "steps": "length(story) + length(rolls) + length(report)",
        "snapshots": "length(state)",
        "stills": "length(state)",
        "pictures": "length(jpeg)",
    }
    size = sum(
        query(database, f"SELECT sum({of}) FROM {table}")[0][0] for table, of in parts.items()
    )
    assert query(database, "SELECT sum(size) FROM games") == [(size,)]


async def test_a_full_database_takes_none_of_a_change(database):
    store = await Store.open(database)
    await store._writer.execute_fetchall("PRAGMA max_page_count = 1")
    with pytest.raises(Refusal, match="disk is full"):
        await store.commit([change(guild) for guild in range(1, 200)])
    assert len(await store.holdings.servers()) == 4
    await store.close()
