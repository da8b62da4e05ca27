"""Buttons and menus that hold only ids, so that they work after a restart.

A custom id is "game:turn:control", followed by any short arguments.
"""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from math import ceil
from typing import Any, Concatenate, Self, TypeVar

import discord
from discord import ButtonStyle, SelectOption, ui

from bot.core.errors import Refusal
from bot.table import Sitting
from cogs.ui.call import Call
from cogs.ui.panel import Panel
from cogs.ui.text import Leaf, leaf_through, shorten

T = TypeVar("T")

MENU_LIMIT = 25
Handler = Callable[Concatenate[Call, ...], Awaitable[None]]


class Control:
    """A kind of press. Posted messages hold its name, so that must never change.

    With `one_turn`, a press counts only on the turn that it was posted.
    """

    def __init__(self, name: str, one_turn: bool = False) -> None:
        self.name = name
        self.one_turn = one_turn

    def handles(self, handler: Handler) -> Self:
        """Say what a press does. A layout can declare a control and leave this to another file."""
        self.handler = handler
        _CONTROLS[self.name] = self
        return self

    async def __call__(self, call: Call, *args: Any) -> None:
        await self.handler(call, *args)

    def id(self, sitting: Sitting[Any] | None, *args: object) -> str:
        game, turn = (sitting.record.id, sitting.record.turn) if sitting else ("", 0)
        return ":".join(map(str, (game, turn, self.name, *args)))

    def form(
        self,
        sitting: Sitting[Any] | None,
        title: str,
        fields: Sequence[ui.Label[Any]],
        *args: object,
    ) -> ui.Modal:
        modal = ui.Modal(title=title, custom_id=self.id(sitting, *args))
        for field in fields:
            modal.add_item(field)
        modal.stop()  # Like a press, the answer is routed by its id.
        return modal

    def button(
        self,
        sitting: Sitting[Any] | None,
        label: str,
        *args: object,
        style: ButtonStyle = ButtonStyle.secondary,
    ) -> ui.Button[Any]:
        return ui.Button(label=shorten(label, 80), style=style, custom_id=self.id(sitting, *args))

    def menu(
        self,
        sitting: Sitting[Any] | None,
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
    return Control(name, one_turn).handles


async def route(interaction: discord.Interaction) -> None:
    parts = str(interaction.custom_id).split(":")
    if len(parts) < 3 or parts[2] not in _CONTROLS:
        raise Refusal("That button is no longer in use. Use /battle show for a fresh board.")
    game, turn, name, *args = parts
    pressed = _CONTROLS[name]
    await pressed(Call(interaction, game, int(turn) if pressed.one_turn else None), *args)


def picked(call: Call, menu: Control) -> list[str]:
    """Read a menu of the pressed message: what was just chosen in it, or what it shows chosen."""
    it = call.interaction
    data: Any = it.data
    if _name(data["custom_id"]) == menu.name:
        return list(data["values"])
    assert it.message
    parts: list[Any] = list(it.message.components)
    for part in parts:
        parts += getattr(part, "children", ())
        if isinstance(part, discord.SelectMenu) and _name(part.custom_id) == menu.name:
            return [option.value for option in part.options if option.default]
    return []


def text_field(
    label: str, key: str, hint: str = "", most: int = 100, required: bool = True
) -> ui.Label[Any]:
    style = discord.TextStyle.paragraph if most > 100 else discord.TextStyle.short
    field: ui.TextInput[Any] = ui.TextInput(
        custom_id=key, style=style, max_length=most, required=required
    )
    return ui.Label(text=label, description=hint or None, component=field)


def answers(call: Call) -> dict[str, str]:
    """Read a submitted form."""
    data: Any = call.interaction.data
    fields = (label["component"] for label in data["components"])
    return {field["custom_id"]: field.get("value") or "" for field in fields}


def _name(custom_id: str) -> str:
    return custom_id.split(":")[2]


def option(label: str, value: object, about: str = "", chosen: bool = False) -> SelectOption:
    return SelectOption(
        label=shorten(label), value=str(value), description=shorten(about) or None, default=chosen
    )


def menu_page(
    items: Sequence[T], page: int, size: int = MENU_LIMIT
) -> tuple[Sequence[T], int, int]:
    """Give a menu's worth of items, the number of that page, and how many pages there are."""
    count = ceil(len(items) / size)
    page = min(page, count - 1)
    return items[page * size : (page + 1) * size], page, count


def turn_pages(
    pager: Control,
    sitting: Sitting[Any] | None,
    page: int,
    count: int,
    *args: object,
    of: str = "page",
) -> list[ui.Button[Any]]:
    """Give the buttons that call `pager(*args, page)` for the pages on either side."""
    steps = ((f"Previous {of}", page - 1), (f"Next {of}", page + 1))
    return [pager.button(sitting, label, *args, to) for label, to in steps if 0 <= to < count]


def paged(
    pager: Control,
    sitting: Sitting[Any] | None,
    heading: str,
    lines: Iterable[str],
    page: str,
    *args: object,
) -> Panel:
    """Lay out one page of long text, with buttons for its neighbours."""
    return leafed(pager, sitting, heading, list(leaf_through(lines)), page, *args)


def leafed(
    pager: Control,
    sitting: Sitting[Any] | None,
    heading: str,
    leaves: Sequence[Leaf],
    page: str,
    *args: object,
) -> Panel:
    """Do as `paged` with pages that are ready. Those past the one to show can be left out."""
    number, whole = min(int(page), len(leaves) - 1), leaves[-1].is_last
    count = len(leaves) + (not whole)
    footer = f"\n-# Page {number + 1}{f' of {count}' * whole}" * (count > 1)
    panel = Panel(f"{heading}\n{leaves[number].text}{footer}")
    return panel.row(*turn_pages(pager, sitting, number, count, *args))
