"""The map in words, for screen readers."""

import asyncio
from collections.abc import Iterator
from itertools import islice

from bot.core.scene import MapScene, Scene
from bot.render import alt, prose
from bot.rules.battle.scenes import scene
from cogs.ui import text
from cogs.ui.call import Call
from cogs.ui.controls import control, leafed

OWN, PUBLIC = "own", "public"
_QUICK_PAGES = 4
"""A page is found by writing those before it, so a later one would hold up other servers."""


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
    unread = islice(text.leaf_through(_lines(shown), headed=True), int(page) + 1)
    if int(page) < _QUICK_PAGES:
        leaves = list(unread)
    else:
        await call.acknowledge(private)
        leaves = await asyncio.to_thread(list, unread)
    panel = leafed(text_map, sitting, title, leaves, page, whose, spot)
    await (call.show(panel) if private else call.send(panel))


def _lines(shown: Scene) -> Iterator[str]:
    for heading, told in prose.describe(shown):
        for place, each in enumerate(told):
            yield f"### {text.escape(heading)}\n" * (not place) + f"- {text.escape(each)}"
