"""Every command, control and autocomplete, on the sweep's games and on games ten times as large.

The bot runs on the simulator. A figure is the CPU time of the whole process, less that of the
task that plays the user and waits for the bot, and without the workers. Long work is in
wall time instead, with a forecast cut to one playout.
"""

import asyncio
import json
import time
import types
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.core.notation import grammar
from bot.library import manual
from bot.rules.tactical import design
from bot.table import forecast, states
from bot.table.workers import ease_collection
from cogs.ui.orders import possible_orders
from tests.benchmarks.battles import REPLY
from tests.benchmarks.figures import Figure, table, verdict
from tests.benchmarks.yardstick import yardstick
from tests.sweep.plans import PLANS, plan
from tests.sweep.server import SCENARIOS, Server, marked
from tests.sweep.sweep import Sweep

TRIES, WORST = 10, 12
PAUSE = 3
"""Seconds between tries, since a shared machine is slow for seconds at a time."""
SYSTEMS = ("tactical", "hex", "kingdom", "skirmish", "assault")
ANYWHERE = ("battle", "unit")
"""The groups whose commands are timed in the battle of each system."""
PICTURE = 1
"""What has a picture, or a file, may take as long as a round does."""
NEW_FIELD = dict.fromkeys(("field generate", "siege storm", "siege-storm"), 3)
"""These draw the first map of a field."""
LARGE_ROUND = dict.fromkeys(("battle next", "plans"), 2.5)
"""A round of 125 units is given a tenth of the target for 1,250."""
AFTER_A_PICK = ("orders-verb", "orders-verbs", "orders-targets")
"""These follow a pick of units, so they alone may use the list of orders that it made."""
BY_INPUT = (manual.search, grammar.parse, design._pattern)
"""These remember what was typed, and so would answer a second try for nothing."""
LONG = ("battle forecast", "battle quick", "battle replay", "scenario generate", "next", "replay")
LONG += ("data export", "data-delete")
"""The commands and controls that go through many rounds or games, and so have no target."""


async def _sell_up(server):
    await server.must("player", "bought", "unit sell", units="all")


LARGE_PLANS = {
    "field size": plan(width=200, height=130),
    "unit buy": plan("bought", "player", after=[_sell_up], troop="Archers"),
}


def _control(name):
    return f"The control `{name}`"


@types.coroutine
def _bot_time(call):
    """Await a call, and give its result with the CPU time that other tasks and threads took."""
    start, own, steps = time.process_time(), 0, call.__await__()
    while True:
        resumed = time.thread_time()
        try:
            waiting = steps.send(None)
        except StopIteration as stop:
            own += time.thread_time() - resumed
            return stop.value, time.process_time() - start - own
        own += time.thread_time() - resumed
        yield waiting


class Timer(Sweep):
    """Does each thing in the ordinary way, as the one who may, and notes how long it took."""

    def __init__(self, server, targets=NEW_FIELD):
        super().__init__(server)
        self._targets = targets
        self.best = defaultdict(dict)
        """The quickest try of each way to make a call. The first may have a cache to fill."""
        self.again = False
        self._unit, self._met, self._found, self._taken = yardstick(), True, {}, Counter()

    def _some(self, things, count=1):
        return []

    def _picks(self, part):
        return [[part["options"][0]["value"]] if "options" in part else None]

    async def _judge(self, who, what, call, where, known, kind):
        if self.again:  # Putting the database back has made SQLite drop its prepared statements.
            await self.server.people["outsider"].run("party add", name="Warm-up")
        if what not in AFTER_A_PICK:
            possible_orders.cache_clear()
        for cache in BY_INPUT if kind == "commands" else ():
            cache.cache_clear()
        start = time.perf_counter()
        reply, took = await _bot_time(call)
        target = self._targets.get(what, PICTURE) if reply.files else REPLY
        if what in LONG:
            took, target = time.perf_counter() - start, None
        if not reply.refused:
            name = f"`/{what}`" if kind == "commands" else _control(what)
            self._note(name, where, took, target)
        return reply

    def _is_new(self, name, who, scene):
        return super()._is_new(name, who, "" if name in LONG else scene)

    def _note(self, name, where, took, target=REPLY):
        """Keep each use of a control apart, lest a quick one hide a slow one."""
        self._taken[name, where] += 1
        way = where, self._taken[name, where], target
        figure, best = Figure(name, took / self._unit, target), self.best[name]
        best[way] = min(figure, best.get(way, figure))
        self._met &= not best[way].missed

    async def is_quick(self, name):
        """Time a command, its autocompletes, and the controls that it is the first to post."""
        self.pressed = self._found.setdefault(name, self.pressed).copy()
        self._met, self._taken = True, Counter()
        self.server.club.bot.table._seeds.seed(name)  # Each try rolls the same dice.
        async with self._ready(name) as plan:
            anywhere = plan.scene in SYSTEMS and name.startswith(ANYWHERE) and name not in LONG
            for scene in SYSTEMS if anywhere else [plan.scene]:
                await self._try(plan.who, scene, name, plan.options)
                await self._time_completions(name, plan, scene)
        await self.roundabout(name)
        return self._met

    async def _time_completions(self, name, plan, scene):
        person, here = self.server.people[plan.who], self.server.channels[scene]
        typed = {key: value for key, value in plan.options.items() if isinstance(value, str | int)}
        for option in (each for each in self.commands[name].parameters if each.autocomplete):
            key = option.display_name
            filled = {other: value for other, value in typed.items() if other != key}
            _, took = await _bot_time(person.complete(name, key, channel=here, **filled))
            self._note(f"Completing `/{name} {key}`", scene, took)


async def enlarge(server):
    """Make the units, heroes, troops, scenarios, events, armies and settlements tenfold."""

    async def do(command, scene="empty", **options):
        return await server.must("gm", scene, command, **options)

    for scene in SCENARIOS:
        if scene == "rivals":
            continue
        [export] = (await do("battle export", scene)).files.values()
        battle = json.loads(export)
        rows = battle["field"]["rows"]
        if scene != "kingdom":
            await do("field size", scene, width=3 * len(rows[0]), height=3 * len(rows), stay=True)
        for side in battle["sides"]:
            own = sum(unit["side"] == side["name"] for unit in battle["units"])
            for troop in ("Men-at-Arms", "Archers", "Knights") if own else ():
                await do("unit add", scene, troop=troop, side=side["name"], copies=3 * own)
    hired = {"service": "mercenary", "troop": "Men-at-Arms", "count": 400}
    await do("campaign edit", figure=marked("Aldmark") + " treasury", value="100000000")
    for number in range(9):
        await do("party add", name=f"Hero {number}", level=5)
        await server.must("player", "empty", "army new", name=f"Troop {number}", kind="infantry")
        for letter in "AB":
            name = f"{letter}{number}"
            await do("scenario save", "private", name=f"Scenario {name}")
            await do("realm enter", troop="fighter 3", name=f"Army {name}")
            await do("campaign found", name=f"Town {name}", size="hamlet", nation="Aldmark")
            await do("campaign muster", settlement="Harrow", army=f"Army {name}", **hired)
    events = "\n".join(f"Omen {number}: 2d6 crows gather." for number in range(9))
    await do("party import", file=("omens.txt", events.encode()), kind="event")
    for side in "Besiegers", "Garrison":
        await do("siege add", troop="Men-at-Arms", side=side, copies=50)


async def measure(large):
    """Give each call's figure, in the use of it that is furthest from its target."""
    with (
        TemporaryDirectory() as folder,
        patch.object(forecast, "PLAYOUTS", 1),
        patch.object(states, "forget"),  # Unlike a table, the sweep goes back to old states.
        patch.dict(PLANS, LARGE_PLANS if large else {}),
    ):
        async with Server.open(Path(folder) / "bannerfall.db") as server:
            if large:
                await enlarge(server)
            ease_collection()
            timer = Timer(server, NEW_FIELD | (LARGE_ROUND if large else {}))
            slow = timer.commands
            for _ in range(TRIES):
                slow = [name for name in slow if not await timer.is_quick(name)]
                timer.again = True
                await asyncio.sleep(PAUSE * bool(slow))
    every = [*(f"`/{name}`" for name in timer.commands), *map(_control, timer.unreached)]
    untimed = [name for name in every if name not in timer.best]
    assert not untimed, f"These were refused or not reached, so they were not timed: {untimed}"
    return {name: max(ways.values(), key=gap) for name, ways in timer.best.items()}


def gap(figure):
    return figure.value / figure.target if figure.target else 0


async def report():
    small, large = await measure(False), await measure(True)
    pairs = [(small[name], large[name]) for name in small if name in large]
    pairs.sort(key=lambda pair: -max(map(gap, pair)))
    counts = []
    for kind, start in ("Commands", "`/"), ("Controls", "The "), ("Autocompletes", "Completing"):
        own = [pair for pair in pairs if pair[0].name.startswith(start)]
        counts.append((kind, len(own), *(sum(p[size].missed for p in own) for size in (0, 1))))
    listed = pairs[:WORST] + [pair for pair in pairs if not pair[0].target]
    rows = [(a.name, a, b, b.aim, verdict((a, b))) for a, b in listed]
    tables = (
        table(["Kind", "Timed", "Missed, small", "Missed, ten times"], counts),
        table(["Worst first", "Small", "Ten times", "Target", "Verdict"], rows),
    )
    return "\n\n".join(tables), [each for pair in pairs for each in pair]
