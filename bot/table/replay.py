"""Replays and chronicles: a battle's stored states, read in the worker processes."""

import asyncio
import logging
import pickle
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.core.errors import Refusal
from bot.core.report import Entry, Weight
from bot.core.scene import Scene
from bot.render.film import Film
from bot.rules.battle.chronicle import Chronicle, Count, count
from bot.rules.battle.scenes import scene, since
from bot.table.annals import Annals, Witness
from bot.table.workers import Workers

BUDGET = 60.0
"""The seconds within which a replay is made. One that falls behind leaves out frames."""
PAUSE = 2.0
"""The seconds between two reports of progress."""
AT_ONCE, QUEUE_LIMIT = 2, 16
"""How many are made together, and how many can be asked for, so that all end within a token."""
QUEUE_EACH = 6
"""How many of those one server can ask for."""
_UNITS_AT_A_GO, _FRAMES_AT_A_GO = 600, 6
_UNITS_IN_A_THREAD = 100

Progress = Callable[[float], Awaitable[None]]

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Replay:
    gif: bytes
    frames: int


class _Shot(NamedTuple):
    state: bytes
    news: Sequence[Entry]
    share: float


class _Camera:
    """What passes from one job to the next. It travels pickled, so the bot need not open it."""

    def __init__(self, witness: Witness, last: _Shot, limit: int) -> None:
        self._witness = witness
        view = witness.recall(last.state)
        self.film = Film(
            scene(view, framed=True), _caption(last.news, plain=False) or view.status, limit
        )
        self._time: tuple[int, str] | None = None
        self._scene: Scene | None = None

    def shoot(self, shot: _Shot) -> bytes:
        view = self._witness.recall(shot.state)
        time = (view.forces.round, view.forces.phase) if view.forces else (0, "")
        # A round's lesser news would hold up the film, but it is all that tells of other steps.
        caption, self._time = _caption(shot.news, plain=time == self._time), time
        if not shot.share:
            caption = " against ".join(view.sides) or view.name
        before, self._scene = self._scene, scene(view, framed=True)
        return self.film.add(since(before, self._scene), caption, shot.share)


class Projector:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._servers: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """A server's replays are made one by one, which leaves a turn for the others."""
        self._askers: set[tuple[int, int]] = set()

    async def replay(self, annals: Annals, user: int, limit: int, progress: Progress) -> Replay:
        """Make a GIF of at most `limit` bytes."""
        asker = annals.record.guild, user
        if asker in self._askers:
            raise Refusal("Your last replay is still being made. Wait for it to end.")
        neighbours = sum(guild == annals.record.guild for guild, _ in self._askers)
        if len(self._askers) >= QUEUE_LIMIT or neighbours >= QUEUE_EACH:
            raise Refusal("The bot is making many replays just now. Ask again in a few minutes.")
        self._askers.add(asker)
        try:
            await progress(0)
            async with self._servers.setdefault(asker[0], asyncio.Lock()), self._turns:
                return await self._make(annals, limit, progress)
        except BrokenExecutor:
            _log.warning("A replay's worker process stopped")
            raise Refusal("The replay broke off. The battle is unchanged, so ask again.") from None
        finally:
            self._askers.remove(asker)

    async def chronicle(self, annals: Annals) -> Chronicle:
        """Count the armies at each cut. Parsing a large state in a thread would stall the bot."""
        large = len(annals.view.units) > _UNITS_IN_A_THREAD
        run = self._workers.run if large else asyncio.to_thread
        counts = []
        for cut in annals.cuts:
            job = partial(_count, annals.witness, await annals.state(cut), cut.news)
            try:
                counts.append(await run(job))
            except BrokenExecutor:
                raise Refusal("The chronicle broke off. Ask for it again.") from None
        return Chronicle(annals.view, counts)

    async def _make(self, annals: Annals, limit: int, progress: Progress) -> Replay:
        *cuts, end = annals.cuts
        began = told = perf_counter()
        last = _Shot(await annals.state(end), end.news, 1)
        camera = await self._workers.run(partial(_set_up, annals.witness, last, limit))
        size = min(_UNITS_AT_A_GO // (len(annals.view.units) + 1) + 1, _FRAMES_AT_A_GO)
        parts: list[bytes] = []
        missed: tuple[Entry, ...] = ()
        for start in range(0, len(cuts), size):
            shots = []
            for place, cut in enumerate(cuts[start : start + size], start):
                missed += cut.news
                if not place or perf_counter() - began < BUDGET * (place + size) / len(cuts):
                    shots.append(_Shot(await annals.state(cut), missed, place / len(cuts)))
                    missed = ()
            if shots:
                part, camera = await self._workers.run(partial(_shoot, camera, shots))
                parts.append(part)
            if perf_counter() >= told + PAUSE:
                told = perf_counter()
                await progress(min(start + size, len(cuts)) / len(annals.cuts))
        ending, frames = await self._workers.run(partial(_finish, camera))
        return Replay(b"".join([*parts, ending]), frames)


def _count(witness: Witness, state: bytes, news: Sequence[Entry]) -> Count:
    return count(witness.recall(state), news)


def _set_up(witness: Witness, last: _Shot, limit: int) -> bytes:
    return pickle.dumps(_Camera(witness, last, limit))


def _shoot(packed: bytes, shots: Sequence[_Shot]) -> tuple[bytes, bytes]:
    camera: _Camera = pickle.loads(packed)
    return b"".join(map(camera.shoot, shots)), pickle.dumps(camera)


def _finish(packed: bytes) -> tuple[bytes, int]:
    film: Film = pickle.loads(packed).film
    return film.finish(), film.frames


def _caption(news: Sequence[Entry], plain: bool) -> str:
    """Choose the weightiest line: the last heading, or else the first turning point."""
    titles = [entry.text for entry in news if entry.weight is Weight.TITLE]
    ranked = sorted(news, key=lambda entry: entry.routine)
    turnings = [entry.text for entry in ranked if entry.weight is Weight.TURNING]
    lesser = [entry.text for entry in news if plain]
    return next(iter(titles[-1:] + turnings + lesser), "")
