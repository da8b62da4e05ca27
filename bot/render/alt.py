"""A map in words, for screen readers, and what the words for other pictures share with it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from bot.core.grid import Grid, Point, Square
from bot.core.names import listing
from bot.core.scene import HeroMark, Litter, MapScene, Token, TrackScene
from bot.core.scene.chart import ChartScene
from bot.core.wording import plural

LIMIT = 1024


def first_to_fit(scene: MapScene | TrackScene | ChartScene, drafts: Iterable[list[str]]) -> str:
    """Open with the scene's heading, and go on with the first list of sentences that fits."""
    opening = [part[:120].rstrip(".") for part in (scene.title, scene.status) if part]
    for draft in drafts:
        words = ". ".join(opening + draft) + "."
        if len(words) <= LIMIT:
            return words
    return clipped(words)


def clipped(words: str) -> str:
    return words if len(words) <= LIMIT else words[: LIMIT - 1] + "…"


def square(point: Point) -> Square:
    return Square(max(0, int(point[0])), max(0, int(point[1])))


def _where(token: Token) -> str:
    return f"at {square(token.pose.centre)}" if token.pose else "off the field"


def _numbered(token: Token) -> str:
    return f"{token.number or 'hidden'} {_where(token)}"


def _named(token: Token) -> str:
    return f"{token.number or 'hidden'} {token.name} {_where(token)}"


def notes(token: Token, label: str = "") -> list[str]:
    """Tell a unit's strength, after a label if it is a figure, and then its condition."""
    told = [
        token.vigour or f"{label}{token.strength} of {token.max_strength}",
        *(tag.text for tag in token.tags),
    ]
    if token.routing and token.pose and not {"routing", "panicked"}.intersection(told):
        told.append("routing")
    if token.leader:
        told.append("commander")
    return told


def _in_full(grid: Grid, token: Token) -> str:
    facing = f" facing {token.pose.facing}" if token.pose and grid is Grid.SQUARES else ""
    return f"{_named(token)}{facing}, {', '.join(notes(token))}"


def _each(word: Callable[[Token], str]) -> Callable[[list[Token]], str]:
    return lambda army: "; ".join(map(word, army)) or "no units"


def _in_sum(army: list[Token]) -> str:
    squares = [square(token.pose.centre) for token in army if token.pose]
    if not squares:
        return "no units on the field"
    strength = sum(token.strength for token in army if token.pose)
    known = "" if army[0].vigour else f", strength {strength}"
    return f"{plural(len(squares), 'unit')} between {_bounds(squares, 'and')}{known}"


def _whereabouts(heroes: list[HeroMark]) -> str:
    """Name the heroes on each square, or count them if that would crowd out the units."""
    squares: dict[Square, list[str]] = {}
    for hero in heroes:
        squares.setdefault(square(hero.at), []).append(hero.name)
    words = "; ".join(f"{', '.join(names)} at {at}" for at, names in squares.items())
    if len(words) > LIMIT // 2:
        return f"{plural(len(heroes), 'hero', 'es')} at {', '.join(map(str, squares))}"
    return f"Heroes: {words}"


def _litter(scene: MapScene) -> Iterator[str]:
    """Say where the largest few of each kind of marker lie."""
    for litter in Litter:
        lying = sorted((m for m in scene.markers if m.litter is litter), key=lambda m: -m.amount)
        if places := [f"{marker.amount} at {marker.at}" for marker in lying]:
            yield f"{litter.capitalize()}: {listing(places, most=5)}"


def _reach(scene: MapScene) -> Iterator[str]:
    """Say how far the unit in the middle of a close-up could act, and against whom."""
    if not scene.reach:
        return
    can = scene.reach
    spans = {
        "move": can.move | can.march,
        "charge": can.charge,
        "shoot": can.range,
        "cast": can.spells,
    }
    if told := [f"{verb} within {_bounds(area)}" for verb, area in spans.items() if area]:
        yield f"The unit can {listing(told)}"
    yield f"Enemies within its reach: {listing(map(str, sorted(can.targets))) or 'none'}"


def _bounds(squares: Iterable[Square], link: str = "to") -> str:
    columns, rows = zip(*squares, strict=True)
    return f"{Square(min(columns), min(rows))} {link} {Square(max(columns), max(rows))}"


def of_map(scene: MapScene, tokens: list[Token], heroes: list[HeroMark]) -> str:
    """Say where the given tokens and heroes are, in the most detail that fits."""
    size = f"Map of {scene.field.width} by {scene.field.height} {scene.grid}"
    view = f"{size}, close up" if scene.around else size
    armies = [[each for each in tokens if each.side == side] for side in range(len(scene.sides))]
    party = [_whereabouts(heroes)] if heroes else []
    works = [scene.works.words.rstrip(".")] if scene.works and scene.works.words else []
    litter = list(_litter(scene))
    spells = "; ".join(
        f"{a.name}{' struck' * a.instant} {Square(*a.box[:2])} to {Square(*a.box[2:])}"
        for a in scene.areas
    )
    if len(spells) > LIMIT // 4:
        spells = plural(len(scene.areas), "spell")

    def draft(word: Callable[[list[Token]], str]) -> list[str]:
        sides = [f"{name}: {word(army)}" for name, army in zip(scene.sides, armies, strict=True)]
        return [
            view,
            *_reach(scene),
            *sides,
            *works,
            *party,
            *litter,
            *[f"On the ground: {spells}"] * bool(spells),
        ]

    details = _each(partial(_in_full, scene.grid)), _each(_named), _each(_numbered), _in_sum
    return first_to_fit(scene, map(draft, details))
