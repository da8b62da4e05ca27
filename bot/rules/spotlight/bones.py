"""Consult the Bones: four d6 that answer a question with yes or no."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from bot.core.dice import Dice

# What each face shows, from 1 to 6: for is 1, against is -1 and blank is 0.
_HAMMER = (-1, 1, -1, 1, -1, 1)
_TWIN = _FORTUNE = (0, 0, -1, 1, -1, 1)
_ANSWERING = (_HAMMER, _TWIN, _TWIN)

_ANSWERS = {1: "Yes", 0: "blank", -1: "No"}
_STRENGTHS = {1: "", 2: "strong ", 3: "extreme "}
_FORTUNES = {1: ", with Fortune (a benefit)", 0: "", -1: ", with Misfortune (a complication)"}


class Odds(IntEnum):
    """How likely a Yes is. The value is the answer that is favoured."""

    UNLIKELY = -1
    EVEN = 0
    LIKELY = 1


class Rank(StrEnum):
    ORDINARY = "an ordinary foe"
    HEAVY = "a Heavy"
    BOSS = "a Boss"


@dataclass(frozen=True, slots=True)
class Reading:
    faces: tuple[int, ...]
    """The Hammer and the two Twins, as they lie after any reroll."""
    fortune_face: int
    rerolled: tuple[int, int] | None = None
    """The place in `faces` of the die that was rerolled, and what it showed at first."""

    @property
    def answer(self) -> int:
        """From -3, an extreme No, to 3, an extreme Yes. The Hammer breaks a tie, so never 0."""
        shown = _shown(self.faces)
        return sum(shown) or shown[0]

    @property
    def yes(self) -> bool:
        return self.answer > 0

    @property
    def fortune(self) -> int:
        """1 for Fortune, -1 for Misfortune, or 0."""
        return _FORTUNE[self.fortune_face - 1]

    @property
    def rank(self) -> Rank:
        """The answer to "is this foe a Heavy or a Boss?"."""
        return Rank.BOSS if self.answer > 1 else Rank.HEAVY if self.yes else Rank.ORDINARY

    @property
    def verdict(self) -> str:
        answer = _STRENGTHS[abs(self.answer)] + _ANSWERS[1 if self.yes else -1]
        return answer + _FORTUNES[self.fortune]

    def __str__(self) -> str:
        dice = [
            f"{face} {_ANSWERS[shown]}"
            for face, shown in zip(self.faces, _shown(self.faces), strict=True)
        ]
        if self.rerolled:
            place, first = self.rerolled
            dice[place] = f"{first} rerolled to {dice[place]}"
        return (
            f"Hammer [{dice[0]}], Twins [{dice[1]}, {dice[2]}], Fortune [{self.fortune_face}]"
            f" = {self.verdict}"
        )


def consult(dice: Dice, odds: Odds = Odds.EVEN) -> Reading:
    """Cast the Bones. One die that goes against the odds is rerolled once, the Hammer first."""
    *faces, fortune = (dice.roll(6) for _ in range(4))
    shown = _shown(tuple(faces))
    rerolled = None
    if odds and -odds in shown:
        place = shown.index(-odds)
        rerolled = place, faces[place]
        faces[place] = dice.roll(6)
    return Reading(tuple(faces), fortune, rerolled)


def _shown(faces: tuple[int, ...]) -> list[int]:
    return [die[face - 1] for die, face in zip(_ANSWERING, faces, strict=True)]
