"""The spells that a unit knows, and what each would do now."""

from bot.core.spell import SpellKind
from bot.rules.squares.magic import DAMAGING, DISABLING, Slot
from bot.rules.squares.repertoire import slots
from bot.rules.tactical.potency import Casting
from bot.rules.tactical.units import TacticalUnit


def takes_strength(unit: TacticalUnit, slot: Slot) -> bool:
    casting = Casting.by(unit, slot, unit.power)
    return casting.spell.kind in (*DAMAGING, *DISABLING) and casting.amount(hit_dice=1) > 0


def _effect(casting: Casting) -> str:
    spell, amount = casting.spell, casting.amount(hit_dice=1)
    if spell.kind in DAMAGING or spell.kind is SpellKind.POOL:
        return f"{amount} damage"
    if spell.kind in DISABLING:
        return f"{amount} damage a Hit Die"
    return f"heals {amount}" if spell.kind is SpellKind.HEAL else spell.kind


def summary(unit: TacticalUnit, slot: Slot) -> str:
    """Say what a spell would do now: "40 damage, Reflex DC 18, 880 ft, 5 left"."""
    return ", ".join([_effect(Casting.by(unit, slot, unit.power)), *slot.terms])


def describe(unit: TacticalUnit) -> str:
    """List the spells for a unit's sheet."""
    lists = []
    for leader in (False, True):
        held = [slot for slot in slots(unit) if slot.leader == leader]
        if words := "; ".join(f"{slot.prepared.name} ({summary(unit, slot)})" for slot in held):
            lists.append(f"{unit.leader.name}: {words}" if leader and unit.leader else words)
    return ". ".join(lists)
