"""How fair generated battles are, when the captains play them out.

uv run python -m tests.benchmarks.pairings [BATTLES] [PLAYOUTS] [SEED]
"""

import sys
from collections import Counter, defaultdict
from statistics import median

from bot.core.dice import Dice
from bot.library.troops import troops
from bot.rules.battle import muster, pairing
from bot.rules.battle.view import DRAW
from tests.simulate import fight


def main(battles=40, playouts=8, seed=0):
    dice, factions = Dice(seed), pairing.factions(troops())
    records, leads, gaps, draws = defaultdict(Counter), [], [], 0
    for _ in range(battles):
        rivals = dice.pick(factions), dice.pick(factions)
        battle, _ = pairing.generate(troops(), rivals, dice.pick([320, 480, 640]), None, dice)
        spent, wins = [muster.spent(battle, side) for side in battle.sides()], Counter()
        for _ in range(playouts):
            fight(copy := battle.model_copy(deep=True), dice.roll(10**9))
            wins[copy.winner] += 1
        draws += wins.pop(DRAW, 0)
        for faction, side in zip(rivals, battle.sides(), strict=True):
            records[faction].update(won=wins[side], fought=wins.total())
        leads.append(max(wins.values(), default=0) / playouts)
        gaps.append(1 - min(spent) / max(spent))
    print(f"The likelier side wins a median of {median(leads):.0%}, with {draws} draws in all.")
    print(f"One side wins every playout of {leads.count(1)} of {battles} battles.")
    print(f"Points differ by a median of {median(gaps):.0%}, and at most {max(gaps):.0%}.")
    for faction, record in sorted(records.items()):
        print(f"{faction}: {record['won'] / record['fought']:.0%} of {record['fought']}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
