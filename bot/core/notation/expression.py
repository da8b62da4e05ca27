"""A dice expression as a tree, and what rolling it gives."""

import operator
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core.dice import Dice

EXPLOSION_LIMIT = 10
"""How many more dice one exploding die can bring."""

_OPERATORS = {"+": operator.add, "-": operator.sub, "×": operator.mul, "/": operator.floordiv}


@dataclass(frozen=True, slots=True)
class Die:
    face: int
    exploded: bool = False
    """It showed its top face, and brought the die after it."""
    dropped: bool = False


class Selection(NamedTuple):
    """Which dice of a pool count: keep or drop so many of the highest or lowest."""

    keep: bool
    highest: bool
    dice: int

    def apply(self, thrown: list[Die]) -> list[Die]:
        ranked = sorted(range(len(thrown)), key=lambda i: thrown[i].face, reverse=self.highest)
        dropped = ranked[self.dice :] if self.keep else ranked[: self.dice]
        return [replace(die, dropped=i in dropped) for i, die in enumerate(thrown)]


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one size. Those that explosions bring are kept or dropped like any other."""

    count: int
    sides: int
    explodes: bool = False
    selection: Selection | None = None

    def throw(self, dice: Dice) -> "Throw":
        thrown = []
        for _ in range(self.count):
            for spare in range(EXPLOSION_LIMIT, -1, -1):
                face = dice.roll(self.sides)
                thrown.append(Die(face, self.explodes and face == self.sides and spare > 0))
                if not thrown[-1].exploded:
                    break
        return Throw(self, tuple(self.selection.apply(thrown) if self.selection else thrown))


class Throw(NamedTuple):
    pool: Pool
    dice: tuple[Die, ...]


@dataclass(frozen=True, slots=True)
class Operation:
    left: "Term"
    sign: str
    right: "Term"


@dataclass(frozen=True, slots=True)
class Brackets:
    inner: "Term"


@dataclass(frozen=True, slots=True)
class Negative:
    inner: "Term"


Term = int | Pool | Operation | Brackets | Negative


@dataclass(frozen=True, slots=True)
class Expression:
    term: Term
    label: str = ""

    def roll(self, dice: Dice) -> "Roll":
        """Roll from left to right. Whatever could be refused was refused when it was read."""
        throws = []

        def value(term: Term) -> int:
            match term:
                case int():
                    return term
                case Pool():
                    throws.append(term.throw(dice))
                    return sum(die.face for die in throws[-1].dice if not die.dropped)
                case Operation(left, sign, right):
                    return int(_OPERATORS[sign](value(left), value(right)))
                case Brackets(inner):
                    return value(inner)
                case Negative(inner):
                    return -value(inner)

        total = value(self.term)
        return Roll(self, tuple(throws), total)


@dataclass(frozen=True, slots=True)
class Roll:
    expression: Expression
    throws: tuple[Throw, ...]
    """One for each pool of the expression, from left to right."""
    total: int

    @property
    def natural(self) -> int | None:
        """The face of the d20 that counts, when just one does. An explosion adds no natural."""
        faces = [
            die.face
            for pool, dice in self.throws
            for i, die in enumerate(dice)
            if pool.sides == 20 and not die.dropped and not (i and dice[i - 1].exploded)
        ]
        return faces[0] if len(faces) == 1 else None
