"""Forecasts: playouts shared among worker processes, a slice of time at a go."""

import asyncio
import logging
import pickle
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import partial
from itertools import islice
from time import perf_counter
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bot.core.errors import Refusal
from bot.core.scene import ForecastScene
from bot.rules.battle.playout import Ending, Opening, Series, summary
from bot.rules.battle.view import BattleView
from bot.table.sitting import Sitting
from bot.table.workers import Workers

PLAYOUTS = 200
BUDGET = 55.0
"""The seconds after which a forecast makes do with the playouts that it has."""
PAUSE = 2.0
"""The seconds between two estimates."""
_ENOUGH = 8
"""The playouts that are worth showing before the first pause is over."""
_BATCH = 3
"""The playouts that a lane takes on at a time, so that all the lanes finish together."""
_SLICE = 0.25
"""The seconds for which a forecast keeps a worker, before it goes to the back of the queue."""

T = TypeVar("T")
Progress = Callable[[ForecastScene], Awaitable[None]]

_log = logging.getLogger(__name__)


class Forecaster:
    def __init__(self) -> None:
        self.workers = Workers()
        self._long_jobs = asyncio.Lock()
        self._askers: dict[tuple[str, int], asyncio.Task[Any]] = {}
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        """Each battle's places in the queue, so that many askers there crowd out no other."""

    async def forecast(self, sitting: Sitting[BattleView], progress: Progress) -> ForecastScene:
        """Play out what this person knows of the battle, with estimates along the way."""
        sitting.require_current()
        battle, asker = sitting.record.id, asyncio.current_task()
        key = battle, sitting.visit.user
        if key in self._askers:
            raise Refusal("Your last forecast of this battle is still running. Wait for it to end.")
        assert asker
        self._askers[key] = asker
        try:
            opening = await asyncio.to_thread(lambda: Opening.of(sitting.own))
            share = self._shares.setdefault(battle, asyncio.Semaphore(self.workers.size))
            return await self._play(opening, share, progress)
        except BrokenExecutor:
            if self.workers.closed:
                raise Refusal("The bot is stopping. Ask again when it is back.") from None
            _log.warning("A forecast's worker process died")
            raise Refusal(
                "The forecast broke off, perhaps for lack of memory. The battle is unchanged, so "
                "you can ask again."
            ) from None
        finally:
            del self._askers[key]

    async def run(self, job: Callable[[], T]) -> T:
        """Do other work that needs playouts: one job at a time, to leave forecasts their room."""
        async with self._long_jobs:
            try:
                return await self.workers.run(job)
            except BrokenExecutor:
                raise Refusal(
                    "The trial battles broke off. Nothing changed, so ask again."
                ) from None

    async def close(self) -> None:
        """Stop the workers, and leave a moment for those who were waiting to be told."""
        askers = list(self._askers.values())
        await self.workers.close()
        if askers:
            await asyncio.wait(askers, timeout=PAUSE)

    async def _play(
        self, opening: Opening, share: asyncio.Semaphore, progress: Progress
    ) -> ForecastScene:
        endings: list[Ending] = []
        news = asyncio.Event()

        numbers = iter(range(PLAYOUTS))

        async def work_through() -> None:
            while batch := list(islice(numbers, _BATCH)):
                left: bytes | None = pickle.dumps(Series(opening, batch))
                while left:
                    async with share:
                        ended, left = await self.workers.run(partial(_play_a_slice, left))
                    endings.extend(ended)
                    news.set()

        lanes = [asyncio.create_task(work_through()) for _ in range(self.workers.size)]
        work = asyncio.gather(*lanes)
        work.add_done_callback(lambda _: news.set())
        # The demo's simulator holds timers and the monotonic clock still, so slices set the pace.
        told, deadline, due = 0, perf_counter() + BUDGET, perf_counter() + PAUSE
        try:
            while not work.done() and (now := perf_counter()) < deadline:
                news.clear()
                if len(endings) > told and (now >= due or (not told and len(endings) >= _ENOUGH)):
                    told, due = len(endings), now + PAUSE
                    await progress(summary(opening, endings, PLAYOUTS))
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), deadline + PAUSE - now)
            if work.done():
                work.result()
        finally:
            for lane in lanes:
                lane.cancel()
            await asyncio.gather(work, *lanes, return_exceptions=True)
        if not endings:
            raise Refusal(
                f"Not one playout of this battle ended within {BUDGET:.0f} seconds. Try with fewer "
                "units, later in the battle, or when the bot is less busy."
            )
        return summary(opening, endings, PLAYOUTS)


def _play_a_slice(packed: bytes) -> tuple[list[Ending], bytes | None]:
    """Play on in a worker. What is left comes back packed, so the bot need not parse a battle."""
    series: Series = pickle.loads(packed)
    endings, until = [], perf_counter() + _SLICE
    while not series.finished and perf_counter() < until:
        if ending := series.play_round():
            endings.append(ending)
    return endings, None if series.finished else pickle.dumps(series)
