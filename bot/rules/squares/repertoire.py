"""The spells of a unit and its leader: teaching them, and their range."""

from bot.core import names
from bot.core.errors import Refusal
from bot.core.spell import Prepared, Spell
from bot.rules.squares.magic import MOST_SPELLS, Slot, reach
from bot.rules.squares.units import CardUnit


def slots(unit: CardUnit) -> list[Slot]:
    """List a unit's spells, and its leader's while it has one."""
    every = unit.magic.slots
    return [slot for slot in every if unit.leader or not slot.leader] if every else []


def teach(
    unit: CardUnit,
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


def unteach(unit: CardUnit, name: str) -> None:
    _keep(unit, [slot for slot in slots(unit) if not _is(slot, name)])
    if unit.order and unit.order.do == f"cast {name}":
        unit.order = None


def _is(slot: Slot, name: str) -> bool:
    return names.fold(slot.prepared.name) == names.fold(name)


def _keep(unit: CardUnit, kept: list[Slot]) -> None:
    """Set a unit's spells, and its leader's own list, which goes wherever the leader does."""
    unit.magic.slots = kept
    if unit.leader:
        spells = tuple(slot.prepared for slot in kept if slot.leader)
        unit.leader = unit.leader.model_copy(update={"spells": spells})


def in_range(unit: CardUnit, slot: Slot, target: CardUnit) -> bool:
    return unit.card.within(reach(slot.prepared), target.card)
