"""Write docs/commands.md from the cogs. Run `uv run python -m docs.reference`."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from discord.app_commands import Command, CommandTree, Group, Parameter

from tests.driver import Club

PAGE = Path(__file__).with_name("commands.md")
OPENING = """# Command reference

<!-- Written by `uv run python -m docs.reference`. To change it, change the cogs. -->

An option in **bold** is required. Whatever names a thing has autocomplete, and also works typed.
"""
COMMON = 5
"""An option that this many of a group's commands share is explained once."""


def reference(tree: CommandTree) -> str:
    tops = sorted(tree.get_commands(), key=lambda top: top.name)
    return "\n".join([OPENING, *(line for top in tops for line in _section(top))])


def _section(top: Command | Group) -> Iterator[str]:
    walked = top.walk_commands() if isinstance(top, Group) else [top]
    commands = sorted(
        (each for each in walked if isinstance(each, Command)), key=lambda c: c.qualified_name
    )
    uses = Counter(_option(each) for command in commands for each in command.parameters)
    common = [option for option, count in uses.items() if count >= COMMON]
    yield f"## /{top.name}\n"
    if common:
        yield f"Shared options: {_join(common)}\n"
    yield "| Command | What it does, and its options |\n|---|---|"
    for command in commands:
        options = (_option(each) for each in command.parameters)
        told = _join((name, "" if (name, about) in common else about) for name, about in options)
        about = command.description + (f"<br>{told}" if told else "")
        yield f"| `/{command.qualified_name}` | {about} |"
    yield ""


def _option(option: Parameter) -> tuple[str, str]:
    name = f"`{option.display_name}`"
    about = "" if option.description == "…" else option.description  # discord.py's stand-in.
    if option.choices:
        about = f"{about} ({', '.join(choice.name for choice in option.choices)})".strip()
    return f"**{name}**" if option.required else name, about


def _join(options: Iterable[tuple[str, str]]) -> str:
    return " · ".join(f"{name} {about}".strip() for name, about in options)


async def main() -> None:
    with TemporaryDirectory() as folder:
        async with Club.open(Path(folder) / "bannerfall.db") as club:
            PAGE.write_text(reference(club.bot.tree), "utf-8")


if __name__ == "__main__":
    asyncio.run(main())
