"""An entry as a file gives it, and what both kinds of file need."""

import re
from typing import NamedTuple

from bot.core.errors import Refusal
from bot.core.names import fold
from bot.library.uploads import excerpt
from bot.rules.spotlight.custom import TableName


class Row(NamedTuple):
    line: int
    kind: TableName | None
    title: str
    text: str
    success: str = ""
    failure: str = ""


def refuse(line: int, value: str, problem: str) -> Refusal:
    return Refusal(f"Line {line}: {excerpt(value)} {problem}")


def label_of(words: str) -> str:
    """Reduce a heading to its words: "**Text (required):**" is "text"."""
    return fold(re.sub(r"\(.*?\)|[*#:.=\[\]\"]", " ", words[:100]))


def kind_of(words: str, ending: str = "s?") -> TableName | None:
    qualifier = r"(?:my|our|custom|field|sudden|battle|random|d\d+) "
    named = re.fullmatch(rf"(?:{qualifier})*(event|twist){ending}(?: table)?", label_of(words))
    return None if not named else "event" if named[1] == "event" else "twist"
