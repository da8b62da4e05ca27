"""A seeded slice of the sweep, which still does every command and uses every control."""

import gc
import re

import pytest

from bot.table import Sitting
from bot.table.workers import ease_collection
from cogs.ui import text
from tests.sweep.server import Server
from tests.sweep.sweep import PASSES, Sweep

SEED = 1


@pytest.fixture
async def sweep(tmp_path):
    async with Server.open(tmp_path / "bannerfall.db") as server:
        thresholds = gc.get_threshold()
        ease_collection()
        yield Sweep(server, SEED)
        gc.set_threshold(*thresholds)
        gc.unfreeze()


async def test_every_command_is_answered_and_keeps_to_what_is_the_callers(sweep, monkeypatch):
    for number, name in enumerate(sweep.commands):
        for each in PASSES:
            if each != "elsewhere" or number % 3 == 0:
                await getattr(sweep, each)(name)
    assert not sweep.faults, "\n".join(sweep.faults)
    assert not sweep.unreached, "add a route to each of these"

    # The sweep must be able to fail: take away the escaping, the GM's guard and the views.
    monkeypatch.setattr(text, "_MARKUP", re.compile("(?!)"))
    monkeypatch.setattr(Sitting, "require_gm", lambda self, unless=False: None)
    monkeypatch.setattr(Sitting, "public", property(lambda self: self.own))
    await sweep.ordinary("unit remove")
    await sweep.ordinary("battle show")
    for fault in "is markup", "the bystander changed", "is told a secret":
        assert fault in "\n".join(sweep.faults)
