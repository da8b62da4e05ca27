"""Kill the bot at random moments under load: uv run python -m tests.benchmarks.kills [KILLS]

Six channels play rounds without a pause, against the loopback stand-in. The 200 kills take about
ten minutes, and the first lost step stops the run.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.process.host import Host
from tests.process.kills import survive


def tell(kills, steps, unanswered):
    if kills % 10 == 0:
        print(f"{kills} kills: {steps} steps kept, and {unanswered} more unanswered", flush=True)


async def main(kills):
    with TemporaryDirectory() as folder:
        async with Host.open(Path(folder)) as host:
            steps, _ = await survive(host, kills, channels=6, tell=tell)
    print(f"None of {steps} acknowledged steps was lost in {kills} kills. The database is sound.")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 200))
