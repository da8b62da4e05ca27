"""Are the tactical rules sound and even? uv run python -m tests.benchmarks.soundness [battles]"""

import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random

from bot.core.dice import Dice
from bot.core.viewer import Viewer
from bot.rules.battle import orders, rounds
from bot.rules.battle.selection import Selection
from bot.rules.battle.state import Battle
from bot.rules.battle.view import handle
from tests.rules.tactical.arena import RULES, TROOPS
from tests.rules.tactical.test_battles import meddle, mirrored_winner, random_forces
from tests.simulate import do


def give_a_listed_order(battle, random, dice):
    """Pick from a unit's menu and give the order as a player would, which raises if refused."""
    unit = random.choice([each for each in battle.armies.units if each.present])
    view = battle.view(Viewer(unit.side))
    verb = random.choice(view.verbs([unit]))
    if listed := list(Selection(view, [handle(unit)]).orders(verb)):
        target = view.target_name(random.choice(listed))
        do(battle, orders.give([unit.name], verb.name, target), dice, Viewer(unit.side))


def play(seed):
    """Give the rounds that a random battle took, and its fault if it had one."""
    battle = Battle(name="Trial", forces=random_forces(seed))
    forces, random, dice = battle.armies, Random(seed), Dice(seed)
    try:
        while not battle.winner:
            meddle(forces, random)
            give_a_listed_order(battle, random, dice)
            do(battle, rounds.advance(1), dice)
            RULES.audit(forces)
            assert all(0 <= u.strength <= u.max_strength for u in forces.units), "strength"
        assert forces.round < rounds.ROUND_LIMIT, "it did not end"
    except Exception as error:  # Any fault is a finding, and the other seeds are still wanted.
        return forces.round, f"seed {seed}, round {forces.round}: {error!r}"
    return forces.round, None


def mirror(seed):
    """Each army is used twice, with the initiative on either side."""
    return mirrored_winner(seed, Random(seed // 2).choices(list(TROOPS), k=3))


def main(battles):
    with ProcessPoolExecutor() as pool:
        lengths, results = zip(*pool.map(play, range(battles), chunksize=10), strict=True)
        faults = list(filter(None, results))
        print(f"{battles} random battles: {len(faults)} faults, the longest {max(lengths)} rounds")
        print(*faults, sep="\n", flush=True)
        decided = [each for each in pool.map(mirror, range(battles), chunksize=10) if each[0]]
    south = sum(winner == "A" for winner, _ in decided)
    north, quicker = len(decided) - south, sum(winner == first for winner, first in decided)
    print(f"{battles} mirrored battles: south wins {south}, north {north}, the first {quicker}")
    return bool(faults) or abs(south - north) > 3 * len(decided) ** 0.5


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 2000))
