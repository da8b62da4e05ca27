"""How much the heroes' events sway an even battle: uv run python -m tests.benchmarks.heroes"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from bot.core.effects import Effect
from bot.library.scenarios import scenarios
from tests.simulate import fight_with_heroes


def heroes_win(scenario, options, seed):
    """The heroes take each side in turn, so that the battle is even for them."""
    battle = scenarios()[scenario].battle()
    battle.spotlight.side = seed % 2
    return fight_with_heroes(battle, seed, **options) == battle.sides()[seed % 2]


def main(battles=400, *chosen):
    battles = int(battles)
    cases = {
        "six successes": {},
        "no events": {"events": 0},
        "one success": {"events": 1},
        "six failures": {"result": "failure"},
        **{f"six successes, never {effect}": {"without": effect} for effect in Effect},
    }
    with ProcessPoolExecutor() as pool:
        for scenario in chosen or ("ford", "barrow"):
            for case, options in cases.items():
                wins = sum(pool.map(partial(heroes_win, scenario, options), range(battles)))
                print(f"{scenario}, {case}: the heroes' side wins {wins / battles:.0%}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
