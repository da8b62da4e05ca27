"""Captains against baselines: uv run python -m tests.benchmarks.captains [battles] [seed] [system]

Both sides have the same random army. Each field is fought twice, with the sides swapped, and a draw
counts as a loss. The captains were tuned on seeds below 10,000.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random

from bot.core.battlefield import Battlefield
from bot.core.dice import Dice
from bot.core.forces import Temper
from bot.core.grid import distance
from bot.core.orders import Order
from bot.core.report import Report
from bot.core.ruleset import Recruit
from bot.core.soldier import Leader
from bot.core.viewer import Viewer
from bot.library.troops import troops
from bot.rules.battle.rounds import LULL_LIMIT, ROUND_LIMIT
from bot.rules.hex import Hex
from bot.rules.kingdom import Kingdom
from bot.rules.tactical import Tactical, spells
from tests.benchmarks import hex_battles, kingdom_battles

SIDES = ["South", "North"]
UNTOUCHED = 300_000


def random_field(random):
    width, height = random.randint(44, 60), random.randint(34, 44)
    rows = [["."] * width for _ in range(height)]
    for _ in range(random.randint(2, 7)):
        letter, x, y = (
            random.choice("TTThhh::~,#"),
            random.randrange(width),
            random.randrange(height),
        )
        reach = random.randint(1, 3) if letter == "#" else random.randint(2, 6)
        for row in range(height):
            for column in range(width):
                if distance((x, y), (column, row)) <= reach:
                    rows[row][column] = letter
    return Battlefield(rows=["".join(row) for row in rows])


def mirrored(rules, random):
    """Give each side the same 3 to 6 units, with a general and perhaps a second commander."""
    forces = rules.muster(SIDES, random_field(random))
    army = random.choices(list(troops()), k=random.randint(3, 6))
    led = random.sample(range(len(army)), random.randint(1, 2))
    recruits = [
        Recruit(troop, f"{side} {n}", side, leader=Leader(name=f"Chief {n}") if n in led else None)
        for side in SIDES
        for n, troop in enumerate(army)
    ]
    for unit in rules.enlist(forces, recruits):
        forces.reveal(unit)
    return forces


def tactical_baseline(rules, view, unit):
    """Cast at, shoot or attack the nearest enemy that still fights.

    These are a player's orders, so they find a way round obstacles and charge when they can. The
    baseline's commanders rally, and its units turn to face an attacker, as anyone's do.
    """
    enemies = [each for each in view.units if each.side != unit.side and each.present]
    enemies.sort(key=lambda each: (not each.fights, unit.card.gap(each.card)))
    slot = spells.slot_for(unit, None)
    wishes = [f"cast {slot.prepared.name}"] if slot else []
    wishes += ["shoot", "attack"] if unit.archer else ["attack"]
    orders = (Order(do=do, unit=enemy.number) for enemy in enemies for do in wishes)
    return next((order for order in orders if not rules.obstacle(view, unit, order)), None)


SYSTEMS = {
    "tactical": (Tactical(), mirrored, tactical_baseline),
    "hex": (Hex(), partial(hex_battles.mirrored, SIDES), hex_battles.baseline),
    **{
        name: (
            Kingdom(),
            partial(kingdom_battles.mirrored, SIDES),
            partial(kingdom_battles.baseline, strategy),
        )
        for name, strategy in (("kingdom", "standard"), ("kingdom-reckless", "reckless"))
    },
}
"""Each system's rules, its armies, and the order that its baseline gives a unit each round."""


def battle(system, temper, number):
    """Fight one battle, and say whether the captain "won", "lost" or "drew"."""
    rules, armies, baseline = SYSTEMS[system]
    seed, seat = divmod(number, 2)
    forces, dice = armies(rules, Random(seed)), Dice(number)
    forces.sides[seat].temper = temper
    theirs, lows, lull = SIDES[1 - seat], {}, 0
    while lull < LULL_LIMIT and forces.round < ROUND_LIMIT:
        view = forces.seen_by(Viewer(theirs))
        for unit in forces.units:
            if unit.side == theirs and unit.present:
                unit.order = baseline(rules, view, unit)
        forces.round += 1
        rules.play_round(forces, dice, Report())
        if beaten := [side for side in SIDES if rules.beaten(forces, side)]:
            return "drew" if len(beaten) > 1 else "won" if beaten == [theirs] else "lost"
        left = {
            s: sum(u.strength for u in forces.units if u.side == s and u.present) for s in SIDES
        }
        before, lows = lows, {side: min(now, lows.get(side, now)) for side, now in left.items()}
        lull = lull + 1 if lows == before else 0
    return "drew"


def main(battles=400, seed=UNTOUCHED, *systems):
    numbers = range(2 * seed, 2 * seed + battles)
    with ProcessPoolExecutor() as pool:
        for system in systems or SYSTEMS:
            for temper in Temper:
                tally = Counter(pool.map(partial(battle, system, temper), numbers, chunksize=10))
                share = tally["won"] / battles
                margin = 1.96 * sqrt(share * (1 - share) / battles)
                print(f"{system}, {temper}: {share:.1%} ± {margin:.1%} {dict(tally)}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]), *sys.argv[3:])
