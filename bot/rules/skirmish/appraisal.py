"""What the captain makes of an enemy, and of a deed against it."""

from bot.core.soldier import average
from bot.core.spell import SpellKind
from bot.rules.skirmish import attacks, morale, spells
from bot.rules.skirmish.play import Sight
from bot.rules.skirmish.salvos import Deed
from bot.rules.skirmish.units import SkirmishUnit
from bot.rules.squares.magic import DAMAGING

USUAL_AC = 16
FORESIGHT = 3
"""The rounds over which the captain counts on an enemy, or a condition, to matter."""
FUGITIVE = 0.2
"""What a routing army counts for, if it has a commander to rally it."""


def _menace(unit: SkirmishUnit) -> float:
    """Estimate the damage that an army deals in a round, over the next few."""
    whole, counts = 0.0, unit.counts
    front = min(1, attacks.PER_SQUARE * unit.card.width / (sum(counts) or 1))
    for company, count in zip(unit.companies, counts, strict=True):
        best = 0.0
        for weapon in company.soldier.weapons:
            hits = sum(min(19, max(1, 21 + each - USUAL_AC)) for each in weapon.attack) / 20
            if weapon.range:
                share = min(1, company.ammunition(weapon) / FORESIGHT)
                share /= weapon.rounds * (2 if "thrown" in weapon.traits else 1)
            else:
                share = front * (2 if "reach" in weapon.traits else 1)
            best = max(best, hits * share * attacks.advs(weapon)[0])
        whole += best * count
    for slot in spells.known(unit).values():
        if slot.left != 0 and (spell := slot.prepared.spell).kind in DAMAGING:
            spread = spells.CAUGHT / 2 if spell.is_area else 1
            whole = max(
                whole, sum(spells.casters(unit, slot)) * average(slot.prepared.dice) * spread
            )
    return 1 + whole * (FUGITIVE * bool(unit.leader) if unit.routing else 1)


def _endurance(unit: SkirmishUnit) -> float:
    """Give the damage that an army can be expected to take before it breaks or dies."""
    left, standing, nerve, whole = float(unit.strength), 1.0, morale.nerve(unit), 0.0
    for part in morale.THRESHOLDS:
        if left > (mark := unit.max_strength / part):
            whole += standing * (left - mark)
            left, standing = mark, standing * nerve
    return max(1, whole + standing * left)


def appraise(sight: Sight, unit: SkirmishUnit) -> tuple[float, float]:
    """Give an army's menace and endurance, as this side judges them."""
    key = unit.name, unit.strength, unit.routing
    if key not in sight.appraised:
        seen = sight.judged(unit)
        sight.appraised[key] = _menace(seen), _endurance(seen)
    return sight.appraised[key]


def priority(sight: Sight, unit: SkirmishUnit) -> float:
    """Say what each point of damage to an army is worth."""
    menace, endurance = appraise(sight, unit)
    return menace / endurance


def worth(sight: Sight, deed: Deed) -> float:
    """Estimate the damage a round that a deed would take from the enemy, or save for its side."""
    target, damage = deed.target, deed.expected
    menace, endurance = appraise(sight, target)
    if condition := deed.condition:
        affected = sum(each.actions * each.chance for each in deed.salvos)
        sway = (abs(condition.attack) + abs(condition.ac) + abs(condition.saves) / 2) / 20
        stranded = condition.rooted and not target.missiles and not sight.opponents(target)
        if condition.helpless or stranded:
            sway = 0.5
        lasting = min(1, (condition.rounds or FORESIGHT) / FORESIGHT)
        return menace * affected / sight.judged(target).count * sway * lasting
    if deed.slot and deed.slot.prepared.spell.kind is SpellKind.HEAL:
        damage = min(damage, target.max_strength - target.strength)
    return menace * min(1, damage / endurance)
