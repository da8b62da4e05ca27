import pytest

pytest.register_assert_rewrite("tests.driver", "tests.limits")


@pytest.fixture
async def club(tmp_path):
    """The real bot, with seeded dice and an empty database, in a simulated server."""
    from tests.driver import Club  # Tests of the rules need not wait for Discord to be imported.

    async with Club.open(tmp_path / "bannerfall.db") as club:
        yield club
