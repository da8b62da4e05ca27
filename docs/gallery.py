"""Fight every bundled scenario and draw docs/gallery.md. Run `uv run python -m docs.gallery`."""

import copy
import io
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from bot.core.dice import Dice
from bot.core.ruleset import Recruit
from bot.core.scene import MapScene, Scene
from bot.core.viewer import PUBLIC, Viewer
from bot.library.scenarios import scenarios
from bot.library.tables import tables
from bot.library.troops import troops
from bot.render import draw
from bot.rules.battle import field, opening, rounds, scenes, story, units
from bot.rules.battle.state import Battle
from bot.rules.battle.systems import find_troop
from bot.rules.spotlight.heroes import Hero
from tests.simulate import do

DOCS = Path(__file__).parent
SEED, PRESSES, WIDTH = 1, 5, 990
HEROES = ("Mira", "Brother Aldous", "Pip")
HOSTS = {
    "Crown": ("Pikemen", "Men-at-Arms", "Knights", "Archers"),
    "Horde": ("Orcs", "Ogres", "Wolf Riders", "Goblin Archers"),
    "Barrow": ("Skeletons", "Wights", "Grave Riders", "Bone Archers"),
    "Holds": ("Dwarf Axes", "Dwarf Ironguard", "Ram Riders", "Dwarf Crossbows"),
}
OPENING = """# Gallery

Boards from real battles, each at its liveliest of the first few presses of Next.
[Reading the map](maps.md) explains the marks.
"""


def liveliness(scene: Scene) -> int:
    if not isinstance(scene, MapScene):
        return 0
    kinds = {arrow.stroke for arrow in scene.arrows} | {area.instant for area in scene.areas}
    return 3 * len(kinds) + sum(bool(token.loss) + token.routing for token in scene.tokens)


def liveliest(battle: Battle, presses: int = PRESSES) -> Scene:
    dice, boards = Dice(SEED), list[Scene]()
    while battle.forces and not battle.winner and len(boards) < presses:
        do(battle, rounds.advance(), dice)
        boards.append(copy.deepcopy(scenes.scene(battle.view(PUBLIC), framed=True)))
    return max(boards or [scenes.scene(battle.view(PUBLIC))], key=liveliness)


def host(name: str, sides: int, copies: int, width: int, height: int) -> Battle:
    """Draw up so many copies of each of a side's troops, on a generated field."""
    battle = opening.empty(name, sides=",".join(list(HOSTS)[:sides]))
    do(battle, field.generate("plains", width, height), Dice(SEED))
    for side in battle.sides():
        for troop in HOSTS[side]:
            soldier = find_troop(troop, battle.ruleset, troops())
            units.enlist(battle, Recruit(soldier, troop, side), copies)
    return battle


def reach(battle: Battle) -> Scene:
    """Show the first side's unit that has the most kinds of choice after two rounds."""
    do(battle, rounds.advance(2), Dice(SEED))
    view = battle.view(Viewer(battle.sides()[0]))
    pictures = (scenes.reach(view, unit) for unit in view.commanded)
    return max(pictures, key=lambda s: (bool(s.reach.range), bool(s.reach.move)) if s.reach else ())


def track() -> Scene:
    battle, dice = opening.empty("The Night of Knives", "spotlight"), Dice(SEED)
    battle.spotlight.heroes = [Hero(name=name) for name in HEROES]
    for result in ("success", "failure", "success"):
        do(battle, story.event(tables()), dice)
        do(battle, story.outcome(result), dice)
    do(battle, story.event(tables()), dice)
    return scenes.scene(battle.view(PUBLIC))


def pictures() -> Iterator[tuple[str, str, Scene]]:
    for key, scenario in scenarios().items():
        battle = scenario.battle()
        battle.spotlight.heroes = [Hero(name=name) for name in HEROES]
        yield key, f"{scenario.name}: `{key}`, {scenario.rules} rules", liveliest(battle)
    yield "spotlight", "A battle without armies: spotlight rules", track()
    yield "reach", "A unit's reach, from `/unit show`", reach(scenarios()["ford"].battle())
    yield "four", "Four sides", liveliest(host("Four Crowns", 4, 1, 60, 48))
    yield "forty", "Forty units", liveliest(host("The Long Field", 2, 5, 60, 40))
    yield "host", "1,248 units", liveliest(host("The Great Muster", 2, 156, 300, 200), 4)


def main() -> None:
    folder, page = DOCS / "images" / "gallery", [OPENING]
    folder.mkdir(exist_ok=True)
    for stale in folder.iterdir():
        stale.unlink()
    for key, caption, scene in pictures():
        image = Image.open(io.BytesIO(draw(scene).data)).convert("RGB")
        image.thumbnail((WIDTH, WIDTH), Image.Resampling.LANCZOS)
        image.save(folder / f"{key}.webp", quality=72, method=6)
        page.append(f"## {caption}\n\n![{caption.replace('`', '')}](images/gallery/{key}.webp)\n")
    (DOCS / "gallery.md").write_text("\n".join(page), "utf-8")


if __name__ == "__main__":
    main()
