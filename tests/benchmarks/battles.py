"""Battles of each system, from 40 units to 1,250, in the real process on the loopback stand-in."""

import asyncio
import re
import sqlite3
from collections import defaultdict
from contextlib import asynccontextmanager, closing
from functools import partial
from itertools import product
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
from tests.process.stand_in import GM, GUILD, PLAYER

FIELDS = {40: (60, 40), 125: (130, 60), 1250: (400, 130)}
ROUNDS = {40: 30, 125: 10, 1250: 10}
"""The most that are played. The armies meet within them."""
REPLY = 0.1
MENUS = {"The menu of orders": ("Units", "all"), "The menu of targets": ("Order", "attack")}


def armies(size, rules):
    field = Battlefield.plain(*FIELDS[size])
    battle = Battle(name="Benchmark", forces=RULESETS[rules].muster(["Blue", "Red"], field))
    soldiers = [troop for troop in troops() if troop.name in KINDS]
    bodies = [(side, soldier) for side in battle.sides() for soldier in soldiers]
    for place, (side, soldier) in enumerate(bodies):
        copies = len(range(place, size, len(bodies)))
        enlist(battle, Recruit(soldier, f"{side} {soldier.name}", side), copies)
    return battle


def usual(times):
    """Take the slower half of a battle, be it the one with full armies or with more fighting."""
    middle = len(times) // 2
    return max(median(half) for half in (times[:middle], times[middle:]) if half)


class Bench:
    """The bot with two battles of each size, in the channel of that number and the next."""

    def __init__(self, host, process):
        self.host, self._pid, self._unit = host, process.child.pid, yardstick()

    @classmethod
    @asynccontextmanager
    async def open(cls, rules):
        with TemporaryDirectory() as folder:
            async with Host.open(Path(folder)) as host:
                table = await Table.open(host.database)
                for size, twin in product(FIELDS, (0, 1)):
                    visit = Visit(Battle, int(GUILD), size + twin, int(GM["id"]))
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

    def stored(self):
        with closing(sqlite3.connect(self.host.database)) as db:
            return db.execute("SELECT * FROM pragma_page_count, pragma_page_size").fetchone()

    async def play(self, size):
        """Time each round, and before it a player's menus."""
        discord, menus = self.host.discord.at(size), defaultdict(list)
        board, first = await self.timed(partial(discord.run, "battle show"))
        player = discord.at(size, user=PLAYER)
        await player.run("battle join", side="Blue")
        (before, _), rounds, sizes = self.stored(), [], []
        while len(rounds) < ROUNDS[size] and "One round" in board.buttons:
            panel = await player.press(board, "Orders")
            for name, pick in MENUS.items():
                panel, took = await self.timed(partial(player.pick, panel, *pick))
                menus[name].append(took)
            board, took = await self.timed(partial(discord.run, "battle next", rounds=1))
            rounds.append(took)
            sizes += map(len, board.files.values())
        after, page = self.stored()
        replies = await self.replies(size) | menus
        return {
            "first": first,
            "round": mean(rounds),
            "file": max(sizes) / 1000,
            "growth": (after - before) * page / len(rounds) * 100 / 10**6,
            "replies": {name: usual(times) for name, times in replies.items()},
        }

    async def replies(self, size):
        """Time the GM's commonest replies, each once after every round."""
        discord, times = self.host.discord.at(size + 1), defaultdict(list)
        run, complete, press = discord.run, discord.complete, discord.press
        for _ in range(ROUNDS[size]):
            board = await run("battle next", rounds=1)
            if "One round" not in board.buttons:
                break
            everyone = partial(run, "battle order", units="all")
            told, took = await self.timed(partial(everyone, do="hold"))
            times["An order to every unit"].append(took)
            one = re.search(r"\((\d+)\)", told.text)[1]  # The dice decide which can still obey.
            for name, work in {
                "An order to one unit": partial(run, "battle order", units=one, do="captain"),
                "The Orders button": partial(press, board, "Orders"),
                "The Details button": partial(press, board, "Details"),
                "The map in words": partial(run, "battle map", text=True),
                "Completing a unit": partial(complete, "unit show", "unit", "kn"),
                "Completing an order": partial(complete, "battle order", "do", "a"),
            }.items():
                times[name].append((await self.timed(work))[1])
            await everyone(do="captain")
        return times


async def measure(rules):
    async with Bench.open(rules) as bench:
        small, large, vast = [await bench.play(size) for size in FIELDS]
    return [
        Figure("40 units: the first board", small["first"], 3),
        Figure("40 units: a round, with its map", small["round"], 1),
        Figure("40 units: the largest map", small["file"], 300, "KB"),
        Figure("40 units: 100 rounds on disk", small["growth"], 1, "MB"),
        Figure("125 units: a round", large["round"]),
        Figure("1,250 units: a round", vast["round"], 25),
        Figure("1,250 units against 125", vast["round"] / large["round"], 15, "times"),
        *(
            Figure(f"{size} units: {name[0].lower()}{name[1:]}", took, REPLY)
            for size, played in (("40", small), ("125", large), ("1,250", vast))
            for name, took in played["replies"].items()
        ),
    ]
