"""What a battle's picture shows: the map with its heroes or, without armies, the track."""

from dataclasses import replace

from bot.core.errors import Refusal
from bot.core.forces import VIGOURS, Unit
from bot.core.grid import Point
from bot.core.ruleset import Reaching
from bot.core.scene import (
    HeroMark,
    MapScene,
    Scene,
    Stage,
    Stop,
    Stroke,
    Token,
    TrackHero,
    TrackScene,
)
from bot.rules.battle.heroes import whereabouts
from bot.rules.battle.view import BattleView
from bot.rules.spotlight.state import Result

_STAGES = {None: Stage.OPEN, Result.SUCCESS: Stage.WON, Result.FAILURE: Stage.LOST}
_FINALS = {None: Stage.OPEN, True: Stage.WON, False: Stage.LOST}


def scene(view: BattleView, around: str | None = None, framed: bool = False) -> Scene:
    """Describe the whole picture, or a part of the map.

    That is the part around a square, place or unit or, if `framed`, the part with the action.
    """
    if not view.forces and around is None:
        return _track(view)
    armies = view.ruleset.scene(view.armies)
    side = view.spotlight.side
    places = (
        (hero, whereabouts(hero, side, armies.tokens, armies.grid))
        for hero in view.spotlight.heroes
    )
    return replace(
        armies,
        tokens=_as_known(view, armies.tokens),
        title=view.name,
        status=view.status,
        heroes=tuple(HeroMark(hero.name, at) for hero, at in places if at),
        around=_spot(view, armies, around) if around else None,
        framed=framed,
        banners=tuple(each.banner for each in view.armies.sides),
    )


def since(before: Scene | None, now: Scene) -> Scene:
    """Leave out the moves and losses that an earlier map showed. A board's add up over a press."""
    if type(before) is not MapScene or type(now) is not MapScene:
        return now
    had = {token.name: token.strength for token in before.tokens}
    tokens = (
        replace(token, loss=max(0, min(token.loss, had[token.name] - token.strength)))
        if token.loss and token.name in had
        else token
        for token in now.tokens
    )
    made = {arrow for arrow in before.arrows if arrow.stroke not in (Stroke.VOLLEY, Stroke.SPELL)}
    arrows = tuple(arrow for arrow in now.arrows if arrow not in made)
    return replace(now, tokens=tuple(tokens), arrows=arrows)


def has_reach(view: BattleView, unit: Unit) -> bool:
    return isinstance(view.ruleset, Reaching) and unit.present and not view.is_vague(unit)


def reach(view: BattleView, unit: Unit) -> MapScene:
    """Describe the map around a unit, with where it could move, charge and shoot next round."""
    whole, ruleset = scene(view), view.ruleset
    if not (has_reach(view, unit) and isinstance(ruleset, Reaching)):
        raise Refusal(f"There is no reach to show for {unit}. /unit show gives what is known.")
    assert isinstance(whole, MapScene)
    return replace(
        whole,
        title=f"The reach of {unit}",
        around=_whereabouts(whole, unit),
        reach=ruleset.reach(view.armies, unit),
        arrows=(),
        areas=tuple(each for each in whole.areas if not each.instant),
        tokens=tuple(replace(token, loss=0, fell=None) for token in whole.tokens),
    )


def _as_known(view: BattleView, tokens: tuple[Token, ...]) -> tuple[Token, ...]:
    words = {unit.name: unit.vigour for unit in view.units if view.is_vague(unit)}
    return tuple(
        replace(token, strength=VIGOURS.index(word), max_strength=len(VIGOURS) - 1, vigour=word)
        if (word := words.get(token.name))
        else token
        for token in tokens
    )


def _spot(view: BattleView, armies: MapScene, typed: str) -> Point:
    if view.is_place(typed):
        return armies.grid.centre(armies.field.locate(typed))
    return _whereabouts(armies, view.unit(typed))


def _whereabouts(armies: MapScene, unit: Unit) -> Point:
    pose = next(token.pose for token in armies.tokens if token.name == unit.name)
    if pose is None:
        raise Refusal(f"{unit} has left the field. Name a unit on it, or a square.")
    return pose.centre


def _track(view: BattleView) -> TrackScene:
    spotlight, final = view.spotlight, view.spotlight.final
    stops = [
        Stop(event.title, _STAGES.get(event.outcome, Stage.PASSED), tuple(event.heroes))
        for event in spotlight.events
    ]
    ahead = 0 if final else spotlight.length - len(stops)
    declined = sum(event.outcome is Result.DECLINED for event in spotlight.events)
    return TrackScene(
        title=view.name,
        status=view.status,
        stops=(*stops, *[Stop("", Stage.AHEAD)] * ahead),
        final=_FINALS[final.won] if final else Stage.AHEAD,
        complications=len(final.complications) if final else declined,
        tide=spotlight.tide,
        heroes=tuple(
            TrackHero(
                hero.name,
                spotlight.turns(hero),
                None if spotlight.d20 else hero.current_luck,
                hero.post if isinstance(hero.post, str) else "",
            )
            for hero in spotlight.heroes
        ),
    )
