"""A message in Components V2: text, a picture or a file, and rows of controls."""

import asyncio
import io
from typing import Any, Self

import discord
from discord import ui

from bot.core.scene import Scene
from bot.render import Picture, draw

GOLD = 0xE0A82E


class Panel(ui.LayoutView):
    def __init__(self, text: str = "", colour: int | None = None) -> None:
        super().__init__(timeout=None)
        self._box: ui.Container[Self] = ui.Container(accent_colour=colour)
        self._files: dict[str, bytes] = {}
        self.pings: list[int] = []
        self.add_item(self._box)
        self.text(text)

    def is_finished(self) -> bool:
        """Keep discord.py from holding on to the view: `controls` routes presses by their ids."""
        return True

    def text(self, markdown: str) -> Self:
        if markdown:
            self._box.add_item(ui.TextDisplay(markdown))
        return self

    async def picture(self, scene: Scene) -> Self:
        return self.image(await asyncio.to_thread(draw, scene))

    def image(self, picture: Picture) -> Self:
        self._files[picture.filename] = picture.data
        image = discord.MediaGalleryItem(
            f"attachment://{picture.filename}", description=picture.alt
        )
        self._box.add_item(ui.MediaGallery(image))
        return self

    def file(self, name: str, data: bytes) -> Self:
        self._files[name] = data
        self._box.add_item(ui.File(f"attachment://{name}"))
        return self

    def row(self, *controls: ui.Item[Any]) -> Self:
        """Add one menu, or any number of buttons, five to a row."""
        for start in range(0, len(controls), 5):
            self._box.add_item(ui.ActionRow(*controls[start : start + 5]))
        return self

    def message(self) -> dict[str, Any]:
        """Give the arguments that send this panel, which pings nobody but `pings`."""
        users = [discord.Object(user) for user in self.pings]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users)
        return {"view": self, "files": self.files(), "allowed_mentions": mentions}

    def files(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(data), name) for name, data in self._files.items()]
