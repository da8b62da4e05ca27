"""Carrying out a deed: the successes are drawn, and each deals its ADV."""

from collections.abc import Sequence

from bot.core import names
from bot.core.cards import Card
from bot.core.forces import Cast, Roll
from bot.core.report import Weight
from bot.core.scene import Stuff
from bot.core.spell import SpellKind
from bot.rules.armies import Boon
from bot.rules.skirmish import attacks, morale
from bot.rules.skirmish.commanders import boon
from bot.rules.skirmish.companies import apportion
from bot.rules.skirmish.play import Board, Play
from bot.rules.skirmish.salvos import Deed, Salvo, Way
from bot.rules.skirmish.successes import draw
from bot.rules.skirmish.units import SkirmishUnit
from bot.rules.squares.orders import HOLD
from bot.rules.squares.steps import Step


def melee(
    board: Board, unit: SkirmishUnit, full: bool, charging: bool = False, free: Sequence[int] = ()
) -> list[Deed]:
    """Fight all at an army's front, the ordered target first, while squares and soldiers last."""
    wanted = unit.order and unit.order.unit
    enemies = sorted(
        board.ahead(unit), key=lambda e: (e.number != wanted, -unit.card.frontage(e.card))
    )
    free, width, deeds = list(free or unit.acting), unit.card.width, []
    for enemy in enemies:
        met = attacks.contact(unit, enemy, full, charging)
        met = met._replace(squares=min(width, met.squares))
        width -= met.squares
        deeds.append(attacks.blows(board, unit, enemy, met, free))
    return [deed for deed in deeds if deed.salvos]


def dressed(board: Board, unit: SkirmishUnit) -> Card:
    """Give where an army stands after the free sidestep that brings more of its front to bear."""
    enemies, card = board.ahead(unit), unit.card
    if not enemies or not unit.pace or (unit.order and unit.order.do == HOLD.name):
        return card

    def bearing(place: Card) -> int:
        kept = all(place.in_contact(each.card) for each in board.contacts(unit))
        return kept * min(card.width, sum(place.frontage(each.card) for each in enemies))

    if bearing(card) == card.width:
        return card
    steps = (step.taken(card) for step in (Step.SIDESTEP_LEFT, Step.SIDESTEP_RIGHT))
    return max([card, *(each for each in steps if board.fits(unit, each))], key=bearing)


def provoke(play: Play, unit: SkirmishUnit) -> None:
    """Give a parting blow to each enemy whose front an army is about to leave."""
    spared = boon(unit, Boon.HIT_AND_RUN) or not play.parting_blows
    for enemy in [] if spared else play.board.opponents(unit):
        met = attacks.contact(enemy, unit, full=False, charging=False)._replace(parting=True)
        deed = attacks.blows(play.board, enemy, unit, met, list(enemy.acting))
        if unit.present and deed.salvos:
            perform(play, enemy, deed)


def perform(play: Play, unit: SkirmishUnit, deed: Deed) -> None:
    target = deed.target
    if not target.present:
        return
    play.reveal(unit)
    for company, weapon, shots in deed.shots:
        company.shots[weapon.name] = company.shots.get(weapon.name, 0) + shots
    if deed.way in (Way.SHOOT, Way.CAST) and target is not unit:
        unit.marks.shot_at = target.number
    if slot := deed.slot:
        slot.used += slot.left is not None
        spell = slot.prepared.spell
        if spell.is_area and not spell.friendly:
            unit.marks.cast = Cast(name=spell.name, stuff=Stuff.of(spell.tags), box=target.card.box)
    before, soldiers = target.strength, target.count
    luck = None if deed.slot else unit.supplied.pop(Roll.ATTACK, None)
    sums: list[str] = []
    successes = sum(_salvo(play, deed, salvo, luck, sums) for salvo in deed.salvos)
    if deed.condition and successes:
        target.suffer(deed.condition.model_copy(update={"share": successes / soldiers}))
    if deed.condition:
        outcome = f"{successes:,} of {soldiers:,} are affected"
    elif target.strength > before:
        outcome = f"{target.strength - before:,} HP restored"
    else:
        hits = f"{successes:,} of {sum(each.actions for each in deed.salvos):,} hit, "
        fallen = soldiers - target.count
        outcome = hits * (not deed.slot) + f"{before - target.strength:,} damage"
        outcome += f", {fallen:,} down" * bool(fallen)
    notable = deed.slot or unit.charged or before - target.strength >= target.tenth
    # Where strength is only a word, these figures are for the GM alone.
    weight = Weight.NEWS if notable and not play.forces.vague else Weight.DETAIL
    play.report.add(
        weight, f"{unit.does(told(unit, deed))}: {outcome}.", unit, target, sums=tuple(sums)
    )
    morale.reckon(play, target, before)


def told(unit: SkirmishUnit, deed: Deed) -> str:
    """Put a deed in words that start with a plural verb."""
    if deed.slot:
        whom = "their own ranks" if deed.target is unit and not unit.alone else deed.target
        return f"cast {names.listing(deed.names)} on {whom}"
    charging = unit.charged and deed.way is Way.STRIKE
    return f"{'charge' if charging else deed.way} {deed.target}"


def _salvo(play: Play, deed: Deed, salvo: Salvo, luck: int | None, sums: list[str]) -> int:
    successes = draw(play.dice, salvo.actions, salvo.chance, luck)
    criticals = draw(play.dice, successes, salvo.threat)
    share = (
        f"{successes:,} {'fail' if deed.slot else 'hit'} ({successes / (salvo.actions or 1):.0%})"
    )
    sums.append(f"{salvo.roll}: {share}" if salvo.check else salvo.roll)
    if deed.condition:
        return successes
    sums.append(salvo.describe(successes, criticals))
    amount, target = salvo.damage(successes, criticals), deed.target
    if deed.slot and deed.slot.prepared.spell.kind is SpellKind.HEAL:
        target.regain(amount)
    else:
        struck = apportion(salvo.actions if salvo.unsuccessful else successes, target.counts)
        target.lose(amount, [hits * adv for hits, adv in zip(struck, salvo.felt, strict=True)])
    return successes
