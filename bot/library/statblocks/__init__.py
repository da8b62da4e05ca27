"""Stat blocks, as people copy them from a PDF or a web page, read into soldiers."""

import re
from collections.abc import Iterator
from itertools import pairwise
from string import capwords

from bot.core.errors import Refusal
from bot.core.model import NAME_LIMIT, refusing
from bot.library.statblocks import creature, fifth, pathfinder
from bot.library.statblocks.draft import Draft, Reading
from bot.library.statblocks.text import flat, pattern, tidy

__all__ = ["MOST_BLOCKS", "MOST_CHARACTERS", "Reading", "read"]

MOST_CHARACTERS = 200_000
MOST_BLOCKS = 100

_TITLE = rf"\(?\bCR:? ?(?:{creature.RATING}|-)"
_FIRST_FIGURE = r"\b(?:AC|Armou?r Class|hp|HP|Hit Points):? ?[0-9]"
_HEAD = pattern(
    # A rating or a size and type opens a block only if it is the last before an AC. A 5e rating
    # is in mid-block, with actions after it.
    rf"(?:{_TITLE}(?:(?!{_TITLE}|Actions|ACTIONS|Hit:).){{0,900}}?"
    rf"|{creature.IDENTITY}(?:(?!{_TITLE} XP|{creature.IDENTITY}).){{0,500}}?){_FIRST_FIGURE}"
)
_NOT_A_NAME = re.compile(r"(?:XP|Source) .*|.* [a-z()]+ [0-9]{1,2}")
"""The lines that can stand between a name and the size: experience, source and class."""
_HEALTH = pattern(r"\b(?:hp|HP|Hit Points):? [0-9]{1,6} ?\([0-9]{1,6}(?:d| HD)")
_PATHFINDER = pattern(r"\bFort:? ?[-+]|Base Atk|flat-footed")
_FIFTH = pattern(r"Hit:|Challenge|Armou?r Class|Hit Points|(?i:passive perception)")


def _name_before(text: str, floor: int, head: int) -> tuple[int, str]:
    """Find where a block's name starts, and the name. The block before has all up to `floor`."""
    end = head
    while end > floor:
        start = text.rfind("\n", 0, end) + 1
        if start < floor:
            break
        line = text[start:end].strip()
        if line and (text.startswith(("CR", "(CR"), head) or not _NOT_A_NAME.fullmatch(line)):
            return start, line
        end = start - 1
    if floor:
        raise Refusal("Those stat blocks run together. Start a new line with each one's name.")
    return head, ""


def _blocks(text: str) -> Iterator[tuple[str, str]]:
    """Give each block's name and the rest of it. Text before the first comes with no name."""
    heads = list(_HEAD.finditer(text))
    if len(heads) > MOST_BLOCKS:
        raise Refusal(f"That is {len(heads):,} stat blocks. Give at most {MOST_BLOCKS} at a time.")
    floors = [0, *(head.end() for head in heads)]
    names = [_name_before(text, at, head.start()) for at, head in zip(floors, heads, strict=False)]
    for (start, name), (end, _) in pairwise([(0, ""), *names, (len(text), "")]):
        yield name, text[start + len(name) : end].strip()


def _reading(name: str, text: str, preface: str = "") -> Reading:
    draft = Draft()
    draft.skip("Before the name", preface)
    name = capwords(name) if name.isupper() else name
    draft.figures["name"] = short = flat(name[:NAME_LIMIT]).strip(" ,:-")
    if len(name) > NAME_LIMIT:
        draft.assumed.append(f"the name is cut to {NAME_LIMIT} characters")
    if len(_HEALTH.findall(text)) > 1:
        raise Refusal(
            f"“{short}” has hit points twice. If a second stat block follows it, give that one "
            "its name and CR, or its size and type."
        )
    game = fifth if _FIFTH.search(text) and not _PATHFINDER.search(text) else pathfinder
    with refusing(f"“{short}” has a figure that cannot be used"):
        game.read_block(draft, text)
        draft.figures["icon"] = creature.icon(draft)
        draft.assumed.append("no drill and no past battles, which would add to its discipline")
        return draft.finish()


def read(text: str) -> list[Reading]:
    """Read every stat block in the text, or refuse them all and say what is missing."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal(
            f"That is {len(text):,} characters. Give at most {MOST_CHARACTERS:,} at a time."
        )
    (_, preface), *blocks = _blocks(tidy(text))
    if not blocks or _HEALTH.search(preface):
        # A block with neither a rating nor a size has only its first line for a name.
        name = re.split(rf"\n|{pattern(_TITLE).pattern}|{_FIRST_FIGURE}", preface, maxsplit=1)[0]
        blocks, preface = [(name.strip(), preface[len(name) :].strip()), *blocks], ""
    return [_reading(*blocks[0], preface), *(_reading(*block) for block in blocks[1:])]
