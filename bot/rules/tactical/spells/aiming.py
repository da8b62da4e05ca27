"""Whether a spell can be cast at a unit, and what the captain thinks it is worth."""

from collections.abc import Iterator
from heapq import nsmallest
from typing import NamedTuple

from bot.core.grid import distance
from bot.core.spell import SpellKind
from bot.rules.squares.magic import CONDITIONAL, Slot, personal, tags
from bot.rules.squares.repertoire import in_range
from bot.rules.tactical import appraisal, morale
from bot.rules.tactical.assault import levels
from bot.rules.tactical.board import Board
from bot.rules.tactical.potency import Casting
from bot.rules.tactical.spells import areas
from bot.rules.tactical.units import TacticalForces, TacticalUnit

UNITS_WEIGHED = 5
FORESIGHT = 5
"""The rounds over which the captain counts on a spell that lasts."""
CLEARANCE = 3
"""The squares that the captain leaves between a lasting area and any friend it could harm."""
THREAT = 12
"""How near an enemy must be for a unit's buffs and penalties to matter."""
PICKED_OUT = 20
"""How near a commander must be for casters to single them out, lest a battle end as it begins."""
GOOD_ENOUGH = 0.8
"""A lower spell is cast if it promises this share of what the best one does."""


class Shot(NamedTuple):
    slot: Slot
    target: TacticalUnit


def screened(view: TacticalForces, unit: TacticalUnit, target: TacticalUnit) -> bool:
    """Say whether fog or a wall lies between two cards that do not touch."""
    if view.walls and not levels.in_sight(view.walls, unit, target):
        return True
    screens = [area.cells for area in view.areas if area.obscures]
    if not screens or unit.card.within(1, target.card):
        return False
    return not all(map(set(unit.card.line_to(target.card)).isdisjoint, screens))


def choose(sight: Board, unit: TacticalUnit, slots: list[Slot]) -> Shot | None:
    """Choose the humblest spell that does nearly as well as any, at its best target."""
    weighed = [(_worth(sight, unit, shot), shot) for shot in _shots(sight, unit, slots)]
    best = max((worth for worth, _ in weighed), default=0)
    if best < 1:
        return None
    good = (each for each in weighed if each[0] >= best * GOOD_ENOUGH)
    return min(good, key=lambda each: (each[1].slot.prepared.spell.level, -each[0]))[1]


def _shots(sight: Board, unit: TacticalUnit, slots: list[Slot]) -> Iterator[Shot]:
    def nearest(friends: bool) -> list[TacticalUnit]:
        fighting = (u for u in sight.forces.units if u.fights and (u.side == unit.side) == friends)
        shown = (other for other in fighting if not other.hidden or other is unit)
        return nsmallest(UNITS_WEIGHED, shown, lambda other: distance(unit.card.at, other.card.at))

    near = {friends: nearest(friends) for friends in (True, False)}
    for slot in slots:
        spell = slot.prepared.spell
        for target in [unit] if personal(spell) else near[spell.friendly]:
            if in_range(unit, slot, target) and not screened(sight.forces, unit, target):
                yield Shot(slot, target)


def _worth(sight: Board, unit: TacticalUnit, shot: Shot) -> float:
    """Estimate the strength that a spell would take from the enemy or save for its own side."""
    target, casting = shot.target, Casting.by(unit, shot.slot, sight.power[unit.name])
    spell = casting.spell
    if spell.kind is SpellKind.OBSTACLE or casting.futile(target, sight.power[target.name]):
        return 0
    if spell.lasting and not _safe_to_lay(sight, unit, casting, target):
        return 0
    saves = 0.0
    if spell.save and casting.allows_save(target):
        saves = morale.save_check(sight, target, spell.save, casting.prepared.dc).chance
    if spell.kind in CONDITIONAL:
        return (1 - saves) * _sway(sight, casting, target)
    amount: float = target.strength if casting.routs(target) else casting.amount(target.hit_dice)
    if spell.kind is SpellKind.HEAL:
        missing = target.wounds
        return min(amount, missing) if 2 * missing >= min(amount, target.max_strength) else 0
    if any(map(target.vulnerable, tags(spell))):
        amount *= 1.5
    lessened = amount // 2 if spell.half else 0
    taken = (1 - saves) * min(amount, target.strength) + saves * min(lessened, target.strength)
    known = unit.card.within(PICKED_OUT, target.card)
    return taken * (appraisal.prize(sight, target) if known else 1)


def _sway(sight: Board, casting: Casting, target: TacticalUnit) -> float:
    """Estimate the damage that a condition would add or prevent while it lasts."""
    spell = casting.spell
    if any(condition.name == spell.name for condition in target.conditions):
        return 0
    enemies = (other for other in sight.forces.units if other.side != target.side and other.fights)
    if not any(target.card.within(THREAT, enemy.card) for enemy in enemies):
        return 0
    share = (abs(spell.attack) + abs(spell.ac) + abs(spell.saves) / 2) / 20
    if spell.kind is SpellKind.HINDRANCE:
        stranded = not target.missiles and not sight.opponents(target)
        share = 0.5 if spell.helpless or stranded else 0
    return share * target.power * min(FORESIGHT, casting.prepared.rounds or FORESIGHT)


def _safe_to_lay(sight: Board, unit: TacticalUnit, casting: Casting, target: TacticalUnit) -> bool:
    """Say whether an area would keep clear of friends, and of another like it."""
    lasting = casting.spell.lasting
    card = lasting and areas.site(sight, lasting, unit, target)
    if not lasting or not card:
        return False
    alike = (area for area in sight.forces.areas if area.prepared.spell == casting.spell)
    if any(area.card.within(1, target.card) for area in alike):
        return False
    places = [card, *areas.course(sight, card, lasting.drift * FORESIGHT)]
    exposed = (each for each in sight.army(unit.side) if not casting.futile(each, each.power))
    return not any(place.within(CLEARANCE, each.card) for each in exposed for place in places)
