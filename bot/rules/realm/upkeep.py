"""The passing of time: recovery by the day, pay by the week, and the month's reckoning."""

from collections import Counter
from fractions import Fraction

from bot.core.checks import Modifier
from bot.core.errors import Refusal
from bot.core.game import Kind
from bot.core.report import Weight
from bot.rules.armies import RESOURCES
from bot.rules.domain import amount
from bot.rules.realm.reorganising import desert_if_broken
from bot.rules.realm.resources import BATTERY, SHIP_UPKEEP
from bot.rules.realm.state import ARREARS, MONTH, ON_THE_MARCH, WEEK, Regiment, span
from bot.rules.realm.terms import Terms, Turn, deed, say

YEAR = 12
"""In months."""
WORST_SICKNESS = 20
_MENDS_BY_THE_HOUR = {"fast healing", "regeneration"}


@deed(kind=Kind.RESOLUTION)
def advance(play: Turn, days: int, waive: str | None = None) -> str:
    """With the cost waived, nothing is paid and nothing falls into arrears."""
    realm = play.state
    if not 0 < days <= YEAR * MONTH:
        raise Refusal(f"Advance by at least a day, and at most {YEAR} months at a time.")
    terms, first = Terms.of(play, waive), len(play.report.entries)
    wounds = {each.key: each.army.wounds for each in realm.armies}
    # Pay is worked out for a stretch of days at a time, since that is slow.
    last, unpaid = realm.day + days - 1, Counter[str]()
    for _ in range(days):
        for regiment in realm.armies:
            if regiment.key not in realm.away:
                _pass_a_day(play, terms, regiment)
            unpaid[regiment.key] += 1
            passes_out = regiment.recruits and regiment.days_to_ready <= 1
            if (realm.day + 1) % WEEK == 0 or realm.day == last or passes_out:
                _run_up(terms, regiment, unpaid.pop(regiment.key))
        ends_month = (realm.day + 1) % MONTH == 0
        if ends_month:
            realm.book(max(realm.income, -realm.treasury), "income")
        if (realm.day + 1) % WEEK == 0:
            _end_week(play, terms, ends_month)
        if ends_month:
            _end_month(play, terms)
        for regiment in realm.armies:
            _train(play, regiment)
        realm.day += 1
    for army in (each.army for each in realm.armies if each.army.wounds < wounds[each.key]):
        say(play, f"{army.name} recovers to {army.hp} of {army.max_hp} hp.")
    say(play, realm.date, weight=Weight.TITLE)
    play.report.entries.insert(first, play.report.entries.pop())
    return f"advanced {span(days)}"


def _run_up(terms: Terms, regiment: Regiment, days: int) -> None:
    if not terms.is_free:
        share = Fraction(days * (1 + _is_bribed(regiment)), regiment.pay_period)
        regiment.due += regiment.consumption * share


def _pass_a_day(play: Turn, terms: Terms, regiment: Regiment) -> None:
    army = regiment.army
    _sicken(play, terms, regiment)
    resting = regiment.station != ON_THE_MARCH
    regiment.days_rested = min(MONTH, regiment.days_rested + 1) if resting else 0
    lasting = min(army.wounds, army.max_hp // 2) if regiment.cut_off else 0
    if regiment.days_rested == MONTH or _MENDS_BY_THE_HOUR & army.abilities.keys():
        army.wounds = lasting
    elif resting and army.wounds > lasting:
        healed = daily = max(1, int(army.acr))
        if army.wounds - daily > lasting:
            passed, sums = terms.check(play, "Loyalty")
            healed += daily * passed
            say(play, f"{army.name} rests, and heals {healed}.", *sums, weight=Weight.DETAIL)
        army.wounds = max(lasting, army.wounds - healed)


def _sicken(play: Turn, terms: Terms, regiment: Regiment) -> None:
    if not regiment.diseased:
        regiment.sickness = max(0, regiment.sickness - 1)
        return
    regiment.sickness = min(WORST_SICKNESS, regiment.sickness + 1)
    cured, sums = terms.check(play, "Stability", Modifier(-regiment.sickness, "disease"))
    regiment.diseased = not cured
    text = f"{regiment.name} {'is cured of its disease' if cured else 'sickens'}."
    say(play, text, *sums, weight=Weight.NEWS if cured else Weight.DETAIL)


def _train(play: Turn, regiment: Regiment) -> None:
    if regiment.days_to_ready == 1 or (regiment.recruits and not regiment.days_to_ready):
        news = "has arrived" if regiment.awaited else "has finished its training"
        say(play, f"{regiment.name} {news}.", weight=Weight.TURNING)
        regiment.recruits, regiment.trains_at = False, None
    regiment.days_to_ready = max(0, regiment.days_to_ready - 1)


def _is_unled(regiment: Regiment) -> bool:
    return (regiment.leader_absent or not regiment.army.commander) and not regiment.awaited


def _is_bribed(regiment: Regiment) -> bool:
    return regiment.double_pay and (_is_unled(regiment) or bool(regiment.neglect))


def _end_week(play: Turn, terms: Terms, ends_month: bool) -> None:
    realm = play.state
    for regiment in list(realm.armies):
        if ends_month or not regiment.quartered:
            bribed = _is_bribed(regiment)
            if not terms.is_free:
                _pay(play, regiment)
            _attend(play, regiment, bribed and not regiment.arrears)
            desert_if_broken(play, regiment)
    if not terms.is_free:
        paid = realm.ships if ends_month else realm.ships - realm.ships_berthed
        owed, was_behind = realm.ships_arrears + SHIP_UPKEEP * paid, bool(realm.ships_arrears)
        realm.ships_arrears = owed if owed > realm.treasury else Fraction(0)
        realm.book(realm.ships_arrears - owed, "ships")
        if realm.ships_arrears and not was_behind:
            say(play, "The ships go unpaid, and will carry no army.", weight=Weight.TURNING)


def _pay(play: Turn, regiment: Regiment) -> None:
    """Pay what an army is owed. Too little for its arrears as well still pays for this period."""
    realm, due, was_behind = play.state, regiment.due, bool(regiment.arrears)
    regiment.due = Fraction(0)
    if due <= realm.treasury:
        what = "training" if regiment.recruits else "quarters" if regiment.quartered else "pay"
        realm.book(-due, f"{regiment.name}, {what}")
    else:
        regiment.arrears += due
    if was_behind and regiment.arrears <= realm.treasury:
        _clear_arrears(play, regiment, regiment.arrears)
    elif regiment.arrears and not was_behind:
        short = f"the treasury is short by {amount(due - realm.treasury)} BP"
        text = f"{regiment.name} goes unpaid, as {short}: {ARREARS} Morale until it is paid."
        say(play, text, weight=Weight.TURNING)


def _clear_arrears(play: Turn, regiment: Regiment, paid: Fraction) -> None:
    play.state.book(-paid, f"{regiment.name}, arrears")
    regiment.arrears = Fraction(0)
    say(play, f"{regiment.name} is paid up.")


@deed()
def pay_arrears(play: Turn, army: str, waive: str | None = None) -> str:
    regiment, terms = play.state.regiment(army), Terms.of(play, waive)
    if not regiment.arrears:
        raise Refusal(f"{regiment.name} is not in arrears. Its pay comes out as time advances.")
    terms.cost(regiment.arrears, "arrears")
    terms.require(f"{regiment.name} cannot be paid")
    _clear_arrears(play, regiment, terms.price)
    return f"paid {regiment.name}"


def _attend(play: Turn, regiment: Regiment, bribed: bool) -> None:
    before = regiment.neglect
    regiment.neglect = min(20, max(0, before + (1 if _is_unled(regiment) else -1) - bribed))
    if regiment.neglect != before:
        how = "misses its leader" if regiment.neglect > before else "takes heart"
        say(play, f"{regiment.name} {how}: Morale {play.state.morale(regiment):+}.")


def _end_month(play: Turn, terms: Terms) -> None:
    realm = play.state
    for spare in [each for each in realm.stores if each.resource is BATTERY and not terms.is_free]:
        if RESOURCES[BATTERY].upkeep <= realm.treasury:
            realm.book(-Fraction(RESOURCES[BATTERY].upkeep), "siege battery in store")
        else:
            realm.stores.remove(spare)
            say(play, "A siege battery in store goes unpaid, and is lost.", weight=Weight.TURNING)
    for regiment in realm.armies:
        if regiment.shaken and regiment.key not in realm.away:
            passed, sums = terms.check(play, "Loyalty")
            regiment.shaken = not passed
            news = "is ready to fight again" if passed else "is still shaken by its rout"
            say(play, f"{regiment.name} {news}.", *sums)
    yearly = realm.manpower_a_year
    realm.levy(
        -(Fraction(realm.most_manpower, 10) if yearly is None else yearly) / YEAR, "recovered"
    )
    realm.actions_used = 0
    realm.attempts = [each for each in realm.attempts if each.month == realm.month]
