"""Random walls, engines, armies and orders."""

from contextlib import suppress
from random import Random

import pytest

from bot.core.battlefield import Battlefield, Terrain
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.ruleset import Recruit
from bot.core.soldier import Leader
from bot.core.viewer import PUBLIC, Viewer
from bot.library.troops import troops
from bot.rules.battle import counsel, opening, rounds, units, works
from bot.rules.battle.scenes import scene
from bot.rules.battle.selection import Selection
from bot.rules.battle.state import Battle
from bot.rules.battle.view import handle
from bot.rules.fortifications.engines import Engine, EngineKind
from bot.rules.fortifications.walls import WallKind
from bot.rules.tactical import Tactical
from tests.contract.test_systems import assert_menus_are_whole, give_a_listed_order
from tests.simulate import do

LAYOUTS = [
    [("A12:AJ12", None)],
    [("H12:AB12", None)],
    [("A7:AJ7", None), ("A15:AJ15", None)],
    [("F15:AE15", "south"), ("G1:G13", "west"), ("AD1:AD13", "east")],
    [("R1:R36", "east")],
]


def random_assault(seed):
    random = Random(seed)
    ground = [*Terrain, *[Terrain.OPEN] * 300]
    field = Battlefield(rows=["".join(random.choices(ground, k=36)) for _ in range(36)])
    battle = Battle(name="Random", forces=Tactical().muster(["Out", "In"], field))
    battle.forces.fog, battle.forces.by_phase = random.random() < 0.2, random.random() < 0.2

    def attempt(action):
        nonlocal battle
        changed = battle.model_copy(deep=True)
        with suppress(Refusal):
            do(changed, action, Dice(0))
            battle = changed

    for at, facing in random.choice(LAYOUTS):
        do(battle, works.build(random.choice([*WallKind]), at, "In", facing, None), Dice(0))
        wall = battle.forces.walls[-1]
        spots = [str(wall.square(random.randrange(len(wall.hp)))) for _ in range(3)]
        attempt(works.gate(spots[0], False))
        attempt(works.edit_wall(spots[1], "hp", random.choice(["0", "10", "100"])))
        attempt(works.embank(spots[2], random.choice([0, 5, None])))
    for side in battle.sides():
        for troop in random.sample(troops(), 4):
            leader = Leader(name=f"{side} {troop.name}") if random.random() < 0.2 else None
            count = random.choice([3, 20, None, None])
            with suppress(Refusal):
                recruit = Recruit(troop, troop.name, side, count, leader=leader)
                units.enlist(battle, recruit, hidden=random.random() < 0.1)
        for kind in random.sample([*EngineKind], 3):
            bearer = random.choice([u.name for u in battle.forces.units if u.side == side])
            where = (None, side, None) if random.random() < 0.4 else (bearer, None, None)
            attempt(works.add_engines(Engine(kind=kind), 1, *where))
    return battle


def play_out(seed):
    battle, random, dice = random_assault(seed), Random(seed), Dice(seed)
    while not battle.winner:
        early = battle.forces.round < 10
        if early:
            give_a_listed_order(battle, random)
            view = battle.view(Viewer(random.choice(battle.sides())))
            counsel.plans(view)
            assert_menus_are_whole(battle)
            for unit in view.commanded[:2]:
                chosen = Selection(view, [handle(unit)])
                for verb in view.verbs([unit])[:20]:
                    for order in list(chosen.orders(verb))[:1]:
                        assert len(*chosen.odds([order])) <= 100
        before = [list(wall.hp) for wall in battle.forces.walls]
        report = do(battle, rounds.advance(2 if early else None), dice)
        for wall, hp in zip(battle.forces.walls, before, strict=True):
            assert all(now <= then for now, then in zip(wall.hp, hp, strict=True))
        shown = scene(battle.view(PUBLIC))
        told = " ".join(entry.text for entry in report if entry.known_to is None)
        told += shown.works.words
        for unit in battle.forces.units:
            if unit.lurking and not any(unit.name in token.name for token in shown.tokens):
                assert unit.name not in told
        # An import refuses cards that overlap, or that stand partly on a wall.
        saved = battle.export()
        battle = opening.imported(saved)
        assert battle.export() == saved
    return battle


@pytest.mark.parametrize("seed", range(1, 7))
def test_an_assault_ends_takes_listed_orders_keeps_secrets_and_survives_export(seed):
    assert play_out(seed).winner in ("Out", "In", "draw")
