"""Battles of each system, from 40 units to 1,250, in the real process on the loopback stand-in."""

import asyncio
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from bot.core.battlefield import Battlefield
from bot.core.ruleset import Recruit
from bot.library.troops import troops
from bot.rules.battle.opening import begin
from bot.rules.battle.state import Battle
from bot.rules.battle.systems import RULESETS
from bot.rules.battle.units import enlist
from bot.table import Table, Visit
from tests.benchmarks.figures import Figure
from tests.benchmarks.load import KINDS
from tests.benchmarks.yardstick import yardstick
from tests.driver import RED
from tests.process.host import Host
from tests.process.stand_in import GM, GUILD

FIELDS = {40: (60, 40), 125: (130, 60), 1250: (400, 130)}
ROUNDS = {40: 30, 125: 10, 1250: 10}
"""The most that are played. The armies meet within them."""
REPLY = 0.1


def armies(size, rules):
    field = Battlefield.plain(*FIELDS[size])
    battle = Battle(name="Benchmark", forces=RULESETS[rules].muster(["Blue", "Red"], field))
    soldiers = [troop for troop in troops() if troop.name in KINDS]
    bodies = [(side, soldier) for side in battle.sides() for soldier in soldiers]
    for place, (side, soldier) in enumerate(bodies):
        copies = len(range(place, size, len(bodies)))
        enlist(battle, Recruit(soldier, f"{side} {soldier.name}", side), copies)
    return battle


class Bench:
    """The bot with a battle of each size, in the channel of that number."""

    def __init__(self, host, process):
        self.host, self._pid, self._unit = host, process.child.pid, yardstick()

    @classmethod
    @asynccontextmanager
    async def open(cls, rules):
        with TemporaryDirectory() as folder:
            async with Host.open(Path(folder)) as host:
                table = await Table.open(host.database)
                for size in FIELDS:
                    visit = Visit(Battle, int(GUILD), size, int(GM["id"]))
                    await table.start(visit, armies(size, rules), begin(""))
                await table.close()
                yield cls(host, await host.serve())

    def _cpu(self):
        threads = Path(f"/proc/{self._pid}/task").glob("*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads) / 1e9

    async def timed(self, work):
        """Give the reply, and the yardsticks of CPU time that all the bot's threads took."""
        start = self._cpu()
        post = await work()
        await asyncio.sleep(0.01)  # The bot has yet to read Discord's receipt.
        assert str(RED) not in str(post.body), post.text
        return post, (self._cpu() - start) / self._unit

    async def usual(self, work, first=None):
        times = []
        for _ in range(5):
            if first:
                await self.timed(first)
            times.append((await self.timed(work))[1])
        return median(times)

    def stored(self):
        with closing(sqlite3.connect(self.host.database)) as db:
            return db.execute("SELECT * FROM pragma_page_count, pragma_page_size").fetchone()

    async def play(self, size):
        """Time each round, and each of the commonest replies when the armies have met."""
        discord = self.host.discord.at(size)
        run, complete, press = discord.run, discord.complete, discord.press
        board, first = await self.timed(partial(run, "battle show"))
        (before, _), rounds, sizes = self.stored(), [], []
        while len(rounds) < ROUNDS[size] and "One round" in board.buttons:
            board, took = await self.timed(partial(run, "battle next", rounds=1))
            rounds.append(took)
            sizes += map(len, board.files.values())
        after, page = self.stored()
        if "One round" not in board.buttons:
            await run("battle undo")
            board = await run("battle show")
        told = await run("battle order", units="all", do="hold")
        one = re.search(r"\((\d+)\)", told.text)[1]  # The dice decide which can still obey.
        replies = {
            "An order to one unit": partial(run, "battle order", units=one, do="hold"),
            "An order to every unit": partial(run, "battle order", units="all", do="hold"),
            "The Orders button": partial(press, board, "Orders"),
            "The Details button": partial(press, board, "Details"),
            "The map in words": partial(run, "battle map", text=True),
            "Completing a unit": partial(complete, "unit show", "unit", "kn"),
            "Completing an order": partial(complete, "battle order", "do", "a"),
        }
        unorder = partial(run, "battle order", units="all", do="captain")
        return {
            "first": first,
            "round": mean(rounds),
            "file": max(sizes) / 1000,
            "growth": (after - before) * page / len(rounds) * 100 / 10**6,
            "replies": {
                name: await self.usual(work, unorder if name.startswith("An order") else None)
                for name, work in replies.items()
            },
        }


async def measure(rules):
    async with Bench.open(rules) as bench:
        usual, large, vast = [await bench.play(size) for size in FIELDS]
    return [
        Figure("40 units: the first board", usual["first"], 3),
        Figure("40 units: a round, with its map", usual["round"], 1),
        Figure("40 units: the largest map", usual["file"], 300, "KB"),
        Figure("40 units: 100 rounds on disk", usual["growth"], 1, "MB"),
        Figure("125 units: a round", large["round"]),
        Figure("1,250 units: a round", vast["round"], 25),
        Figure("1,250 units against 125", vast["round"] / large["round"], 15, "times"),
        *(
            Figure(f"{size} units: {name[0].lower()}{name[1:]}", took, REPLY)
            for size, played in (("40", usual), ("125", large), ("1,250", vast))
            for name, took in played["replies"].items()
        ),
    ]
