"""The manual's tutorial and examples, read from its pages and played through the cogs."""

import json
import re
from pathlib import Path

import pytest
from discord import AppCommandOptionType as Type

from cogs.ui import errors

DOCS = Path(__file__).parents[2] / "docs"
STEP = re.compile(
    r"^(?P<command>/.+)$"
    r"|[Pp]ress\s\*\*(?P<button>[^*]+)\*\*"
    r"|[Pp]ick\s\*\*(?P<choice>[^*]+)\*\*\sunder\s(?P<menu>\w+)",
    re.MULTILINE,
)
EXAMPLES = {
    f"{page.stem}-{number}": block.splitlines()
    for page in sorted(DOCS.glob("*.md"))
    for number, block in enumerate(page.read_text("utf-8").split("```")[1::2], 1)
    if re.match(r"\w*\n/(battle|campaign|siege) start", block)
}


@pytest.fixture(autouse=True)
def refusals(monkeypatch):
    """Fail if the bot refuses anything."""
    told, explain = [], errors._explain
    monkeypatch.setattr(errors, "_explain", lambda it, why: told.append(why) or explain(it, why))
    yield
    assert not told


async def type_in(club, line):
    """Run `/unit add troop:Town Watch copies:2` as the GM."""
    name, *given = re.split(r" ([a-z]\w*):", line.removeprefix("/"))
    [command] = (each for each in club.bot.tree.walk_commands() if each.qualified_name == name)
    types = {each.display_name: each.type for each in command.parameters}
    read = {
        Type.integer: int,
        Type.number: float,
        Type.boolean: {"True": True, "False": False}.__getitem__,
        Type.user: lambda typed: getattr(club, typed.removeprefix("@").lower()),
    }
    pairs = zip(given[::2], given[1::2], strict=True)
    return await club.gm.run(name, **{key: read.get(types[key], str)(v) for key, v in pairs})


async def test_the_tutorial_plays_a_battle_to_its_end(club):
    replies = []
    for step in STEP.finditer((DOCS / "tutorial.md").read_text("utf-8")):
        if step["command"]:
            reply = await type_in(club, step["command"])
        elif step["button"]:
            label = " ".join(step["button"].split())
            reply = await club.gm.press([r for r in replies if label in r.buttons][-1], label)
        else:
            reply = await club.gm.choose(replies[-1], step["menu"], step["choice"])
        replies.append(reply)

    assert "has ended" in replies[-1].text
    await club.gm.run("gm reopen")
    [file] = (await club.gm.run("battle export")).files.values()
    battle = json.loads(file)
    assert battle["winner"] and battle["round"] and len(battle["spotlight"]["events"]) == 1


@pytest.mark.parametrize("example", EXAMPLES)
async def test_an_example_that_starts_a_game_runs_as_it_is_written(club, example):
    for line in EXAMPLES[example][1:]:
        assert (await type_in(club, line)).messages, line
