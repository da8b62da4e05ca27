"""The heroes on the armies' field: where they are, and which unit their deeds touch."""

from collections.abc import Sequence
from math import dist

from bot.core.effects import Effect
from bot.core.grid import Grid, Point, Square
from bot.core.scene import Token
from bot.rules.spotlight.entries import Consequence
from bot.rules.spotlight.heroes import Hero


def whereabouts(
    hero: Hero | None, side: int, tokens: Sequence[Token], grid: Grid = Grid.SQUARES
) -> Point | None:
    """Find a hero at their post or, without one, with the friends nearest to the enemy."""
    post = hero.post if hero else None
    if isinstance(post, Square):
        return grid.centre(post)
    places = _places(tokens)
    if posted := [at for token, at in places if token.number == post]:
        return posted[0]
    friends = [at for token, at in places if token.side == side and not token.routing]
    foes = [at for token, at in places if token.side != side]
    if not (friends and foes):
        return next(iter(friends), None)
    # Two passes find the front without measuring every pair.
    middle = sum(x for x, _ in friends) / len(friends), sum(y for _, y in friends) / len(friends)
    nearest_foe = min(foes, key=lambda at: dist(at, middle))
    return min(friends, key=lambda at: dist(at, nearest_foe))


def candidates(
    consequence: Consequence, side: int, near: Point | None, tokens: Sequence[Token]
) -> list[Token]:
    """Rank the units that could take an effect: those it would matter to, the nearest first."""
    effects = consequence.do

    def rank(placed: tuple[Token, Point]) -> tuple[bool, float, float]:
        token, at = placed
        wasted = (
            (token.routing and Effect.STEADY not in effects)
            or (Effect.FELL in effects and not token.leader)
            or (Effect.HEAL in effects and token.strength == token.max_strength)
        )
        vigour = 0 if token.routing else token.strength / token.max_strength
        return wasted, vigour if consequence.on == "weakest friend" else 0, dist(at, near or at)

    wanted = [p for p in _places(tokens) if (p[0].side != side) == (consequence.on == "foe")]
    return [token for token, _ in sorted(wanted, key=rank)]


def _places(tokens: Sequence[Token]) -> list[tuple[Token, Point]]:
    return [(token, token.pose.centre) for token in tokens if token.pose and token.number]
