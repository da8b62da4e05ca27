"""The officer corps: who leads each army, whether they attend to it, and what they learn."""

from typing import Any

from bot.core import names
from bot.core.errors import Refusal
from bot.core.wording import listed
from bot.rules.armies import ROLES, Boon, Commander, Tactic
from bot.rules.realm.state import LIST_LIMIT, Realm, Regiment
from bot.rules.realm.terms import Terms, Turn, deed, say

NOBODY = "none"
LESSONS: tuple[Tactic | Boon, ...] = (*Tactic, *Boon)


def _free(realm: Realm, typed: str) -> Commander:
    officer = names.find(typed, realm.corps, "officer", lambda each: each.name)
    for regiment in realm.armies:
        if regiment.army.commander is officer:
            raise Refusal(f"{officer.name} leads {regiment.name}. /realm army lead can free them.")
    if officer not in realm.officers:
        raise Refusal(f"{officer.name} is a captive. /realm officer ransom buys them back.")
    return officer


def pick(terms: Terms, typed: str | None) -> Commander | None:
    """Find the officer who is named, or else a free one. The realm's leaders are asked last."""
    if typed:
        return _free(terms.realm, typed)
    terms.need(terms.realm.officers, "it needs a free officer, from /realm officer add")
    return min(terms.realm.officers, key=lambda each: bool(each.role), default=None)


def take_or_make(realm: Realm, typed: str | None) -> Commander | None:
    """Take an officer out of the free ones. A new name makes a new officer."""
    if typed and not _called(realm, typed):
        return Commander(name=typed)
    officer = _free(realm, typed) if typed else next(iter(realm.officers), None)
    realm.officers = [each for each in realm.officers if each is not officer]
    return officer


def merits(officer: Commander) -> str:
    return f"Leadership {officer.score}, {officer.morale_bonus:+} on Morale checks"


def _called(realm: Realm, name: str) -> Commander | None:
    return next((each for each in realm.corps if names.fold(each.name) == names.fold(name)), None)


def relieve(realm: Realm, regiment: Regiment) -> None:
    """Send an army's commander back to the corps. A mercenary captain just leaves."""
    if regiment.army.commander and not regiment.mercenary:
        realm.officers.append(regiment.army.commander)
    regiment.army.commander = None


@deed()
def add(play: Turn, name: str, figures: dict[str, Any]) -> str:
    """Add an officer, or change the figures that are given of one who is there."""
    realm = play.state
    given = {figure: value for figure, value in figures.items() if value is not None}
    if "role" in given:
        given["role"] = names.find(given["role"], ROLES, "role")
    if "boons" in given:
        given["boons"] = [names.find(each, Boon, "boon") for each in listed(given["boons"])]
    old = _called(realm, name)
    if (old or "boons" in given) and not play.actor.gm:
        raise Refusal("Only a GM can change an officer, or give one boons.")
    officer = Commander(**(dict(old) if old else {"name": name}) | given)
    if old:
        for figure, value in officer:
            setattr(old, figure, value)
    elif len(realm.corps) >= 2 * LIST_LIMIT:
        raise Refusal(f"A realm keeps at most {2 * LIST_LIMIT} officers. Remove some first.")
    else:
        realm.officers.append(officer)
    say(play, f"{officer.name} is {'now' if old else 'commissioned'}: {merits(officer)}.")
    return f"{'changed' if old else 'commissioned'} {officer.name}"


@deed()
def remove(play: Turn, typed: str) -> str:
    realm = play.state
    officer = names.find(typed, realm.corps, "officer", lambda each: each.name)
    if all(each.commander is not officer for each in realm.captives):
        realm.officers.remove(_free(realm, officer.name))
    realm.captives = [each for each in realm.captives if each.commander is not officer]
    realm.ransomed = [name for name in realm.ransomed if name != officer.name]
    say(play, f"{officer.name} leaves the officer corps.")
    return f"dismissed {officer.name}"


@deed()
def ransom(play: Turn, typed: str, waive: str | None = None) -> str:
    realm, terms = play.state, Terms.of(play, waive)
    captive = names.find(typed, realm.captives, "captive", lambda each: each.name)
    terms.cost(captive.ransom, f"ransom of {captive.name}")
    terms.settle(f"{captive.name} cannot be ransomed")
    realm.captives.remove(captive)
    realm.officers.append(captive.commander)
    realm.ransomed += [captive.name] * bool(terms.bills)
    say(play, f"{captive.name} is free, and back in the officer corps.")
    return f"ransomed {captive.name}"


@deed()
def lead(play: Turn, army: str, typed: str) -> str:
    realm = play.state
    regiment = realm.at_home(army)
    if regiment.mercenary:
        raise Refusal(f"{regiment.name} are mercenaries, and follow their own captain.")
    relieve(realm, regiment)
    if names.fold(typed) == NOBODY:
        say(play, f"{regiment.name} has no commander, and will lose Morale until it has one.")
    else:
        regiment.army.commander = officer = _free(realm, typed)
        realm.officers.remove(officer)
        regiment.leader_absent = False
        say(play, f"{officer.name} now leads {regiment.name}.")
    return f"changed the commander of {regiment.name}"


ORDERS = {
    "leader_absent": ("has its leader with it", "is without its leader"),
    "double_pay": ("is on its usual pay", "gets double pay while its leader's absence tells"),
    "foraging": ("no longer forages", "forages, at half consumption and half speed"),
    "cut_off": ("can find recruits again", "is cut off from recruits, and heals only to half"),
}
"""An army's standing arrangements, and how each is told when it is off and on."""


@deed()
def arrange(play: Turn, army: str, orders: dict[str, bool | None], waive: str | None = None) -> str:
    regiment, terms = play.state.regiment(army), Terms.of(play, waive)
    given = {order: is_on for order, is_on in orders.items() if is_on is not None}
    if not given:
        raise Refusal("Give at least one of absent, double, forage and cut_off.")
    if "cut_off" in given and not play.actor.gm:
        raise Refusal("Only a GM can say whether an army is cut off from recruits.")
    knows_how = Boon.LIVE_OFF_THE_LAND in regiment.army.boons
    terms.need(knows_how or not given.get("foraging"), "its commander needs Live off the Land")
    terms.require(f"{regiment.name} cannot forage")
    for order, is_on in given.items():
        setattr(regiment, order, is_on)
        say(play, f"{regiment.name} {ORDERS[order][is_on]}.")
    return f"gave orders for {regiment.name}"


def earned(regiment: Regiment, lesson: Tactic | Boon) -> bool:
    """Say whether a victory or the commander's office has paid for a lesson."""
    if isinstance(lesson, Tactic):
        return regiment.tactics_earned > 0
    return regiment.boons_earned > 0 or _comes_with_office(regiment, lesson)


def _comes_with_office(regiment: Regiment, boon: Boon) -> bool:
    leader = regiment.army.commander
    offered = ROLES.get(leader.role or "", ()) if leader else ()
    return boon in offered and not any(each in offered for each in regiment.army.boons)


def lessons(regiment: Regiment) -> list[Tactic | Boon]:
    """List what an army can learn now."""
    return [each for each in LESSONS if earned(regiment, each) and not regiment.army.bar(each)]


@deed()
def learn(play: Turn, army: str, typed: str, waive: str | None = None) -> str:
    regiment, terms = play.state.at_home(army), Terms.of(play, waive)
    lesson, pupil = names.find(typed, LESSONS, "tactic or boon"), regiment.army
    known = lesson in (*pupil.tactics, *pupil.boons, Tactic.STANDARD, Tactic.WITHDRAW)
    if (known and lesson is not Boon.BONUS_TACTIC) or (
        isinstance(lesson, Boon) and not pupil.commander
    ):
        pupil.learn(lesson)  # It refuses, and no waiver could help.
    terms.need(earned(regiment, lesson), "it needs a victory, and the Loyalty check after it")
    terms.need(not pupil.bar(lesson), str(pupil.bar(lesson)))
    terms.require(f"{regiment.name} cannot learn {lesson}")
    if isinstance(lesson, Tactic):
        regiment.tactics_earned -= regiment.tactics_earned > 0
        pupil.tactics.append(lesson)
    else:
        if not _comes_with_office(regiment, lesson):
            regiment.boons_earned -= regiment.boons_earned > 0
        pupil.boons.append(lesson)
    say(play, f"{regiment.name} learns {lesson}.")
    return f"taught {regiment.name} {lesson}"
