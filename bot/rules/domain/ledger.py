"""Exact amounts, and the itemised record of what was gained and spent."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from math import lcm
from typing import Annotated

from pydantic import Field, PlainSerializer, PlainValidator
from pydantic.dataclasses import dataclass

from bot.core.model import Model
from bot.core.report import Entry, Report, Weight

LINE_LIMIT = 1000
"""How many lines a ledger keeps. Older ones stay in the log."""
_LARGEST = 10**15
_NUMBER = re.compile(r"([-+]?)(?:(\d{1,16}) (?=\d+/))?(\d{1,30}(?:\.\d{1,9}|/[1-9]\d{0,29})?)")


def exact(typed: object) -> Fraction:
    """Read 3, 2.5, 1/3 or 1 1/3."""
    return _read(str(typed).strip())


@lru_cache(maxsize=4096)  # A whole ledger is read at every step, and its amounts repeat.
def _read(typed: str) -> Fraction:
    found = _NUMBER.fullmatch(re.sub(r",(?=\d{3}\b)", "", typed.replace("−", "-")))
    if not found:
        raise ValueError("give a number such as 3, 2.5 or 1/3")
    size = int(found[2] or 0) + Fraction(found[3])
    if size > _LARGEST:
        raise ValueError("that number is too large")
    return -size if found[1] == "-" else size


Exact = Annotated[Fraction, PlainValidator(exact), PlainSerializer(str, when_used="json")]


def amount(value: Fraction | int, signed: bool = False) -> str:
    """Write a number without rounding it: 1,200, 2.5 or 1 1/3."""
    sign = "−" if value.numerator < 0 else "+" * signed
    if value.denominator == 1:
        return f"{sign}{abs(value.numerator):,}"
    whole, rest = divmod(abs(Fraction(value)), 1)
    if 10_000 % rest.denominator:
        return f"{sign}{whole:,} {rest}" if whole else f"{sign}{rest}"
    return f"{sign}{whole:,}" + f".{int(rest * 10_000):04}".rstrip("0").rstrip(".")


@dataclass(frozen=True, slots=True, config=Model.model_config)  # Quicker to read than a Model.
class Line:
    date: Annotated[str, Field(max_length=100)]
    unit: Annotated[str, Field(max_length=100)]
    """What is counted, such as BP or people."""
    amount: Exact
    what: Annotated[str, Field(max_length=300)]
    whose: Annotated[str, Field(max_length=100)] = ""
    """In a game with several purses."""


class Ledger(Model):
    """A record only: whoever posts a line also changes the figure that it is about."""

    lines: list[Line] = []

    def post(
        self, date: str, unit: str, amount: Fraction | int, what: str, whose: str = ""
    ) -> None:
        if amount:
            line = Line(date=date, unit=unit, amount=Fraction(amount), what=what[:300], whose=whose)
            self.lines.append(line)

    @contextmanager
    def statement(self, report: Report) -> Iterator[None]:
        """Report the lines that are posted within, with like ones added up."""
        start = len(self.lines)
        yield
        report.entries += _itemised(self.lines[start:])
        del self.lines[:-LINE_LIMIT]

    def entries(self) -> list[Entry]:
        """Write the whole ledger, the latest date first."""
        dated = [list(lines) for _, lines in groupby(self.lines, lambda line: line.date)]
        return [
            entry
            for lines in reversed(dated)
            for entry in (Entry(Weight.TITLE, lines[0].date), *_itemised(lines))
        ]


def _itemised(lines: Sequence[Line]) -> Iterator[Entry]:
    for whose in dict.fromkeys(line.whose for line in lines):
        if whose:
            yield Entry(Weight.TURNING, whose)
        units: dict[str, dict[str, list[Fraction]]] = defaultdict(lambda: defaultdict(list))
        for line in lines:
            if line.whose == whose:
                units[line.unit][line.what].append(line.amount)
        for unit, items in units.items():
            for what, amounts in items.items():
                times = f" (×{len(amounts)})" * (len(amounts) > 1)
                yield Entry(Weight.NEWS, f"{amount(_sum(amounts), True)} {unit} · {what}{times}")
            if len(items) > 1:
                total = _sum([each for amounts in items.values() for each in amounts])
                yield Entry(Weight.TURNING, f"{amount(total, True)} {unit} in all")


def _sum(amounts: Sequence[Fraction]) -> Fraction:
    """Add in whole numbers, which is many times quicker than adding fractions."""
    parts = lcm(*{each.denominator for each in amounts})
    return Fraction(sum(each.numerator * parts // each.denominator for each in amounts), parts)
