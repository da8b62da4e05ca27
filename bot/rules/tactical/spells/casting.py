"""The orders to cast, and casting in the ranged phase."""

from bot.core.forces import Cast
from bot.core.orders import Aim, Order, Verb
from bot.core.report import Weight
from bot.core.scene import Stuff
from bot.core.spell import SpellKind
from bot.rules.squares import repertoire
from bot.rules.squares.magic import Slot, personal, reach
from bot.rules.squares.orders import finish
from bot.rules.squares.repertoire import in_range
from bot.rules.tactical import combat
from bot.rules.tactical.board import Board
from bot.rules.tactical.play import Play
from bot.rules.tactical.potency import Casting
from bot.rules.tactical.spells import aiming, areas
from bot.rules.tactical.spells.aiming import Shot
from bot.rules.tactical.spells.repertoire import summary, takes_strength
from bot.rules.tactical.spells.working import work
from bot.rules.tactical.triggers import Trigger
from bot.rules.tactical.units import TacticalForces, TacticalUnit

AT_LEISURE = ("hold", "shoot", "support", "advance")
"""The orders under which the captain may still have a unit cast."""


def _order_name(slot: Slot) -> str:
    return f"cast {slot.prepared.name}"


def _ordered(unit: TacticalUnit, order: Order | None) -> Slot | None:
    """Find the spell that an order names: the unit's own while it lasts, and then its leader's."""
    named = [slot for slot in repertoire.slots(unit) if order and order.do == _order_name(slot)]
    return min(named, key=lambda slot: (slot.left == 0, slot.leader), default=None)


def _takes_action(unit: TacticalUnit, leader: bool) -> bool:
    """Say whether casting uses the unit's own action, as an embedded leader's does not."""
    return not leader or unit.alone


def verbs(unit: TacticalUnit) -> list[Verb]:
    """List the unit's "cast ..." orders."""
    found = {}
    for slot in repertoire.slots(unit):
        spell, name = slot.prepared.spell, _order_name(slot)
        aim = Aim.NOTHING if personal(spell) else Aim.FRIEND if spell.friendly else Aim.ENEMY
        found[name] = Verb(name, aim, summary(unit, slot))
    return list(found.values())


def obstacle(view: TacticalForces, unit: TacticalUnit, order: Order) -> str | None:
    """Say why a "cast ..." order is impossible. A target out of range is only further to walk."""
    slot = _ordered(unit, order)
    if not slot:
        return "it does not know that spell"
    if reason := unit.unready:
        return reason
    if slot.left == 0:
        return "that spell is used up"
    spell = slot.prepared.spell
    target = unit if personal(spell) else order.unit and view.numbered(order.unit)
    if not target or not target.present or (target.side == unit.side) != spell.friendly:
        return f"there is no such {'friend' if spell.friendly else 'enemy'} on the field"
    if spell.kind is SpellKind.HEAL and not target.wounds:
        return f"{target} are unhurt"
    if in_range(unit, slot, target) and aiming.screened(view, unit, target):
        return "fog or a wall is in the way"
    return Casting.by(unit, slot, unit.power).futile(target, target.power)


def wanted_range(unit: TacticalUnit) -> int | None:
    """Say how near its target a unit wants to stand to cast, or None if it has no such wish."""
    if not unit.magic.slots or (unit.magic.stumped and not unit.order):
        return None
    slot = slot_for(unit, unit.order)
    return reach(slot.prepared) if slot else None


def slot_for(unit: TacticalUnit, order: Order | None) -> Slot | None:
    """Find the spell that an order names or, without one, the unit's best for doing harm."""
    return _ordered(unit, order) if order else _best_left(unit)


def _best_left(unit: TacticalUnit) -> Slot | None:
    own = (each for each in unit.magic.slots if each.left != 0 and _takes_action(unit, each.leader))
    hostile = (each for each in own if takes_strength(unit, each))
    return max(hostile, key=lambda each: each.prepared.spell.level, default=None)


def cast(play: Play, sight: Board, unit: TacticalUnit) -> None:
    """Have a unit and its leader cast, by order or by the captain's choice, in the ranged phase."""
    if not unit.magic.slots:
        return
    order = unit.order
    ordered = _ordered(unit, order)
    for leader in (False, True):
        if not unit.fights or unit.helpless:
            return
        if _takes_action(unit, leader) and not play.actions(unit):
            continue
        if order and ordered and ordered.leader == leader:
            _obey(play, sight, unit, ordered, order)
        elif _free_to_cast(sight, unit, leader, order):
            _improvise(play, sight, unit, leader)


def _free_to_cast(sight: Board, unit: TacticalUnit, leader: bool, order: Order | None) -> bool:
    """Say whether the captain may cast. Hidden casters wait for an order, or to be left alone."""
    if unit.lurking and any(each.fights and not each.lurking for each in sight.army(unit.side)):
        return False
    return not _takes_action(unit, leader) or not order or order.do in AT_LEISURE


def _improvise(play: Play, sight: Board, unit: TacticalUnit, leader: bool) -> None:
    ready = [slot for slot in repertoire.slots(unit) if slot.leader == leader and slot.left != 0]
    shot = aiming.choose(sight, unit, ready) if ready else None
    if _takes_action(unit, leader) and (best := _best_left(unit)):
        enemies = (each for each in sight.forces.units if each.side != unit.side and each.present)
        unit.magic.stumped = not shot and any(in_range(unit, best, e) for e in enemies)
    if shot:
        _release(play, unit, shot)


def _obey(play: Play, sight: Board, unit: TacticalUnit, slot: Slot, order: Order) -> None:
    if obstacle(sight.forces, unit, order):
        return
    target = unit if personal(slot.prepared.spell) else sight.numbered[order.unit]
    if in_range(unit, slot, target):
        _release(play, unit, Shot(slot, target))
        if unit.order:
            finish(play, unit, f"have cast {slot.prepared.name}")


def _release(play: Play, unit: TacticalUnit, shot: Shot) -> None:
    slot, spell = shot.slot, shot.slot.prepared.spell
    # A side's view holds copies of the enemies that have orders.
    target = unit if shot.target.lurking else play.board.numbered[shot.target.number]
    play.reveal(unit)
    play.reveal(target)
    combat.provoke(play, unit)
    if not unit.present or not target.present:
        return
    if slot.left is not None:
        slot.used += 1
    if _takes_action(unit, slot.leader):
        play.spent[unit.name] += 1
        play.shooters.add(unit.name)
    if target is not unit:
        unit.marks.shot_at = target.number
    if not spell.lasting:
        unit.marks.cast = Cast(name=spell.name, stuff=Stuff.of(spell.tags), box=target.card.box)

    casting = Casting.by(unit, slot, play.board.power[unit.name])
    who = f"{unit.leader.name} casts" if slot.leader and unit.leader else unit.does("cast")
    opening = f"{who} {slot.prepared.name}"
    whom = "them" if target is unit and not slot.leader else target
    opening += f". {spell.tale} {whom}" if spell.tale else f" on {whom}"
    if spell.lasting:
        if card := areas.site(play.board, spell.lasting, unit, target):
            areas.lay(play, casting, unit, card, opening)
        else:
            play.report.add(Weight.NEWS, f"{who} {slot.prepared.name}, but it finds no room.")
    elif work(play, casting, target, opening, slot.prepared.rounds) and spell.is_area:
        play.frighten(target, Trigger.AREA_SPELL, f"the {spell.name}")
