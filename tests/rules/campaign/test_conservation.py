"""Whatever rulers do, no gold and no person appears or vanishes without a line in the ledger."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.game import Play
from bot.core.report import Report
from bot.core.viewer import GM
from bot.rules.battle import procedures
from bot.rules.campaign import armies, display, marching, reorganising, ruling
from bot.rules.campaign.ruling import Charter, People
from bot.rules.fortifications.settlements import Size
from bot.rules.hosts.investment import Ending
from tests.rules.campaign.world import World

TROOPS = ("Archers", "Knights", "Tower Wizards", "Skeletons", "Chariots")
MOVES_NO_PEOPLE = {"levy", "recruit", "transfer", "settle", "give", "supply", "march", "release"}
MOVES_NO_GOLD = {"give", "transfer", "disband", "march", "release", "battle"}
"""After these, the whole world has what it had before."""


def holdings(state):
    """Count from the settlements and the units themselves."""
    held = Counter()
    for nation in state.nations:
        held[nation.name, "gp"] += nation.treasury
        held[nation.name, "people"] += sum(nation.prisoners.values())
    for town in state.towns:
        held[town.nation, "people"] += town.population
    for army in state.armies:
        held[army.nation, "people"] += sum(-(-c.strength // c.hit_dice) for c in army.companies)
    return held


def deeds(world, random):
    state, pick, seed = world.state, random.choice, random.random()
    town, nation = pick(state.towns).name, pick(state.nations).name
    army, other = (pick([each.name for each in state.armies] or ["nobody"]) for _ in range(2))
    new, count = f"Place {random.randrange(10**6)}", random.randint(1, 150)

    def battle():
        state.army(army).at = state.army(other).at
        fought = world.give_battle(army, other)
        procedures.quick(1, 0).resolve(Play(fought, GM, Dice(seed), Report()))
        world.come_home(fought, seed=seed)

    def siege():
        state.army(army).at, state.army(army).march = town, None
        given = world.besiege(army)
        world.advance(random.randint(1, 40), seed=seed)
        for company in (*given.besiegers.companies, *given.garrison.companies):
            company.harm(random.randrange(60))
        left = given.population * random.randint(25, 100) // 100
        world.come_home(Ending(given.besiegers, given.garrison, left, seed < 0.5, 900, 20))

    return {
        "advance": lambda: world.advance(random.randint(1, 70), seed=seed),
        "levy": lambda: world.muster(count=count, town=town),
        "recruit": lambda: world.muster("professional", pick(TROOPS), count, town=town),
        "hire": lambda: world.muster("mercenary", pick(TROOPS), count, town=town, army=new),
        "transfer": lambda: world.do(
            reorganising.transfer(army, pick(["all", "all m"]), pick([new, other]))
        ),
        "disband": lambda: world.do(reorganising.disband(army, pick(["all", "all m", "all c"]))),
        "settle": lambda: world.do(ruling.settle(nation, Charter(new), pick(list(Size)), None)),
        "govern": lambda: world.do(ruling.govern(town, {"works": count % 4, "upkeep": seed < 0.7})),
        "give": lambda: world.do(ruling.give(nation, pick(state.nations).name, count * 300, None)),
        "supply": lambda: world.do(armies.provision(army, 3, pick([None, town]), seed < 0.3)),
        "march": lambda: world.do(marching.set_out(army, town, {"miles": count})),
        "release": lambda: world.do(ruling.release(nation, None)),
        "engines": lambda: world.do(armies.buy_engines(army, {"kind": "ballista"}, 2)),
        "battle": battle,
        "siege": siege,
    }


@pytest.mark.parametrize("seed", range(12))
def test_gold_and_people_are_conserved(seed):
    random = Random(seed)
    world = World(random.randint(900, 30_000), people=random.choice(list(People)))
    world.rival(random.randint(100, 9_000))
    done = 0
    for _ in range(80):
        world.state.ledger.lines.clear()
        before = holdings(world.state)
        homes = {town.nation for town in world.state.towns}
        name, deed = random.choice(list(deeds(world, random).items()))
        with suppress(Refusal):
            deed()
            done += 1
        change = holdings(world.state)
        change.subtract(before)
        posted = Counter()
        for line in world.state.ledger.lines:
            posted[line.whose, line.unit] += line.amount
        assert posted == change and not world.state.away, name
        gold, people = (
            sum(n for (_, u), n in change.items() if u == unit) for unit in ("gp", "people")
        )
        assert not (gold and name in MOVES_NO_GOLD)
        assert not (people and name in MOVES_NO_PEOPLE and len(homes) == 2)
        assert people <= 0 or name in ("advance", "hire", "siege")
        for army in world.state.armies:
            assert display.army_sheet(world.state, army)
    assert done > 15
