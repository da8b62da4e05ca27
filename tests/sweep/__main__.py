"""The whole sweep: uv run python -m tests.sweep"""

import argparse
import asyncio
import multiprocessing
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.table.workers import ease_collection
from tests.sweep.server import Server
from tests.sweep.sweep import PASSES, PEOPLE, Sweep


async def sweep_share(wanted, job):
    with TemporaryDirectory() as folder:
        async with Server.open(Path(folder, "bannerfall.db"), wanted.shift) as server:
            ease_collection()
            sweep = Sweep(server, people=wanted.people)
            names = [name for name in sweep.commands if name.startswith(tuple(wanted.only))]
            for each in wanted.passes:
                for name in names[job :: wanted.jobs]:
                    await getattr(sweep, each)(name)
                    sweep.counts["faults"] += len(sweep.faults)
                    while sweep.faults:
                        print(sweep.faults.pop(0), flush=True)
                print(f"Job {job} has finished “{each}”: {dict(sweep.counts)}", flush=True)
    return sweep.counts, sweep.reached, sweep.unreached


def work(wanted, job):
    return asyncio.run(sweep_share(wanted, job))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", default=[""], help="such as: realm 'unit add'")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument(
        "--shift", type=int, default=0, choices=range(4), help="which battle is in a thread"
    )
    parser.add_argument("--people", nargs="+", choices=PEOPLE, default=PEOPLE)
    parser.add_argument("--passes", nargs="+", choices=PASSES, default=PASSES)
    wanted = parser.parse_args()
    with ProcessPoolExecutor(wanted.jobs, multiprocessing.get_context("fork")) as pool:
        shares = pool.map(partial(work, wanted), range(wanted.jobs))
        counts, reached, unreached = zip(*shares, strict=True)
    total, missed = sum(counts, Counter()), set.intersection(*unreached)
    print(dict(total), f"with {len(set.union(*reached))} kinds of control")
    thorough = {"ordinary", "roundabout"} <= set(wanted.passes) and set(wanted.people) == set(
        PEOPLE
    )
    if missed and thorough and wanted.only == [""]:
        raise SystemExit(f"These were never used, so add routes to them: {sorted(missed)}")
    raise SystemExit(bool(total["faults"]))


if __name__ == "__main__":
    main()
