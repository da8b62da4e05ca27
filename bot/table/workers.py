"""Processes for long sums, so that the bot's own stays free to answer."""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import forkserver
from multiprocessing.context import BaseContext
from threading import Thread
from typing import Any, TypeVar

from bot.table import fairness

T = TypeVar("T")

MOST = 4
"""Each worker holds its own copy of the program, so more would cost a small host its memory."""


class Workers:
    """Processes that start when first needed, and take jobs in the order that they were asked.

    Each has an executor to itself, because a death fails every job in an executor.
    """

    def __init__(self) -> None:
        self.size = min(os.cpu_count() or 1, MOST)
        self.closed = False
        self._turns = asyncio.Semaphore(self.size)
        self._all: list[ProcessPoolExecutor] = []
        self._idle: list[ProcessPoolExecutor] = []
        # Forking a process that has threads is unsafe, and Windows cannot fork at all.
        self._processes: BaseContext = multiprocessing.get_context("spawn")
        self._lifeline, self._held = multiprocessing.Pipe(duplex=False)

    def warm_up(self) -> None:
        """Import the jobs in a template, so that workers start at once and share its memory.

        This is not for the simulator, whose frozen clock makes the wait for a fork endless.
        """
        if sys.platform != "win32":
            self._processes = multiprocessing.get_context("forkserver")
            forkserver.set_forkserver_preload(["bot.table.forecast", "bot.table.replay"])
            forkserver.ensure_running()

    async def run(self, job: Callable[[], T]) -> T:
        """Do a job in another process. Raise BrokenExecutor if that dies, or the pool closes."""
        fairness.admit(fairness.WORKERS)
        async with fairness.share(self.size), self._turns:
            worker, future = self._hand_over(job)
            began = time.perf_counter()
            try:
                return await asyncio.wrap_future(future)
            finally:
                fairness.charge(fairness.WORKERS, time.perf_counter() - began)
                self._idle.append(worker)

    async def close(self) -> None:
        """Stop every worker, even in the middle of a job."""
        self.closed = True
        self._held.close()
        self._lifeline.close()
        while self._all:
            await asyncio.to_thread(self._all.pop().shutdown)

    def _hand_over(self, job: Callable[[], T]) -> tuple[ProcessPoolExecutor, Future[T]]:
        if self.closed:
            raise BrokenExecutor
        while self._idle:
            worker = self._idle.pop()
            with suppress(BrokenExecutor):
                return worker, worker.submit(job)
            self._all.remove(worker)
        worker = ProcessPoolExecutor(1, self._processes, _settle_in, (self._lifeline,))
        self._all.append(worker)
        return worker, worker.submit(job)


def ease_collection() -> None:
    """Spare the collector what has been imported, and most of what a round makes and drops.

    In a worker, a look at the imports would also write to every page shared with the template.
    """
    gc.freeze()
    gc.set_threshold(5_000)  # With much more, the pictures of sent messages would pile up.


def _settle_in(lifeline: Any) -> None:
    ease_collection()
    # Ctrl-C reaches every process in the terminal, and the bot is the one to act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(10)
    Thread(target=_leave_with_the_bot, args=[lifeline], daemon=True).start()


def _leave_with_the_bot(lifeline: Any) -> None:
    """Wait for the bot's end of the pipe to close, as it does even when the bot is killed."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)
