import asyncio
from types import SimpleNamespace

import pytest

from bot.core.errors import Refusal
from bot.table import replay


async def test_a_second_asking_and_a_full_queue_are_refused_at_once():
    projector, annals = replay.Projector(None), SimpleNamespace(record=SimpleNamespace(guild=1))

    def ask(user):
        return projector.replay(annals, user, 10**7, lambda _: asyncio.Event().wait())

    waiting = [asyncio.create_task(ask(user)) for user in range(replay.QUEUE_EACH)]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="still being made"):
        await ask(0)
    with pytest.raises(Refusal, match="many replays"):
        await ask(99)
    for each in waiting:
        each.cancel()
    await asyncio.wait(waiting)
