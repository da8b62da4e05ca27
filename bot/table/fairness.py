"""Each server's share of the bot, so that none can starve the rest.

A task says once whose work it is doing. Whatever it then runs in a thread or a worker is timed and
charged to that server, so a new command is covered without knowing of this.
"""

import asyncio
import socket
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from threading import Lock
from typing import Any, NamedTuple, ParamSpec, TypeVar

from bot.core.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

THREADS, THREADS_EACH = 6, 2


class Allowance(NamedTuple):
    """An amount that can be used at once, and comes back evenly over so many seconds."""

    what: str
    amount: float
    seconds: float


CALLS = Allowance("commands and presses", 1200, 60)
COMPUTING = Allowance("time for rounds, maps and files", 180, 600)
WORKERS = Allowance("time for forecasts, replays and generated battles", 1200, 3600)
UPLOADS = Allowance("uploads", 500 * 10**6, 3600)


@dataclass
class _Account:
    scale: float
    repaid_at: dict[Allowance, float] = field(default_factory=dict)
    """When each allowance will be whole again."""
    workers: asyncio.Semaphore | None = None
    threads: int = 0
    waiting: deque[Callable[[], None]] = field(default_factory=deque)

    def charge(self, allowance: Allowance, used: float) -> None:
        owed = allowance.seconds * used / (allowance.amount * self.scale)
        self.repaid_at[allowance] = max(self.repaid_at.get(allowance, 0), time.monotonic()) + owed

    def wait(self, allowance: Allowance) -> float:
        return self.repaid_at.get(allowance, 0) - allowance.seconds - time.monotonic()


class _Tab(NamedTuple):
    account: _Account
    admitted: set[Allowance]


_tab: ContextVar[_Tab | None] = ContextVar("tab", default=None)


class Accounts:
    """`scale` multiplies every allowance. With None, as in the demo, nothing is counted."""

    def __init__(self, scale: float | None) -> None:
        self._scale = scale
        self._accounts: dict[int, _Account] = {}

    def work_for(self, server: int) -> None:
        """Charge a server for the rest of this task."""
        if self._scale:
            _tab.set(_Tab(self._accounts.setdefault(server, _Account(self._scale)), set()))


def admit(allowance: Allowance, using: float = 0) -> None:
    """Refuse a server that has used an allowance up. A task that was let in is left to finish."""
    if (tab := _tab.get()) and allowance not in tab.admitted:
        if (wait := ceil(tab.account.wait(allowance))) > 0:
            when = f"{ceil(wait / 60)} min" if wait > 90 else f"{wait} s"
            raise Refusal(
                f"This server has used up its share of {allowance.what} for the moment, so "
                f"nothing was done. Try again in {when}."
            )
        tab.admitted.add(allowance)
    charge(allowance, using)


def charge(allowance: Allowance, used: float) -> None:
    if tab := _tab.get():
        tab.account.charge(allowance, used)


def share(places: int) -> AbstractAsyncContextManager[Any]:
    """Hold one of a server's places in the workers' queue."""
    if not (tab := _tab.get()):
        return nullcontext()
    tab.account.workers = tab.account.workers or asyncio.Semaphore(places)
    return tab.account.workers


class FairThreads(ThreadPoolExecutor):
    """The threads behind `asyncio.to_thread`. A server's jobs queue for a few of them."""

    def __init__(self) -> None:
        super().__init__(THREADS)
        self._queueing = Lock()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        # A reply may need Discord's address, and cannot wait behind its own server's long rounds.
        if not (tab := _tab.get()) or fn is socket.getaddrinfo:
            return super().submit(fn, *args, **kwargs)
        account, future = tab.account, Future[T]()
        with self._queueing:
            account.waiting.append(
                partial(self._run, account, partial(fn, *args, **kwargs), future)
            )
            if account.threads < THREADS_EACH:
                super().submit(self._serve, account)
                account.threads += 1
        return future

    def _serve(self, account: _Account) -> None:
        """Do one of a server's jobs, then go to the back of the queue."""
        with self._queueing:
            if not account.waiting:
                account.threads -= 1
                return
            job = account.waiting.popleft()
        job()
        with suppress(RuntimeError):  # The bot is stopping.
            super().submit(self._serve, account)

    def _run(self, account: _Account, job: Callable[[], T], future: Future[T]) -> None:
        if not future.set_running_or_notify_cancel():
            return
        began = time.thread_time()
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)
        with self._queueing:
            account.charge(COMPUTING, time.thread_time() - began)
