import asyncio
from threading import Event

import pytest

from bot.core.errors import Refusal
from bot.table import fairness
from bot.table.fairness import CALLS, COMPUTING, THREADS, WORKERS, Accounts, FairThreads
from bot.table.workers import Workers


class Clock:
    now = 1000.0

    def monotonic(self):
        return self.now

    thread_time = monotonic


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(fairness, "time", Clock())
    return fairness.time


@pytest.fixture
async def accounts():
    asyncio.get_running_loop().set_default_executor(FairThreads())
    return Accounts(1)


async def test_an_allowance_runs_out_and_comes_back(accounts, clock):
    def call(server):
        accounts.work_for(server)
        fairness.admit(CALLS, 1)

    for _ in range(1200):
        call(1)
    with pytest.raises(Refusal, match=r"commands and presses.*1 s"):
        call(1), call(1)
    call(2)
    clock.now += 59
    for _ in range(1100):
        call(1)


async def test_time_in_a_thread_is_charged_to_its_server(accounts, clock):
    def compute():
        clock.now += 240

    accounts.work_for(1)
    await asyncio.to_thread(compute)
    await asyncio.to_thread(int)
    await asyncio.sleep(0.05)  # The thread charges a job just after it hands over the result.
    with pytest.raises(Refusal, match="Try again in 4 min"):  # 60 s over, at 18 s a minute.
        fairness.admit(COMPUTING)


async def test_a_server_with_many_jobs_leaves_threads_for_another(accounts):
    release = Event()
    accounts.work_for(1)
    hogs = [asyncio.create_task(asyncio.to_thread(release.wait, 30)) for _ in range(3 * THREADS)]
    await asyncio.sleep(0)
    assert await asyncio.get_running_loop().getaddrinfo("127.0.0.1", None)
    accounts.work_for(2)
    with pytest.raises(ZeroDivisionError):
        await asyncio.to_thread(divmod, 1, 0)
    assert not any(hog.done() for hog in hogs)
    release.set()
    assert all(await asyncio.gather(*hogs))


async def test_a_forecast_that_was_let_in_finishes_but_the_next_waits_and_play_goes_on(accounts):
    workers = Workers()
    accounts.work_for(1)
    assert await workers.run(int) == 0
    fairness.charge(WORKERS, 1500)
    assert await workers.run(int) == 0
    accounts.work_for(1)
    with pytest.raises(Refusal, match="forecasts, replays"):
        await workers.run(int)
    fairness.admit(COMPUTING)
    await workers.close()
