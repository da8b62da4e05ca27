import pytest

from bot.table import states, transaction

pytest.register_assert_rewrite("tests.driver", "tests.limits")


@pytest.fixture(autouse=True)
def honest_light_actions(monkeypatch):
    """Fail any step that changes a piece which it shares with the state before it, or
    whose unchecked pieces would not be read back as they are."""

    def succeed(packed, changed, plain):
        before = states.read(type(changed), packed)
        saved = states.succeed(packed, changed, plain)
        if plain:
            assert before == states.load(type(changed), packed), "an order changed a shared part"
            assert changed.pieces == states.load(type(changed), saved).pieces
        assert saved == states.save(changed), "a light action changed a piece without taking it"
        return saved

    monkeypatch.setattr(transaction, "succeed", succeed)


@pytest.fixture
async def club(tmp_path):
    """The real bot, with seeded dice and an empty database, in a simulated server."""
    from tests.driver import Club  # Tests of the rules need not wait for Discord to be imported.

    async with Club.open(tmp_path / "bannerfall.db") as club:
        yield club
