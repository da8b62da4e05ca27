"""What overlaps in time, which the simulated Discord cannot do."""

import asyncio
import multiprocessing

import pytest

from bot.core.errors import Refusal
from bot.library.scenarios import scenarios
from bot.rules.battle.opening import begin
from bot.rules.battle.state import Battle
from bot.table import Table, Visit, forecast


@pytest.fixture
async def forecaster(monkeypatch):
    monkeypatch.setattr(forecast, "PLAYOUTS", 4)
    forecaster = forecast.Forecaster()
    yield forecaster
    await forecaster.close()
    assert not multiprocessing.active_children()


@pytest.fixture
async def fords(tmp_path):
    """The GM's sittings at two battles in different channels."""
    table = await Table.open(tmp_path / "db")
    visits = [Visit(Battle, 1, channel, 7) for channel in (1, 2)]
    for visit in visits:
        await table.start(visit, scenarios()["ford"].battle(), begin(""))
    yield [await table.sit(visit) for visit in visits]
    await table.close()


async def ignore(_):
    pass


async def endless(forecaster, sitting):
    """Start a forecast that would run for a long time, and wait for its first estimate."""
    begun = asyncio.Event()

    async def progress(_):
        begun.set()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(forecast, "PLAYOUTS", 10_000)
        task = asyncio.create_task(forecaster.forecast(sitting, progress))
        await asyncio.wait_for(begun.wait(), 30)
    return task


async def test_a_long_forecast_holds_up_only_its_asker_and_stops_with_the_bot(forecaster, fords):
    long = await endless(forecaster, fords[0])
    with pytest.raises(Refusal, match="still running"):
        await forecaster.forecast(fords[0], ignore)
    assert (await forecaster.forecast(fords[1], ignore)).playouts == 4
    assert not long.done()

    await forecaster.close()
    with pytest.raises(Refusal, match="stopping"):
        await long


async def test_a_dead_worker_fails_one_forecast_and_is_replaced(forecaster, fords):
    doomed = await endless(forecaster, fords[0])
    multiprocessing.active_children()[0].kill()
    with pytest.raises(Refusal, match="broke off"):
        await doomed
    assert (await forecaster.forecast(fords[0], ignore)).playouts == 4
