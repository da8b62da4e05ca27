"""Exact steps, read from words such as "forward 3, wheel left" and tried against the board."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.core import names
from bot.core.errors import Refusal
from bot.rules.squares.steps import Maneuver, Move, Step, charge_range, trace
from bot.rules.tactical.board import Board
from bot.rules.tactical.play import ACTIONS
from bot.rules.tactical.units import TacticalUnit

SPELLINGS = {
    "forward": "f fd fw fwd forwards ahead advance straight",
    "back": "b bk backward backwards retreat",
    "sidestep": "s ss side sideways",
    "diagonal": "d diagonally veer",
    "wheel": "w",
    "face": "t turn facing",
    "about": "a af around round",
    "charge": "c",
    "left": "l",
    "right": "r",
    "": "march move go step steps square squares sq degrees deg by to the change fall",
}
"""Each word with the other ways to write it. The last are passed over."""
_WORDS = {each: word for word, others in SPELLINGS.items() for each in (word, *others.split())}
HANDS = ("left", "right")
STEPS = {
    ("forward", ""): Step.FORWARD,
    ("charge", ""): Step.FORWARD,
    ("back", ""): Step.BACK,
    ("about", ""): Step.ABOUT_FACE,
    ("sidestep", "left"): Step.SIDESTEP_LEFT,
    ("sidestep", "right"): Step.SIDESTEP_RIGHT,
    ("wheel", "left"): Step.WHEEL_LEFT,
    ("wheel", "right"): Step.WHEEL_RIGHT,
    ("face", "left"): Step.FACE_LEFT,
    ("face", "right"): Step.FACE_RIGHT,
    **{(word, "left"): Step.VEER_LEFT for word in ("diagonal", "forward", "charge")},
    **{(word, "right"): Step.VEER_RIGHT for word in ("diagonal", "forward", "charge")},
}
PAIRS = {frozenset({"about", "face"}): "about", frozenset({"charge", "forward"}): "charge"}
"""Two words that make one step."""
MOST_SQUARES = 200
ADVICE = "Steps are forward, back, sidestep, diagonal, wheel, face, about face and charge"


@dataclass
class _Phrase:
    word: str = ""
    hand: str = ""
    number: int | None = None

    def __str__(self) -> str:
        word = "about face" if self.word == "about" else self.word
        number = "" if self.number is None else str(self.number)
        return " ".join(filter(None, (word, self.hand, number)))


class Plan(NamedTuple):
    move: Move
    actions: int


def _meaning(typed: str) -> list[str]:
    if typed in _WORDS:
        return [_WORDS[typed]] if _WORDS[typed] else []
    if len(typed) == 2 and typed[0] in "sdwt" and typed[1] in "lr":
        return [_WORDS[letter] for letter in typed]
    starting = [word for word in SPELLINGS if word.startswith(typed)]
    alike = [word for word in _WORDS if word.startswith(typed[0])]
    near = starting if len(starting) == 1 else difflib.get_close_matches(typed, alike, 1, 0.75)
    if not near:
        raise Refusal(f"“{typed[:30]}” is not a step. {ADVICE}")
    return _meaning(near[0])


@lru_cache(maxsize=256)
def _read(words: str) -> tuple[_Phrase, ...]:
    return tuple(_phrases(words))


def _phrases(words: str) -> Iterator[_Phrase]:
    for clause in re.split(r"[,;.>]|\bthen\b|\band\b", names.fold(words)):
        phrase = _Phrase()
        for token in re.findall(r"[0-9]+|[^\W\d_]+", clause):
            if token.isascii() and token.isdigit():
                if phrase.number is not None:
                    raise Refusal(f"“{phrase}” has a second number, {token[:10]}")
                phrase.number = int(token)
                continue
            for word in _meaning(token):
                joint = PAIRS.get(frozenset({phrase.word, word}))
                if joint and not phrase.hand and phrase.number is None:
                    phrase.word = joint
                    continue
                slot = "hand" if word in HANDS else "word"
                if getattr(phrase, slot):
                    yield phrase
                    phrase = _Phrase()
                setattr(phrase, slot, word)
        if str(phrase):
            yield phrase


def _steps(phrase: _Phrase, pace: int) -> list[Step]:
    """Spell out a phrase. Without a number, a march goes as far as one action would take it."""
    word, number = phrase.word or ("sidestep" if phrase.hand else "forward"), phrase.number
    if word == "face" and number == 180:
        return [Step.ABOUT_FACE]
    step = STEPS.get(("wheel" if (word, number) == ("face", 45) else word, phrase.hand))
    if step is None:
        raise Refusal(f"“{phrase}” {'takes no' if phrase.hand else 'needs a'} left or right")
    if step.turn:
        degrees = abs(step.turn) * 45
        times = {None: 1, 1: 1, 2: 2, degrees: 1, 2 * degrees: 2}.get(number)
        if not times:
            raise Refusal(f"“{phrase}” is not a turn. That step turns {degrees}°")
        return [step] * times
    if number is None:
        slowness = {"charge": 0.5}.get(word, 1.5 if step.heading % 2 else step.pace)
        number = max(1, int(pace / slowness))
    if not 1 <= number <= MOST_SQUARES:
        raise Refusal(f"“{phrase}” needs 1 to {MOST_SQUARES} squares")
    return [step] * number


def _charge(board: Board, unit: TacticalUnit, phrase: _Phrase) -> Plan:
    move = Move(Maneuver.CHARGE, _steps(phrase, unit.pace))
    if board.opponents(unit):
        raise Refusal("it is locked in melee")
    if not board.formation(unit).drill.charges:
        raise Refusal(f"a {unit.formation} cannot charge")
    if unit.fatigued:
        raise Refusal("it is fatigued, and cannot charge")
    if not trace(board, unit, move).cards:
        most = charge_range(unit)
        raise Refusal(f"“{phrase}” meets no enemy after a clear run of 2 to {most} squares")
    return Plan(move, ACTIONS)


def _opening(board: Board, unit: TacticalUnit, steps: list[Step]) -> Move:
    """Say how steps begin: as a march or, in a melee, by turning to face or disengaging."""
    if not board.opponents(unit):
        return Move(Maneuver.MARCH, steps)
    turn = Move(Maneuver.TURN_TO_FACE, steps)
    if len(steps) == 1 and trace(board, unit, turn).cards:
        return turn
    if reason := board.pinned(unit):
        raise Refusal(reason)
    return Move(Maneuver.DISENGAGE, steps)


def _hindrance(board: Board, unit: TacticalUnit, move: Move) -> str:
    ahead = move.steps[0].taken(unit.card)
    if move.maneuver is Maneuver.DISENGAGE:
        return "it would not get clear of the melee"
    if enemies := board.opponents(unit):
        return f"it is in melee with {enemies[0]} by then"
    if board.footing(unit).cost(ahead) is None:
        return "a crag is in the way" if board.ground.holds(ahead) else "it would leave the map"
    others = board.others(unit, ahead.cells)
    return f"{others[0]} is in the way" if others else "the round's movement is used up by then"


def plan(board: Board, unit: TacticalUnit, words: str, whole: bool = True) -> Plan:
    """Fit steps into one round, or else as many as will into one action. Refusals are clauses.

    The unit must not be on the board, for it is walked across it.
    """
    phrases = _read(words)
    if not phrases:
        raise Refusal(f"that names no step. {ADVICE}")
    if any(phrase.word == "charge" for phrase in phrases):
        if len(phrases) > 1:
            raise Refusal("a charge takes the whole round, so it goes with no other step")
        return _charge(board, unit, phrases[0])
    spelt = [(step, phrase) for phrase in phrases for step in _steps(phrase, unit.pace)]
    first = move = _opening(board, unit, [step for step, _ in spelt])
    walker, allowed = unit.model_copy(), 1 if unit.single_action else ACTIONS
    for action in range(1, allowed + 1):
        if not (cards := trace(board, walker, move).cards):
            break
        if not whole:
            return Plan(first._replace(steps=move.steps[: len(cards)]), action)
        walker.card, move = cards[-1], Move(Maneuver.MARCH, move.steps[len(cards) :])
        if not move.steps:
            return Plan(first, action)
    reason = _hindrance(board, walker, move)
    raise Refusal(f"“{spelt[-len(move.steps)][1]}” does not fit, as {reason}" if whole else reason)
