"""Made-up scenes for the pictures' tests and benchmark."""

import math
import random
from dataclasses import replace

from PIL import Image

from bot.core.battlefield import Battlefield, Feature, Terrain
from bot.core.grid import Facing, Grid, Square
from bot.core.scene import (
    Arrow,
    HeroMark,
    Icon,
    Litter,
    MapScene,
    Marker,
    Patch,
    Pose,
    Ranks,
    Stage,
    Stop,
    Stroke,
    Stuff,
    Tag,
    Token,
    TrackHero,
    TrackScene,
)
from bot.render import artwork, picture

SIDES = ("Crown", "Horde", "Free Companies", "Barrow Host")
TROOPS = {
    Icon.SWORDS: "Men-at-Arms",
    Icon.AXES: "Orc Axes",
    Icon.SPEARS: "Pikemen",
    Icon.BOW: "Longbows",
    Icon.HORSE: "Knights",
    Icon.WOLF: "Wolf Riders",
    Icon.SKULL: "Skeletons",
    Icon.MAGIC: "War Mages",
    Icon.MONSTER: "Ogres",
}
HEROES = ("Mira", "Brother Aldous", "Thorgrim", "Éowyn", "Pip")
_POSTS = ("Front line", "Rear guard", "With the commander", "Left flank", "")
_EVENTS = (
    "Hold the Line!",
    "Death From Above!",
    "Medic!",
    "Right Place Right Time",
    "Innocents In Peril",
    "Traitorous Scum",
    "A Worthy Foe",
)
_PATCHES = (
    (Terrain.HILLTOP, 0.2, 0.82, 0.09),
    (Terrain.HILL, 0.21, 0.82, 0.19),
    (Terrain.FOREST, 0.07, 0.14, 0.19),
    (Terrain.FOREST, 0.66, 0.95, 0.12),
    (Terrain.CRAG, 0.6, 0.04, 0.07),
    (Terrain.ROUGH, 0.56, 0.08, 0.14),
)


def valley(width, height, seed=0):
    """Make a field with every kind of terrain."""

    def terrain(x, y):
        on_road = abs(y - 0.5 - 0.06 * math.sin(6 * x))
        if abs(x - 0.86 - 0.04 * math.sin(8 * y + seed)) < 0.04:
            return Terrain.FORD if on_road < 0.08 else Terrain.WATER
        if on_road < 0.025:
            return Terrain.ROAD
        wobble = 1 + 0.14 * math.sin(19 * x + seed) * math.cos(15 * y)
        inside = (kind for kind, *at, size in _PATCHES if math.dist((x, y), at) < size * wobble)
        return next(inside, Terrain.OPEN)

    places = (("Harrow Ford", 0.84, 0.45), ("Gallows Hill", 0.2, 0.82), ("Blackwood", 0.08, 0.14))
    return Battlefield(
        rows=["".join(terrain(x / width, y / height) for x in range(width)) for y in range(height)],
        features=[
            Feature(name=name, at=Square(int(x * width), int(y * height))) for name, x, y in places
        ],
    )


def melee(field, units, sides=2, seed=0):
    """Spread units over a field. Each seed moves and wounds them all, and leaves them arrows."""
    luck = random.Random(seed)
    across = math.ceil(math.sqrt(units * field.width / field.height))
    down = math.ceil(units / across)
    tokens, arrows = [], []
    for index in range(units):
        side, icon = index * sides // units, list(TROOPS)[index % len(TROOPS)]
        x = int((index % across + 0.5) * field.width / across) + luck.choice((-0.5, 0, 0.5))
        y = int((index // across + 0.5) * field.height / down) + luck.choice((-0.5, 0.5))
        facing = luck.choice([*Facing, *[Facing.NORTH, Facing.SOUTH] * 6])
        stroke = luck.choice([*Stroke, Stroke.MOVE, Stroke.MOVE, Stroke.MOVE])
        routing = stroke is Stroke.ROUT
        tags = luck.choice([(), (), (), (Tag("phalanx"),), (Tag("flanked", alarm=True),)])
        tokens.append(
            Token(
                number=index + 1,
                name=TROOPS[icon],
                side=side,
                icon=icon,
                strength=luck.randint(10, 200),
                max_strength=200,
                pose=Pose((x, y), 6, 3, facing),
                tags=(Tag("routing", alarm=True),) if routing else tags,
                leader=index % 7 == 0,
                routing=routing,
                loss=luck.choice((0, luck.randint(1, 40))),
            )
        )
        east, south = facing.step
        if stroke is Stroke.VOLLEY:
            points = (x, y), luck.choice(tokens[-2 * across :]).pose.centre
        else:
            points = (x - 5 * east + luck.randint(-2, 2), y - 5 * south), (x, y)
        arrows.append(Arrow(stroke, side, points))
    status = f"Round {seed + 1} · waiting for Crown"
    return MapScene(field, SIDES[:sides], tuple(tokens), tuple(arrows), "Harrow Ford", status)


def with_heroes(scene):
    """Put three heroes with one unit, one with another, and one in the open."""
    first, other = (token.pose.centre for token in scene.tokens[1:3])
    spots = first, first, first, other, (scene.field.width / 2, scene.field.height / 3)
    return replace(scene, heroes=tuple(map(HeroMark, HEROES, spots)))


def banner(turn=0):
    ramp = Image.linear_gradient("L").rotate(turn)
    colours = Image.merge("RGB", [ramp, Image.radial_gradient("L"), ramp.rotate(90)])
    return artwork.banner(picture.jpeg(colours, 90))


BANNERS = banner(), banner(180)


def in_full(scene, seed=0):
    """Frame a scene as the board does, with heroes, banners, formations, spells and a lost unit."""
    luck = random.Random(seed)
    first, *rest = (replace(token, ranks=list(Ranks)[token.number % 6]) for token in scene.tokens)
    spots = (map(int, token.pose.centre) for token in luck.sample(rest, 4))
    areas = (
        Patch(stuff.value, stuff, (x, y, x + 4, y + 2), instant=index < 2)
        for index, (stuff, (x, y)) in enumerate(zip(Stuff, spots, strict=False))
    )
    tokens = replace(first, pose=None, fell=first.pose.centre), *rest
    return with_heroes(
        replace(scene, tokens=tokens, areas=tuple(areas), banners=BANNERS, framed=True)
    )


def adrift(scene, field, east, south):
    """Set a small battle down on a larger field."""

    def moved(point):
        return point[0] + east, point[1] + south

    tokens = (replace(t, pose=replace(t.pose, centre=moved(t.pose.centre))) for t in scene.tokens)
    arrows = (replace(a, points=tuple(map(moved, a.points))) for a in scene.arrows)
    return replace(scene, field=field, tokens=tuple(tokens), arrows=tuple(arrows))


def journey(stops=6, played=4, heroes=5, seed=0):
    """Make a track with so many events settled, and the next one open."""
    luck = random.Random(seed)
    names = [f"{HEROES[n % 5]} {n // 5 or ''}".strip() for n in range(heroes)]
    outcomes = Stage.WON, Stage.LOST, Stage.WON, Stage.PASSED, Stage.WON
    met = [
        Stop(
            _EVENTS[(n + seed) % len(_EVENTS)],
            outcomes[(n + seed) % 5] if n < played else Stage.OPEN,
            tuple(luck.sample(names, min(heroes, (2, heroes, 1)[n % 3]))),
        )
        for n in range(min(stops, played + 1))
    ]
    stages = [stop.stage for stop in met]
    return TrackScene(
        title="The Siege of Karn Hollow",
        status=f"Event {len(met)} of {stops}",
        stops=(*met, *[Stop("", Stage.AHEAD)] * (stops - len(met))),
        final=Stage.AHEAD,
        complications=stages.count(Stage.LOST),
        tide=stages.count(Stage.WON) - stages.count(Stage.LOST),
        heroes=tuple(
            TrackHero(name, sum(name in s.heroes for s in met), luck.randint(3, 18), _POSTS[n % 5])
            for n, name in enumerate(names)
        ),
    )


def on_hexes(scene):
    """Move a scene's units into the nearest hexes, and litter the ground around them."""

    def snapped(point):
        return Grid.HEXES.centre(Square(int(point[0]), int(point[1])))

    poses = [Pose(snapped(token.pose.centre), 0.92, 0.92, Facing.NORTH) for token in scene.tokens]
    markers = (
        Marker(list(Litter)[n % 3], Square(int(pose.centre[0]), int(pose.centre[1]) + n % 2), n + 1)
        for n, pose in enumerate(poses)
    )
    return replace(
        scene,
        grid=Grid.HEXES,
        tokens=tuple(replace(t, pose=pose) for t, pose in zip(scene.tokens, poses, strict=True)),
        arrows=tuple(replace(a, points=tuple(map(snapped, a.points))) for a in scene.arrows),
        markers=tuple(marker for marker in markers if scene.field.holds(marker.at)),
    )
