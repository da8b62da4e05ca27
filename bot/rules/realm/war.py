"""Marching to a battle, and what the realm makes of the result."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from bot.core import names
from bot.core.checks import Modifier
from bot.core.forces import Circumstance, Roll
from bot.core.report import Weight
from bot.core.wording import listed
from bot.rules import armies
from bot.rules.armies import Army, Boon, Outcome, Plight, Tactic
from bot.rules.armies.army import BEST_MORALE, DISBANDS_AT
from bot.rules.domain import Column, Homecoming, Levy, amount
from bot.rules.realm import officers
from bot.rules.realm.reorganising import desert_if_broken
from bot.rules.realm.resources import BATTERY
from bot.rules.realm.state import ABOARD, FIELD, Captive, Realm, Regiment, span
from bot.rules.realm.terms import ALL, Terms, Turn, say

RULES = "kingdom"


def hindrance(regiment: Regiment, defending: bool = False) -> str | None:
    """Say why an army cannot go to a battle, as a clause."""
    if days := regiment.days_to_ready:
        doing = "to arrive" if regiment.awaited else "of training"
        return f"{regiment.name} needs {span(days)} more {doing}"
    if regiment.shaken and not defending:
        return f"{regiment.name} was routed, so until it rallies it goes only with “defending”"
    return None


def march(
    typed: str, defending: bool = False, waive: str | None = None
) -> Callable[[Turn], Column]:
    def depart(play: Turn) -> Column:
        realm, terms = play.state, Terms.of(play, waive)
        if names.fold(typed) == ALL:
            home = [each for each in realm.armies if each.key not in realm.away]
            chosen = [each for each in home if not hindrance(each, defending)] or home
        elif any(names.fold(each.name) == names.fold(typed) for each in realm.armies):
            chosen = [realm.at_home(typed)]
        else:
            chosen = list({each.key: each for each in map(realm.at_home, listed(typed))}.values())
        for regiment in chosen:
            terms.need(not hindrance(regiment, defending), str(hindrance(regiment, defending)))
            regiment.wear = min(regiment.army.wounds, regiment.army.max_hp - 1)
            regiment.army.wounds = regiment.wear
            regiment.days_rested, regiment.marched = 0, regiment.army.model_copy(deep=True)
            if not defending and regiment.station != ABOARD:
                regiment.station = FIELD
        terms.require("They cannot march")
        levies = [Levy(each.key, each.name, each.army.model_copy(deep=True)) for each in chosen]
        return Column(levies, RULES, lambda battle, _: _burden(realm, chosen, battle))

    return depart


def _burden(realm: Realm, regiments: list[Regiment], battle: Any) -> None:
    """Give the units their passing penalties as modifiers, which do not come home."""
    for regiment, guest in zip(regiments, battle.guests[-len(regiments) :], strict=True):
        disease = Modifier(-regiment.sickness, "disease")
        penalties = [(Roll.MORALE, each) for each in realm.grievances(regiment)]
        penalties += [(Roll.ATTACK, disease), (Roll.DEFENSE, disease)] * bool(disease.value)
        battle.armies.numbered(int(guest.handle)).circumstances += [
            Circumstance(roll=roll, value=each.value, why=each.label) for roll, each in penalties
        ]


@Realm.welcomes
def welcome(play: Turn, homecoming: Homecoming) -> None:
    realm = play.state
    with realm.ledger.statement(play.report):
        say(play, f"Home from {homecoming.place}", weight=Weight.TITLE)
        for returned in homecoming.armies:
            regiment = realm.regiment(f"#{returned.key}")
            if returned.troops is None:
                say(play, f"{regiment.name} took no part.")
            else:
                _receive(play, regiment, returned.troops)


def _carry_over(regiment: Regiment, back: Army) -> None:
    """Apply what the battle changed, and no more: a reopened one must not undo what came after."""
    army = regiment.army
    was, regiment.marched = regiment.marched or army.model_copy(deep=True), None
    worst = army.max_hp - 1 - regiment.days_rested * max(1, int(army.acr))
    army.wounds = max(0, min(worst, regiment.wear + back.wounds - was.wounds))
    army.morale = max(DISBANDS_AT, min(BEST_MORALE, army.morale + back.morale - was.morale))
    for resource, had in was.resources.items():
        left = army.resources.pop(resource, 0) - max(0, had - back.resources.get(resource, 0))
        army.resources |= {resource: left} if left > 0 else {}
    army.tactics += [each for each in back.tactics if each not in (*was.tactics, *army.tactics)]
    if army.commander and back.commander and army.commander.name == back.commander.name:
        army.boons.extend([each for each in back.boons if each not in (*was.boons, *army.boons)])


def _receive(play: Turn, regiment: Regiment, fate: armies.Discharge) -> None:
    realm, army = play.state, regiment.army
    ransom = regiment.consumption
    led_by = regiment.marched.commander if regiment.marched else army.commander
    _carry_over(regiment, fate.army)
    if fate.outcome.lost:
        say(play, f"{army.name} was {fate.outcome}, and is gone.", weight=Weight.TURNING)
    else:
        how = {Outcome.UNDECIDED: "is back", Outcome.WITHDREW: "withdrew"}.get(fate.outcome)
        text = f"{army.name} {how or f'was {fate.outcome}'}, with {army.hp} of {army.max_hp} hp."
        say(play, text, weight=Weight.TURNING)
    if led_by and army.commander and led_by.name != army.commander.name:
        # The battle was reopened after a change of command. The new commander was not there.
        if fate.commander in (Plight.CAPTURED, Plight.KILLED):
            say(play, f"{led_by.name}, who led it then, was {fate.commander}: the GM sees to that.")
        if fate.outcome.lost:
            officers.relieve(realm, regiment)
    else:
        _see_to_commander(play, regiment, fate, ransom)
    if fate.outcome.lost:
        realm.armies.remove(regiment)
        for attribute, loss in army.size.blow._asdict().items():
            setattr(realm, attribute, max(-999, getattr(realm, attribute) - loss))
            realm.ledger.post(realm.date, attribute.title(), -loss, f"losing {army.name}")
        return
    if used := sum(army.dose_cost(each) * number for each, number in fate.used.items()):
        regiment.due += used
        what = names.listing(each for each in fate.used if each is not BATTERY)
        say(play, f"The {what} that it used will add {amount(used)} BP to its next pay.")
    if fate.diseased:
        regiment.diseased = True
        say(play, "It is diseased, and weakens each day until a Stability check cures it.")
    if fate.outcome is Outcome.ROUTED:
        regiment.shaken = True
        text = (
            f"Its Morale is {realm.morale(regiment):+}. It cannot start a battle until it rallies"
        )
        say(play, f"{text}, by a Loyalty check at a month's end.")
    elif fate.outcome is Outcome.VICTORIOUS:
        _reward(play, regiment)
    _unlearn(play, regiment)
    desert_if_broken(play, regiment)


def _see_to_commander(
    play: Turn, regiment: Regiment, fate: armies.Discharge, ransom: Fraction
) -> None:
    realm, leader = play.state, regiment.army.commander
    if not leader or (fate.commander is Plight.SAFE and not fate.outcome.lost):
        return
    if fate.commander in (Plight.SAFE, Plight.ESCAPED):
        officers.relieve(realm, regiment)
        say(play, f"{leader.name} escaped.")
        return
    regiment.army.commander = None
    if fate.commander is Plight.CAPTURED and not regiment.mercenary:
        realm.captives.append(Captive(commander=leader, ransom=ransom))
        say(play, f"{leader.name} was captured. The ransom is {amount(ransom)} BP.")
    else:
        say(play, f"{leader.name} was {fate.commander}.")


def _reward(play: Turn, regiment: Regiment) -> None:
    army, terms = regiment.army, Terms(play.state)
    if "cannibalize" in army.abilities:
        regiment.due -= min(Fraction(1), regiment.consumption)
    passed, sums = terms.check(play, "Loyalty")
    if passed:
        army.morale = min(BEST_MORALE, army.morale + 1)
        learns = regiment.tactics_earned < 0 or any(not army.bar(each) for each in Tactic)
        regiment.tactics_earned += learns
        lesson = ", and it has a tactic to choose" * (regiment.tactics_earned > 0)
        say(play, f"Its Morale rises to {play.state.morale(regiment):+}{lesson}.", *sums)
    else:
        say(play, "It gains no Morale and no tactic.", *sums)
    if army.commander and (regiment.boons_earned < 0 or any(not army.bar(each) for each in Boon)):
        passed, sums = terms.check(play, "Loyalty")
        regiment.boons_earned += passed
        say(play, f"{army.commander.name} {'earns a' if passed else 'learns no'} boon.", *sums)


def _unlearn(play: Turn, regiment: Regiment) -> None:
    """Take back what was chosen after a victory that this result has replaced."""
    army = regiment.army
    for field, known in ("tactics_earned", army.tactics), ("boons_earned", army.boons):
        for _ in range(min(len(known), -getattr(regiment, field))):
            say(play, f"It has not earned {known.pop()} after all.")
        setattr(regiment, field, max(0, getattr(regiment, field)))
