"""Every speed target, as the tables of docs/speed.md: uv run python -m tests.benchmarks [PART...]

It needs Linux and about six minutes. It fails if a target is missed or a command is not timed.
"""

import asyncio
import os
import platform
import sys
import sysconfig

from bot.rules.battle.systems import RULESETS
from tests.benchmarks import battles, calls, forecast, load, maps
from tests.benchmarks.figures import against_targets
from tests.benchmarks.yardstick import yardstick


def _alone(figures):
    return against_targets({"Measured": figures}), figures


def _battles():
    columns = {rules.capitalize(): asyncio.run(battles.measure(rules)) for rules in RULESETS}
    return against_targets(columns), [each for column in columns.values() for each in column]


PARTS = {
    "maps": lambda: _alone(maps.measure()),
    "battles": _battles,
    "forecasts": lambda: _alone(asyncio.run(forecast.measure())),
    "load": lambda: _alone(asyncio.run(load.measure())),
    "calls": lambda: asyncio.run(calls.report()),
}


def main(*parts):
    if not set(parts) <= set(PARTS):
        return f"The parts are {', '.join(PARTS)}."
    tuned = "--enable-optimizations" in sysconfig.get_config_var("CONFIG_ARGS")
    python = f"{'an optimised' if tuned else 'an unoptimised'} Python {platform.python_version()}"
    machine = f"{os.cpu_count()} cores and {python}"
    print(f"1 Y = {yardstick() * 1000:.0f} ms, with {machine}.")
    missed = 0
    for part in parts or PARTS:
        tables, figures = PARTS[part]()
        print(f"\n## {part.capitalize()}\n\n{tables}", flush=True)
        missed += sum(each.missed for each in figures)
    return f"\nFigures that miss their targets: {missed}." if missed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
