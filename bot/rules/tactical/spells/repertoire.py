"""The spells that a unit knows: teaching them, and listing them."""

from bot.core import names
from bot.core.errors import Refusal
from bot.core.spell import Prepared, Spell, SpellKind
from bot.rules.tactical.magic import MOST_SPELLS, Slot
from bot.rules.tactical.spells.potency import DAMAGING, DISABLING, Casting
from bot.rules.tactical.units import TacticalUnit


def slots(unit: TacticalUnit) -> list[Slot]:
    """List a unit's spells, and its leader's while it has one."""
    return [slot for slot in unit.magic.slots if unit.leader or not slot.leader]


def teach(
    unit: TacticalUnit,
    spell: Spell,
    *,
    uses: int | None = None,
    caster_level: int | None = None,
    dc: int | None = None,
    leader: bool = False,
) -> Prepared:
    """Give a spell, in place of any of its name. Casters are taken to cast at their own level."""
    if leader and not unit.leader:
        raise Refusal(f"{unit} has no leader to teach. Give it one with /unit lead.")
    level = unit.leader.level if leader and unit.leader else unit.hit_dice
    least = Prepared(spell=spell)
    prepared = Prepared(
        spell=spell,
        uses=uses or least.uses,
        caster_level=caster_level or max(level, least.caster_level),
        dc=dc or least.dc,
    )
    kept = [slot for slot in slots(unit) if slot.leader != leader or not _is(slot, spell.name)]
    if sum(slot.leader == leader for slot in kept) >= MOST_SPELLS:
        raise Refusal(f"Nobody can know more than {MOST_SPELLS} spells. Use /spell forget first.")
    _keep(unit, [*kept, Slot(prepared=prepared, leader=leader)])
    return prepared


def unteach(unit: TacticalUnit, name: str) -> None:
    _keep(unit, [slot for slot in slots(unit) if not _is(slot, name)])
    if unit.order and unit.order.do == f"cast {name}":
        unit.order = None


def _is(slot: Slot, name: str) -> bool:
    return names.fold(slot.prepared.name) == names.fold(name)


def _keep(unit: TacticalUnit, kept: list[Slot]) -> None:
    """Set a unit's spells, and its leader's own list, which goes wherever the leader does."""
    unit.magic.slots = kept
    if unit.leader:
        spells = tuple(slot.prepared for slot in kept if slot.leader)
        unit.leader = unit.leader.model_copy(update={"spells": spells})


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
    prepared, spell = slot.prepared, slot.prepared.spell
    parts = [
        _effect(Casting.by(unit, slot, unit.power)),
        f"{spell.save.capitalize()} DC {prepared.dc}" if spell.save else "",
        f"{prepared.feet} ft" if prepared.feet else "touch",
        "at will" if slot.left is None else f"{slot.left} left",
    ]
    return ", ".join(filter(None, parts))


def describe(unit: TacticalUnit) -> str:
    """List the spells for a unit's sheet."""
    lists = []
    for leader in (False, True):
        held = [slot for slot in slots(unit) if slot.leader == leader]
        if words := "; ".join(f"{slot.prepared.name} ({summary(unit, slot)})" for slot in held):
            lists.append(f"{unit.leader.name}: {words}" if leader and unit.leader else words)
    return ". ".join(lists)
