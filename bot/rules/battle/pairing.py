"""A fair battle from two factions and a budget: guess at even armies, then try them out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from math import log

from bot.core import names
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.grid import Grid
from bot.core.soldier import Leader, Soldier
from bot.core.viewer import GM
from bot.rules import ground
from bot.rules.battle.muster import spent
from bot.rules.battle.playout import Opening, Series
from bot.rules.battle.state import Battle
from bot.rules.battle.units import enlist
from bot.rules.tactical import Tactical, balance, points, recipes
from bot.rules.tactical.recipes import Army, Market

LEAST_BUDGET, USUAL_BUDGET, MOST_BUDGET = 160, 480, 1000
DRAWS = 10
"""How many armies are drawn for a side at each share of the budget."""
SHARES = (1.0, 0.9, 0.8, 0.7, 0.6)
"""A faction that is cheap for its strength spends less, but only if nothing else looks even."""
EVEN = 0.25
"""The log-odds that pass for even."""
TRIES, PLAYOUTS, WINS = 8, 10, 4
"""Pairs of armies are tried until each side wins so many of the playouts."""
GENERAL_LEVEL = 5
GENERALS = ("Aldra", "Borrak", "Cael", "Dagna", "Eskil", "Fenna", "Gorm", "Hesper", "Ivo", "Jorunn")


def factions(troops: Sequence[Soldier]) -> list[str]:
    return sorted({troop.faction for troop in troops if troop.faction})


def generate(
    troops: Sequence[Soldier], rivals: tuple[str, str], budget: int, theme: str | None, dice: Dice
) -> tuple[Battle, str]:
    """Give the battle, and a few lines about it. This takes seconds."""
    first, second = (names.find(each, factions(troops), "faction") for each in rivals)
    sides = first.title(), (second if second != first else f"rebel {second}"[:60]).title()
    markets = [
        recipes.market_of((troop for troop in troops if troop.faction == faction), side)
        for faction, side in zip((first, second), sides, strict=True)
    ]
    theme = theme or dice.pick(list(ground.THEMES))
    field = ground.generate(theme, 44 + budget // 40, 36, dice, Grid.SQUARES)
    name = f"The Battle of {field.features[0].name}"[:60] if field.features else "The Battle"
    blank = Battle(name=name, forces=Tactical().muster(sides, field))
    called = dice.roll(len(GENERALS)) - 1
    generals = [Leader(name=f"General {GENERALS[called - i]}", level=GENERAL_LEVEL) for i in (0, 1)]
    purse, lean, tried = budget - points.leader_cost(generals[0]), 0.0, []
    for _ in range(TRIES):
        battle = _drawn_up(blank, _matched(markets, purse, lean, dice), generals)
        ours, theirs = _tried_out(battle)
        tried.append((min(ours, theirs), battle, (ours, theirs)))
        if min(ours, theirs) >= WINS:
            break
        # What the guess got wrong about these troops on this field, it will partly get wrong again.
        lean += log((ours + 1) / (theirs + 1)) / 2
    _, battle, score = max(tried, key=lambda each: each[0])
    return battle, _about(battle, budget, score)


def _matched(markets: Sequence[Market], purse: int, lean: float, dice: Dice) -> Sequence[Army]:
    """Of the pairs that look even give the one that spends most, or else the least uneven."""

    def draw(share: float) -> list[list[Army]]:
        drawn = ([recipes.drawn(m, purse * share, dice) for _ in range(DRAWS)] for m in markets)
        return [[army for army in armies if army] for armies in drawn]

    firsts, seconds = draw(1)
    if not (firsts and seconds):
        raise Refusal("That budget buys one of the factions no army. Give a larger one.")
    pairs = []
    for share in SHARES:
        cheaper_firsts, cheaper_seconds = draw(share)
        for pair in (*product(firsts, cheaper_seconds), *product(cheaper_firsts, seconds)):
            edge = lean + balance.edge(*([each.unit for each in army] for army in pair))
            pairs.append((max(EVEN, abs(edge)), -min(map(recipes.cost, pair)), pair))
        gap, _, best = min(pairs, key=lambda each: each[:2])
        if gap == EVEN:
            break
    return best


def _drawn_up(blank: Battle, armies: Sequence[Army], generals: Sequence[Leader]) -> Battle:
    battle = blank.model_copy(deep=True)
    for (host, *rest), general in zip(armies, generals, strict=True):
        for recruit in (replace(host.recruit, leader=general), *(each.recruit for each in rest)):
            enlist(battle, recruit)
    return battle


def _tried_out(battle: Battle) -> tuple[int, int]:
    """Count each side's wins, until one of them can no longer have enough."""
    series, wins = Series(Opening.of(battle.view(GM)), range(PLAYOUTS)), Counter[str]()
    first, second = battle.sides()
    while not series.finished and wins.total() - min(wins[first], wins[second]) <= PLAYOUTS - WINS:
        if ending := series.play_round():
            wins[ending.winner] += 1
    return wins[first], wins[second]


def _about(battle: Battle, budget: int, score: tuple[int, int]) -> str:
    bills = " and ".join(f"{side} {spent(battle, side)}" for side in battle.sides())
    verdict = "" if min(score) >= WINS else ", and no closer match was found"
    return (
        f"Points spent, of {budget}: {bills}. Trial battles went {score[0]} to {score[1]}"
        f"{verdict}. /battle forecast plays many more."
    )
