"""A soldier in the course of being read, and the account of what was left out or filled in."""

import re
from dataclasses import dataclass, field
from typing import Any

from bot.core.soldier import Soldier
from bot.library.statblocks.text import flat, pattern, sections

NOTE_LIMIT = 500
Figures = dict[str, Any]


@dataclass(frozen=True)
class Reading:
    soldier: Soldier
    unused: list[str]
    """What the block says that the troop does not have."""
    assumed: list[str]
    """What the troop has that the block does not say."""


@dataclass
class Draft:
    """Readers take what they understand out of the entries. Whatever stays is reported unused."""

    figures: Figures = field(default_factory=dict)
    entries: dict[str, str] = field(default_factory=dict)
    unused: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)

    def enter(self, text: str, labels: re.Pattern[str]) -> None:
        """File text under the names of the groups that match its labels. The first one counts."""
        first = labels.search(text)
        self.skip("", text[: first.start() if first else None])
        for found, entry in sections(text, labels):
            label, entry = (found.lastgroup or "").replace("_", " "), entry.lstrip(": \n")
            if label and label not in self.entries:
                self.entries[label] = entry
            else:
                self.skip(label, entry)

    def peek(self, label: str) -> str:
        return flat(self.entries.get(label, ""))

    def pop(self, label: str) -> str:
        return self.entries.pop(label, "")

    def take(self, label: str, wanted: str) -> re.Match[str] | None:
        """Remove the first match from an entry, ignoring case."""
        entry = self.peek(label)
        if found := re.search(wanted, entry, re.IGNORECASE):
            self.entries[label] = entry[: found.start()] + entry[found.end() :]
        return found

    def number(self, figure: str, label: str, wanted: str, otherwise: int) -> int:
        """Take the number that starts an entry, or assume one."""
        if found := self.take(label, f"^{wanted}"):
            return int(found[0])
        self.assumed.append(f"{figure} {otherwise}, since none is given")
        return otherwise

    def add(self, figure: str, *values: Any) -> None:
        self.figures[figure] = [*dict.fromkeys([*self.figures.get(figure, []), *values])]

    def skip(self, label: str, text: str) -> None:
        """Report text as unused, unless it is only the punctuation around what was taken."""
        text = ", ".join(filter(None, re.split(r" ?[,;](?![0-9]) ?", flat(text)))).strip(" .,:")
        if re.search(r"\w", re.sub(r"\b(?:and|or)\b", "", text)):
            self.unused.append(f"{label}: {text}" if label else text)

    def skip_whole(self, *labels: str) -> None:
        """Report by name alone the entries that never matter in a battle."""
        if present := [label for label in labels if self.pop(label)]:
            self.unused.append(", ".join(present))

    def finish(self) -> Reading:
        for label, entry in self.entries.items():
            self.skip(label, entry)
        soldier = Soldier.model_validate(self.figures)
        return Reading(soldier, _brief(self.unused), _brief(self.assumed))


def labels(unnamed: str, **named: str) -> re.Pattern[str]:
    """Make the pattern for `Draft.enter`. Unnamed labels are headings, which only end an entry."""
    groups = "|".join(f"(?P<{name}>{source})" for name, source in named.items())
    return pattern(rf"(?<![A-Za-z])(?:{groups}|{unnamed})")


def _brief(notes: list[str]) -> list[str]:
    cut = (each if len(each) <= NOTE_LIMIT else each[: NOTE_LIMIT - 1] + "…" for each in notes)
    return list(dict.fromkeys(cut))
