"""The course of the heroes' story: events, their outcomes and the Final Confrontation."""

from collections.abc import Sequence
from enum import Enum, auto

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.model import refusing
from bot.core.report import Weight
from bot.core.viewer import GM, PUBLIC
from bot.rules.battle import effects
from bot.rules.battle.rounds import announce, standing_sides
from bot.rules.battle.state import Battle
from bot.rules.battle.view import DRAW, BattleView
from bot.rules.spotlight import Tables, events, final
from bot.rules.spotlight.state import Result

RESULTS = (Result.SUCCESS, Result.FAILURE, Result.DECLINED)


class Beat(Enum):
    """What the table should do next."""

    FIGHT = auto()
    EVENT = auto()
    OUTCOME = auto()
    EFFECT = auto()
    FINAL = auto()
    END = auto()


def beat(view: BattleView) -> Beat:
    """Alternate an event with a stretch of fighting, until the Final Confrontation is due."""
    spotlight = view.spotlight
    if spotlight.proposals:
        return Beat.EFFECT
    if spotlight.open_events or spotlight.final_is_open:
        return Beat.OUTCOME
    if spotlight.final or (view.winner and not view.undecided):
        return Beat.END
    if view.winner:
        return Beat.FINAL
    if view.forces:
        last = max((event.round for event in spotlight.events), default=0)
        if not spotlight.in_play or view.forces.round <= last:
            return Beat.FIGHT
    return Beat.EVENT if len(spotlight.events) < spotlight.length else Beat.FINAL


@action(Kind.RESOLUTION)
def event(
    play: Play[Battle],
    tables: Tables,
    pick: str | None = None,
    who: str | None = None,
    how: str | None = None,
    simultaneous: bool = False,
) -> str:
    battle = play.state
    if not simultaneous:
        if battle.spotlight.proposals:
            play.report.add(Weight.NEWS, "The last event's effect on the armies is skipped.")
        effects.lapse(battle)
    elif battle.spotlight.proposals:
        raise Refusal("Accept or skip the effect that is waiting before you split the party again.")
    drawn = events.draw_event(
        battle.spotlight, tables, play.dice, play.report, pick, who, simultaneous
    )
    drawn.round = battle.forces.round if battle.forces else 0
    if how:
        events.set_method(drawn, how)
    return "drew a Field Event"


@action(Kind.ORDER, light=True)
def preview(play: Play[Battle], tables: Tables, pick: str | None, redraw: bool = False) -> str:
    coming = events.preview(play.state.spotlight, tables, play.dice, pick, redraw)
    play.report.confide(Weight.TITLE, f"Next: {coming.title}")
    play.report.confide(Weight.NEWS, coming.text)
    return "previewed an event"


@action(Kind.CHANGE, light=True)
def prepare(play: Play[Battle], tables: Tables, typed: str) -> str:
    picks = [pick for pick in typed.split(",") if names.fold(pick) not in ("", "none")]
    titles = events.prepare(play.state.spotlight, tables, picks, play.dice)
    text = f"Coming next: {names.listing(titles, 'and then', most=30)}."
    play.report.confide(Weight.NEWS, text if titles else "The next events will be rolled.")
    return "prepared events"


@action(Kind.CHANGE, light=True)
def assign(play: Play[Battle], place: int, who: Sequence[str]) -> str:
    spotlight = play.state.spotlight
    open_event = spotlight.open_event(place)
    events.assign(spotlight, open_event, who, play.dice)
    chosen = names.listing(open_event.heroes) or "whoever steps forward"
    play.report.add(Weight.NEWS, f"“{open_event.title}” falls to {chosen}.")
    return "said who is in an event"


@action(Kind.CHANGE, light=True)
def resolve_by(play: Play[Battle], place: int, how: str) -> str:
    open_event = play.state.spotlight.open_event(place)
    events.set_method(open_event, how)
    play.report.add(Weight.NEWS, f"“{open_event.title}” is played as: {open_event.method}.")
    return "said how an event is resolved"


@action(Kind.CHANGE, light=True)
def set_near_combat(play: Play[Battle], place: int, near: bool) -> str:
    open_event = play.state.spotlight.open_event(place)
    open_event.near_combat = near
    where = "near combat: a 1 or 20 brings a Twist" if near else "away from combat: no Twists"
    play.report.add(Weight.NEWS, f"“{open_event.title}” is {where}.")
    return "said where an event is"


@action(Kind.PRELUDE)
def outcome(play: Play[Battle], typed: str, place: int | None = None) -> str:
    battle, spotlight = play.state, play.state.spotlight
    result = names.find(typed, RESULTS, "result")
    if spotlight.final_is_open and place is None:
        return _decide(play, result)
    settled = spotlight.open_event(place)
    events.settle(spotlight, settled, result, play.report)
    if battle.forces:
        settled.round = battle.forces.round
        effects.propose(battle, settled)
    return f"marked an event: {result}"


@action(Kind.RESOLUTION)
def confront(play: Play[Battle], tables: Tables, complication: str | None = None) -> str:
    battle, view = play.state, play.state.view(PUBLIC)
    own = view.camps[battle.spotlight.side]
    setting = {None: final.SHOWDOWN, DRAW: final.SHOWDOWN, own: final.PURSUIT}
    battle.spotlight.proposals = []
    with refusing("That complication cannot be used"):
        final.confront(
            battle.spotlight,
            tables,
            setting.get(battle.winner, final.LAST_STAND),
            complication,
            play.dice,
            play.report,
        )
    if armies := [_condition(view, side) for side in view.sides]:
        play.report.add(Weight.NEWS, " ".join(armies))
    return "began the Final Confrontation"


@action(Kind.RESOLUTION)
def decree(play: Play[Battle], typed: str) -> str:
    battle = play.state
    battle.winner = names.find(typed, [*battle.view(GM).camps, DRAW], "side")
    battle.decreed = True
    if battle.spotlight.final:
        battle.spotlight.final.won = battle.winner == battle.view(GM).camps[battle.spotlight.side]
    announce(battle, play.report)
    return "named the winner"


@action(Kind.CHANGE, light=True)
def settings(play: Play[Battle], length: int | None, d20: bool | None, side: str | None) -> str:
    spotlight, camps = play.state.spotlight, play.state.view(GM).camps
    spotlight.length = length or spotlight.length
    spotlight.d20 = spotlight.d20 if d20 is None else d20
    if side:
        spotlight.side = camps.index(names.find(side, camps, "side"))
    play.report.add(Weight.NEWS, describe_settings(play.state.view(GM)))
    return "changed the settings"


def describe_settings(view: BattleView) -> str:
    spotlight = view.spotlight
    saves = "ordinary d20 saves" if spotlight.d20 else "Luck saves"
    side = f" The heroes fight for {view.sides[spotlight.side]}." if view.sides else ""
    return f"Events before the Final Confrontation: {spotlight.length}. They use {saves}.{side}"


def _decide(play: Play[Battle], result: Result) -> str:
    battle, view = play.state, play.state.view(PUBLIC)
    assert battle.spotlight.final
    if result is Result.DECLINED:
        raise Refusal("The Final Confrontation cannot be declined. Mark a success or a failure.")
    won = battle.spotlight.final.won = result is Result.SUCCESS
    own = view.camps[battle.spotlight.side]
    standing = standing_sides(battle) if battle.forces else []
    foe = max(
        (camp for camp in view.camps if camp != own),
        key=lambda camp: (camp in standing, _strength(view, camp)),
    )
    battle.winner, battle.decreed = own if won else foe, True
    announce(battle, play.report)
    return f"marked the Final Confrontation: {result}"


def _strength(view: BattleView, side: str) -> int:
    return sum(unit.strength for unit in view.units if unit.side == side and unit.present)


def _condition(view: BattleView, side: str) -> str:
    full = sum(unit.max_strength for unit in view.units if unit.side == side)
    return f"{side} has {_strength(view, side) / (full or 1):.0%} of its strength on the field."
