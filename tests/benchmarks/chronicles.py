"""Time the replay, chronicle and text map: uv run python -m tests.benchmarks.chronicles

The real process runs on the loopback stand-in. Times are wall time to the reply, in yardsticks.
"""

import asyncio
import io
import sqlite3
import sys
import time
from contextlib import closing
from functools import partial

from PIL import Image

from tests.benchmarks.commands import armies, hosting, timed
from tests.benchmarks.yardstick import yardstick

ROUNDS = {10: 40, 40: 40, 1250: 16}


async def replay(discord):
    """Give the GIF, and the slowest that a /roll was answered while it was being made."""
    post, waits = await discord.run("battle replay"), [0]
    edits = next(reversed(discord._answers.values()))
    while not post.files:
        waits.append(await timed(partial(discord.run, "roll", dice="d20"), 1))
        await asyncio.sleep(0.1)
        post = post if edits.empty() else edits.get_nowait()
    return post.files["replay.gif"], max(waits)


async def measure(battle, rounds, unit):
    def ask(sql):
        with closing(sqlite3.connect(host.database)) as db:
            return db.execute(sql).fetchone()[0]

    def played():
        return ask("SELECT count(*) FROM stills") + ask("SELECT count(*) - 1 FROM steps")

    async with hosting(battle) as host:
        run, pages = host.discord.run, ask("PRAGMA page_count")
        while played() < rounds:
            if "Next" not in (await run("battle next", rounds=min(8, rounds - played()))).buttons:
                break
        growth = (ask("PRAGMA page_count") - pages) * 4096 / played()
        words = await timed(partial(run, "battle map", text=True), 5)
        chronicle = await timed(partial(run, "battle chronicle"), 3)
        start = time.perf_counter()
        gif, wait = await replay(host.discord)
        took, frames = time.perf_counter() - start, Image.open(io.BytesIO(gif)).n_frames
        return (
            f"{played()} rounds, {growth / 1e4:.2f} MB per 100 | text map {words / unit:.2f} | "
            f"chronicle {chronicle / unit:.1f} | replay {took / unit:.0f}, {frames} frames, "
            f"{len(gif) / 1e6:.1f} MB | slowest /roll meanwhile {wait / unit:.2f}"
        )


async def main():
    for rules in sys.argv[1:] or ["tactical"]:
        unit = yardstick()
        print(f"{rules}, 1 Y = {unit * 1000:.0f} ms")
        for size, rounds in ROUNDS.items():
            print(f"{size} units, {await measure(armies(size, rules), rounds, unit)}", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
