"""Buttons and menus that hold only ids, so that they work after a restart.

A custom id is "game:turn:control", followed by any short arguments.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Concatenate

import discord
from discord import ButtonStyle, SelectOption, ui

from bot.core.errors import Refusal
from bot.table import Sitting
from cogs.ui.call import Call
from cogs.ui.text import shorten

MENU_LIMIT = 25
Handler = Callable[Concatenate[Call, ...], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Control:
    name: str
    handler: Handler
    one_turn: bool

    async def __call__(self, call: Call, *args: Any) -> None:
        await self.handler(call, *args)

    def id(self, sitting: Sitting[Any], *args: object) -> str:
        return ":".join(map(str, (sitting.record.id, sitting.record.turn, self.name, *args)))

    def button(
        self,
        sitting: Sitting[Any],
        label: str,
        *args: object,
        style: ButtonStyle = ButtonStyle.secondary,
    ) -> ui.Button[Any]:
        return ui.Button(label=shorten(label, 80), style=style, custom_id=self.id(sitting, *args))

    def menu(
        self,
        sitting: Sitting[Any],
        prompt: str,
        options: Sequence[SelectOption],
        *args: object,
        several: bool = False,
    ) -> ui.Select[Any]:
        return ui.Select(
            custom_id=self.id(sitting, *args),
            placeholder=prompt,
            options=list(options),
            max_values=len(options) if several else 1,
        )


_CONTROLS: dict[str, Control] = {}


def control(name: str, one_turn: bool = False) -> Callable[[Handler], Control]:
    """Register what a press does. Posted messages hold `name`, so it must never change.

    With `one_turn`, the press counts only on the turn that it was posted.
    """

    def register(handler: Handler) -> Control:
        _CONTROLS[name] = Control(name, handler, one_turn)
        return _CONTROLS[name]

    return register


async def route(interaction: discord.Interaction) -> None:
    game, turn, name, *args = str(interaction.custom_id).split(":")
    if name not in _CONTROLS:
        raise Refusal("That button is no longer in use. Use /battle show for a fresh board.")
    pressed = _CONTROLS[name]
    await pressed(Call(interaction, game, int(turn) if pressed.one_turn else None), *args)


def picked(call: Call, menu: Control) -> list[str]:
    """Read a menu of the pressed message: what was just chosen in it, or what it shows chosen."""
    it = call.interaction
    data: Any = it.data
    if _name(data["custom_id"]) == menu.name:
        return list(data["values"])
    assert it.message
    for item in ui.LayoutView.from_message(it.message).walk_children():
        if isinstance(item, ui.Select) and _name(item.custom_id) == menu.name:
            return [option.value for option in item.options if option.default]
    return []


def _name(custom_id: str) -> str:
    return custom_id.split(":")[2]


def option(label: str, value: object, about: str = "", chosen: bool = False) -> SelectOption:
    return SelectOption(
        label=shorten(label), value=str(value), description=shorten(about) or None, default=chosen
    )


def turn_pages(
    pager: Control, sitting: Sitting[Any], page: int, count: int, *args: object, of: str = "page"
) -> list[ui.Button[Any]]:
    """Give the buttons that call `pager(*args, page)` for the pages on either side."""
    steps = ((f"Previous {of}", page - 1), (f"Next {of}", page + 1))
    return [pager.button(sitting, label, *args, to) for label, to in steps if 0 <= to < count]
