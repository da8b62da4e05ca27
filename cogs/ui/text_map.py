"""The map in words, for screen readers."""

import asyncio

from bot.core.scene import MapScene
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
    await call.acknowledge(private)
    lines = [
        line
        for heading, told in await asyncio.to_thread(prose.describe, shown)
        for line in (f"### {text.escape(heading)}", *(f"- {text.escape(each)}" for each in told))
    ]
    # A name might not fit in a button's id, so the next page goes by the square.
    spot = alt.square(shown.around) if type(shown) is MapScene and shown.around else ""
    title = f"## {text.escape(view.name)} · {text.escape(view.status)}"
    panel = paged(text_map, sitting, title, lines, page, whose, spot)
    await (call.show(panel) if private else call.send(panel))
