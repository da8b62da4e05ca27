"""Time /realm, /campaign and /siege on Linux: uv run python -m tests.benchmarks.domains

The real process runs against the loopback stand-in. Each figure is the median of the CPU time
that the process took, which a busy machine disturbs less than it does wall time.
"""

import asyncio
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.rules.domain.ledger import LINE_LIMIT
from bot.rules.domain.state import begin
from bot.store.records import SERVER
from bot.table import Table, Visit
from tests.benchmarks.yardstick import yardstick
from tests.process.host import Host
from tests.process.stand_in import GM, GUILD
from tests.rules.campaign.world import World
from tests.rules.realm.court import Court
from tests.rules.siege.camp import FOOT, siege

SIZES = (5, 100)
"""A realm's armies, a campaign's settlements and a siege's units."""


def realm(size):
    court = Court(corps=0, treasury=10**7, population=10**6)
    for number in range(size):
        court.enter(name=f"Army {number}", officer=f"Officer {number}", resources="improved armor")
    return court.realm


def campaign(size):
    world = World()
    for number in range(1, size):
        world.state.towns.append(world.town.model_copy(update={"name": f"Town {number}"}))
    world.muster("professional", "Archers", 100 * size, free=True, army="Host")
    return world.state


def cpu(process):
    threads = Path(f"/proc/{process.child.pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


async def timed(process, work):
    samples = []
    for _ in range(9):
        start = cpu(process)
        await work()
        await asyncio.sleep(0.05)
        samples.append(cpu(process) - start)
    return median(samples)


async def measure(size):
    games = {
        "treasury": realm(size),
        "day": campaign(size),
        "rations": siege(outside=[FOOT] * size),
    }
    with TemporaryDirectory() as folder:
        async with Host.open(Path(folder)) as host:
            table = await Table.open(host.database)
            for game in games.values():
                for number in range(LINE_LIMIT - len(game.ledger.lines)):
                    game.ledger.post(f"Week {number // 5}", "BP", -3, f"Army {number % 5}, pay")
                visit = Visit(type(game), int(GUILD), SERVER, int(GM["id"]))
                await table.start(visit, game, begin("began"))
            await table.close()
            process, run, complete = await host.serve(), host.discord.run, host.discord.complete
            works = {
                "/realm equip": partial(
                    run, "realm equip", army="Army 1", resource="poison", waive="all"
                ),
                "/realm advance, a week": partial(run, "realm advance"),
                "/realm advance, a month": partial(run, "realm advance", months=1),
                "/realm show": partial(run, "realm show"),
                "/realm ledger": partial(run, "realm ledger"),
                "/realm undo": partial(run, "realm undo"),
            }
            for figure, game in games.items():
                edit = f"{game.kind} edit"
                works[f"/{edit}"] = partial(run, edit, figure=figure, value="5")
                works[f"/{edit}, autocomplete"] = partial(complete, edit, "figure", "o")
            return {name: await timed(process, work) for name, work in works.items()}


async def main():
    unit = yardstick()
    results = [await measure(size) for size in SIZES]
    print(f"With a full ledger, 1 Y = {unit * 1000:.0f} ms", *SIZES, sep=" | ")
    for name in results[0]:
        print(name, *(f"{each[name] / unit:.2f}" for each in results), sep=" | ")


if __name__ == "__main__":
    asyncio.run(main())
