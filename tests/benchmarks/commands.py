"""Time the real cogs on small and large battles: uv run python -m tests.benchmarks.commands

The real process runs against the loopback stand-in. Each figure is the median wall time from
the interaction to its reply, the commit to disk included.
"""

import asyncio
import sqlite3
import sys
import time
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.core.battlefield import Battlefield
from bot.core.ruleset import Recruit
from bot.library.troops import troops
from bot.rules.battle.opening import begin
from bot.rules.battle.state import Battle
from bot.rules.battle.systems import RULESETS
from bot.rules.battle.units import enlist
from bot.table import Table, Visit
from tests.benchmarks.yardstick import yardstick
from tests.process.host import Host
from tests.process.stand_in import CHANNEL, GM, GUILD

FIELDS = {10: (60, 40), 40: (60, 40), 125: (130, 60), 1250: (400, 130)}
KINDS = ("Men-at-Arms", "Pikemen", "Archers", "Knights", "Light Infantry")


def armies(size, rules):
    field = Battlefield.plain(*FIELDS[size])
    battle = Battle(name="Benchmark", forces=RULESETS[rules].muster(["Blue", "Red"], field))
    for side in battle.sides():
        for soldier in (troop for troop in troops() if troop.name in KINDS):
            enlist(battle, Recruit(soldier, f"{side} {soldier.name}", side), round(size / 10))
    return battle


async def timed(work, times):
    samples = []
    for _ in range(times):
        start = time.perf_counter()
        await work()
        samples.append(time.perf_counter() - start)
    return median(samples)


@asynccontextmanager
async def hosting(battle):
    with TemporaryDirectory() as folder:
        async with Host.open(Path(folder)) as host:
            table = await Table.open(host.database)
            visit = Visit(Battle, int(GUILD), int(CHANNEL["id"]), int(GM["id"]))
            await table.start(visit, battle, begin(""))
            await table.close()
            await host.serve()
            yield host


async def measure(battle):
    async with hosting(battle) as host:
        run, complete = host.discord.run, host.discord.complete
        board = await run("battle show")
        works = {
            "One round, with its map": partial(run, "battle next", rounds=1),
            "`/battle show`": partial(run, "battle show"),
            "Field Event, with its map": partial(run, "battle event"),
            "`/battle order`": partial(run, "battle order", units="all", do="captain"),
            "`/unit show`": partial(run, "unit show", unit="1"),
            "`/battle log`": partial(run, "battle log"),
            "`/roll`": partial(run, "roll", dice="4d6k3"),
            "`/help`": partial(run, "help", topic="charge"),
            "Orders button": partial(host.discord.press, board, "Orders"),
            "Unit autocomplete": partial(complete, "unit show", "unit", "kn"),
            "Order autocomplete": partial(complete, "battle order", "do", "a"),
        }
        return {name: await timed(work, 9) for name, work in works.items()}


async def growth(battle, rounds=20):
    """Give the bytes that a round adds to the database, when each is a step of its own."""

    def size():
        with closing(sqlite3.connect(host.database)) as db:
            return db.execute("PRAGMA page_count").fetchone()[0] * 4096

    async with hosting(battle) as host:
        before = size()
        for _ in range(rounds):
            await host.discord.run("battle next", rounds=1)
        return (size() - before) / rounds


async def main():
    for rules in sys.argv[1:] or RULESETS:
        unit = yardstick()
        results = [await measure(armies(size, rules)) for size in FIELDS]
        print(f"{rules}, 1 Y = {unit * 1000:.0f} ms", *(f"{n} units" for n in FIELDS), sep=" | ")
        for name in results[0]:
            print(name, *(f"{each[name] / unit:.2f}" for each in results), sep=" | ")
        print(f"100 rounds of 40 units: {await growth(armies(40, rules)) / 1e4:.2f} MB\n")


if __name__ == "__main__":
    asyncio.run(main())
