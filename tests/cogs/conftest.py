import json

import pytest


@pytest.fixture
async def ford(club):
    """The first board of the ford, with Ann fighting for the Crown and Bob for the Horde."""
    board = await club.gm.run("battle start", scenario="ford")
    await club.ann.run("battle join", side="crown")
    await club.bob.press(board, "Join Horde")
    return board


@pytest.fixture
def export(club):
    """Get the channel's battle as the GM's exported file."""

    async def export(channel=None):
        [data] = (await club.gm.run("battle export", channel=channel)).files.values()
        return data

    return export


@pytest.fixture
def state(export):
    async def state(channel=None):
        return json.loads(await export(channel))

    return state
