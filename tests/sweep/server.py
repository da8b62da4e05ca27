"""A server with a game of every kind, secrets in them, and a way back to any moment of it."""

import asyncio
import io
import json
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from functools import lru_cache
from itertools import cycle
from unittest.mock import patch

from PIL import Image

from bot.rules.battle import pairing
from bot.store.packing import pack, unpack
from bot.table import forecast
from bot.table.workers import Workers
from tests.driver import Club
from tests.sweep.changes import Row
from tests.sweep.texts import MARK

SCENARIOS = {
    "tactical": "ford",
    "hex": "barrow",
    "kingdom": "border",
    "skirmish": "village",
    "assault": "keep",
    "bought": "marsh",
    "rivals": "ford",
}
SCENES = (*SCENARIOS, "spotlight", "private", "empty", "conceded", "ended")
"""Each is a channel, named for the battle in it."""

SECRETS = {
    "Hushlurkers": ("gm", "rival"),
    "Hushlatecomers": ("gm", "rival"),
    "Hushdraft": ("gm", "admin"),
    "Hushscenario": ("gm", "admin"),
    "Hushquestion": ("gm",),
    "37 ft": ("gm", "rival"),
    "|Q": ("gm", "player", "rival", "bystander", "admin", "direct", "channel"),
}
"""Who may know each. The last two are the length of a mine, and any name in this server."""


def marked(name):
    return f"{name} {MARK}"


class Server:
    """The player has a side in every game, and the rival the other. "Direct" is the player too."""

    def __init__(self, club, db, shift):
        self.club, self._db, self.files = club, db, {}
        player = club.new_person(marked("Ann"))
        self.people = {
            "gm": club.gm,
            "player": player,
            "rival": club.bob,
            "bystander": club.bystander,
            "admin": club.admin,
            "outsider": club.new_guild().admin,
            "direct": player.in_private(),
        }
        places = [club.new_channel, club.new_thread, club.new_forum_post, club.new_voice_chat]
        makers = cycle(places[shift:] + places[:shift])
        self.channels = {scene: next(makers)(scene) for scene in SCENES}

    @classmethod
    @asynccontextmanager
    async def open(cls, database, shift=0):
        """`shift`, from 0 to 3, moves each battle on to the next kind of channel.

        Work that takes seconds in other processes is cut short, and done in a thread.
        """
        async with Club.open(database) as club:
            with (
                closing(sqlite3.connect(database, isolation_level=None)) as db,
                patch.object(forecast, "PLAYOUTS", 1),
                patch.multiple(pairing, TRIES=1, PLAYOUTS=2),
                patch.object(Workers, "run", lambda _, job: asyncio.to_thread(job)),
            ):
                db.execute("PRAGMA synchronous = OFF")
                server = cls(club, db, shift)
                await club.env.settle()
                await server._furnish()
                yield server

    def channel(self, who, scene):
        return None if who in ("outsider", "direct") else self.channels[scene]

    async def must(self, who, scene, command, /, **options):
        reply = await self.people[who].run(command, channel=self.channels[scene], **options)
        assert not reply.refused, f"/{command} {options} in {scene}: {reply.text}"
        return reply

    @contextmanager
    def undone(self):
        """Put the database and the channels back afterwards."""
        with closing(sqlite3.connect(":memory:")) as copy, self.club.forgetting():
            self._db.backup(copy)
            version = self._version()
            try:
                yield
            finally:
                if self._version() != version:
                    copy.backup(self._db)

    def damage(self, scene):
        """Leave a battle that cannot be read."""
        [(game, row)] = (r for r in self.games().items() if r[1].channel == self.channels[scene].id)
        state = json.dumps(json.loads(unpack(row.state)) | {"lull": "torn"})
        self._db.execute("UPDATE games SET state = ? WHERE id = ?", [pack(state.encode()), game])

    def _version(self):
        return self._db.execute("PRAGMA data_version").fetchone()

    def games(self):
        rows = self._db.execute(
            "SELECT id, kind, state, seating, channel, open, turn, due, last_step FROM games "
            "WHERE guild = ?",
            [self.club.guild.id],
        )
        return {game: Row(*rest) for game, *rest in rows}

    def secrets(self, known):
        """Give those that still hold, and were not typed. A unit has a number once it is seen."""
        out = {secret for secret in SECRETS if secret in known}
        for kind, state, seating, channel, *_ in self.games().values():
            if kind == "battle" and channel > 0:
                out |= _shown(state, bool(json.loads(seating)["gms"]))
        return {secret: knowers for secret, knowers in SECRETS.items() if secret not in out}

    async def _furnish(self):
        player, rival = self.people["player"], self.people["rival"]
        for who, command, options in _kept(player, rival):
            await self.must(who, "empty", command, **options)
        form = await player.run("party custom")
        await player.submit(form, {"Title": marked("Wolves"), "Text": marked("2d6 wolves")})
        for scene, scenario in SCENARIOS.items():
            await self._battle(scene, scenario)
        await self.must("gm", "rivals", "gm stepdown")
        await self._battle("conceded", "ford", hiding=False)  # Its secrets would be laid open.
        await self.must("gm", "conceded", "gm stepdown")
        await rival.press(await self.must("rival", "conceded", "battle concede"), "Concede")
        await self._battle("ended", "ford")
        await self.club.gm.press(await self.must("gm", "ended", "battle end"), "End the battle")
        await self.must("gm", "spotlight", "battle start", name=marked("Tale"), rules="spotlight")
        await self.must("gm", "spotlight", "battle event", pick="Wolves")
        await self.must("gm", "tactical", "bones", question="Hushquestion", private=True)
        draft = {"scenario": "ford", "name": "Hushdraft", "private": True}
        await self.must("gm", "private", "battle start", **draft)
        await self.must("gm", "private", "scenario save", name="Hushscenario")
        await self.must("gm", "private", "scenario save", name=marked("Spare"), share=False)
        for kind in ("army", "battle", "party", "realm", "campaign", "siege", "scenario"):
            which = {"scenario": "ford"} if kind == "scenario" else {}
            scene = "spotlight" if kind == "battle" else "empty"
            export = await self.must("gm", scene, f"{kind} export", **which)
            [self.files[kind]] = export.files.items()
        picture = io.BytesIO()
        Image.new("RGB", (300, 200), "olive").save(picture, "PNG")
        self.files["field"] = ("field.png", picture.getvalue())

    async def _battle(self, scene, scenario, hiding=True):
        """Open a scenario with the mark on its name, its sides and its units."""
        with self.undone():
            await self.must("gm", scene, "battle start", scenario=scenario)
            [data] = (await self.must("gm", scene, "battle export")).files.values()
        battle, text = json.loads(data), data.decode()
        for name in {each["name"] for each in (battle, *battle["sides"], *battle["units"])}:
            text = text.replace(json.dumps(name), json.dumps(marked(name)))
        await self.must("gm", scene, "battle import", file=text.encode())
        ours, theirs = (side["name"] for side in battle["sides"][:2])
        await self.must("player", scene, "battle join", side=ours)
        await self.must("rival", scene, "battle join", side=theirs)
        secrets = {"name": "Hushlurkers", "hidden": True}, {"name": "Hushlatecomers", "arrives": 90}
        for secret in secrets * hiding:
            await self.must("gm", scene, "unit add", troop="Archers", side=theirs, **secret)


def _kept(player, rival):
    """List the commands that make what the whole server keeps."""
    hired = {"service": "mercenary", "troop": "Men-at-Arms", "count": 400}
    camps = {"besiegers": marked("Besiegers"), "garrison": marked("Garrison")}
    return [
        ("player", "party add", {"name": marked("Mira"), "level": 5, "player": player}),
        ("gm", "army design", {"name": marked("Draft")}),
        ("player", "army new", {"name": marked("Wardens"), "kind": "infantry"}),
        (
            "gm",
            "realm found",
            {"name": marked("Varn"), "population": 50_000, "treasury": "500", "loyalty": 40},
        ),
        ("gm", "realm manage member", {"user": player}),
        ("gm", "realm officer add", {"name": marked("Kesten"), "level": 5, "ranks": 5}),
        (
            "gm",
            "realm enter",
            {"troop": "fighter 3", "name": marked("Guard"), "gear": "improved armor", "hp": 2},
        ),
        ("gm", "realm enter", {"troop": "fighter 3", "name": marked("Watch")}),
        ("gm", "campaign start", {"name": marked("War")}),
        (
            "gm",
            "campaign nation",
            {"name": marked("Aldmark"), "capital": marked("Harrow"), "ruler": player},
        ),
        (
            "gm",
            "campaign nation",
            {
                "name": marked("Brend"),
                "capital": marked("Fenby"),
                "ruler": rival,
                "population": 6000,
            },
        ),
        ("player", "campaign muster", {"settlement": "Harrow", "army": marked("Host"), **hired}),
        ("rival", "campaign muster", {"settlement": "Fenby", "army": marked("Fyrd"), **hired}),
        ("gm", "siege start", {"town": marked("Tor"), **camps}),
        ("gm", "siege manage member", {"user": player, "role": "Garrison"}),
        ("gm", "siege manage member", {"user": rival, "role": "Besiegers"}),
        ("gm", "siege tunnel", {"side": "Besiegers", "at": "3", "feet": 37}),
    ]


@lru_cache(64)
def _shown(state, refereed):
    """With no referee, the secrets are open once the battle is decided."""
    battle = json.loads(unpack(state))
    units = (battle.get("forces") or {}).get("units", [])
    laid_open = battle["winner"] and not refereed
    return {battle["name"], *(unit["name"] for unit in units if unit["number"] or laid_open)}
