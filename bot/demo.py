"""The real bot on a simulated Discord, in a local page."""

import asyncio
import time
import webbrowser
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from threading import Thread
from typing import Any

import simcord

from bot.client import Bannerfall
from bot.core.errors import Refusal

WELCOME = """\
The demo is at {url}

Press Next and scroll down to the new board, or type / for the commands.
"Viewing as" changes seats.
The battle is kept in {database}. Ctrl-C stops the demo."""


def simulator(bot: Bannerfall) -> simcord.Env:
    """Make an empty simulated Discord for the bot."""
    env = simcord.Env(bot, shard_count=1, settle_timeout=60)
    env.backend.bot_user.name = "Bannerfall"

    def allow_follow_up(event: str, payload: Mapping[str, Any]) -> None:
        # A refusal follows a deleted "thinking" placeholder, which simcord would try to edit.
        if event == "MESSAGE_DELETE":
            for interaction in env.backend.interactions.values():
                if interaction.loading and interaction.message_id == int(payload["id"]):
                    interaction.complete_deferred()

    env.backend.subscribers.append(allow_follow_up)
    return env


@asynccontextmanager
async def connected(env: simcord.Env) -> AsyncIterator[simcord.Env]:
    """Log the bot in to its simulated Discord, and close it afterwards."""
    try:
        await env.start()
        yield env
    finally:
        await env.shutdown()
        await env.bot.close()


async def play(database: Path, *, seed: int | None, port: int | None, browser: bool) -> None:
    """Serve a page with a GM, two players and a battle, until it is closed or cancelled."""
    env = simulator(Bannerfall(database, seed))
    # Made before the clock moves, these get the same ids on every run, as a kept battle needs.
    guild = env.create_guild("Bannerfall demo")
    channel = guild.create_text_channel("war-room")
    people = [guild.add_member(env.create_user(name)) for name in ("GM", "Ann", "Bob")]
    _set_clock(env)
    async with connected(env):
        await _lay_table(env, channel, people)
        try:
            async with env.preview(channel, viewers=people, layout="channel", port=port) as page:
                print(WELCOME.format(url=page.url, database=database), flush=True)
                if browser:
                    # Some browsers do not return until they are closed.
                    Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
                await _tick_while_open(env, page)
        except simcord.SetupError as error:
            advice = " Try another --port, or leave it out." if port else ""
            raise Refusal(f"The demo's page cannot start: {error}.{advice}") from None


async def _lay_table(
    env: simcord.Env, channel: simcord.ChannelHandle, people: Sequence[simcord.MemberActor]
) -> None:
    """Start `ford` unless a battle was kept, and leave only a fresh board in the channel."""
    gm, *players = people
    await gm.slash(channel, "battle start", scenario="ford")
    if channel.history():  # With a battle already here, the only reply is a private refusal.
        for player in players:
            await player.slash(channel, "battle join", side="Crown")
    for message in channel.history(viewer=gm):
        env.backend.delete_message(channel.id, message.id)
    await gm.slash(channel, "battle show")


async def _tick_while_open(env: simcord.Env, page: simcord.Preview) -> None:
    closed = asyncio.create_task(page.wait_closed())
    while not closed.done():
        await asyncio.wait([closed], timeout=1)
        _set_clock(env)


def _set_clock(env: simcord.Env) -> None:
    # Not env.advance_time(), which would make the page drop a press that came while it ran.
    env.backend.advance_clock(max(0, time.time() - env.now().timestamp()))
