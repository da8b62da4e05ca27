"""Catapults, trebuchets and ballistae: loading, aiming, and where a stone comes down."""

from math import atan2, pi
from typing import NamedTuple

from bot.core.cards import cell
from bot.core.checks import Check, Modifier, itemise, total
from bot.core.forces import Roll
from bot.core.grid import Facing, Square
from bot.core.report import Weight
from bot.core.soldier import Size, ability_modifier
from bot.rules.fortifications.engines import Shot
from bot.rules.squares.harm import aggravated
from bot.rules.squares.sizes import FEET_PER_SQUARE
from bot.rules.tactical import attacks, morale
from bot.rules.tactical.arms import Arm, damage_bonus
from bot.rules.tactical.assault import breaching, cover, levels
from bot.rules.tactical.assault.breaching import Thing, spot
from bot.rules.tactical.assault.machines import LOADED, Machine
from bot.rules.tactical.board import Board
from bot.rules.tactical.damage import Attack
from bot.rules.tactical.formations import Formation
from bot.rules.tactical.play import ACTIONS, Play
from bot.rules.tactical.triggers import Trigger
from bot.rules.tactical.units import TacticalUnit

SHOT_DC = LOADING_DC = 15
AID_DC, AID = 10, 2
BLIND = Modifier(-6, "no line of sight")
MOST_CORRECTIONS, MOST_INCREMENTS = 5, 10
BALLISTA_RELOAD = 2
"""The full-round actions that it takes creatures smaller than Large. Others need one."""


class Mark(NamedTuple):
    """What engines are to shoot at: a square, and the unit that they mean to hit there."""

    square: Square
    unit: TacticalUnit | None = None
    engines: bool = False
    """Whether they are after that unit's engines."""


def _shot(engine: Machine) -> Shot:
    assert engine.design.shot
    return engine.design.shot


def lobs(engine: Machine) -> bool:
    return _shot(engine).winch_dc is not None


def _feet(unit: TacticalUnit, square: Square) -> int:
    return unit.card.gap(spot(square)) * FEET_PER_SQUARE


def _increments(unit: TacticalUnit, engine: Machine, square: Square) -> int:
    return max(1, -(-_feet(unit, square) // _shot(engine).increment))


def sees(board: Board, unit: TacticalUnit, square: Square) -> bool:
    line = (
        [cell(*unit.card.at), *unit.card.line_to(spot(square)), cell(*square)] if board.fog else []
    )
    return board.fog.isdisjoint(line) and levels.sees(board.forces.walls, unit, square)


def obstacle(board: Board, unit: TacticalUnit, engine: Machine, mark: Mark) -> str | None:
    shot = _shot(engine)
    if _feet(unit, mark.square) < max(shot.minimum, 1):
        return f"a {engine.kind} cannot shoot nearer than {shot.minimum or FEET_PER_SQUARE} ft"
    if _increments(unit, engine, mark.square) > MOST_INCREMENTS:
        return f"a {engine.kind} carries only {shot.increment * MOST_INCREMENTS:,} ft"
    if lobs(engine):
        return None
    if not mark.unit and not breaching.thing_at(board.forces, mark.square):
        return "a ballista needs a wall, a gate, an engine or a unit to aim at"
    raised = mark.unit and levels.aloft(board.forces.walls, mark.unit) and not board.fog
    return None if raised or sees(board, unit, mark.square) else "a ballista needs a line of sight"


def _aim(board: Board, unit: TacticalUnit, engine: Machine, square: Square) -> list[Modifier]:
    return [
        Modifier(unit.bab, "BAB"),
        Modifier(engine.attack_bonus, "engine"),
        Modifier(-2 * (_increments(unit, engine, square) - 1), "range"),
        *attacks.aim(board, unit),
    ]


def aim_at(engine: Machine, mark: Mark) -> Square:
    """Keep an aim that is still on the target, and so the range that has been found."""
    kept = mark.unit and engine.aim and cell(*engine.aim) in mark.unit.card.cells
    return engine.aim if kept and engine.aim else mark.square


def lob_check(board: Board, unit: TacticalUnit, engine: Machine, square: Square) -> Check:
    seen = min(engine.seen, MOST_CORRECTIONS) if engine.aim == square else 0
    told = min(engine.told, MOST_CORRECTIONS - seen) if engine.aim == square else 0
    bonus = [
        *_aim(board, unit, engine, square),
        Modifier(ability_modifier(unit.intelligence), "Intelligence"),
        *([] if sees(board, unit, square) else [BLIND]),
        Modifier(2 * seen, "successive shots"),
        Modifier(told, "observer"),
    ]
    return Check(bonus, "DC", [Modifier(SHOT_DC)])


def against_troops(board: Board, engine: Machine, target: TacticalUnit) -> list[Modifier]:
    """Give the listed damage, with what enchantment and the target's formation make of it."""
    (count, sides), listed = engine.design.dice, _shot(engine).against_units
    magic = engine.enhancement + 3.5 * bool(engine.quality)
    whole = max(listed, damage_bonus(int(count * (sides + 1) / 2 + magic)))
    formation = board.formation(target)
    loose = whole // 2 - whole if formation is Formation.OPEN else 0
    spacing = Modifier(whole if formation.drill.close else loose, formation.value)
    return [Modifier(listed), Modifier(whole - listed, "enchantment"), spacing]


def attack(board: Board, unit: TacticalUnit, engine: Machine, target: TacticalUnit) -> Attack:
    """Give a ballista's attack on a unit. A stone has its own check, but does the same harm."""
    shot, kinds = _shot(engine), ["bludgeoning" if lobs(engine) else "piercing"]
    arm = Arm(
        name=engine.kind.value,
        attack=[0],
        damage=shot.against_units,
        threat=shot.threat,
        critical=2,
        range=shot.increment // FEET_PER_SQUARE,
        ammunition=1,
        kinds=(*kinds, "magic") if engine.enhancement else tuple(kinds),
    )
    usual = attacks.volleys(board, unit, arm, target)[0][0].check
    melee = [each for each in usual.bonus if each.label == "into melee"]
    check = Check([*_aim(board, unit, engine, target.card.at), *melee], "AC", usual.target)
    return Attack(arm, target, check, [], against_troops(board, engine, target))


def crush(hit: Attack) -> tuple[int, str]:
    """Give the damage of a stone, which rolls no attack and so no critical, with its sum."""
    listed = aggravated(hit.target, total(hit.bonus), hit.arm.kinds)
    damage = 0 if hit.harmless else max(1, listed - hit.reduction)
    reduced = f" -{hit.reduction} damage reduction" if hit.reduction else ""
    return damage, f"{hit.arm.name} {itemise(hit.bonus)}{reduced} = {damage} damage"


def bolt(board: Board, unit: TacticalUnit, engine: Machine, mark: Mark, ac: int) -> breaching.Blow:
    check = Check(_aim(board, unit, engine, mark.square), "AC", [Modifier(ac)])
    return breaching.by_engine(engine, check)


def struck(board: Board, engine: Machine, mark: Mark) -> Thing | None:
    """Give the thing that a shot on its mark would strike, if that is not troops."""
    if not mark.unit:
        return breaching.thing_at(board.forces, mark.square)
    if mark.engines and mark.unit.engines:
        return mark.unit.engines[0]
    return (cover.shelter if lobs(engine) else cover.roof)(board, mark.unit)


def serve(play: Play, unit: TacticalUnit, mark: Mark | None) -> None:
    """Work a unit's engines for a round. Each of the crew has one full-round action."""
    engines = unit.artillery
    play.spent[unit.name] = ACTIONS
    play.shooters.add(unit.name)
    for place, engine in enumerate(engines):
        hands = (unit.count + len(engines) - 1 - place) // len(engines)
        hands = (_load if lobs(engine) else _span)(play, unit, engine, hands)
        gone = not mark or (mark.unit and not mark.unit.present) or not unit.present
        if not mark or gone or obstacle(play.board, unit, engine, mark):
            continue
        if lobs(engine):
            hands = _lay(engine, aim_at(engine, mark), hands)
        if hands and engine.loading == LOADED and not engine.aiming:
            engine.loading = 0
            play.reveal(unit)
            unit.marks.shot_at = mark.unit.number if mark.unit else None
            (_throw if lobs(engine) else _loose)(play, unit, engine, mark)


def _span(play: Play, unit: TacticalUnit, engine: Machine, hands: int) -> int:
    """Reload a ballista, which takes no check, and give the hands that are left."""
    needed = 1 if unit.size.modifier >= Size.LARGE.modifier else BALLISTA_RELOAD
    while hands and engine.loading < LOADED:
        hands -= 1
        engine.loading = LOADED if engine.loading + 1 >= needed else engine.loading + 1
    return hands


def _load(play: Play, unit: TacticalUnit, engine: Machine, hands: int) -> int:
    """Winch, latch and load, until a check fails. Give the hands that are left."""
    shot = _shot(engine)
    while hands and engine.loading < LOADED:
        if engine.loading:
            step, used = ("latch", "load")[engine.loading - 1], 1
            bonus, dc = [Modifier(unit.engineering, "siege engineer")], LOADING_DC
        else:
            step, used = "winch", min(hands, 1 + shot.winch_helpers)
            aided = sum(play.dice.roll(20) + unit.brawn >= AID_DC for _ in range(used - 1))
            bonus = [Modifier(unit.brawn, "Strength"), Modifier(AID * aided, f"aid of {aided}")]
            dc = shot.winch_dc or LOADING_DC
        hands -= used
        attempt = unit.does(f"try to {step} the {engine.kind}")
        if not play.passes(Check(bonus, "DC", [Modifier(dc)]), attempt, unit):
            break
        engine.loading += 1
    return hands


def _lay(engine: Machine, aim: Square, hands: int) -> int:
    if engine.aim != aim:
        engine.lay(aim, _shot(engine).aiming if engine.aim else 0)
    used = min(hands, engine.aiming)
    engine.aiming -= used
    return hands - used


def _wound(play: Play, target: TacticalUnit, engine: Machine, damage: int) -> None:
    if damage:
        # The book lists engines and area spells as one trigger.
        play.frighten(target, Trigger.AREA_SPELL, f"a hit from a {engine.kind}")
        morale.wound(play, target, damage)


def _loose(play: Play, unit: TacticalUnit, engine: Machine, mark: Mark) -> None:
    if thing := struck(play.board, engine, mark):
        breaching.strike(play, unit, bolt(play.board, unit, engine, mark, thing.ac), thing)
    elif target := mark.unit:
        shot, die = attack(play.board, unit, engine, target), unit.d20(play.dice, Roll.ATTACK)
        result = f"{shot.damage(die)} damage" if shot.hits(die) else "a miss"
        text = unit.does(f"shoot at {target} with a {engine}: {result}.")
        play.report.add(Weight.DETAIL, text, sums=shot.describe(die))
        _wound(play, target, engine, shot.damage(die))


def scatter(play: Play, unit: TacticalUnit, engine: Machine, aim: Square) -> tuple[Square, str]:
    """Roll where a miss lands. A 1 is back toward the engine, and the rest run clockwise."""
    back = round(atan2(unit.card.x - aim.x, aim.y - unit.card.y) * 4 / pi)
    die, increments = play.dice.roll(8), _increments(unit, engine, aim)
    way = Facing.NORTH.turned(back + die - 1)
    squares = sum(play.dice.roll(4) for _ in range(increments))
    landing = Square(aim.x + way.step[0] * squares, aim.y + way.step[1] * squares)
    return landing, f"d8 {die} = {way}, {increments}d4 = {squares} squares"


def _throw(play: Play, unit: TacticalUnit, engine: Machine, mark: Mark) -> None:
    assert engine.aim
    board, landing = play.board, engine.aim
    check, sums = lob_check(board, unit, engine, landing), ["the same square as its last hit"]
    if not engine.ranged_in:
        die = unit.d20(play.dice, Roll.ATTACK)
        engine.ranged_in, sums = check.succeeds(die), [check.describe(die)]
    if not engine.ranged_in:
        landing, rolled = scatter(play, unit, engine, landing)
        sums.append(rolled)
    on_field = play.forces.field.holds(landing)
    where = f"on {landing}" if on_field else "off the field"
    text = unit.does(f"loose the {engine} at {engine.aim}: the stone falls {where}.")
    play.report.add(Weight.DETAIL, text, sums=tuple(sums))
    if not on_field:
        return
    if not engine.ranged_in:
        _correct(board, unit, engine, landing)
    stone = breaching.by_engine(engine, check)
    for target in board.others(unit, [cell(*landing)]):
        play.reveal(target)
        meant = mark.engines and target is mark.unit
        if thing := struck(board, engine, Mark(landing, target, meant)):
            breaching.land(play, stone, thing, f"It strikes the {thing} of {target}")
        else:
            damage, written = crush(attack(board, unit, engine, target))
            told = f"It falls among {target}: {damage} damage."
            play.report.add(Weight.DETAIL, told, sums=(written,))
            _wound(play, target, engine, damage)
    if thing := breaching.thing_at(play.forces, landing):
        breaching.land(play, stone, thing, f"It strikes {breaching.named(thing)}")


def _correct(board: Board, unit: TacticalUnit, engine: Machine, landing: Square) -> None:
    """Learn from a miss, if the crew or one of their side saw it land."""
    if sees(board, unit, landing):
        engine.seen = min(MOST_CORRECTIONS, engine.seen + 1)
    elif any(e.fights and not e.hidden and sees(board, e, landing) for e in board.army(unit.side)):
        engine.told = min(MOST_CORRECTIONS, engine.told + 1)
