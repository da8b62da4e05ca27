"""A seeded slice of the sweep, which still does every command."""

import re

import pytest

from bot.table import Sitting
from cogs.ui import text
from tests.sweep.server import Server
from tests.sweep.sweep import PASSES, Sweep

SEED = 1


@pytest.fixture
async def sweep(tmp_path):
    async with Server.open(tmp_path / "bannerfall.db") as server:
        yield Sweep(server, SEED)


async def test_every_command_is_answered_and_keeps_to_what_is_the_callers(sweep, monkeypatch):
    for name in sweep.commands:
        for each in PASSES:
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
