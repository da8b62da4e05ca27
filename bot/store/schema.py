"""The tables, as a list of migrations. A released migration is never edited."""

import sqlite3

import aiosqlite

from bot.core.errors import Refusal

MIGRATIONS = (
    """
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        guild INTEGER NOT NULL,
        channel INTEGER NOT NULL,
        open INTEGER NOT NULL,
        turn INTEGER NOT NULL,
        seating TEXT NOT NULL,
        state BLOB NOT NULL,
        due REAL,
        last_step INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX games_by_channel ON games (channel, kind, open, last_step);
    CREATE UNIQUE INDEX one_open_game ON games (channel, kind) WHERE open;
    CREATE INDEX games_by_deadline ON games (due) WHERE open AND due IS NOT NULL;

    CREATE TABLE bookmarks (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        user INTEGER NOT NULL,
        step INTEGER NOT NULL,
        PRIMARY KEY (game, user)
    );

    CREATE TABLE snapshots (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        digest BLOB NOT NULL,
        state BLOB NOT NULL,
        PRIMARY KEY (game, digest)
    );

    CREATE TABLE steps (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        kind TEXT NOT NULL,
        actor INTEGER NOT NULL,
        label TEXT NOT NULL,
        bundle TEXT,
        standing TEXT NOT NULL,
        undoable INTEGER NOT NULL,
        before BLOB,
        after BLOB,
        story BLOB NOT NULL,
        rolls BLOB NOT NULL,
        report BLOB NOT NULL
    );
    CREATE INDEX steps_by_game ON steps (game, id);
    CREATE INDEX steps_to_rewind ON steps (game, standing, id) WHERE undoable;
    CREATE INDEX steps_by_bundle ON steps (bundle) WHERE bundle IS NOT NULL;
    """,
    """
    CREATE TABLE pictures (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
        digest BLOB NOT NULL,
        jpeg BLOB NOT NULL,
        PRIMARY KEY (game, digest)
    );
    """,
    """
    DROP INDEX one_open_game;
    CREATE UNIQUE INDEX one_open_game ON games (channel, kind) WHERE open AND channel != 0;
    CREATE INDEX games_by_server ON games (guild, kind, channel);
    """,
    """
    CREATE TABLE stills (
        step INTEGER NOT NULL REFERENCES steps ON DELETE CASCADE,
        round INTEGER NOT NULL,
        state BLOB NOT NULL,
        PRIMARY KEY (step, round)
    );
    """,
    """
    CREATE TABLE departures (guild INTEGER PRIMARY KEY, since REAL NOT NULL);
    CREATE INDEX steps_by_actor ON steps (actor, game);

    ALTER TABLE games ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX games_by_size ON games (guild, size);
    UPDATE games SET size =
        (SELECT total(length(story) + length(rolls) + length(report)) FROM steps
            WHERE game = games.id)
        + (SELECT total(length(state)) FROM snapshots WHERE game = games.id)
        + (SELECT total(length(jpeg)) FROM pictures WHERE game = games.id)
        + (SELECT total(length(stills.state)) FROM steps JOIN stills ON step = steps.id
            WHERE game = games.id);
    CREATE TRIGGER step_size AFTER INSERT ON steps BEGIN
        UPDATE games SET size = size + length(new.story) + length(new.rolls) + length(new.report)
        WHERE id = new.game;
    END;
    CREATE TRIGGER snapshot_size AFTER INSERT ON snapshots BEGIN
        UPDATE games SET size = size + length(new.state) WHERE id = new.game;
    END;
    CREATE TRIGGER picture_size AFTER INSERT ON pictures BEGIN
        UPDATE games SET size = size + length(new.jpeg) WHERE id = new.game;
    END;
    CREATE TRIGGER still_size AFTER INSERT ON stills BEGIN
        UPDATE games SET size = size + length(new.state)
        WHERE id = (SELECT game FROM steps WHERE id = new.step);
    END;
    -- A new game's pictures are stored just before it is.
    CREATE TRIGGER first_size AFTER INSERT ON games BEGIN
        UPDATE games SET size = (SELECT total(length(jpeg)) FROM pictures WHERE game = new.id)
        WHERE id = new.id;
    END;
    """,
    "CREATE TABLE owner (bot INTEGER NOT NULL);",
    """
    CREATE TRIGGER latest_step AFTER INSERT ON steps BEGIN
        UPDATE games SET last_step = new.id WHERE id = new.game;
    END;
    CREATE TRIGGER no_way_back AFTER INSERT ON steps WHEN new.undoable BEGIN
        UPDATE steps SET standing = 'dropped'
        WHERE game = new.game AND standing = 'undone' AND undoable;
    END;
    """,
)
OWNED_FROM = 6
"""The first version that knows which bot it belongs to."""


def version_of(db: sqlite3.Connection) -> int:
    """Give the version of a database that this program can use, or 0 for an empty one."""
    [version] = db.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise Refusal("A newer Bannerfall wrote this database. Update the bot to use it.")
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    if tables and not (version and {"games", "steps"} <= tables):
        raise Refusal("That database belongs to another program. Name a file of Bannerfall's own.")
    return int(version)


async def migrate(db: aiosqlite.Connection) -> None:
    """Make all the migrations or none, so that after a failure the older version still runs."""
    [(version,)] = await db.execute_fetchall("PRAGMA user_version")
    if script := "".join(MIGRATIONS[version:]):
        # executescript commits any open transaction, so the script brings its own.
        await db.executescript(f"BEGIN; {script} PRAGMA user_version = {len(MIGRATIONS)}; COMMIT;")
