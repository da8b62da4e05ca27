"""The map in words, for screen readers."""

from collections.abc import Iterator

from bot.core.scene import MapScene, Scene
from bot.render import alt, prose
from bot.rules.battle.scenes import scene
from cogs.ui import text
from cogs.ui.call import Call
from cogs.ui.controls import control, paged

OWN, PUBLIC = "own", "public"


@control("text-map")
async def text_map(call: Call, whose: str = OWN, around: str = "", page: str = "0") -> None:
    """A press is always answered in private, so that each reader turns their own pages."""
    sitting = await call.sit()
    view = sitting.own if whose == OWN or sitting.private else sitting.public
    shown = scene(view, around or None)
    private = whose == OWN or call.is_press
    # A name might not fit in a button's id, so the next page goes by the square.
    spot = alt.square(shown.around) if type(shown) is MapScene and shown.around else ""
    title = f"## {text.escape(view.name)} · {text.escape(view.status)}"
    panel = paged(text_map, sitting, title, _blocks(shown), page, whose, spot)
    await (call.show(panel) if private else call.send(panel))


def _blocks(shown: Scene) -> Iterator[str]:
    """Repeat the heading of a section that runs on, so that every page can be read by itself."""
    for heading, told in prose.describe(shown):
        parts = text.leaf_through((f"- {text.escape(line)}" for line in told), text.PAGE - 200)
        for place, part in enumerate(parts):
            yield f"### {text.escape(heading)}{', continued' * bool(place)}\n{part}"
