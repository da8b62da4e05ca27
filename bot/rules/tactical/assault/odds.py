"""The odds of engines, of blows at things, and of an attack up a wall."""

from bot.core.orders import Order
from bot.core.ruleset import Odds
from bot.rules.fortifications.walls import FALL
from bot.rules.tactical import leaders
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


def _chance(board: Board, unit: TacticalUnit, engine: Machine, mark: Mark) -> float:
    aim = artillery.aim_at(engine, mark)
    sure = engine.ranged_in and engine.aim == aim
    return 1 if sure else artillery.lob_check(board, unit, engine, aim).chance


def of_artillery(board: Board, unit: TacticalUnit, target: TacticalUnit) -> Odds | None:
    """Give the odds of one shot from each engine, leaving out the misses that still fall on it."""
    mark, chances, sums = Mark(target.card.at, target), [], []
    engines = [e for e in unit.artillery if not artillery.obstacle(board, unit, e, mark)]
    damage, unharmed = 0.0, 1.0
    for engine in engines:
        attack = artillery.attack(board, unit, engine, target)
        if artillery.lobs(engine):
            chance, (harm, written) = _chance(board, unit, engine, mark), artillery.crush(attack)
            expected = chance * harm
        else:
            chance, expected = attack.chance, attack.expected
            written = attack.describe(attack.lowest)[1]
        sheltered = artillery.struck(board, engine, mark) is not None
        chances.append(chance)
        damage += 0 if sheltered else expected
        unharmed *= 1 if sheltered or not expected else 1 - chance
        sums.append(written)
    if not engines:
        return None
    nerve = 1 if target.dauntless or target.routing else leaders.morale_check(board, target).chance
    basis = f"one shot from each of {len(engines)} engine{'s' * (len(engines) > 1)}, once loaded"
    rout = (1 - unharmed) * (1 - nerve)
    return Odds(chances[0], min(damage, target.strength), rout, basis, (sums[0],))


def _at_thing(chance: float, blow: Blow, thing: Thing) -> str:
    return f"{chance:.0%} to hit · {blow.average(thing):.1f} damage a hit · {thing.hp} hp left"


def _by_artillery(board: Board, unit: TacticalUnit, mark: Mark) -> str:
    engine = unit.artillery[0]
    thing = artillery.struck(board, engine, mark)
    blow = artillery.bolt(board, unit, engine, mark, thing.ac if thing else 0)
    chance = _chance(board, unit, engine, mark) if artillery.lobs(engine) else blow.check.chance
    if thing:
        return _at_thing(chance, blow, thing)
    return "" if mark.unit else f"{chance:.0%} to hit the square"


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
    if not orders.concerns(unit, order) or orders.obstacle(view, unit, order, target):
        return ""
    board = Board(view)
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
