"""Databases and exports that earlier versions made, which must open for good."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.rules.battle import rounds
from bot.store.files import hand_over
from bot.store.records import Standing
from bot.store.schema import MIGRATIONS
from bot.table.annals import Annals
from bot.table.rewind import REDO, UNDO
from bot.table.states import load
from cogs.ui.board import board
from tests.driver import Club

VERSIONS = sorted(path.parent for path in Path(__file__).parents[1].glob("fixtures/*/ids.json"))
pytestmark = pytest.mark.parametrize("version", VERSIONS, ids=lambda folder: folder.name)


def files(version, pattern="*"):
    return {path.stem: gzip.decompress(path.read_bytes()) for path in version.glob(f"{pattern}.gz")}


def facts(export):
    whole = json.loads(export)
    units = [(u["number"], u["name"], u["side"], u["strength"]) for u in whole.get("units", [])]
    return whole["name"], whole.get("round"), whole.get("treasury"), units


def query(database, sql):
    with closing(sqlite3.connect(database)) as db:
        return db.execute(sql).fetchall()


async def test_its_database_is_backed_up_migrated_and_played_on(version, tmp_path):
    database, kept = tmp_path / "bannerfall.db", files(version)
    ids = json.loads((version / "ids.json").read_text())
    database.write_bytes(kept[database.name])
    hand_over(database)  # The simulator's bot need not keep its id for ever.
    [(schema,)], steps = (
        query(database, "PRAGMA user_version"),
        query(database, "SELECT * FROM steps"),
    )
    exports = {channel: f"battle-{name}.json" for name, channel in ids["channels"].items()}

    async with Club.open(database) as club:
        store, table, custody = club.bot.store, club.bot.table, club.bot.custody
        games = await store.holdings.games(ids["guild"])
        assert {each.kind for each in games} >= {"battle", "party", "armory", "shelf"}
        assert await store.holdings.size(ids["guild"]) > 10_000
        for held in games:
            sitting = await custody.sit(held, ids["gm"])
            assert sitting, f"the {held.kind} does not open"
            assert await table.log(sitting, None, 99)
            for step in await store.queue(held.id, Standing.DONE, -1):
                await table.report(sitting, step.id)
                for state in await store.states(step):
                    load(sitting.visit.game, state)
            if export := kept.get(exports.get(held.channel, f"{held.kind}.json")):
                assert facts(sitting.export()) == facts(export)
            if held.kind == "battle":
                assert (await board(sitting, await table.last_resolution(sitting))).files()
                annals = await Annals.read(table.history, sitting.record, sitting.own)
                for cut in annals.cuts:
                    annals.witness.recall(await annals.state(cut))
            if held.kind == "battle" and sitting.own.forces and not sitting.own.spotlight.events:
                await table.rewind(sitting.visit, UNDO)
                await table.rewind(sitting.visit, REDO)
                if not sitting.own.winner:
                    played = await table.act(sitting.visit, rounds.advance(1))
                    assert played.sitting.own.forces.round == sitting.own.forces.round + 1

    backups = list(tmp_path.glob("backups/*"))
    assert len(backups) == (schema < len(MIGRATIONS))
    for backup in backups:
        assert query(backup, "PRAGMA user_version") == [(schema,)]
        assert query(backup, "SELECT * FROM steps") == steps


async def test_its_exports_are_imported(version, club):
    for name, data in files(version, "*.json").items():
        kind, here = Path(name).stem.partition("-")[0], {"channel": club.new_channel()}
        assert not (await club.gm.run(f"{kind} import", file=(name, data), **here)).private
        [again] = (await club.gm.run(f"{kind} export", **here)).files.values()
        assert facts(again) == facts(data)
    for kind, name in (("army", "Guard"), ("scenario", "Our ford")):
        [file] = files(version, f"{kind}.*").items()
        await club.gm.run(f"{kind} import", file=file)
        assert name in (await club.gm.run(f"{kind} list")).text
