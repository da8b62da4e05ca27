"""A whole scene in words, for those who cannot see its picture. Alt text has room for less."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from itertools import compress
from math import atan2, dist, tau
from typing import NamedTuple

from bot.core import hexes
from bot.core.battlefield import Terrain
from bot.core.cards import Card, shape
from bot.core.grid import Facing, Grid, Point, Square, column_name
from bot.core.names import listing
from bot.core.scene import Arrow, MapScene, Scene, Stroke, Token, TrackScene
from bot.core.scene.lines import Blow, LinesScene
from bot.core.wording import plural
from bot.render import alt
from bot.render.track import words

NEAR = {Grid.SQUARES: 12, Grid.HEXES: 4}
"""How far a close-up reaches, in squares or hexes."""
_NOBODY = "No units in sight."
_MOVES = {Stroke.MOVE: "Moved", Stroke.CHARGE: "Charged", Stroke.ROUT: "Fell back"}
_GROUNDS: dict[str, str] = {
    Terrain.ROAD: " on a road",
    Terrain.ROUGH: " on rough ground",
    Terrain.FOREST: " in forest",
    Terrain.HILL: " on a hill",
    Terrain.HILLTOP: " on a hilltop",
    Terrain.WATER: " at water",
    Terrain.FORD: " in a ford",
}


class Section(NamedTuple):
    heading: str
    lines: Iterable[str]
    """An army's are written only as they are read, since one page of them may be enough."""


def describe(scene: Scene) -> list[Section]:
    if isinstance(scene, LinesScene):
        sections = list(_lines(scene))
    elif isinstance(scene, MapScene):
        sections = list(_Survey(scene).sections())
    else:
        assert isinstance(scene, TrackScene), "a battle has no other kind of scene"
        sections = list(_track(scene))
    return [section for section in sections if section.lines]


def _track(scene: TrackScene) -> Iterator[Section]:
    yield Section("How it stands", [f"{line}." for line in words.standing(scene)])
    events = (words.event(*each, with_heroes=True) for each in scene.met)
    yield Section("Field Events", [f"Event {event}." for event in events])
    yield Section("Heroes", [f"{words.record(hero)}." for hero in scene.heroes])


def _lines(scene: LinesScene) -> Iterator[Section]:
    """Armies in battle lines stand on no squares, and are told by whom they strike."""
    holders = {post.at: token for token, post in zip(scene.tokens, scene.posts, strict=True)}
    blows = defaultdict(list)
    for blow in scene.arrows:
        blows[blow.points[0]].append(_attack(blow, _called(holders[blow.points[-1]])))
    setting = ("The armies face each other in lines", scene.phase, *scene.conditions)
    yield Section("The field", [_sentences(setting)])
    for side, name in enumerate(scene.sides):
        lines = [_sentences([f"Ground: {note}"]) for note in scene.notes[side : side + 1] if note]
        for token, post in zip(scene.tokens, scene.posts, strict=True):
            if token.side == side:
                figures = post.figures.replace(" ·", ",") if token.pose else "Off the field"
                told = f"{_called(token)}: {_state(token)}"
                lines.append(_sentences([told, figures, *blows[post.at], _loss(token)]))
        yield Section(name, lines or [_NOBODY])
    hosts = ((hero.name, holders.get(hero.at)) for hero in scene.heroes)
    yield Section("Heroes", [f"{name}: with {_called(host)}." for name, host in hosts if host])


def _attack(arrow: Arrow, foe: str) -> str:
    if not isinstance(arrow, Blow):
        return f"Will attack {foe}"
    cost = f" for {arrow.damage}" * bool(arrow.damage)
    return f"Hit {foe}{cost}" if arrow.landed else f"Missed {foe}"


def _sentences(parts: Iterable[str]) -> str:
    return ". ".join(filter(None, parts)) + "."


def _loss(token: Token) -> str:
    return f"Just lost {token.loss}" if token.loss else ""


def _called(token: Token) -> str:
    return f"{token.name} ({token.number})" if token.number else token.name


class _Survey:
    """A map, with where each side's enemies stand."""

    def __init__(self, scene: MapScene) -> None:
        self._scene, self._grid = scene, scene.grid
        placed = [(token, token.pose) for token in scene.tokens if token.pose]
        self._by_centre = {pose.centre: token for token, pose in placed}
        self._widest = max((max(pose.width, pose.depth) for _, pose in placed), default=0)
        spots = [(token, self._true(pose.centre)) for token, pose in placed]
        self._foes = [
            {spot: token for token, spot in spots if token.side != side}
            for side in range(len(scene.sides))
        ]

    def sections(self) -> Iterator[Section]:
        scene = self._scene
        yield Section("The field", list(self._field()))
        for side, name in enumerate(scene.sides):
            army = [token for token in scene.tokens if token.side == side]
            told = [token for token in army if token.pose and self._shows(token.pose.centre)]
            told += [token for token in army if not (token.pose or scene.around)]
            yield Section(name, map(self._unit, told) if told else [_NOBODY])
        yield Section("Heroes", list(self._heroes()))
        yield Section("On the ground", list(self._ground()))

    def _field(self) -> Iterator[str]:
        field, grid, around = self._scene.field, self._grid, self._scene.around
        yield (
            f"{field.width} by {field.height} {grid}. Columns run from A in the west to "
            f"{column_name(field.width - 1)} in the east, and rows from 1 in the north to "
            f"{field.height} in the south."
        )
        if around:
            yield f"This tells only what is within {NEAR[grid]} {grid} of {alt.square(around)}."
        if self._scene.works and self._scene.works.words:
            yield self._scene.works.words
        if places := [each for each in field.features if self._shows(grid.centre(each.at))]:
            yield f"Places: {listing((f'{p.name} at {p.at}' for p in places), most=30)}."

    def _unit(self, token: Token) -> str:
        if not token.pose:
            return f"{_called(token)}: {_state(token)}, off the field."
        card, field, centre = _card(token), self._scene.field, token.pose.centre
        x, y = field.nearest(card.at)
        where = f"at {card.at}{_GROUNDS.get(field.rows[y][x], '')}"
        if self._grid is Grid.SQUARES:
            where += f", facing {token.pose.facing}"
        enemies = self._enemies(card, self._true(centre), self._foes[token.side])
        parts = [f"{_called(token)}: {where}, {_state(token)}", enemies]
        return _sentences([*parts, *self._deeds(centre), _loss(token)])

    def _enemies(self, card: Card, here: Point, foes: Mapping[Point, Token]) -> str:
        if not foes:
            return ""
        # The rules' distance is slow to find, and never far from that between the centres.
        spans = list(map(partial(dist, here), foes))
        most = min(spans) * 1.16 + self._widest
        spots = compress(foes, map(most.__ge__, spans))
        near = {spot: _card(foes[spot]) for spot in sorted(spots, key=partial(_angle, here))}
        if touched := [
            f"{_called(foes[spot])} {where}"
            for spot, other in near.items()
            if (where := self._contact(card, other))
        ]:
            return f"In contact with {listing(touched)}"
        spot = min(near, key=lambda each: (self._gap(card, near[each]), dist(here, each)))
        step = ("hex", "es") if self._grid is Grid.HEXES else ("square", "s")
        far = plural(self._gap(card, near[spot]), *step)
        way = Facing.toward(spot[0] - here[0], spot[1] - here[1])
        return f"Nearest enemy: {_called(foes[spot])}, {far} {way}"

    def _gap(self, card: Card, far: Card) -> int:
        return hexes.distance(card.at, far.at) if self._grid is Grid.HEXES else card.gap(far)

    def _contact(self, card: Card, other: Card) -> str:
        if self._gap(card, other) > 1:
            return ""
        if self._grid is Grid.HEXES:
            ways = (way for way in hexes.WAYS if hexes.step(card.at, way) == other.at)
            return next((f"to the {way}" for way in ways), "")
        if other.frontage(card):
            return f"on its {card.face_struck_by(other)}"
        return "on its front" if card.frontage(other) else ""

    def _deeds(self, at: Point) -> Iterator[str]:
        for arrow in self._arrows.get(at, ()):
            start, end = arrow.points[0], arrow.points[-1]
            if arrow.stroke in _MOVES:
                yield f"{_MOVES[arrow.stroke]} from {alt.square(start)}"
            else:
                target = self._by_centre.get(end)
                verb = "Shot" if arrow.stroke is Stroke.VOLLEY else "Cast a spell"
                yield f"{verb} at {_called(target) if target else alt.square(end)}"

    @cached_property
    def _arrows(self) -> dict[Point, list[Arrow]]:
        """A move ends at the unit that made it, and anything else starts there."""
        arrows = defaultdict(list)
        for arrow in self._scene.arrows:
            arrows[arrow.points[-1 if arrow.stroke in _MOVES else 0]].append(arrow)
        return arrows

    def _heroes(self) -> Iterator[str]:
        for hero in self._scene.heroes:
            if self._shows(hero.at):
                host = self._by_centre.get(hero.at)
                company = f", with {_called(host)}" if host else ""
                yield f"{hero.name}: at {alt.square(hero.at)}{company}."

    def _ground(self) -> Iterator[str]:
        scene = self._scene
        for area in scene.areas:
            first, last = Square(*area.box[:2]), Square(*area.box[2:])
            if self._shows(self._grid.centre(first)) or self._shows(self._grid.centre(last)):
                yield f"{area.name}{' struck' * area.instant}: from {first} to {last}."
        for marker in scene.markers:
            if self._shows(self._grid.centre(marker.at)):
                yield f"{marker.litter.capitalize()}: {marker.amount} at {marker.at}."

    def _true(self, at: Point) -> Point:
        """Set the columns as far apart as they are drawn, so that distances are true."""
        return at[0] * self._grid.pitch, at[1]

    def _shows(self, at: Point) -> bool:
        if not self._scene.around:
            return True
        middle = self._grid.centre(alt.square(self._scene.around))
        return dist(self._true(at), self._true(middle)) <= NEAR[self._grid] + 0.5


def _card(token: Token) -> Card:
    """Find the card that a pose shows. A hex's counter gives one square, of the same name."""
    assert token.pose
    (x, y), facing = token.pose.centre, token.pose.facing
    width, depth = max(1, round(token.pose.width)), max(1, round(token.pose.depth))
    east, south = shape(width, depth, facing).middle
    return Card(round(x - east), round(y - south), facing, width, depth)


def _state(token: Token) -> str:
    return ", ".join(alt.notes(token, "strength "))


def _angle(start: Point, end: Point) -> float:
    """Measure clockwise from the north."""
    return atan2(end[0] - start[0], start[1] - end[1]) % tau
