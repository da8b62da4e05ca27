"""A system's own business outside the rounds, in one shape so that one command and panel serve."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

from bot.core.dice import Dice
from bot.core.report import Report

F = TypeVar("F")
U = TypeVar("U")


class When(Enum):
    BEFORE = auto()
    DURING = auto()
    AFTER = auto()


@dataclass(frozen=True, slots=True)
class Request(Generic[F, U]):
    """What a procedure works with. `units` are those named, or else all of its `side`'s."""

    forces: F
    dice: Dice
    report: Report
    side: str = ""
    units: Sequence[U] = ()
    value: str = ""
    winner: str | None = None


class Subject(Enum):
    BATTLE = auto()
    SIDE = auto()
    UNIT = auto()


@dataclass(frozen=True, slots=True)
class Procedure(Generic[F, U]):
    """Its value is one of `choices`, or any text if `asks` says what to type, or else nothing."""

    name: str
    help: str
    run: Callable[[Request[F, U]], None]
    subject: Subject = Subject.BATTLE
    when: Sequence[When] = tuple(When)
    choices: Sequence[str] = ()
    asks: str = ""
    gm_only: bool = True
    """If not, players can use it on their own side."""
    light: bool = False
    """It changes no unit but its subject."""
    unseen: bool = False
    """It changes nothing on the table's map."""
