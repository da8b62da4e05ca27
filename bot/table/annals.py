"""A battle's past as one viewer knew it: which stored states to show, and the news of each."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from bot.core.game import RESOLUTIONS, Kind
from bot.core.report import Entry, Weight
from bot.core.viewer import Viewer
from bot.rules.battle.state import Battle
from bot.rules.battle.view import BattleView
from bot.store.history import End, History, Instant, Past
from bot.store.records import GameRecord
from bot.table import backstage
from bot.table.sitting import seen
from bot.table.states import load

MOST_CUTS, FEWEST_CUTS = 120, 16
_UNITS_READ = 40_000
"""How many units all the states may hold together, which bounds the time to read them."""


@dataclass(frozen=True, slots=True)
class Cut:
    instant: Instant | None
    """None for the battle as it stands."""
    news: tuple[Entry, ...] = ()
    """The headlines since the cut before."""


class Witness(NamedTuple):
    """A viewer with the place of their side, since it may have had another name in the past."""

    viewer: Viewer
    seat: int | None

    def recall(self, state: bytes) -> BattleView:
        battle = load(Battle, state)
        side = None if self.seat is None else battle.sides()[self.seat]
        return battle.view(replace(self.viewer, side=side))


@dataclass(frozen=True)
class Annals:
    """Nothing that is hidden from `view` has a say in which cuts there are, or how many."""

    history: History
    record: GameRecord
    view: BattleView
    cuts: Sequence[Cut]

    @classmethod
    async def read(cls, history: History, record: GameRecord, view: BattleView) -> "Annals":
        cuts = await asyncio.to_thread(_cuts, await history.steps(record.id), view.viewer)
        most = min(max(_UNITS_READ // (len(view.units) + 1), FEWEST_CUTS), MOST_CUTS)
        return cls(history, record, view, _thinned(cuts, most))

    @property
    def witness(self) -> Witness:
        viewer = self.view.viewer
        return Witness(viewer, self.view.sides.index(viewer.side) if viewer.side else None)

    async def state(self, cut: Cut) -> bytes:
        if cut.instant is None:
            return self.record.state
        return await self.history.state(self.record.id, cut.instant)


def _cuts(steps: Sequence[Past], viewer: Viewer) -> list[Cut]:
    """List the states around and inside each resolution. A GM's changes show in the next."""
    cuts: list[Cut] = []
    news: list[Entry] = []
    changed = True
    for step in steps:
        if step.kind is Kind.SEATING:
            if step.label.startswith(backstage.UNVEILED) and not viewer.gm:
                cuts, news, changed = [], [], True
            continue
        story = step.story()
        known = seen(story, viewer)
        if story and not known:
            continue
        told = [entry for entry in known if entry.weight is not Weight.NEWS]
        if step.kind not in RESOLUTIONS:
            news, changed = news + told, True
            continue
        if changed:
            cuts.append(Cut(Instant(step.id, End.BEFORE), tuple(news)))
        news, changed = [], False
        for still in step.stills:
            cuts.append(Cut(Instant(step.id, still), tuple(e for e in told if _by(e, still))))
            told = [entry for entry in told if not _by(entry, still)]
        cuts.append(Cut(Instant(step.id, End.AFTER), tuple(told or known[:1])))
    if changed:
        return [*cuts, Cut(None, tuple(news))]
    return [*cuts[:-1], replace(cuts[-1], instant=None)]


def _by(entry: Entry, last_round: int) -> bool:
    return entry.round is not None and entry.round <= last_round


def _thinned(cuts: list[Cut], most: int) -> list[Cut]:
    """Keep the first, the last and an even spread between, with the news of those left out."""
    if len(cuts) <= most:
        return cuts
    kept = [place * (len(cuts) - 1) // (most - 1) for place in range(most)]
    return [
        Cut(cuts[end].instant, tuple(e for cut in cuts[start + 1 : end + 1] for e in cut.news))
        for start, end in pairwise([-1, *kept])
    ]
