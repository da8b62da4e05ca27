from pathlib import Path

import pytest

from bot.library import manual
from cogs.ui.text import PAGE

DOCS = sorted((Path(__file__).parents[2] / "docs").glob("*.md"))
TITLES = [page.read_text("utf-8").splitlines()[0].removeprefix("# ") for page in DOCS]
RULES = {
    "phalanx": "CMD",
    "Quick combat": "Leadership",
    "fireball": "d6",
    "charge": "+2",
    "initiative": "Charisma bonus",
    "general": "first leader",
    "commander": "first leader",
    "trapped": "−5",
    "fearless": "never roll",
    "ferocious": "each such enemy",
    "ammunition": "each shot",
    "flying": "aloft",
    "lance": "×3",
    "barding": "half its",
    "succession": "takes over",
    "ransom": "prisoners",
    "rout": "double speed",
    "wheel": "wr90",
    "about face": "af",
    "How do I form a phalanx?": "CMD",
    "xyzzy": "no topic",
}


async def test_one_press_starts_a_first_battle(club):
    welcome = await club.ann.run("help")
    assert welcome.private
    board = await club.ann.press(welcome, "Start a first battle")
    assert not board.private and f"{club.ann.mention} (GM)" in board.text
    assert "Round" in (await club.ann.press(board, "Next")).text

    refusal = await club.bob.press(await club.bob.run("help"), "Start a first battle")
    assert refusal.private and "already has a battle" in refusal.text


async def test_the_tutorial_is_whole_on_one_page_and_leads_back(club):
    page = await club.ann.press(await club.ann.run("help"), "Tutorial")
    assert "### 1. Start the battle" in page.text and "Where to go from here" in page.text
    assert "Start a first battle" in (await club.ann.press(page, "Contents")).buttons


async def test_what_follows_a_table_is_set_apart_from_its_last_row(club):
    page = await club.ann.run("help", topic="playing")
    assert "`NW`\n\nNames ignore case" in page.text
    assert "and the like.\n\n- **Give an order**" in page.text


async def test_every_page_is_in_a_menu_and_is_found_by_its_title(club):
    welcome = await club.ann.run("help")
    offered = [title for menu in welcome.menus for title in welcome.options(menu)]
    assert sorted(offered) == sorted(TITLES)
    assert (
        f"## {offered[-1]}" in (await club.ann.choose(welcome, welcome.menus[-1], offered[-1])).text
    )
    for title in TITLES:
        assert (await club.ann.run("help", topic=title)).text.startswith(f"## {title}\n")


async def test_a_long_page_is_read_to_its_end(club):
    page = await club.ann.run("help", topic="hex")
    while "Next page" in page.buttons:
        page = await club.ann.press(page, "Next page")
    assert manual.sections()["hex"][-1].lines[-1] in page.text


def test_no_line_is_cut_short_or_keeps_markup_that_discord_lacks():
    for topic in manual.topics():
        for line in topic.lines:
            assert len(line) < PAGE - 100 and line.count("```") % 2 == 0, topic.section
            assert not any(mark in line for mark in ("](", "<br>", "<!--", "|--")), topic.section


@pytest.mark.parametrize("typed", ["/unit add", "unit add"])
async def test_a_command_is_found_with_its_options(club, typed):
    assert "`copies`" in (await club.ann.run("help", topic=typed)).text


async def test_the_rules_of_the_channels_battle_come_first(club):
    async def first_section():
        return (await club.ann.run("help", topic="morale")).text.splitlines()[1]

    assert "Tactical" in await first_section()
    await club.gm.run("battle start", rules="kingdom")
    assert "Kingdom" in await first_section()


async def test_a_rule_is_found_by_its_name_or_in_the_text(club):
    for topic, told in RULES.items():
        reply = await club.ann.run("help", topic=topic)
        assert reply.private and told in reply.text, topic


async def test_what_autocomplete_offers_is_found(club):
    for typed in ("", "charge"):
        for topic in list((await club.ann.complete("help", "topic", typed)).values())[:5]:
            assert topic in (await club.ann.run("help", topic=topic)).text.lower()
