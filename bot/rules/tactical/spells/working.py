"""A spell at work on one unit: the save, and then what its kind does."""

from bot.core.report import Weight
from bot.core.spell import SpellKind
from bot.rules.squares.conditions import Condition
from bot.rules.squares.magic import CONDITIONAL, DAMAGING, tags
from bot.rules.tactical import combat, morale
from bot.rules.tactical.play import Play
from bot.rules.tactical.potency import Casting
from bot.rules.tactical.units import TacticalUnit

MOST_LINGERING = 999


def work(
    play: Play, casting: Casting, target: TacticalUnit, opening: str, rounds: int | None
) -> int:
    """Tell the outcome after `opening`, and give the strength lost. Conditions last `rounds`."""
    spell, entries = casting.spell, play.report.entries
    sums: list[str] = []
    saved = False
    if spell.save and casting.allows_save(target):
        check = morale.save_check(play.board, target, spell.save, casting.prepared.dc)
        die = play.dice.roll(20)
        saved = check.succeeds(die)
        sums.append(f"{spell.save.capitalize()} save: {check.describe(die)}")

    # The line goes before those of its consequences, though its figure is known only after them.
    place, lost = len(entries), 0
    if saved and not spell.half:
        outcome = "they resist"
    elif casting.routs(target):
        outcome = "panic takes the whole unit"
        morale.rout(play, target, f"the {spell.name} spell")
    elif spell.kind in CONDITIONAL:
        outcome = "they resist" if saved else _impose(target, casting.condition(rounds))
    elif spell.kind is SpellKind.HEAL:
        sums.append(casting.describe(target.hit_dice))
        healed = min(casting.amount(target.hit_dice), target.wounds)
        target.strength += healed
        outcome = f"{healed} strength restored"
    else:
        lost = _harm(play, casting, target, saved, sums)
        outcome = f"{lost} damage{', halved by a save' * saved}"
    play.report.add(Weight.NEWS, f"{opening}: {outcome}.", target, sums=tuple(sums))
    entries.insert(place, entries.pop())
    return lost


def _harm(play: Play, casting: Casting, target: TacticalUnit, saved: bool, sums: list[str]) -> int:
    spell, amount = casting.spell, casting.amount(target.hit_dice)
    line = casting.describe(target.hit_dice)
    if saved:
        amount //= 2
        line += f", halved to {amount}"
    dealt = combat.harm(play, target, amount, tags(spell)) if amount else 0
    sums.append(line + f", {dealt} for a vulnerability" * (dealt > amount))
    rounds = casting.prepared.rounds
    if rounds and dealt and target.present and spell.kind in DAMAGING and not spell.lasting:
        target.suffer(Condition(name=spell.name, rounds=rounds, damage=min(dealt, MOST_LINGERING)))
    return dealt


def _impose(target: TacticalUnit, condition: Condition) -> str:
    target.suffer(condition)
    changes = ((condition.attack, "attack"), (condition.ac, "AC"), (condition.saves, "saves"))
    effects = [f"{change:+} {figure}" for change, figure in changes if change]
    if condition.rooted:
        effects.insert(0, f"they cannot {'act' if condition.helpless else 'move'}")
    return ", ".join(effects)
