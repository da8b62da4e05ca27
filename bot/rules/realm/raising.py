"""The ways to get an army: raise it, hire it, or enter one that the realm already has."""

from fractions import Fraction

from bot.core import names
from bot.core.checks import Modifier
from bot.core.errors import Refusal
from bot.core.model import NAME_LIMIT
from bot.core.report import Weight
from bot.core.soldier import Mount
from bot.core.wording import listed
from bot.rules.armies import RESOURCES, Army, Commander, Tactic
from bot.rules.armies.tactics import COMMON
from bot.rules.domain import amount
from bot.rules.realm import officers
from bot.rules.realm.buildings import GARRISON, GARRISONS, RECRUITS, a, holding
from bot.rules.realm.resources import ABANDON, STORES, carried, order, resource_called
from bot.rules.realm.state import ARMY_LIMIT, MONTH, WEEK, Attempt, Realm, Regiment, span
from bot.rules.realm.terms import ALL, Terms, Turn, deed, say
from bot.rules.realm.troops import LEVEL_CAPS, Wanted, abilities_in, basic_training

RETRY_BONUS = 4


def enrol(play: Turn, army: Army, **terms: object) -> Regiment:
    key = f"{play.dice.roll(2**32) - 1:x}"
    regiment = Regiment.model_validate({"army": army, **terms, "key": key})
    play.state.armies.append(regiment)
    return regiment


def free_name(realm: Realm, wanted: str, chosen: bool) -> str:
    """Number a name that is taken, unless someone chose it."""
    if len(realm.armies) >= ARMY_LIMIT:
        raise Refusal(f"A realm keeps at most {ARMY_LIMIT} armies. Combine or disband some.")
    taken = {names.fold(each.name) for each in realm.armies}
    if chosen and names.fold(wanted) in taken:
        raise Refusal(f"There is already an army called {wanted}. Give another name.")
    if names.fold(wanted) in (ALL, STORES, ABANDON):
        raise Refusal(f"Commands use the word “{wanted}”, so give the army another name.")
    numbered = (f"{wanted[: NAME_LIMIT - 6]} ({n})" for n in range(2, ARMY_LIMIT + 2))
    return next(name for name in (wanted, *numbered) if names.fold(name) not in taken)


def _formed(realm: Realm, wanted: Wanted) -> Army:
    army = wanted.army()
    army.name = free_name(realm, army.name, bool(wanted.name))
    return army


@deed()
def raise_army(
    play: Turn,
    wanted: Wanted,
    officer: str | None = None,
    mount: Mount | None = None,
    waive: str | None = None,
    die: int | None = None,
) -> str:
    army = _formed(play.state, wanted)
    army.mount = mount or army.mount
    return _attempt(play, army, officer, waive, die)


@deed()
def retry(play: Turn, typed: str) -> str:
    realm = play.state
    attempt = names.find(typed, realm.attempts, "failed levy", lambda each: each.army.name)
    army = attempt.army.model_copy(deep=True)
    army.name = free_name(realm, army.name, False)
    free = (each.name for each in realm.officers if each == army.commander)
    return _attempt(play, army, next(free, None), None, None)


def _attempt(
    play: Turn, army: Army, officer: str | None, waive: str | None, die: int | None
) -> str:
    realm, terms = play.state, Terms.of(play, waive)
    if die and not play.actor.gm:
        raise Refusal("Only a GM can enter a real die. Leave out “roll”.")
    like = [each for each in realm.attempts if _is_like(each.army, army)]
    earlier = next((each for each in like if each.month == realm.month - 1), None)
    failed = any(each.month == realm.month and each.army.name == army.name for each in like)
    terms.need(not failed, "it has been tried this month, and can be tried again next month")
    site = None if failed and terms.lacks else _training_ground(terms, army, earlier)
    army.commander = officers.pick(terms, officer)
    _require_means(terms, army)
    terms.cost(2 * army.acr, f"raising {army.name}")
    weeks = basic_training(army) + sum(order(terms, army, each) for each in carried(army))
    terms.require(f"{army.name} cannot be raised")

    realm.actions_used += 1
    again = bool(earlier and earlier.site == site)
    realm.attempts = [each for each in realm.attempts if each is not earlier]
    modifiers = Modifier(-int(2 * army.acr), "CR"), Modifier(RETRY_BONUS * again, "retry")
    passed, sums = terms.check(play, "Loyalty", *modifiers, die=die)
    if not passed:
        realm.attempts.append(Attempt(army=army, site=site, month=realm.month))
        realm.book(-army.acr * (not terms.is_free), f"failing to raise {army.name}")
        text = f"Too few answer the call for {army.name}. Next month's try is at +{RETRY_BONUS}."
        say(play, text, *sums, weight=Weight.TURNING)
        return f"failed to raise {army.name}"

    terms.settle("")
    manpower = army.size.modifier * (not terms.is_free)
    realm.levy(manpower, f"raising {army.name}")
    realm.officers = [each for each in realm.officers if each is not army.commander]
    regiment = enrol(play, army, manpower=manpower)
    text = f"{army.name} is raised" + (f" under {army.commander.name}" if army.commander else "")
    say(play, f"{text}.", *sums, weight=Weight.TURNING)
    if days := terms.days(weeks * WEEK):
        regiment.days_to_ready, regiment.recruits, regiment.trains_at = days, True, site
        cost = amount(regiment.consumption)
        say(play, f"It trains for {span(days)}, at {cost} BP a week.")
    return f"raised {army.name}"


def _is_like(one: Army, other: Army) -> bool:
    return (names.fold(one.troop), one.size) == (names.fold(other.troop), other.size)


def _training_ground(terms: Terms, army: Army, earlier: Attempt | None) -> str | None:
    """Pick the buildings of the last try, or else the smallest that will do."""
    realm, kinds, number = terms.realm, holding(RECRUITS, army.size), GARRISONS.get(army.size, 1)
    fit = [site for kind in kinds for site in realm.sites if site.building == kind]
    free = [site.name for site in fit if realm.idle(site) >= number]
    wanted = names.listing(map(a, kinds), "or") if number == 1 else f"{number} {GARRISON}s together"
    busy = " that is not already recruiting or training" if number == 1 else ", all free"
    terms.need(free, f"it needs {wanted}{busy * any(site.count >= number for site in fit)}")
    return earlier.site if earlier and earlier.site in free else next(iter(free), None)


def _require_means(terms: Terms, army: Army) -> None:
    realm, cap = terms.realm, LEVEL_CAPS.get(army.schooling, army.level)
    terms.need(army.level <= cap, f"recruits of its class train only to level {cap}")
    spent = realm.building_actions is not None and realm.actions_used >= realm.building_actions
    terms.need(not spent, "this month's building actions are spent")
    short = army.size.modifier - realm.manpower
    terms.need(short <= 0 or terms.is_free, f"the realm is short by {amount(short)} manpower")


@deed()
def hire(
    play: Turn, wanted: Wanted, morale: int = 0, tactics: str = "", waive: str | None = None
) -> str:
    """Mercenaries bring their own commander and gear."""
    terms, army = Terms.of(play, waive), _formed(play.state, wanted)
    army.commander, army.morale = _captain(), morale
    for tactic in _tactics(tactics):
        terms.need(not army.bar(tactic), f"{tactic} is barred, as {army.bar(tactic)}")
        army.tactics.append(tactic)
    terms.cost(4 * army.acr, f"hiring {army.name}")
    terms.settle(f"{army.name} cannot be hired")
    dice = [play.dice.roll(4) for _ in range(morale + len(army.tactics))]
    regiment = enrol(play, army, mercenary=True, pay_rate=_pay_rate(army))
    text = f"{army.name} is hired, at {amount(regiment.consumption)} BP a week."
    say(play, text, weight=Weight.TURNING)
    if days := terms.days(MONTH + WEEK * sum(dice)):
        regiment.days_to_ready, regiment.recruits = days, True
        rolled = [f"a month and {len(dice)}d4 ({', '.join(map(str, dice))}) weeks"] * bool(dice)
        say(play, f"It arrives in {span(days)}, and is paid from then.", *rolled)
    return f"hired {army.name}"


def _captain() -> Commander:
    return Commander(name="Mercenary captain", level=5, charisma=18, ranks=5)


def _pay_rate(army: Army) -> Fraction:
    return 2 * (1 + Fraction(max(0, army.morale), 2) + len(army.tactics))


def _tactics(typed: str) -> list[Tactic]:
    return list(dict.fromkeys(names.find(each, Tactic, "tactic") for each in listed(typed)))


@deed(gm_only=True)
def enter(
    play: Turn,
    wanted: Wanted,
    *,
    officer: str | None = None,
    mount: Mount | None = None,
    resources: str = "",
    tactics: str = "",
    abilities: str = "",
    morale: int = 0,
    hp: int | None = None,
    mercenary: bool = False,
) -> str:
    """Take on an army as it stands, with no check, price or training."""
    realm, army = play.state, _formed(play.state, wanted)
    army.mount, army.morale = mount or army.mount, morale
    army.tactics = [each for each in _tactics(tactics) if each not in COMMON]
    army.abilities |= abilities_in(listed(abilities))
    for resource in map(resource_called, listed(resources)):
        if not army.has(resource) or RESOURCES[resource].doses:
            army.equip(resource)
    if hp and hp > army.max_hp:
        raise Refusal(f"{army.name} has at most {army.max_hp} hp. /realm edit can add “extra hp”.")
    army.wounds = army.max_hp - (hp or army.max_hp)
    if mercenary:
        army.commander = Commander(**dict(_captain()) | ({"name": officer} if officer else {}))
        regiment = enrol(play, army, mercenary=True, pay_rate=_pay_rate(army))
    else:
        army.commander = officers.take_or_make(realm, officer)
        realm.levy(army.size.modifier, army.name)
        regiment = enrol(play, army, manpower=army.size.modifier)
    cost = amount(regiment.consumption)
    say(play, f"{army.name} is entered: ACR {army.acr}, {army.hp} hp, {cost} BP a week.")
    if not army.commander:
        say(play, "It loses 1 Morale a week until /realm army lead gives it a commander.")
    return f"entered {army.name}"
