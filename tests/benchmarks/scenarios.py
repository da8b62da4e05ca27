"""How even and how long each scenario is: uv run python -m tests.benchmarks.scenarios"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

from bot.library.scenarios import scenarios
from tests.simulate import fight


def played(scenario, seed):
    battle = scenarios()[scenario].battle()
    return fight(battle, seed), battle.forces.round, battle.winner


def main(battles=200, *chosen):
    with ProcessPoolExecutor() as pool:
        for scenario in chosen or scenarios():
            results = pool.map(partial(played, scenario), range(int(battles)))
            presses, rounds, winners = zip(*results, strict=True)
            length = f"a median of {median(presses)} presses and {median(rounds)} rounds"
            print(f"{scenario}: {dict(Counter(winners))}, {length}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
