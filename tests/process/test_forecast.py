"""The real process, stopped in the middle of a forecast."""

import asyncio
import signal
import sys
from pathlib import Path

import pytest

from tests.process.host import family
from tests.process.stand_in import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGKILL"])
async def test_no_worker_outlives_the_bot(host, stop):
    bot = await host.serve()
    await host.discord.run("battle start", scenario="ford")
    assert (await host.discord.run("battle forecast")).files
    workers = family(bot.child.pid)
    assert workers

    bot.child.send_signal(signal.Signals[stop])
    code = await bot.exit_code()
    async with asyncio.timeout(PATIENCE):
        while any(map(is_running, workers)):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    if stop == "SIGTERM":
        assert code == 0
        assert not any(word in bot.output for word in ("ERROR", "Traceback", "Warning"))
