"""The skirmish captain against a baseline: uv run python -m tests.benchmarks.skirmishes [n] [seed]

The armies, fields and scoring are those of `captains`. It was tuned on seeds below 10,000.
"""

import sys

from bot.core.orders import Order
from bot.rules.skirmish import Skirmish, attacks, spells
from bot.rules.squares.magic import DAMAGING
from bot.rules.squares.sizes import squares
from tests.benchmarks import captains


def baseline(rules, view, unit):
    """Cast at, shoot or charge the nearest enemy that still fights, by a way round obstacles.

    It takes its highest harmful spell first, and throws only within two range increments.
    """
    enemies = [each for each in view.units if each.side != unit.side and each.present]
    enemies.sort(key=lambda each: (not each.fights, unit.card.gap(each.card)))
    harmful = {do: s for do, s in spells.known(unit).items() if s.prepared.spell.kind in DAMAGING}
    casts = sorted(harmful, key=lambda do: -harmful[do].prepared.spell.level)
    reaches = [
        2 * squares(each.range) if "thrown" in each.traits else 10 * attacks.longest_range(each)
        for company in unit.companies
        for each in company.missiles
    ]
    for enemy in enemies:
        shoots = any(unit.card.within(reach, enemy.card) for reach in reaches)
        for do in [*casts, *["shoot"] * shoots, "attack"]:
            if not rules.obstacle(view, unit, order := Order(do=do, unit=enemy.number)):
                return order
    return None


captains.SYSTEMS["skirmish"] = (Skirmish(), captains.mirrored, baseline)


def main(battles=400, seed=captains.UNTOUCHED):
    captains.main(battles, seed, "skirmish")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
