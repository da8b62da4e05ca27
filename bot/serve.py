"""Running the bot or its demo until a signal stops it."""

import asyncio
import ctypes
import logging
import signal
import sys
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import aiohttp
import discord

from bot import health
from bot.client import Bannerfall
from bot.core.errors import Refusal
from bot.settings import TOKEN_ADVICE, Settings, data_folder, load_settings
from bot.table.fairness import FairThreads
from bot.table.workers import ease_collection

if sys.platform == "win32":
    from asyncio import run as run_fast
else:
    from uvloop import run as run_fast

Work = Coroutine[None, None, None]

_M_ARENA_MAX = -8

log = logging.getLogger(__name__)


def serve() -> None:
    discord.utils.setup_logging()
    settings = load_settings()
    _share_one_heap()
    _run(run_fast, _connect(settings), settings.bannerfall_failure_pause)


def demo(database: Path | None, seed: int | None, port: int | None, browser: bool) -> None:
    if not find_spec("simcord"):
        raise Refusal(
            "The demo needs the `demo` extra. In Bannerfall's folder, run "
            '`uv run bannerfall demo`, or install it with `pip install ".[demo]"`.'
        )
    # Importing the simulator logs a warning that does not concern this bot.
    discord.utils.setup_logging(level=logging.ERROR)
    from bot.demo import play

    work = play(database or data_folder() / "demo.db", seed=seed, port=port, browser=browser)
    _run(asyncio.run, work)  # The simulator hooks into asyncio's own loop.


def _share_one_heap() -> None:
    """Stop glibc from giving each thread a heap of its own, full of room for its last pictures."""
    if sys.platform == "linux":
        with suppress(AttributeError):
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _run(run: Callable[[Work], None], work: Work, pause: int = 0) -> None:
    """Fail slowly if asked: Discord resets a token that restarts log in 1,000 times a day."""
    try:
        run(_until_stopped(work))
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
    except Exception:
        log.exception("Bannerfall has crashed")
    else:
        return
    if pause:
        _on_stop_signals(lambda *_: sys.exit(1))
        log.info("Exiting in %d seconds", pause)
        time.sleep(pause)
    sys.exit(1)


async def _connect(settings: Settings) -> None:
    asyncio.get_running_loop().set_default_executor(FairThreads())
    database = settings.bannerfall_db
    async with Bannerfall(
        database,
        shards=settings.bannerfall_shards,
        quota=settings.bannerfall_server_mb * 10**6,
        allowance=settings.bannerfall_allowance,
    ) as bot:
        try:
            await bot.login(settings.discord_token.get_secret_value())
            ease_collection()
            log.info("Battles are kept in %s", database)
            log.info("Invite the bot to a server: %s", bot.invite_link)
            beating = asyncio.create_task(_beat(bot, health.pulse_of(database)))
            try:
                await bot.connect()
            finally:
                beating.cancel()
        except discord.LoginFailure:
            raise Refusal(f"Discord does not accept this DISCORD_TOKEN.{TOKEN_ADVICE}") from None
        except (aiohttp.ClientError, discord.DiscordServerError, discord.GatewayNotFound) as error:
            raise Refusal(
                f"Discord cannot be reached: {error}\nCheck the network, then start again."
            ) from None
        except discord.ConnectionClosed as error:
            raise Refusal(
                f"Discord closed the connection for good, with code {error.code}. For 4004 check "
                "DISCORD_TOKEN, and for 4010 or 4011 check BANNERFALL_SHARDS."
            ) from None


async def _beat(bot: Bannerfall, pulse: Path) -> None:
    """Touch the pulse for as long as the loop turns, the gateway is up and the database answers."""
    try:
        await bot.wait_until_ready()
        bot.forecaster.workers.warm_up()
        log.info("Ready, in %d servers", len(bot.guilds))
        while True:
            with suppress(Exception):  # The pulse stops, which is how it is reported.
                if bot.is_connected():
                    await bot.store.holdings.size(0)
                    pulse.touch()  # noqa: ASYNC240
            await asyncio.sleep(health.BEAT)
    finally:
        pulse.unlink(missing_ok=True)  # noqa: ASYNC240


async def _until_stopped(work: Work) -> None:
    """Do the work until Ctrl-C or SIGTERM cancels it. A second signal ends the process at once."""
    task = asyncio.create_task(work)

    def stop(*_: object) -> None:
        _on_stop_signals(signal.SIG_DFL)
        task.get_loop().call_soon_threadsafe(task.cancel)

    _on_stop_signals(stop)
    with suppress(asyncio.CancelledError):
        await task
    log.info("Stopped")


def _on_stop_signals(handler: Callable[..., object] | signal.Handlers) -> None:
    # Windows has no loop.add_signal_handler.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handler)
