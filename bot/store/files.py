"""The database as a file: the lock on it, its backups, and putting one back."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import mkstemp

from bot.core.errors import Refusal
from bot.store.schema import MIGRATIONS, OWNED_FROM, version_of
from bot.store.shards import EVERY, Shards

_TIME = "%Y%m%d-%H%M%S"


@contextmanager
def refusing(problem: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"{problem}: {error}.") from error


@contextmanager
def locked(database: Path) -> Iterator[None]:
    """Keep other processes off a database. The system lets go if this one is killed."""
    database.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(f"{database.resolve()}-lock", timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise Refusal(
                f"Another Bannerfall is using {database}. Stop it first: a database serves one "
                "process at a time."
            ) from None
        yield


def prepare(database: Path) -> Path | None:
    """Make a database that only its owner can read, or back up one that is about to be migrated."""
    if not database.exists():
        database.touch(0o600)
    with closing(sqlite3.connect(database)) as db:
        if (version := version_of(db)) in (0, len(MIGRATIONS)):
            return None
        last = db.execute(f"SELECT strftime('{_TIME}', at) FROM steps ORDER BY id DESC").fetchone()
    # Named for its last step, it replaces no other history, and retries cannot fill the disk.
    copy = _in_backups(database, f"schema-{version}-{last[0] if last else 'empty'}")
    with refusing(f"The database was not updated, as the backup {copy} could not be made"):
        _copy(database, copy)
    return copy


def back_up(database: Path, copy: Path | None = None, shards: Shards = EVERY) -> Path:
    """Copy a database as it stands at one instant, even while the bot writes to it."""
    with refusing(f"{database} was not backed up"):
        if copy is None or copy.is_dir():
            usual = _in_backups(database, _now())
            copy = copy / usual.name if copy else usual
        elif not (copy.suffix and copy.parent.is_dir()):  # Its disk may not be mounted.
            folder = copy.parent if copy.suffix else copy
            raise Refusal(f"There is no folder {folder}. Make it, or name a file such as copy.db.")
        if copy.exists():
            raise Refusal(f"{copy} exists already. Give a new name.")
        _copy(database, copy, shards)
    return copy


def restore(database: Path, copy: Path) -> Path | None:
    """Put a backup in the database's place, and give where the one that it replaced now is."""
    with refusing(f"{copy} was not restored"), locked(database):
        database = database.resolve()
        fresh, aside = Path(f"{database}-restored"), Path(f"{database}-replaced-{_now()}")
        if aside.exists():
            raise Refusal("The database has only just been restored. Try again in a second.")
        _copy(copy, fresh)
        # The old one is moved and not copied, since it may be too damaged to read.
        for ending in ("", "-wal", "-shm"):
            if (old := Path(f"{database}{ending}")).exists():
                old.rename(f"{aside}{ending}")
        fresh.rename(database)
    return aside if aside.exists() else None


def hand_over(database: Path) -> None:
    """Let the next bot that opens a database be its owner."""
    _require(database)
    with (
        refusing(f"{database} was not handed over"),
        locked(database),
        closing(sqlite3.connect(database, isolation_level=None)) as db,
    ):
        if version_of(db) >= OWNED_FROM:
            db.execute("DELETE FROM owner")


def _require(database: Path) -> None:
    if not database.is_file():
        raise Refusal(f"There is no database at {database}.")


def _copy(source: Path, target: Path, shards: Shards = EVERY) -> None:
    """The target appears whole and checked, or not at all."""
    _require(source)
    target.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = mkstemp(".part", target.name, target.parent)
    os.close(handle)
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(draft)) as new:
            if not version_of(old):
                raise Refusal(f"{source} is not a Bannerfall database.")
            old.backup(new)
            new.execute("PRAGMA journal_mode = DELETE")
            if shards != EVERY:
                _keep_only(new, shards)
            [verdict] = new.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise Refusal(f"{source} is damaged: {verdict}")
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


def _keep_only(db: sqlite3.Connection, shards: Shards) -> None:
    db.create_function("served", 1, shards.serve)
    db.executescript("PRAGMA foreign_keys = ON; DELETE FROM games WHERE NOT served(guild); VACUUM")


def _in_backups(database: Path, label: str) -> Path:
    return database.parent / "backups" / f"{database.stem}-{label}.db"


def _now() -> str:
    return time.strftime(_TIME, time.gmtime())
