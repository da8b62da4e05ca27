"""A map in words, for screen readers."""

from collections.abc import Callable

from bot.core.grid import Square
from bot.core.scene import MapScene, Pose, Token

LIMIT = 1024


def _square(pose: Pose) -> Square:
    return Square(max(0, int(pose.centre[0])), max(0, int(pose.centre[1])))


def _where(token: Token) -> str:
    return f"at {_square(token.pose)}" if token.pose else "off the field"


def _numbered(token: Token) -> str:
    return f"{token.number or 'hidden'} {_where(token)}"


def _named(token: Token) -> str:
    return f"{token.number or 'hidden'} {token.name} {_where(token)}"


def _in_full(token: Token) -> str:
    facing = f" facing {token.pose.facing}" if token.pose else ""
    notes = [f"{token.strength} of {token.max_strength}", *(tag.text for tag in token.tags)]
    if token.routing and "routing" not in notes:
        notes.append("routing")
    if token.leader:
        notes.append("commander")
    return f"{_named(token)}{facing}, {', '.join(notes)}"


def _each(word: Callable[[Token], str]) -> Callable[[list[Token]], str]:
    return lambda army: "; ".join(map(word, army)) or "no units"


def _in_sum(army: list[Token]) -> str:
    squares = [_square(token.pose) for token in army if token.pose]
    if not squares:
        return "no units on the field"
    columns, rows = zip(*squares, strict=True)
    first, last = Square(min(columns), min(rows)), Square(max(columns), max(rows))
    strength = sum(token.strength for token in army if token.pose)
    units = "1 unit" if len(squares) == 1 else f"{len(squares)} units"
    return f"{units} between {first} and {last}, strength {strength}"


def describe(scene: MapScene, tokens: list[Token]) -> str:
    """Say where the given tokens are, in the most detail that fits."""
    size = f"Map of {scene.field.width} by {scene.field.height} squares"
    view = f"{size}, close up" if scene.around else size
    opening = [part[:120].rstrip(".") for part in (scene.title, scene.status, view) if part]
    armies = [[each for each in tokens if each.side == side] for side in range(len(scene.sides))]
    for word in (_each(_in_full), _each(_named), _each(_numbered), _in_sum):
        sides = [f"{name}: {word(army)}" for name, army in zip(scene.sides, armies, strict=True)]
        words = ". ".join(opening + sides) + "."
        if len(words) <= LIMIT:
            return words
    return words[: LIMIT - 1] + "…"
