"""Spells, which every soldier who knows one casts at once, and the saves against them."""

from bot.core import names
from bot.core.checks import Check, Modifier
from bot.core.orders import Aim, Verb
from bot.core.soldier import Soldier, average
from bot.core.spell import Prepared, SpellKind
from bot.rules.skirmish.companies import apportion, nearest, weighted
from bot.rules.skirmish.conditions import Affliction
from bot.rules.skirmish.salvos import Deed, Salvo, Way, felt
from bot.rules.skirmish.units import SkirmishUnit
from bot.rules.squares import repertoire
from bot.rules.squares.magic import DAMAGING, DISABLING, Slot, personal, tags, warded

CAUGHT = 10
"""The soldiers that one casting of an area spell catches."""
DEADLY = frozenset({"poison", "death"})


def known(unit: SkirmishUnit) -> dict[str, Slot]:
    """List its spells under the orders that cast them. Walls and fogs are left to the GM."""
    slots = repertoire.slots(unit)
    # Of two slots for one spell, the one that is kept is the first that has uses left.
    slots.sort(key=lambda slot: (slot.left != 0, not slot.leader))
    usable = (slot for slot in slots if slot.prepared.spell.kind is not SpellKind.OBSTACLE)
    return {f"cast {slot.prepared.name}": slot for slot in usable}


def verbs(unit: SkirmishUnit) -> list[Verb]:
    return [
        Verb(name, Aim.FRIEND if slot.prepared.spell.friendly else Aim.ENEMY, summary(slot))
        for name, slot in sorted(known(unit).items())
    ]


def summary(slot: Slot) -> str:
    """Say what a spell does: "ADV 35, unsuccessful 17, Reflex DC 18, 800 ft, 2 left"."""
    prepared, spell = slot.prepared, slot.prepared.spell
    adv = average(prepared.dice)
    parts = [
        f"ADV {adv}" if spell.kind in (*DAMAGING, SpellKind.HEAL) else spell.kind,
        f"unsuccessful ADV {adv // 2}" * (spell.half and spell.kind in DAMAGING),
        *slot.terms,
    ]
    return ", ".join(filter(None, parts))


def casters(unit: SkirmishUnit, slot: Slot) -> list[int]:
    """Count those of each company who cast it: those that brought it, or all if it was taught."""
    if slot.leader:
        return apportion(min(1, unit.actions()), unit.acting)
    name = slot.prepared.name
    brought = [any(spell.name == name for spell in c.soldier.spells) for c in unit.companies]
    return [n * (own or not any(brought)) for n, own in zip(unit.acting, brought, strict=True)]


def _open_to(prepared: Prepared, soldier: Soldier) -> bool:
    spell = prepared.spell
    most = average(prepared.dice) if spell.kind is SpellKind.POOL else spell.hit_dice
    suits = not spell.only or names.fold(soldier.kind) in spell.only
    return suits and not warded(soldier, spell) and soldier.hit_dice <= (most or soldier.hit_dice)


def _open(prepared: Prepared, target: SkirmishUnit) -> list[int]:
    """Count the soldiers of each company that a spell could affect."""
    pairs = zip(target.counts, target.companies, strict=True)
    return [count * _open_to(prepared, company.soldier) for count, company in pairs]


def futile(unit: SkirmishUnit, slot: Slot, target: SkirmishUnit) -> str | None:
    """Say why a spell cannot be cast at an army from any distance, as a clause."""
    if slot.left == 0:
        return f"{slot.prepared.name} is used up"
    if not any(casters(unit, slot)) and unit.actions():
        return f"nobody is left who can cast {slot.prepared.name}"
    if personal(slot.prepared.spell) and target.name != unit.name:
        return "it can be cast only on the casters' own army"
    if not any(_open(slot.prepared, target)):
        return f"{slot.prepared.name} cannot affect {target}"
    if slot.prepared.spell.kind is SpellKind.HEAL and target.strength >= target.max_strength:
        return target.does("are unhurt")
    return None


def _each(prepared: Prepared, hit_dice: int, soldiers: int) -> int:
    """Count the soldiers that one casting touches."""
    spell, targets = prepared.spell, prepared.scaled(prepared.spell.targets)
    if spell.kind is SpellKind.POOL:
        return max(1, average(prepared.dice) // hit_dice)
    if spell.kind is SpellKind.CHARM and spell.dice:
        targets *= average(prepared.dice)
    return targets * (min(CAUGHT, soldiers) if spell.is_area else 1)


def _save(prepared: Prepared, target: SkirmishUnit, hit_dice: int) -> Check | None:
    spell = prepared.spell
    if not (save := spell.save) or spell.friendly or hit_dice <= spell.no_save_up_to:
        return None
    own = Modifier(target.figure(lambda each: getattr(each.soldier.saves, save)))
    return Check([own, *target.lying("saves")], f"{save.title()} DC", [Modifier(prepared.dc)])


def _condition(prepared: Prepared) -> Affliction:
    spell = prepared.spell
    disabling, hinders = spell.kind in DISABLING, spell.kind is SpellKind.HINDRANCE
    return Affliction(
        name=spell.name,
        rounds=prepared.rounds or (max(1, 2 * spell.level) if disabling else None),
        attack=spell.attack,
        ac=spell.ac,
        saves=spell.saves,
        rooted=hinders and not spell.helpless,
        helpless=disabling or (hinders and spell.helpless),
    )


def casting(unit: SkirmishUnit, slot: Slot, target: SkirmishUnit) -> Deed:
    """Give a spell as one salvo, in which a success is a failed save."""
    prepared, spell = slot.prepared, slot.prepared.spell
    exposed = _open(prepared, target)
    hit_dice = weighted([each.soldier.hit_dice for each in target.companies], exposed)
    actions = sum(casters(unit, slot)) * _each(prepared, hit_dice, sum(exposed))
    save = _save(prepared, target, hit_dice)
    salvo = Salvo(prepared.name, actions, 1 - save.chance if save else 1, save)
    deed = Deed(Way.CAST, target, [salvo], slot=slot)
    if spell.kind is SpellKind.HEAL:
        salvo.adv = average(prepared.dice)
    elif spell.kind in DAMAGING:
        hit = felt(target, average(prepared.dice), tags(spell), armed=False)
        salvo.felt = [damage * bool(count) for damage, count in zip(hit, exposed, strict=True)]
        salvo.adv = weighted(salvo.felt, target.counts)
        salvo.unsuccessful = salvo.adv // 2 if spell.half else 0
    elif spell.kind is SpellKind.CAPPED and DEADLY.intersection(spell.tags):
        salvo.actions, salvo.felt = min(actions, sum(exposed)), exposed
        salvo.adv = weighted([each.hit_points for each in target.companies], exposed)
    else:
        share = sum(each.share for each in target.conditions if each.name == spell.name)
        salvo.actions = max(0, min(actions, sum(exposed) - nearest(share * target.count)))
        deed.condition = _condition(prepared)
    return deed
