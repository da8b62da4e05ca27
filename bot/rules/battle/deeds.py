"""What the heroes do within an event: twists, saves, checks and stepping forward."""

from bot.core import names
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.model import refusing
from bot.core.report import Entry, Report, Weight
from bot.rules.battle.state import Battle
from bot.rules.spotlight import Spotlight, Tables, bones, checks, events, twists
from bot.rules.spotlight.entries import Linger
from bot.rules.spotlight.heroes import Hero, Person
from bot.rules.spotlight.state import Drawn


def roller(spotlight: Spotlight, person: Person, gm: bool, typed: str | None) -> Hero | None:
    """Find whose die this is. A player who may be one of several stands in under their own name."""
    if typed and spotlight.heroes:
        hero = spotlight.hero(typed)
        if not (gm or hero.is_open_to(person)):
            raise Refusal(f"{hero.name} is another player's hero.")
        return hero
    own = spotlight.played_by(person, gm)
    if typed or len(own) == 1:
        return _stranger(typed) if typed else own[0]
    plays = not spotlight.heroes or any(hero.is_open_to(person) for hero in spotlight.heroes)
    return _stranger(person.name) if plays and not gm else None


def _stranger(name: str) -> Hero:
    with refusing("That name will not do for a hero"):
        return Hero(name=name)


def matters(spotlight: Spotlight, hero: Hero, natural: int | None, graded: bool) -> bool:
    """Say whether a roll changes the battle, by a Twist or by counting toward a tally."""
    event = twists.event_around(spotlight, hero)
    counts = graded and event is not None and event.counts(hero.name)
    return counts or twists.is_triggered(spotlight, hero, natural)


def uncounted(spotlight: Spotlight, hero: Hero | None) -> str:
    """Say why a check does not add to a tally that is waiting for checks, if it does not."""
    waiting = [event for event in spotlight.open_events if event.counts(None)]
    if not waiting or (hero and any(event.counts(hero.name) for event in waiting)):
        return ""
    if hero and (hero in spotlight.heroes or not spotlight.heroes):
        return f"Not counted: {hero.name} has rolled already, or is not in the event."
    return "Not counted: say whose check it is, with “hero”."


@action(Kind.CHANGE, gm_only=False, light=True)
def rolled(
    play: Play[Battle], tables: Tables, hero: Hero, natural: int | None, grade: checks.Grade | None
) -> str:
    event = twists.event_around(play.state.spotlight, hero)
    if event and grade and event.counts(hero.name):
        events.count_check(event, grade, hero.name, play.report)
    _twist_on(play, tables, hero, natural)
    return f"rolled for {hero.name}"


@action(Kind.CHANGE, gm_only=False, light=True)
def twist(
    play: Play[Battle], tables: Tables, by: Person, pc: str | None = None, pick: str | None = None
) -> str:
    spotlight = play.state.spotlight
    if not (play.actor.gm or spotlight.open_events):
        raise Refusal("Only the GM can draw a Sudden Twist while no Field Event is open.")
    hero = roller(spotlight, by, play.actor.gm, pc)
    if not (hero or play.actor.gm):
        raise Refusal("You have no hero in this battle. Use /party add first.")
    twists.draw_twist(spotlight, tables, play.dice, play.report, hero, pick)
    return f"{'picked' if pick else 'drew'} a Sudden Twist"


def lone_twist(
    tables: Tables, dice: Dice, d20: bool, pc: str | None, pick: str | None
) -> list[Entry]:
    """Draw a Twist for a table that has no battle running."""
    report = Report()
    twists.draw_twist(Spotlight(d20=d20), tables, dice, report, _stranger(pc) if pc else None, pick)
    return report.entries


@action(Kind.CHANGE, light=True)
def left_out(play: Play[Battle], tables: Tables, odds: bones.Odds) -> str:
    twists.consult_for_the_left_out(play.state.spotlight, tables, odds, play.dice, play.report)
    return "consulted the Bones"


@action(Kind.CHANGE, light=True)
def count(play: Play[Battle], place: int, grade: checks.Grade) -> str:
    event = play.state.spotlight.open_event(place)
    if not event.counts(None):
        raise Refusal("No group check or montage is waiting for more checks in that event.")
    events.count_check(event, grade, None, play.report)
    return f"counted a {grade}"


@action(Kind.CHANGE, gm_only=False, light=True)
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


@action(Kind.CHANGE, gm_only=False, light=True)
def save(
    play: Play[Battle],
    tables: Tables,
    by: Person,
    where: tuple[str, int, int],
    typed: str | None = None,
) -> str:
    """Roll an entry's save: a player's for their own hero, the GM's for all who still owe it."""
    spotlight = play.state.spotlight
    entry = entry_at(spotlight, *where)
    assert entry.save
    if play.actor.gm:
        known = {hero.name: hero for hero in spotlight.heroes}
        heroes = [known.get(name) or Hero(name=name) for name in entry.heroes]
    elif (own := roller(spotlight, by, False, typed)) and spotlight.threatens(entry, own):
        heroes = [own]
    else:
        raise Refusal("That save is for the heroes who are caught up in it, and yours is not.")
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


@action(Kind.CHANGE, gm_only=False, light=True)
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
