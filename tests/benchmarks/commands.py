"""Time the real cogs on small and large battles: uv run python -m tests.benchmarks.commands

Each figure is the median CPU time of the whole process, less the simulator's share of a command
that does nothing.
"""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.core.battlefield import Battlefield
from bot.core.ruleset import Recruit
from bot.library.troops import troops
from bot.rules.battle.state import Battle
from bot.rules.battle.systems import RULESETS
from bot.rules.battle.units import enlist
from tests.benchmarks.yardstick import yardstick
from tests.driver import Club

FIELDS = {10: (60, 40), 40: (60, 40), 125: (130, 60), 1250: (400, 130)}
KINDS = ("Men-at-Arms", "Pikemen", "Archers", "Knights", "Light Infantry")


def armies(size, rules="tactical"):
    field = Battlefield.plain(*FIELDS[size])
    battle = Battle(name="Benchmark", forces=RULESETS[rules].muster(["Blue", "Red"], field))
    for side in battle.sides():
        for soldier in (troop for troop in troops() if troop.name in KINDS):
            enlist(battle, Recruit(soldier, f"{side} {soldier.name}", side), round(size / 10))
    return battle


async def timed(work, times):
    samples = []
    for _ in range(times):
        start = time.process_time()
        await work()
        samples.append(time.process_time() - start)
    return median(samples)


async def measure(club, size):
    gm = club.gm.actor
    channel = club.new_channel()
    board = await club.gm.run("battle import", channel=channel, file=armies(size).export())
    message, button = board.button("Orders")

    def command(name, **options):
        return lambda: gm.slash(channel, name, **options)

    works = {
        "one round, with its map": command("battle next", rounds=1),
        "/battle show": command("battle show"),
        "/battle order": command("battle order", units="1", do="hold"),
        "/unit show": command("unit show", unit="1"),
        "/battle log": command("battle log"),
        "/roll": command("roll", dice="4d6k3"),
        "Orders button": lambda: gm.click(message.handle, custom_id=button["custom_id"]),
        "unit autocomplete": lambda: gm.autocomplete(channel, "unit show", "unit", "kn"),
        "order autocomplete": lambda: gm.autocomplete(channel, "battle order", "do", ""),
        "/battle event, with its map": command("battle event"),
    }
    idle = await timed(command("help"), 9)
    return {name: await timed(work, 9) - idle for name, work in works.items()}


async def growth(club, database):
    """Give the bytes that 100 single rounds of 40 units add, starting again after each victory."""

    def size():
        with closing(sqlite3.connect(database)) as db:
            return db.execute("PRAGMA page_count").fetchone()[0] * 4096

    before = size()
    for _ in range(5):
        channel = club.new_channel()
        await club.gm.run("battle import", channel=channel, file=armies(40).export())
        for _ in range(20):
            await club.gm.actor.slash(channel, "battle next", rounds=1)
    return size() - before


async def main():
    with TemporaryDirectory() as folder:
        database = Path(folder) / "benchmark.db"
        async with Club.open(database) as club:
            unit = yardstick()
            results = {size: await measure(club, size) for size in FIELDS}
            print(f"1 Y = {unit * 1000:.0f} ms", *(f"{size} units" for size in FIELDS), sep=" | ")
            for name in results[10]:
                print(name, *(f"{each[name] / unit:.2f}" for each in results.values()), sep=" | ")
            print(f"100 rounds of 40 units: {await growth(club, database) / 1e6:.2f} MB")


if __name__ == "__main__":
    asyncio.run(main())
