"""The wall time of the first forecast of `ford` in a real process, and of a board beside it."""

import asyncio
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.table.forecast import PLAYOUTS
from tests.benchmarks.figures import Figure
from tests.benchmarks.yardstick import yardstick
from tests.process.host import Host


async def forecast(discord):
    """Give the seconds from the command to each edit of its reply."""
    start, place = time.perf_counter(), len(discord._answers)
    posts = [await discord.run("battle forecast")]
    edits = list(discord._answers.values())[place]
    while "Playing it out" in posts[-1].text:
        posts.append(await asyncio.wait_for(edits.get(), 60))
    assert f"# {PLAYOUTS} playouts." in posts[-1].text, posts[-1].text
    return [post.at - start for post in posts]


async def board(discord):
    start = time.perf_counter()
    return (await discord.run("battle show")).at - start


async def measure():
    with TemporaryDirectory() as folder:
        async with Host.open(Path(folder)) as host:
            await (await host.serve()).says("Ready")
            here, elsewhere = host.discord.at(1), host.discord.at(2)
            for channel in here, elsewhere:
                await channel.run("battle start", scenario="ford")
            quiet = median([await board(elsewhere) for _ in range(20)])
            await asyncio.sleep(2)  # The workers' template is still importing.
            unit, running, busy = yardstick(), asyncio.create_task(forecast(here)), []
            while not (await asyncio.wait([running], timeout=1))[0]:
                busy.append(await board(elsewhere))
    first, *_, last = running.result()
    return [
        Figure("The first estimate", first / unit, 40),
        Figure(f"{PLAYOUTS} playouts", last / unit, 200),
        Figure("Another channel's board meanwhile, against idle", median(busy) / quiet, 2, "times"),
    ]
