import sqlite3
from contextlib import closing

import pytest

from bot.core.errors import Refusal
from bot.store.database import Store


async def test_a_database_from_a_newer_version_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "new.db")) as db:
        db.execute("PRAGMA user_version = 999")
    with pytest.raises(Refusal, match="newer"):
        await Store.open(tmp_path / "new.db")


async def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    notes = tmp_path / "notes.db"
    notes.write_text("The GM's notes, and plenty of them. " * 10)
    with pytest.raises(Refusal, match="not a database"):
        await Store.open(notes)
    assert notes.read_text().startswith("The GM's notes")
