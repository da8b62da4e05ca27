"""The odds of engines, of blows at things, and of an attack up a wall."""

from collections import defaultdict
from collections.abc import Container
from itertools import product

from bot.core.cards import cell
from bot.core.orders import Order
from bot.core.rest import once
from bot.core.ruleset import Odds
from bot.rules.fortifications.walls import FALL
from bot.rules.tactical import leaders, morale
from bot.rules.tactical.assault import artillery, attacking, breaching, cover, levels, orders, walls
from bot.rules.tactical.assault.artillery import Mark
from bot.rules.tactical.assault.breaching import Blow, Thing
from bot.rules.tactical.assault.machines import Machine
from bot.rules.tactical.assault.verbs import BATTER, DISABLE, MAN, STORM, WRECK
from bot.rules.tactical.assault.walls import OUTSIDE
from bot.rules.tactical.board import Board
from bot.rules.tactical.formations import Formation
from bot.rules.tactical.units import TacticalForces, TacticalUnit


def on_arrival(board: Board, unit: TacticalUnit, target: TacticalUnit) -> TacticalUnit:
    """Give a unit as it would be at the top of its ladders, if it must climb to its target."""
    wall = levels.perch(board.forces.walls, target)
    if not wall or unit.flying or wall.side_of(unit.card.at) != OUTSIDE:
        return unit
    loose = cover.means(board, unit, wall).steep and not unit.card.miniature
    formation = Formation.OPEN if loose else unit.formation
    return unit.model_copy(update={"storming": True, "charged": False, "formation": formation})


def _falls_on(
    board: Board, unit: TacticalUnit, engine: Machine, mark: Mark, cells: Container[int]
) -> float:
    """Give the chance that a stone comes down on some cells, whether by a hit or by a miss."""
    landings = artillery.landings(board, unit, engine, mark)
    return sum(chance for at, chance in landings.items() if cell(*at) in cells)


def _hits(
    board: Board, unit: TacticalUnit, engine: Machine, target: TacticalUnit
) -> tuple[list[tuple[float, int]], str]:
    """Give the chance and the damage of each way that one shot can hit, and the sum of one."""
    mark, attack = Mark(target.card.at, target), artillery.attack(board, unit, engine, target)
    chance = _falls_on(board, unit, engine, mark, target.card.cells) if engine.lobs else None
    if thing := artillery.struck(board, engine, mark):
        blow = artillery.blow(board, unit, engine, mark, thing)
        written = f"their {thing} takes the hit: {blow.average(thing):.1f} of its {thing.hp} hp"
        return [(blow.check.chance if chance is None else chance, 0)], written
    if chance is None:
        hits = [(1 / 20, attack.damage(die)) for die in range(attack.lowest, 21)]
        return hits, attack.describe(attack.lowest)[1]
    harm, written = artillery.crush(attack)
    return [(chance, harm)], written


def of_artillery(board: Board, unit: TacticalUnit, target: TacticalUnit) -> Odds | None:
    """Give the odds of one shot from each engine, against the cover and wall as they stand."""
    mark = Mark(target.card.at, target)
    engines = [e for e in unit.artillery if not artillery.obstacle(board, unit, e, mark)]
    if not (shots := [_hits(board, unit, engine, target) for engine in engines]):
        return None
    # By the strength that is left, and whether one of the hits was a crushing blow.
    futures = {(target.strength, False): 1.0}
    for hits, _ in shots:
        after: dict[tuple[int, bool], float] = defaultdict(float)
        outcomes = [*hits, (1 - sum(chance for chance, _ in hits), 0)]
        for ((left, crushed), before), (chance, harm) in product(futures.items(), outcomes):
            after[max(0, left - harm), crushed or morale.crushing(harm, left)] += before * chance
        futures = after
    nerve = 1 if target.dauntless or target.routing else leaders.morale_check(board, target).chance
    damage = rout = 0.0
    for (left, crushed), chance in futures.items():
        damage += chance * (target.strength - left)
        rout += chance * (1 - nerve ** ((left < target.strength) + crushed) if left else 1)
    each = f"each of {len(engines)} engines" if engines[1:] else f"the {engines[0].kind}"
    hit = sum(chance for chance, _ in shots[0][0])
    return Odds(hit, damage, rout, f"one shot from {each}, once loaded", lambda: [shots[0][1]])


def _at_thing(chance: float, blow: Blow, thing: Thing) -> str:
    return f"{chance:.0%} to hit · {blow.average(thing):.1f} damage a hit · {thing.hp} hp left"


def _by_artillery(board: Board, unit: TacticalUnit, mark: Mark) -> str:
    engine = next(e for e in unit.artillery if not artillery.obstacle(board, unit, e, mark))
    thing = artillery.struck(board, engine, mark)
    if mark.unit and not thing:
        return ""
    cells = thing.cells if isinstance(thing, walls.Section) else mark.card.cells
    falls = _falls_on(board, unit, engine, mark, cells) if engine.lobs else 0
    if not thing:
        return f"{falls:.0%} to hit the square"
    blow = artillery.blow(board, unit, engine, mark, thing)
    return _at_thing(falls if engine.lobs else blow.check.chance, blow, thing)


def _on_wall(board: Board, unit: TacticalUnit, section: walls.Section, storms: bool) -> str:
    wall = section.wall
    if not storms:
        bonus = wall.height // cover.FEET_PER_POWER
        return f"+{bonus} power against ladders · {section.hp} hp · {FALL} damage if it falls"
    there = unit.model_copy(update={"card": wall.post(unit.card, section.file, OUTSIDE)})
    if not section.hp:
        return "Through in open order, or a fight at half power if it is held"
    way = cover.means(board, there, wall)
    above = board.others(unit, [*section.cells])
    foe = next((each for each in above if each.side != unit.side), None)
    return f"by {way} · {f'held by {foe}' if foe else 'undefended'}"


def in_brief(view: TacticalForces, unit: TacticalUnit, order: Order) -> str:
    """Sum up an order that is aimed at a thing, for a menu."""
    target = view.numbered(order.unit) if order.unit else None
    if not orders.concerns(unit, order.do) or orders.obstacle(view, unit, order, target):
        return ""
    board = once(Board, view)
    if unit.artillery and (mark := orders.mark_of(order, target)):
        return _by_artillery(board, unit, mark)
    if order.do == DISABLE.name:
        return f"{breaching.disabling(unit).chance:.0%} after each 2d4 rounds beside it"
    section = walls.section_at(view.walls, order.square) if order.square else None
    if section and order.do in (STORM.name, MAN.name):
        return _on_wall(board, unit, section, order.do == STORM.name)
    thing: Thing | None = None
    if order.do == WRECK.name and target:
        thing, arm = target.engines[0], attacking.bow_for(board, unit, target)
        if arm:
            shot = breaching.volley(board, unit, arm, target)
            return _at_thing(shot.check.chance, shot, thing)
    elif order.do == BATTER.name and order.square:
        thing = breaching.thing_at(view, order.square)
    blow = breaching.blow(board, unit, thing) if thing else None
    return _at_thing(blow.check.chance, blow, thing) if blow and thing else ""
