"""The arithmetic of an attack: every modifier to the roll, the AC and the damage."""

from collections.abc import Iterator, Sequence

from bot.core.battlefield import Terrain
from bot.core.cards import Face, cell
from bot.core.checks import Check, Modifier
from bot.core.effects import Effect
from bot.core.forces import Roll
from bot.rules.tactical.arms import Arm, damage_bonus
from bot.rules.tactical.assault import cover
from bot.rules.tactical.board import Board
from bot.rules.tactical.damage import Attack, Routine
from bot.rules.tactical.formations import Formation, Stance
from bot.rules.tactical.leaders import TRAPPED
from bot.rules.tactical.units import TacticalUnit

POINT_BLANK = 3


def _applying(*terms: tuple[object, int, str]) -> list[Modifier]:
    """Keep the modifiers whose condition holds."""
    return [Modifier(value, label) for condition, value, label in terms if condition and value]


def in_open_order(board: Board, unit: TacticalUnit) -> bool:
    return board.formation(unit) is Formation.OPEN


def has_flanks(board: Board, unit: TacticalUnit) -> bool:
    return not unit.flankless and board.formation(unit) is not Formation.HEDGEHOG


def _swoops(unit: TacticalUnit, target: TacticalUnit) -> bool:
    return unit.flying and not target.flying


def face(board: Board, unit: TacticalUnit, target: TacticalUnit) -> Face:
    """Name the face of the target that a unit's blows count as striking."""
    if not has_flanks(board, target):
        return Face.FRONT
    struck = target.card.face_struck_by(unit.card)
    driven_in = unit.breach is not None and unit.breach == target.number
    return Face.FLANK if struck is Face.FRONT and (driven_in or _swoops(unit, target)) else struck


def _power(board: Board, unit: TacticalUnit, halved_by: str = "") -> list[Modifier]:
    power = board.power[unit.name]
    lost = min(5, power) if board.wading(unit) else 0
    left = power - lost
    halving = (halved_by, left // 2 - left, halved_by)
    return [Modifier(power), *_applying((True, -lost, "water"), halving)]


def spirit(board: Board, unit: TacticalUnit) -> list[Modifier]:
    """List what bears on a unit's attacks, saves and combat maneuvers alike."""
    mood = [each for each in board.forces.terms(unit.side).on_rolls if each.value]
    return [*mood, TRAPPED] if unit.trapped else mood


def aim(board: Board, unit: TacticalUnit) -> list[Modifier]:
    lying = ((True, each.attack, each.name) for each in unit.conditions)
    luck = _applying((Effect.EDGE in unit.boons, 2, "edge"), *lying)
    return spirit(board, unit) + luck + unit.modifiers(Roll.ATTACK)


def _armor(target: TacticalUnit) -> list[Modifier]:
    return _applying(
        (True, target.ac, ""),
        (target.routing, -4, "routing"),
        (target.charged, -2, "charged"),
        (target.cleaved, -2, "Cleave"),
        *((True, each.ac, each.name) for each in target.conditions),
    ) + target.modifiers(Roll.DEFENSE)


def _with_followers(arm: Arm, arms: Sequence[Arm]) -> list[tuple[Arm, int]]:
    """List the weapon and bonus of each attack in a full attack."""
    joining = [each for each in arms if each.follows == arm.name and each is not arm]
    alike = (each for each in [arm, *joining] if bool(each.range) == bool(arm.range))
    return [(each, bonus) for each in alike for bonus in each.attack]


def reach(arm: Arm) -> int:
    """Give a missile's longest range, in squares."""
    return arm.range * (5 if "thrown" in arm.traits else 10)


def _amid_works(board: Board, unit: TacticalUnit, target: TacticalUnit) -> bool:
    return bool(board.forces.walls or unit.engines or target.engines)


def can_shoot(board: Board, unit: TacticalUnit, arm: Arm, target: TacticalUnit) -> bool:
    if _amid_works(board, unit, target) and not cover.may_shoot(board, unit, target):
        return False
    return in_arc(board, unit, arm, target)


def in_arc(board: Board, unit: TacticalUnit, arm: Arm, target: TacticalUnit) -> bool:
    """Say whether a target is in range, in the front half-circle and in sight."""
    card = unit.card
    if not card.miniature and card.bearing(target.card.at)[0] < 0:
        return False
    if not card.within(reach(arm), target.card):
        return False
    if board.fog:
        line = [cell(*card.at), *card.line_to(target.card), cell(*target.card.at)]
        if not board.fog.isdisjoint(line):
            return False
    return not (arm.direct and board.screened(unit, target))


def volleys(
    board: Board, unit: TacticalUnit, arm: Arm, target: TacticalUnit, reckless: bool = False
) -> list[Routine]:
    """List the ways to shoot: once, and then each full attack that the ammunition allows."""
    gap, screened = unit.card.gap(target.card), board.screened(unit, target)
    increments = (gap - 1) // arm.range
    careful = not reckless and not unit.has("Precise Shot")
    careful &= not (target.storming and cover.on_ladders(board, target))
    friends = (o for o in board.opponents(target) if o.side == unit.side and o.name != unit.name)
    terms = aim(board, unit) + _applying(
        (True, -2 * increments, "range"),
        (unit.has("Far Shot"), increments, "Far Shot"),
        (gap <= POINT_BLANK and unit.has("Point-Blank Shot"), 1, "Point-Blank Shot"),
        (careful and any(friends), -4, "into melee"),
    )
    formation = board.formation(target)
    ac = _armor(target) + _applying(
        (True, formation.drill.missile_ac, formation.value),
        (screened, 4, "cover"),
        (not screened and board.footing(target).at(target.card) == Terrain.FOREST, 2, "forest"),
        (_swoops(unit, target) and has_flanks(board, target), -2, "flank"),
    )
    if _amid_works(board, unit, target):
        ac += cover.against_missiles(board, unit, target)
    wooded = board.footing(unit).at(unit.card) == Terrain.FOREST
    power, damage = _power(board, unit, "forest" if wooded else ""), [Modifier(arm.damage)]

    def routine(bonuses: list[int], *haste: Modifier) -> Routine:
        checks = (Check([Modifier(bonus), *terms, *haste], "AC", ac) for bonus in bonuses)
        return [Attack(arm, target, each, power, damage) for each in checks][: arm.ammunition]

    ways = [routine(arm.attack[:1])]
    if len(arm.attack) > 1:
        ways.append(routine(arm.attack))
    if unit.has("Rapid Shot"):
        ways.append(routine([arm.attack[0], *arm.attack], Modifier(-2, "Rapid Shot")))
    return ways


def _advantages(board: Board, unit: TacticalUnit, target: TacticalUnit) -> list[Modifier]:
    riders = unit.mounted and unit.size.modifier > 0
    towering = unit.mounted and unit.size.modifier > target.size.modifier
    heights = [board.footing(each).elevation(each.card) for each in (unit, target)]
    led = any(
        friend.leader and friend.name != unit.name and friend.side == unit.side
        for friend in board.opponents(target)
    )
    formation = board.formation(unit)
    return aim(board, unit) + _applying(
        (unit.charging, 2, "charge"),
        (riders and not target.mounted and not target.wields("reach"), 2, "mounted"),
        (towering or (heights[0] > heights[1] and not target.flying), 1, "higher ground"),
        (led, 2, "leader"),
        (True, formation.drill.attack, formation.value),
    )


def _efforts(unit: TacticalUnit, arm: Arm) -> Iterator[tuple[list[Modifier], list[Modifier]]]:
    """Give the changes to the roll and the damage: none, then Power Attack if it adds anything."""
    yield [], []
    if printed := unit.power_attack:
        penalty, extra = -printed.attack, printed.damage
    elif unit.has("Power Attack"):
        penalty = 1 + unit.bab // 4
        extra = damage_bonus(penalty * (3 if "two-handed" in arm.traits else 2))
    else:
        return
    if extra:
        yield [Modifier(-penalty, "Power Attack")], [Modifier(extra, "Power Attack")]


def countered(board: Board, unit: TacticalUnit, target: TacticalUnit) -> bool:
    """Say whether a unit is charging on foot at the front of one that is ready for it."""
    if target.stance is not Stance.COUNTER or not unit.charged or unit.mounted:
        return False
    return face(board, unit, target) is Face.FRONT


def blows(board: Board, unit: TacticalUnit, target: TacticalUnit, full: bool) -> list[Routine]:
    """List the ways to strike: each usable weapon, with and without Power Attack."""
    struck, formation = face(board, unit, target), board.formation(target)
    flank, rear = struck is Face.FLANK, struck is Face.REAR
    advantages = _advantages(board, unit, target)
    ac = _armor(target) + _applying(
        (True, formation.drill.melee_ac, formation.value),
        (flank, -2, "flank"),
        (countered(board, unit, target), 2, "counter charge"),
    )
    anatomy = (flank or rear) and not (target.immune("criticals") or target.immune("sneak attack"))
    extra = _applying(
        (flank, formation.drill.flank_damage, f"flank of a {formation}"),
        (rear, formation.drill.rear_damage, f"rear of a {formation}"),
        (anatomy, unit.sneak_attack, "sneak attack"),
    )
    narrowed = "" if unit.card.in_contact(target.card) else "across a gap"
    if board.forces.walls:
        power = _power(board, unit, cover.in_file(board, unit, target) or narrowed)
        power += cover.from_above(board, unit, target)
    else:
        power = _power(board, unit, narrowed)

    def attack(arm: Arm, bonus: int, penalty: list[Modifier], gain: list[Modifier]) -> Attack:
        check = Check([Modifier(bonus), *advantages, *penalty], "AC", ac)
        riding = unit.charging and unit.mounted
        multipliers = _applying(
            (riding and "lance" in arm.traits, 1, "lance"),
            (riding and unit.has("Spirited Charge"), 1, "Spirited Charge"),
        )
        damage = [Modifier(arm.damage), *gain]
        return Attack(arm, target, check, power, damage, multipliers, extra, rear)

    cramped = board.formation(unit).drill.close
    usable = [arm for arm in unit.arms if not arm.range and not (cramped and arm.needs_room)]
    return [
        [attack(*each, *effort) for each in _with_followers(arm, usable)[: None if full else 1]]
        for arm in usable
        for effort in _efforts(unit, arm)
    ]


def combat_maneuver(board: Board, unit: TacticalUnit, target: TacticalUnit) -> Check:
    """Give CMB against CMD, as in a shock test."""
    ours, theirs = board.formation(unit), board.formation(target)
    bonus = [Modifier(unit.cmb), *_applying((True, ours.drill.cmb, ours.value))]
    defense = [Modifier(target.cmd), *_applying((True, theirs.drill.cmd, theirs.value))]
    return Check(bonus + spirit(board, unit), "CMD", defense)


def bull_rush(board: Board, unit: TacticalUnit, target: TacticalUnit) -> Check:
    check = combat_maneuver(board, unit, target)
    ours, theirs = (sum(term.value for term in _power(board, each)) for each in (unit, target))
    bonus = [*check.bonus, Modifier(ours, "power")]
    return Check(bonus, "CMD", [*check.target, Modifier(theirs, "power")])
