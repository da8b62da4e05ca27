"""Time a forecast of `ford`: uv run python -m tests.benchmarks.forecast

The real process runs against the loopback stand-in. The first forecast also starts the workers.
During the last, another channel asks for its board five times a second.
"""

import asyncio
import json
import os
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.benchmarks.yardstick import yardstick
from tests.process.host import Host
from tests.process.stand_in import CHANNEL


async def forecast(discord):
    """Give the seconds from the command to each edit of its reply."""
    start, place = time.perf_counter(), len(discord._answers)
    post, times = await discord.run("battle forecast"), []
    edits = list(discord._answers.values())[place]
    while True:
        times.append(time.perf_counter() - start)
        if "Playing it out" not in json.dumps(post.body):
            assert "# 200 playouts." in json.dumps(post.body), post.body
            return times
        post = await edits.get()


async def elsewhere(discord, command, **options):
    start = time.perf_counter()
    with patch.dict(CHANNEL, id=str(int(CHANNEL["id"]) + 1)):
        await discord.run(command, **options)
    return time.perf_counter() - start


async def main():
    unit = yardstick()
    print(f"1 Y = {unit * 1000:.0f} ms, {os.cpu_count()} cores")

    def tell(name, times):
        first, last = times[0] / unit, times[-1] / unit
        print(f"{name}: first estimate {first:.0f} Y, result {last:.0f} Y, {len(times)} edits")

    with TemporaryDirectory() as folder:
        async with Host.open(Path(folder)) as host:
            await host.serve()
            discord = host.discord
            await discord.run("battle start", scenario="ford")
            await elsewhere(discord, "battle start", scenario="ford")
            quiet = [await elsewhere(discord, "battle show") for _ in range(20)]
            tell("First forecast", await forecast(discord))

            running, busy = asyncio.create_task(forecast(discord)), []
            while not (await asyncio.wait([running], timeout=0.2))[0]:
                busy.append(await elsewhere(discord, "battle show"))
            tell("Beside another channel", running.result())
    for name, times in (("alone", quiet), ("during a forecast", busy)):
        print(f"Its board, {name}: {median(times) / unit:.2f} Y, worst {max(times) / unit:.2f} Y")


if __name__ == "__main__":
    asyncio.run(main())
