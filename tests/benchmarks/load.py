"""Play in 200 channels at once. At another rate: uv run python -m tests.benchmarks.load RATE

The real process runs against the loopback stand-in, with its usual quotas. Each channel has 10
units on a field of its own, and half of the battles have come to blows. The channels take turns to
press One round, RATE (10) times a second for a minute, without waiting for each other. A
forecast runs beside them, so that the workers count. It needs Linux, and ends within ten minutes.
"""

import asyncio
import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory

from bot.core.dice import Dice
from bot.core.grid import Grid
from bot.core.ruleset import Recruit
from bot.library.troops import troops
from bot.rules import ground
from bot.rules.battle import opening, rounds
from bot.rules.battle.state import Battle
from bot.rules.battle.systems import RULESETS
from bot.rules.battle.units import enlist
from bot.table import Table, Visit
from tests.benchmarks.figures import Figure, against_targets
from tests.benchmarks.yardstick import yardstick
from tests.process.host import Host, family
from tests.process.stand_in import GM

CHANNELS, SERVERS = 200, 50
KINDS = ("Men-at-Arms", "Pikemen", "Archers", "Knights", "Light Infantry")


def battle(number):
    themes, soldiers = list(ground.THEMES), [each for each in troops() if each.name in KINDS]
    field = ground.generate(themes[number % len(themes)], 60, 40, Dice(number), Grid.SQUARES)
    sides, pick = [f"Blue {number}", f"Red {number}"], Random(number).choices
    made = Battle(name=f"Battle {number}", forces=RULESETS["tactical"].muster(sides, field))
    for side in sides:
        for place, soldier in enumerate(pick(soldiers, k=5)):
            enlist(made, Recruit(soldier, f"{soldier.name} {number}-{side[0]}{place}", side))
    return made


async def lay_tables(host):
    table, places = await Table.open(host.database, seed=1), []
    for number in range(CHANNELS):
        visit = Visit(Battle, 100 + number % SERVERS, 5000 + number, int(GM["id"]))
        await table.start(visit, battle(number), opening.begin(""))
        if number % 2:
            await table.act(visit, rounds.advance())
        places.append(host.discord.at(visit.channel, visit.guild))
    await table.close()
    return places


def megabytes(pid):
    """Add up the bot and its workers. A page that several of them share counts once."""
    total = 0
    for each in (pid, *family(pid)):
        with suppress(OSError):
            total += int(
                re.search(r"Pss: +(\d+)", Path(f"/proc/{each}/smaps_rollup").read_text())[1]
            )
    return total * 1024 / 10**6


def cpu_seconds(pid):
    figures = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, figures[11:13])) / os.sysconf("SC_CLK_TCK")


async def press(place, boards, earlier):
    """Play a round, or take some back if the battle is over. Give the seconds until the board."""
    start = time.perf_counter()
    await asyncio.gather(*earlier)  # If the channel's last board is late, that wait counts too.
    board = boards[place]
    if "One round" in board.buttons:
        board = await place.press(board, "One round")
    else:
        board = await place.run("battle undo", steps=3)
    assert board.files, board.text
    boards[place] = board
    return board.at - start


async def measure(rate=10, seconds=60):
    unit = yardstick()
    with TemporaryDirectory() as folder:
        async with asyncio.timeout(600), Host.open(Path(folder)) as host:
            places = await lay_tables(host)
            bot = await host.serve()
            await bot.says("Ready")
            boards = {place: await place.run("battle show") for place in places}
            pid, pressed, peak = bot.child.pid, [], 0
            host.discord.delays.clear()
            start, spent = time.perf_counter(), cpu_seconds(pid)
            forecast = asyncio.create_task(places[-1].run("battle forecast"))
            for number in range(rate * seconds):
                await asyncio.sleep(start + number / rate - time.perf_counter())
                place, earlier = places[number % CHANNELS], pressed[number % CHANNELS :: CHANNELS]
                pressed.append(asyncio.create_task(press(place, boards, earlier)))
                peak = max(peak, megabytes(pid)) if number % rate == 0 else peak
            waits = await asyncio.gather(*pressed)
            await forecast
            peak, spent = max(peak, megabytes(pid)), cpu_seconds(pid) - spent
            assert "ERROR" not in bot.output, bot.output
    return [
        Figure("The slowest acknowledgement", max(host.discord.delays), 3, "s"),
        Figure("95% of boards within", quantiles(waits, n=20)[-1] / unit, 12),
        Figure("Peak memory, with workers", peak, 500, "MB"),
        Figure("The bot's CPU time for a round", spent / len(waits) / unit),
    ]


if __name__ == "__main__":
    print(against_targets({"Measured": asyncio.run(measure(*map(int, sys.argv[1:])))}))
