"""Every link, command and option that the manual names exists."""

import re
from pathlib import Path

import pytest
from discord.app_commands import Group

from docs import reference

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
FOLDERS = {"/data/bannerfall.db"}


def links(page):
    return re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", FENCE.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def commands_named(page):
    text = page.read_text("utf-8")
    spans = (" ".join(each.split()) for each in FENCE.sub("", text).split("`")[1::2])
    lines = (line for block in FENCE.findall(text) for line in block.splitlines())
    return [each for each in (*spans, *lines) if re.match("/[a-z]", each) and each not in FOLDERS]


def exists(tree, typed):
    """Say whether this is a group alone, or a command with options that it has."""
    found, words = tree, typed[1:].split()
    while words and (found is tree or isinstance(found, Group)):
        if not (found := found.get_command(words.pop(0))):
            return False
    options = {each.display_name for each in getattr(found, "parameters", ())}
    # A synopsis lists bare options, and an example gives each a value.
    given = re.findall(r"(?:^| )(\w+):", " ".join(words))
    return set(given or words) <= options


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    listed = {ROOT / link for link in links(ROOT / "README.md")}
    assert not set(PAGES[1:]) - listed


async def test_every_command_and_option_that_is_named_exists(club):
    tree = club.bot.tree
    assert not any(exists(tree, each) for each in ("/war", "/unit fly", "/unit add wings:2"))
    named = [(page.name, each) for page in PAGES for each in commands_named(page)]
    assert len(named) > 300
    assert not [(page, each) for page, each in named if not exists(tree, each)]


async def test_the_command_reference_is_current(club):
    current = reference.PAGE.read_text("utf-8") == reference.reference(club.bot.tree)
    assert current, "A command has changed. Run: uv run python -m docs.reference"
