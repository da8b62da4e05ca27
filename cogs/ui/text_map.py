"""The map in words, for screen readers."""

import asyncio
from collections.abc import Iterable, Iterator
from itertools import islice

from bot.core.scene import MapScene, Scene
from bot.render import alt, prose
from bot.rules.battle.scenes import scene
from cogs.ui import text
from cogs.ui.call import Call
from cogs.ui.controls import control, paged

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
    lines: Iterable[str] = _lines(shown)
    if int(page) >= _QUICK_PAGES:
        await call.acknowledge(private)
        lines = iter(await asyncio.to_thread(list, islice(text.leaf_through(lines), int(page) + 2)))
    panel = paged(text_map, sitting, title, lines, page, whose, spot)
    await (call.show(panel) if private else call.send(panel))


def _lines(shown: Scene) -> Iterator[str]:
    """Repeat the heading of a section that runs on, so that every page can be read by itself."""
    used = 0
    for heading, told in prose.describe(shown):
        title = f"### {text.escape(heading)}"
        for place, each in enumerate(told):
            item = f"- {text.escape(each)}"
            line = item if place else f"{title}\n{item}"
            if used + len(line) >= text.PAGE:
                used, line = 0, f"{title}{', continued' * bool(place)}\n{item}"
            used += len(line) + 1
            yield line
