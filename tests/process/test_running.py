"""The real process: how it starts, stops, fails and survives."""

import asyncio
import json
import signal

import discord
import pytest
from yarl import URL

from tests.process.host import posix_only
from tests.process.stand_in import APPLICATION, TOKEN


async def export(host):
    post = await host.discord.run("battle export")
    [data] = post.files.values()
    return data


async def start_ford(host):
    return await host.discord.run("battle start", scenario="ford")


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=lambda stop: stop.name)
async def test_it_starts_from_a_token_in_a_dotenv_file_and_a_signal_stops_it_cleanly(host, stop):
    (host.folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    bot = await host.launch()
    await bot.says("connected to Gateway")

    assert host.database.exists()
    assert {"battle", "unit"} <= set(host.discord.commands)
    assert host.discord.intents == discord.Intents(guilds=True).value
    assert TOKEN not in bot.output
    assert "WARNING" not in bot.output

    invite = URL(await bot.says(r"https://\S+/authorize\S+")).query
    asked = {name for name, on in discord.Permissions(int(invite["permissions"])) if on}
    assert invite["client_id"] == APPLICATION
    assert asked == {"read_messages", "send_messages", "send_messages_in_threads", "attach_files"}

    await start_ford(host)
    bot.child.send_signal(stop)

    assert await bot.exit_code() == 0
    assert host.discord.goodbyes == [1000]
    assert "ERROR" not in bot.output
    assert not host.database.with_suffix(".db-wal").exists(), "the database was left open"


async def test_a_missing_token_exits_with_advice(host):
    bot = await host.launch()
    assert await bot.exit_code() == 1
    assert "DISCORD_TOKEN is not set" in bot.output
    assert "Reset Token" in bot.output
    assert host.discord.logins == 0


@posix_only
async def test_a_wrong_token_is_tried_once_and_never_shown_and_its_pause_can_be_stopped(host):
    bot = await host.launch(DISCORD_TOKEN="not.the.token", BANNERFALL_FAILURE_PAUSE="600")
    await bot.says("Exiting in 600 seconds")
    bot.child.terminate()
    assert await bot.exit_code() == 1
    assert "does not accept" in bot.output
    assert "Reset Token" in bot.output
    assert "not.the.token" not in bot.output
    assert host.discord.logins == 1


async def test_an_unusable_database_exits_with_its_name(host):
    host.database.parent.mkdir()
    host.database.write_text("These are notes, not a database. " * 10)
    bot = await host.launch(DISCORD_TOKEN=TOKEN)
    assert await bot.exit_code() == 1
    assert host.database.name in bot.output


async def test_after_a_kill_the_export_is_the_same_and_ten_presses_of_an_old_button_play_once(host):
    bot = await host.serve()
    board = await host.discord.press(await start_ford(host), "One round")
    before = await export(host)

    await bot.kill()
    await host.serve()

    assert await export(host) == before
    answers = await asyncio.gather(*(host.discord.press(board, "One round") for _ in range(10)))
    assert sorted(answer.private for answer in answers) == [False] + [True] * 9
    assert json.loads(await export(host))["round"] == json.loads(before)["round"] + 1
