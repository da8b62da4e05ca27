import pytest

from bot.table import forecast


@pytest.fixture
async def duel(club):
    """Knights against a handful of archers, which is soon over."""
    await club.gm.run("battle start", sides="Crown, Horde")
    await club.gm.run("unit add", troop="knights", side="Crown", at="J12")
    await club.gm.run("unit add", troop="archers", side="Horde", at="J8", count=5)
    await club.ann.run("battle join", side="Crown")
    await club.bob.run("battle join", side="Horde")


async def test_it_answers_in_private_with_a_chart_and_changes_nothing(club, duel, export):
    before = await export()
    reply = await club.gm.run("battle forecast")
    assert reply.private and len(reply.messages) == 1
    assert "not a fair fight: Horde" in reply.text and "200 playouts." in reply.text
    assert list(reply.files) == ["forecast.png"] and "Crown wins" in reply.alt
    assert await export() == before


async def test_secrets_change_no_byte_of_a_players_forecast(club, duel, monkeypatch):
    async def seen_by(person):
        reply = await person.run("battle forecast")
        assert reply.files
        return reply.text, reply.files, reply.alt

    monkeypatch.setattr(forecast, "PLAYOUTS", 10)
    player, gm = await seen_by(club.ann), await seen_by(club.gm)
    await club.gm.run("unit add", troop="knights", side="Horde", name="Lurkers", hidden=True)
    await club.bob.run("battle order", units="2", do="hold")
    assert await seen_by(club.ann) == player
    assert await seen_by(club.gm) != gm


async def test_it_shows_progress_and_stops_when_time_runs_out(club, duel, monkeypatch):
    monkeypatch.setattr(forecast, "BUDGET", 0)
    assert "Not one playout" in (await club.gm.run("battle forecast")).text

    monkeypatch.setattr(forecast, "BUDGET", 60)
    monkeypatch.setattr(forecast, "PLAYOUTS", 4)
    await club.gm.run("battle forecast")  # The workers start, however slow the machine is.
    monkeypatch.setattr(forecast, "BUDGET", 2)
    monkeypatch.setattr(forecast, "PLAYOUTS", 100_000)
    asked = len(club.env.http_requests)
    reply = await club.gm.run("battle forecast")
    assert "Time ran out after" in reply.text and reply.files
    assert [each.method for each in club.env.http_requests[asked:]].count("PATCH") == 2


async def test_what_cannot_be_forecast_is_refused_in_private(club):
    async def refusal(person=club.gm):
        reply = await person.run("battle forecast")
        assert reply.private and not reply.files
        return reply.text

    await club.gm.run("battle start", sides="Crown, Horde")
    assert "no units" in await refusal()
    await club.gm.run("unit add", troop="knights", side="Crown")
    await club.ann.run("battle join", side="Crown")
    alone = await refusal(club.ann)
    await club.gm.run("unit add", troop="archers", side="Horde", hidden=True)
    assert "no enemy" in alone and await refusal(club.ann) == alone

    await club.gm.run("battle next", rounds=1)
    await club.gm.run("unit remove", unit="Knights")
    assert "over" in await refusal()

    annex = club.new_channel()
    await club.gm.run("battle start", channel=annex, rules="spotlight")
    assert "no units" in (await club.gm.run("battle forecast", channel=annex)).text
