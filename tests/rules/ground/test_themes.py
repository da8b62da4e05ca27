"""Generated fields are ones that armies can deploy on, cross and fight over."""

import pytest

from bot.core import hexes
from bot.core.battlefield import SOLID, Terrain
from bot.core.dice import Dice
from bot.core.game import Play
from bot.core.grid import Grid, Square
from bot.core.report import Report
from bot.core.viewer import GM
from bot.library.rosters import typed
from bot.library.troops import troops
from bot.rules.battle import deploying, field, opening, rounds
from bot.rules.battle.systems import RULESETS, roster
from bot.rules.battle.view import DRAW
from bot.rules.ground import THEMES, generate

BARRED = {*SOLID, Terrain.WATER}
SIZES = {Grid.SQUARES: [(60, 40), (40, 30), (30, 60)], Grid.HEXES: [(18, 12), (12, 9), (30, 24)]}


def flood(starts, is_clear, around):
    reached = set(filter(is_clear, starts))
    edge = list(reached)
    while edge:
        for there in around(edge.pop()):
            if there not in reached and is_clear(there):
                reached.add(there)
                edge.append(there)
    return reached


def reach(ground, grid, wide, deep):
    """Find where a card's top left corner can march to from the north edge, without swimming."""

    def is_clear(at):
        x, y = at
        inside = ground.holds(at) and ground.holds((x + wide - 1, y + deep - 1))
        return inside and all(BARRED.isdisjoint(r[x : x + wide]) for r in ground.rows[y : y + deep])

    def sides(at):
        return [(at[0] + x, at[1] + y) for x, y in ((0, 1), (0, -1), (1, 0), (-1, 0))]

    north = [Square(x, 0) for x in range(ground.width)]
    return flood(north, is_clear, sides if grid is Grid.SQUARES else hexes.neighbours)


def crosses(ground, grid):
    wide, deep = (6, 3) if grid is Grid.SQUARES else (1, 1)
    return any(y == ground.height - deep for _, y in reach(ground, grid, wide, deep))


@pytest.mark.parametrize("grid", Grid)
@pytest.mark.parametrize("theme", THEMES)
def test_a_full_card_can_cross_every_field(theme, grid):
    for seed in range(6):
        ground = generate(theme, *SIZES[grid][seed % 3], Dice(seed), grid)
        assert crosses(ground, grid), seed
        called = [place.name for place in ground.features]
        assert len(set(called)) == len(called) >= 2, seed


@pytest.mark.parametrize("grid", Grid)
@pytest.mark.parametrize("size", [(8, 8), (8, 90), (90, 8)])
def test_odd_shapes_can_be_crossed_too(size, grid):
    assert all(crosses(generate(theme, *size, Dice(1), grid), grid) for theme in THEMES)


@pytest.mark.parametrize("grid", Grid)
@pytest.mark.parametrize(
    ("theme", "way"), [("river crossing", Terrain.FORD), ("pass", Terrain.ROAD)]
)
def test_a_river_is_crossed_only_at_a_ford_and_mountains_only_at_the_pass(theme, way, grid):
    for seed in range(4):
        ground = generate(theme, *SIZES[grid][0], Dice(seed), grid)
        shut = tuple(row.replace(way, Terrain.CRAG) for row in ground.rows)
        if grid is Grid.SQUARES or way is Terrain.FORD:  # A unit on hexes fits beside the road.
            assert not crosses(ground.model_copy(update={"rows": shut}), grid), seed


def test_the_same_dice_give_the_same_field():
    one, again, other = (generate("town", 60, 40, Dice(n), Grid.SQUARES) for n in (1, 1, 2))
    assert one == again != other


def deployed(theme, rules, seed, army):
    play = Play(opening.empty(rules=rules), GM, Dice(seed), Report())
    field.generate(theme, None, None).resolve(play)
    for side in ("South", "North"):
        deploying.deploy(side, typed(army, roster(RULESETS[rules], troops()))).resolve(play)
    return play


@pytest.mark.parametrize("theme", ["town", "pass"])
def test_no_card_is_deployed_where_it_is_walled_in(theme):
    for seed in range(4):
        armies = deployed(theme, "tactical", seed, "8x orcs, 4x 30 levy").state.armies
        room = {size: reach(armies.field, Grid.SQUARES, *size) for size in ((6, 3), (3, 2))}
        assert all(unit.card.box[:2] in room[unit.card[3:]] for unit in armies.units), seed


@pytest.mark.parametrize("rules", [each for each in RULESETS if each != "kingdom"])
@pytest.mark.parametrize("theme", ["river crossing", "pass", "town"])
def test_the_armies_meet_and_fight_it_out(theme, rules):
    play = deployed(theme, rules, 1, "2x orcs, knights")
    while not play.state.winner:
        rounds.advance(None).resolve(play)
    # On hexes the last two units can heal each other's blows by wishes, which is a fair draw.
    left = sum(unit.present for unit in play.state.forces.units)
    assert play.state.winner != DRAW or left == 2
