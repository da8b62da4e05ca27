"""Catapults, trebuchets and ballistae: what they can shoot at, and where a stone comes down."""

from typing import NamedTuple

from bot.core.cards import Card, cell
from bot.core.checks import Check, Modifier, itemise, total
from bot.core.forces import Roll
from bot.core.grid import Facing, Square
from bot.core.report import Weight
from bot.core.soldier import ability_modifier
from bot.core.wording import plural
from bot.rules.fortifications.engines import ENERGIES
from bot.rules.squares.harm import aggravated
from bot.rules.squares.sizes import FEET_PER_SQUARE
from bot.rules.tactical import attacks, morale
from bot.rules.tactical.arms import Arm, damage_bonus
from bot.rules.tactical.assault import breaching, cover, levels, loading
from bot.rules.tactical.assault.breaching import Blow, Thing, spot
from bot.rules.tactical.assault.machines import LOADED, Machine
from bot.rules.tactical.board import Board
from bot.rules.tactical.damage import Attack
from bot.rules.tactical.formations import Formation
from bot.rules.tactical.play import ACTIONS, Play
from bot.rules.tactical.triggers import Trigger
from bot.rules.tactical.units import TacticalUnit

SHOT_DC = 15
BLIND = Modifier(-6, "no line of sight")
MOST_CORRECTIONS, MOST_INCREMENTS = 5, 10


class Mark(NamedTuple):
    """What engines are to shoot at: a square, and the unit that they mean to hit there."""

    square: Square
    unit: TacticalUnit | None = None
    engines: bool = False
    """Whether they are after that unit's engines."""

    @property
    def card(self) -> Card:
        return self.unit.card if self.unit else spot(self.square)


def _increments(unit: TacticalUnit, engine: Machine, target: Card) -> int:
    return max(1, -(-unit.card.gap(target) * FEET_PER_SQUARE // engine.shot.increment))


def sees(board: Board, unit: TacticalUnit, square: Square) -> bool:
    line = (
        [cell(*unit.card.at), *unit.card.line_to(spot(square)), cell(*square)] if board.fog else []
    )
    return board.fog.isdisjoint(line) and levels.sees(board.forces.walls, unit, square)


def obstacle(board: Board, unit: TacticalUnit, engine: Machine, mark: Mark) -> str | None:
    shot, target = engine.shot, spot(aim_at(engine, mark)) if engine.lobs else mark.card
    if cover.shut_in(unit):
        return cover.SHUT_IN
    if unit.card.gap(target) * FEET_PER_SQUARE < max(shot.minimum, 1):
        return f"a {engine.kind} cannot shoot nearer than {shot.minimum or FEET_PER_SQUARE} ft"
    if _increments(unit, engine, target) > MOST_INCREMENTS:
        return f"a {engine.kind} carries only {shot.increment * MOST_INCREMENTS:,} ft"
    if engine.lobs:
        return None
    if not mark.unit and not breaching.thing_at(board.forces, mark.square):
        return "a ballista needs a wall, a gate, an engine or a unit to aim at"
    raised = mark.unit and levels.aloft(board.forces.walls, mark.unit) and not board.fog
    if not raised and not sees(board, unit, mark.square):
        return "a ballista needs a line of sight"
    screened = board.screened(unit, mark.unit or stand_in(unit, mark.square))
    return "a ballista cannot shoot through another unit" if screened else None


def stand_in(unit: TacticalUnit, square: Square) -> TacticalUnit:
    """Give a lone soldier on a square, for the rules that can only aim at a unit."""
    return unit.model_copy(update={"name": "", "card": spot(square), "engines": []})


def _aim(board: Board, unit: TacticalUnit, engine: Machine, target: Card) -> list[Modifier]:
    return [
        Modifier(unit.bab, "BAB"),
        Modifier(engine.attack_bonus, "engine"),
        Modifier(-2 * (_increments(unit, engine, target) - 1), "range"),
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
        *_aim(board, unit, engine, spot(square)),
        Modifier(ability_modifier(unit.intelligence), "Intelligence"),
        *([] if sees(board, unit, square) else [BLIND]),
        Modifier(2 * seen, "successive shots"),
        Modifier(told, "observer"),
    ]
    return Check(bonus, "DC", [Modifier(SHOT_DC)])


def _energy(engine: Machine, target: TacticalUnit) -> float:
    """Give the average of an enchantment's 1d6 against these troops."""
    if not engine.quality or target.immune(ENERGIES[engine.quality]):
        return 0
    return 3.5 * (1.5 if target.vulnerable(ENERGIES[engine.quality]) else 1)


def against_troops(board: Board, engine: Machine, target: TacticalUnit) -> list[Modifier]:
    """Give the listed damage, with what enchantment and the target's formation make of it."""
    (count, sides), listed = engine.design.dice, engine.shot.against_units
    magic = engine.enhancement + _energy(engine, target)
    whole = max(listed, damage_bonus(int(count * (sides + 1) / 2 + magic)))
    formation = board.formation(target)
    loose = whole // 2 - whole if formation is Formation.OPEN else 0
    spacing = Modifier(whole if formation.drill.close else loose, formation.value)
    return [Modifier(listed), Modifier(whole - listed, "enchantment"), spacing]


def attack(board: Board, unit: TacticalUnit, engine: Machine, target: TacticalUnit) -> Attack:
    """Give a ballista's attack on a unit. A stone has its own check, but does the same harm."""
    shot, kinds = engine.shot, ["bludgeoning" if engine.lobs else "piercing"]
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
    check = Check([*_aim(board, unit, engine, target.card), *melee], "AC", usual.target)
    return Attack(arm, target, check, [], against_troops(board, engine, target))


def crush(hit: Attack) -> tuple[int, str]:
    """Give the damage of a stone, which rolls no attack and so no critical, with its sum."""
    listed = aggravated(hit.target, total(hit.bonus), hit.arm.kinds)
    damage = 0 if hit.harmless else max(1, listed - hit.reduction)
    reduced = f" -{hit.reduction} damage reduction" if hit.reduction else ""
    return damage, f"{hit.arm.name} {itemise(hit.bonus)}{reduced} = {damage} damage"


def blow(board: Board, unit: TacticalUnit, engine: Machine, mark: Mark, thing: Thing) -> Blow:
    """Give a shot at a thing. Only a ballista rolls its check, for a stone has already landed."""
    check = Check(_aim(board, unit, engine, mark.card), "AC", [Modifier(thing.ac)])
    return breaching.by_engine(engine, check, thing)


def struck(board: Board, engine: Machine, mark: Mark) -> Thing | None:
    """Give the thing that a shot on its mark would strike, if that is not troops."""
    if not mark.unit:
        return breaching.thing_at(board.forces, mark.square)
    if mark.engines and mark.unit.engines:
        return mark.unit.engines[0]
    return (cover.shelter if engine.lobs else cover.roof)(board, mark.unit)


def serve(play: Play, unit: TacticalUnit, mark: Mark | None) -> None:
    """Work a unit's engines for a round. Each of the crew has one full-round action."""
    engines = unit.artillery
    play.spent[unit.name] = ACTIONS
    play.shooters.add(unit.name)
    for place, engine in enumerate(engines):
        hands = (unit.count + len(engines) - 1 - place) // len(engines)
        if engine.lobs:
            hands = loading.load(play, unit, engine, hands)
        else:
            hands = loading.span(unit, engine, hands)
        gone = not mark or (mark.unit and not mark.unit.present) or not unit.present
        if not mark or gone or obstacle(play.board, unit, engine, mark):
            continue
        if engine.lobs:
            hands = loading.lay(engine, aim_at(engine, mark), hands)
        if hands and engine.loading == LOADED and not engine.aiming:
            engine.loading = 0
            play.reveal(unit)
            unit.marks.shot_at = mark.unit.number if mark.unit else None
            (_throw if engine.lobs else _loose)(play, unit, engine, mark)


def _wound(play: Play, target: TacticalUnit, engine: Machine, damage: int) -> None:
    if damage:
        # The book lists engines and area spells as one trigger.
        play.frighten(target, Trigger.AREA_SPELL, f"a hit from a {engine.kind}")
        morale.wound(play, target, damage)


def _loose(play: Play, unit: TacticalUnit, engine: Machine, mark: Mark) -> None:
    if thing := struck(play.board, engine, mark):
        breaching.strike(play, unit, blow(play.board, unit, engine, mark, thing), thing)
    elif target := mark.unit:
        shot, die = attack(play.board, unit, engine, target), unit.d20(play.dice, Roll.ATTACK)
        result = f"{shot.damage(die)} damage" if shot.hits(die) else "a miss"
        text = unit.does(f"shoot at {target} with a {engine}: {result}.")
        play.report.add(Weight.DETAIL, text, sums=shot.describe(die))
        _wound(play, target, engine, shot.damage(die))


def _stray(unit: TacticalUnit, aim: Square, die: int, squares: int) -> tuple[Facing, Square]:
    """Say where a miss lands. A 1 is back toward the engine, and the rest run clockwise."""
    way = Facing.toward(unit.card.x - aim.x, unit.card.y - aim.y).turned(die - 1)
    return way, Square(aim.x + way.step[0] * squares, aim.y + way.step[1] * squares)


def landings(board: Board, unit: TacticalUnit, engine: Machine, mark: Mark) -> dict[Square, float]:
    """Give the chance that the next stone falls on each square of the field."""
    aim = aim_at(engine, mark)
    sure = engine.ranged_in and engine.aim == aim
    chances = {aim: (hit := 1 if sure else lob_check(board, unit, engine, aim).chance)}
    for squares, chance in breaching.totals(((_increments(unit, engine, spot(aim)), 4),)).items():
        chances |= {_stray(unit, aim, d8, squares)[1]: (1 - hit) * chance / 8 for d8 in range(1, 9)}
    return {at: chance for at, chance in chances.items() if board.forces.field.holds(at)}


def _throw(play: Play, unit: TacticalUnit, engine: Machine, mark: Mark) -> None:
    assert engine.aim
    board, landing = play.board, engine.aim
    check, sums = lob_check(board, unit, engine, landing), ["the same square as its last hit"]
    if not engine.ranged_in:
        die = unit.d20(play.dice, Roll.ATTACK)
        engine.ranged_in, sums = check.succeeds(die), [check.describe(die)]
        if engine.ranged_in and (thing := breaching.thing_at(play.forces, landing)):
            play.report.add(Weight.NEWS, unit.does(f"find the range of {breaching.named(thing)}."))
    if not engine.ranged_in:
        die, increments = play.dice.roll(8), _increments(unit, engine, spot(landing))
        squares = sum(play.dice.roll(4) for _ in range(increments))
        way, landing = _stray(unit, landing, die, squares)
        sums.append(f"d8 {die} = {way}, {increments}d4 = {plural(squares, 'square')}")
    on_field = play.forces.field.holds(landing)
    where = f"on {landing}" if on_field else "off the field"
    text = unit.does(f"loose the {engine} at {engine.aim}: the stone falls {where}.")
    play.report.add(Weight.DETAIL, text, sums=tuple(sums))
    if not on_field:
        return
    if not engine.ranged_in:
        _correct(board, unit, engine, landing)
    for target in board.others(unit, [cell(*landing)]):
        play.reveal(target)
        meant = mark.engines and target is mark.unit
        if thing := struck(board, engine, Mark(landing, target, meant)):
            stone = breaching.by_engine(engine, check, thing)
            breaching.land(play, stone, thing, f"It strikes the {thing} of {target}")
        else:
            damage, written = crush(attack(board, unit, engine, target))
            told = f"It falls among {target}: {damage} damage."
            play.report.add(Weight.DETAIL, told, sums=(written,))
            _wound(play, target, engine, damage)
    if thing := breaching.thing_at(play.forces, landing):
        stone = breaching.by_engine(engine, check, thing)
        breaching.land(play, stone, thing, f"It strikes {breaching.named(thing)}")


def _correct(board: Board, unit: TacticalUnit, engine: Machine, landing: Square) -> None:
    """Learn from a miss, if the crew or one of their side saw it land."""
    if sees(board, unit, landing):
        engine.seen = min(MOST_CORRECTIONS, engine.seen + 1)
    elif any(e.fights and not e.hidden and sees(board, e, landing) for e in board.army(unit.side)):
        engine.told = min(MOST_CORRECTIONS, engine.told + 1)
