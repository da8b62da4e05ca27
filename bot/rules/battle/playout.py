"""A battle played to its end many times over, from what one viewer knows of it."""

import zlib
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, median_low
from typing import Self

from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.game import Play
from bot.core.report import Report
from bot.core.ruleset import Aftermath
from bot.core.scene import Chance, ForecastScene, Prospect, Spread
from bot.core.viewer import GM
from bot.rules.battle import rounds
from bot.rules.battle.state import Battle
from bot.rules.battle.view import DRAW, BattleView

_Z = NormalDist().inv_cdf(0.975)
_LEFT_OUT = {"forces": {"units": {"__all__": {"supplied", "marks"}}}}
"""A real die belongs to the real battle, and marks are only for the map."""


@dataclass(frozen=True, slots=True)
class Ending:
    winner: str
    rounds: int
    """Counted from where the playout began."""
    soldiers: Counter[str]


@dataclass(frozen=True, slots=True)
class Opening:
    """Where every playout begins. It is made from a view, so it holds no secret of another's."""

    name: str
    state: bytes
    contenders: dict[str, int]
    """The sides that can still win, each with its place among all sides."""
    soldiers: Counter[str]
    played: int
    """The rounds that are already over."""

    @classmethod
    def of(cls, view: BattleView) -> Self:
        armies = view.armies
        if view.winner:
            raise Refusal(
                "The fighting is over, so there is nothing to forecast. Use /battle undo to go "
                "back, or /battle start for a new battle."
            )
        if not armies.units:
            raise Refusal("You can see no units to forecast. The GM adds them with /unit add.")
        battle = Battle.model_validate({"name": "Forecast", "forces": armies})
        standing = rounds.standing_sides(battle)
        if len(standing) < 2:
            raise Refusal(
                "A forecast needs two sides that can fight, and you can see no enemy for "
                f"{standing[0] if standing else 'anyone'}. Ask again when one is on the map."
            )
        return cls(
            view.name,
            battle.model_dump_json(exclude=_LEFT_OUT).encode(),
            {side: view.sides.index(side) for side in standing},
            _soldiers(view.aftermath()),
            armies.round - bool(armies.phase),
        )


class Series:
    """Some playouts, each with the dice of its number. It can pause after any round."""

    def __init__(self, opening: Opening, numbers: Iterable[int]) -> None:
        self._opening = opening
        self._numbers = deque(numbers)
        self._under_way: tuple[Battle, Dice] | None = None

    @property
    def finished(self) -> bool:
        return not self._numbers

    def play_round(self) -> Ending | None:
        """Play one more round, and give the ending if it was a playout's last."""
        battle, dice = self._under_way = self._under_way or self._begin()
        rounds.advance(1).resolve(Play(battle, GM, dice, Report(detailed=False)))
        dice.rolls.clear()
        if not battle.winner:
            return None
        self._numbers.popleft()
        self._under_way = None
        length = battle.armies.round - self._opening.played
        return Ending(battle.winner, length, _soldiers(battle.view(GM).aftermath()))

    def _begin(self) -> tuple[Battle, Dice]:
        state = self._opening.state
        return Battle.model_validate_json(state), Dice(self._numbers[0] << 32 | zlib.crc32(state))


def _soldiers(aftermath: Aftermath) -> Counter[str]:
    soldiers: Counter[str] = Counter()
    for fate in aftermath:
        soldiers[fate.side] += fate.standing
    return soldiers


def summary(opening: Opening, endings: Sequence[Ending], wanted: int) -> ForecastScene:
    """Sum up the playouts so far, of which there is at least one. Their order does not matter."""

    def prospect(winner: str) -> Prospect:
        lengths = tuple(sorted(each.rounds for each in endings if each.winner == winner))
        chance = wilson(len(lengths), len(endings))
        if winner == DRAW:
            return Prospect("Draw", None, chance, lengths)
        had = opening.soldiers[winner]
        losses = spread(max(0, had - each.soldiers[winner]) for each in endings)
        return Prospect(winner, opening.contenders[winner], chance, lengths, had, losses)

    return ForecastScene(
        title=opening.name,
        playouts=len(endings),
        wanted=wanted,
        sides=tuple(map(prospect, opening.contenders)),
        draw=prospect(DRAW),
        length=spread(each.rounds for each in endings),
        begun=opening.played > 0,
    )


def wilson(hits: int, tries: int) -> Chance:
    """Give a share with its 95% Wilson interval, which stays sound near none and all."""
    centre = hits + _Z**2 / 2
    reach = _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4)
    weight = tries + _Z**2
    return Chance(
        hits / tries, max(0, (centre - reach) / weight), min(1, (centre + reach) / weight)
    )


def spread(values: Iterable[int]) -> Spread:
    ranked = sorted(values)
    tail = len(ranked) // 20
    return Spread(median_low(ranked), ranked[tail], ranked[-1 - tail])


def fairness(forecast: ForecastScene) -> str:
    """Answer "is this fight fair?" by setting the likeliest winner against the least likely."""
    best, *_, worst = sorted(forecast.sides, key=lambda side: -side.chance.share)
    won, lost = len(best.lengths), len(worst.lengths)
    if forecast.draw.chance.low > 0.5:
        return "This fight is likely to end in a draw, with no side able to finish it."
    edge = wilson(won, won + lost) if won else Chance(0.5, 0, 1)
    if edge.low <= 0.5:
        if edge.high > 0.75:
            return "Too few playouts had a winner to say whether this fight is fair."
        return "This is a fair fight: no side has a clear edge."
    if edge.share < 0.62:
        return f"This fight is nearly fair, with a slight edge to {best.name}."
    if edge.share < 0.9:
        odds = "3 to 2" if won / lost < 1.75 else f"{round(won / lost)} to 1"
        return f"This fight is not even: it favours {best.name} over {worst.name} by about {odds}."
    return f"This is not a fair fight: {worst.name} can hardly hope to beat {best.name}."
