"""What the heroes do within an event: twists, saves, checks and stepping forward."""

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.model import refusing
from bot.core.report import Weight
from bot.rules.battle.state import Battle
from bot.rules.spotlight import Spotlight, Tables, bones, checks, events, twists
from bot.rules.spotlight.entries import Linger
from bot.rules.spotlight.heroes import Hero, Person
from bot.rules.spotlight.state import Drawn


def roller(spotlight: Spotlight, person: Person, gm: bool, typed: str | None) -> Hero | None:
    """Find whose die this is. A player with no one hero stands in under their own name."""
    own = spotlight.played_by(person, gm)
    if not typed:
        return own[0] if len(own) == 1 else None if gm else _stranger(person.name)
    if not names.search(typed, (hero.name for hero in spotlight.heroes)):
        return _stranger(typed)
    hero = spotlight.hero(typed)
    if not (gm or hero in own or hero.player is None):
        raise Refusal(f"{hero.name} is another player's hero.")
    return hero


def _stranger(name: str) -> Hero:
    with refusing("That name will not do for a hero"):
        return Hero(name=name)


def matters(spotlight: Spotlight, hero: Hero, natural: int | None, graded: bool) -> bool:
    """Say whether a roll changes the battle, by a Twist or by counting toward a tally."""
    event = twists.event_around(spotlight, hero)
    counts = graded and event is not None and event.counts(hero.name)
    return counts or twists.is_triggered(spotlight, hero, natural)


@action(Kind.CHANGE, gm_only=False)
def rolled(
    play: Play[Battle], tables: Tables, hero: Hero, natural: int | None, grade: checks.Grade | None
) -> str:
    event = twists.event_around(play.state.spotlight, hero)
    if event and grade and event.counts(hero.name):
        events.count_check(event, grade, hero.name, play.report)
    _twist_on(play, tables, hero, natural)
    return f"rolled for {hero.name}"


@action(Kind.CHANGE, gm_only=False)
def twist(
    play: Play[Battle], tables: Tables, by: Person, pc: str | None = None, pick: str | None = None
) -> str:
    spotlight = play.state.spotlight
    if not (play.actor.gm or spotlight.open_events):
        raise Refusal("Only the GM can draw a Sudden Twist while no Field Event is open.")
    hero = roller(spotlight, by, play.actor.gm, pc)
    twists.draw_twist(spotlight, tables, play.dice, play.report, hero, pick)
    return "drew a Sudden Twist"


@action(Kind.CHANGE)
def left_out(play: Play[Battle], tables: Tables, odds: bones.Odds) -> str:
    twists.consult_for_the_left_out(play.state.spotlight, tables, odds, play.dice, play.report)
    return "consulted the Bones"


@action(Kind.CHANGE)
def count(play: Play[Battle], place: int, grade: checks.Grade) -> str:
    event = play.state.spotlight.open_event(place)
    if not event.counts(None):
        raise Refusal("No group check or montage is waiting for more checks in that event.")
    events.count_check(event, grade, None, play.report)
    return f"counted a {grade}"


@action(Kind.CHANGE, gm_only=False)
def step_forward(play: Play[Battle], by: Person, place: int, typed: str | None = None) -> str:
    spotlight = play.state.spotlight
    event, hero = spotlight.open_event(place), roller(spotlight, by, play.actor.gm, typed)
    if hero is None:
        raise Refusal("You have no hero of your own. Use Run event to say who goes.")
    events.volunteer(spotlight, event, hero.name)
    play.report.add(Weight.NEWS, f"{hero.name} steps forward for “{event.title}”.")
    return "stepped forward"


def entry_at(spotlight: Spotlight, table: str, place: int, number: int) -> Drawn:
    """Find the entry that a button was posted for, unless it has been undone."""
    drawn = spotlight.events if table == "event" else spotlight.twists
    if place > len(drawn) or drawn[place - 1].number != number:
        raise Refusal(f"That {table} has been undone.")
    return drawn[place - 1]


@action(Kind.CHANGE, gm_only=False)
def save(
    play: Play[Battle], tables: Tables, by: Person, table: str, place: int, number: int
) -> str:
    """Roll an entry's save: a player's for their own hero, the GM's for all who still owe it."""
    spotlight = play.state.spotlight
    entry = entry_at(spotlight, table, place, number)
    assert entry.save
    known = {hero.name: hero for hero in spotlight.heroes}
    if not play.actor.gm:
        heroes = spotlight.played_by(by, gm=False) or [_stranger(by.name)]
    else:
        heroes = [known.get(name) or Hero(name=name) for name in entry.heroes]
    owing = [hero for hero in heroes if hero.name not in entry.saved]
    if heroes and not owing:
        raise Refusal(f"{names.listing(hero.name for hero in heroes)} already rolled that save.")
    entry.saved += [hero.name for hero in owing]
    for hero in owing or [Hero(name="The hero")]:
        die = play.dice.roll(20)
        passed, working = checks.make_save(hero, entry.save, die, entry.dc)
        verdict = {True: "saves", False: "fails the save", None: f"rolls {die}"}[passed]
        stake = entry.save.success if passed else entry.save.failure
        stake = f" {'On a failure: ' * (passed is None)}{stake}." if stake else ""
        play.report.add(Weight.NEWS, f"{hero.name} {verdict}.{stake}", sums=(working,))
        _twist_on(play, tables, hero, die)
    return "rolled a save"


@action(Kind.CHANGE, gm_only=False)
def spend(play: Play[Battle], by: Person, what: Linger) -> str:
    spotlight = play.state.spotlight
    own = [by.name, *(hero.name for hero in spotlight.played_by(by, gm=False))]
    guarded = what is Linger.PROTECTOR and twists.lingering(spotlight, what).hero in own
    if not (play.actor.gm or guarded):
        raise Refusal("Only the GM, or the player of the hero who is guarded, can do that.")
    twists.spend(spotlight, what, play.report)
    return f"ended the {what}"


def _twist_on(play: Play[Battle], tables: Tables, hero: Hero, natural: int | None) -> None:
    if twists.is_triggered(play.state.spotlight, hero, natural):
        twists.draw_twist(play.state.spotlight, tables, play.dice, play.report, hero)
