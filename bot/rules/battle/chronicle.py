"""What is worth keeping of a battle: its course, its turning points, its heroes and its cost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from bot.core import names
from bot.core.forces import VIGOURS, Status, Unit
from bot.core.report import Entry, Weight
from bot.core.scene.chart import MOMENT_LIMIT, ChartScene, Moment, Plot, Series
from bot.core.wording import plural
from bot.rules.battle.view import DRAW, BattleView
from bot.rules.spotlight.state import Event, Result

_TIDE = {Result.SUCCESS: 1, Result.FAILURE: -1}


@dataclass(frozen=True, slots=True)
class Count:
    """The armies at one moment, side by side, leaving out whoever has broken."""

    round: int
    soldiers: tuple[int, ...] | None
    """None if the viewer knows some strength only as a word."""
    vigour: tuple[int, ...]
    """A percentage that goes by those words alone."""
    turnings: tuple[Moment, ...]


@dataclass(frozen=True, slots=True)
class Casualty:
    unit: str
    status: Status
    vigour: str
    marched: int | None = None
    """None if the viewer knows its strength only as a word."""
    standing: int = 0

    @property
    def lost(self) -> int:
        return max(0, (self.marched or 0) - self.standing)


@dataclass(frozen=True, slots=True)
class Army:
    side: str
    units: Sequence[Casualty]

    @property
    def toll(self) -> str:
        if not self.units:
            return "no units were seen"
        if any(unit.marched is None for unit in self.units):
            fighting = sum(unit.status is Status.FIGHTING for unit in self.units)
            return f"{fighting} of {len(self.units)} units still fighting"
        marched = sum(unit.marched or 0 for unit in self.units)
        lost = sum(unit.lost for unit in self.units)
        return f"{lost:,} of {marched:,} soldiers lost ({lost / (marched or 1):.0%})"


def count(view: BattleView, news: Iterable[Entry]) -> Count:
    now = view.forces.round if view.forces else 0
    turnings = (entry for entry in news if entry.weight is Weight.TURNING and not entry.routine)
    soldiers = dict.fromkeys(view.sides, 0)
    for fate in view.aftermath():
        soldiers[fate.side] += fate.standing * (fate.status is Status.FIGHTING)
    return Count(
        now,
        None if any(map(view.is_vague, view.units)) else tuple(soldiers.values()),
        tuple(_vigour([u for u in view.units if u.side == side]) for side in view.sides),
        tuple(Moment(entry.round or now, entry.text) for entry in turnings),
    )


def _vigour(units: Sequence[Unit]) -> int:
    quarters = sum(VIGOURS.index(u.vigour) for u in units if u.status is Status.FIGHTING)
    return round(25 * quarters / len(units)) if units else 0


@dataclass(frozen=True)
class Chronicle:
    view: BattleView
    counts: Sequence[Count]

    @property
    def outcome(self) -> str:
        view = self.view
        rounds = view.forces.round if view.forces and view.winner else 0
        told = view.status if view.winner else f"The story so far: {view.status}"
        if view.winner and view.undecided:
            told = (
                "Neither army has won"
                if view.winner == DRAW
                else f"The field belongs to {view.winner}"
            )
        return told + f", after {plural(rounds, 'round')}" * bool(rounds)

    @cached_property
    def turnings(self) -> list[Moment]:
        return list(dict.fromkeys(moment for each in self.counts for moment in each.turnings))

    @cached_property
    def highlights(self) -> list[Moment]:
        """Pick the first and last turning points, and those that changed the armies the most."""
        swings: dict[Moment, int] = {}
        for was, now in pairwise([self.counts[0], *self.counts]):
            before, after = (was.vigour, now.vigour)
            if was.soldiers and now.soldiers:
                before, after = was.soldiers, now.soldiers
            swing = sum(abs(a - b) for a, b in zip(before, after, strict=True))
            # A round's second turning point counts for less than its first.
            swings |= {each: swing // place for place, each in enumerate(now.turnings, 1)}
        told = self.turnings
        best = sorted(told[1:-1], key=lambda each: -swings[each])[: MOMENT_LIMIT - 2]
        return [each for each in told if each in (told[0], *best, told[-1])]

    @cached_property
    def chart(self) -> ChartScene:
        view = self.view
        if not view.forces:
            return self._tide()
        rounds = {each.round: each for each in self.counts}.values()
        exact = all(each.soldiers for each in rounds)
        rows = [(each.round, (exact and each.soldiers) or each.vigour) for each in rounds]
        lines = (
            Series(side, tuple((at, figures[place]) for at, figures in rows), place)
            for place, side in enumerate(view.sides)
        )
        title = "Soldiers still fighting" if exact else "Rough strength (%)"
        plot = Plot(
            title + ", as far as seen" * (view.forces.fog and not view.viewer.gm), tuple(lines)
        )
        return ChartScene(view.name, view.status, "Round", (plot,), tuple(self.highlights))

    def _tide(self) -> ChartScene:
        view, events = self.view, list(enumerate(self.view.spotlight.events, 1))
        tide = accumulate(
            (_TIDE.get(e.outcome or Result.UNMARKED, 0) for _, e in events), initial=0
        )
        plot = Plot("Successes less failures", (Series("The tide", tuple(enumerate(tide))),))
        moments = [Moment(place, _deed(e)) for place, e in events]
        return ChartScene(view.name, view.status, "Event", (plot,), tuple(moments[-MOMENT_LIMIT:]))

    @cached_property
    def deeds(self) -> list[tuple[str, str]]:
        """Give a line for each of the heroes' events and twists, and the text that was read out."""
        spotlight = self.view.spotlight
        told = [(_deed(event), event.text) for event in spotlight.events]
        told += [(f"Sudden Twist: {t.title}{_who(t.heroes)}", t.text) for t in spotlight.twists]
        if final := spotlight.final:
            ending = {None: "open", True: "won", False: "lost"}[final.won]
            told.append((f"The Final Confrontation: {ending}", " ".join(final.complications)))
        return told

    @cached_property
    def armies(self) -> list[Army]:
        view = self.view
        units = {unit.name: unit for unit in view.units}
        rolls: dict[str, list[Casualty]] = {side: [] for side in view.sides}
        for fate in view.aftermath():
            unit = units[fate.name]
            figures = (None, 0) if view.is_vague(unit) else (fate.marched, fate.standing)
            rolls[fate.side].append(Casualty(str(unit), fate.status, unit.vigour, *figures))
        return [Army(side, roll) for side, roll in rolls.items()]


def _who(heroes: Sequence[str]) -> str:
    return f" ({names.listing(heroes)})" * bool(heroes)


def _deed(event: Event) -> str:
    when = f"Round {event.round} · " * bool(event.round)
    return f"{when}{(event.outcome or 'open').capitalize()}: {event.title}{_who(event.heroes)}"
