"""The `bannerfall` command."""

import argparse
import asyncio
import logging
import signal
import sys
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

import aiohttp
import discord

from bot.client import Bannerfall
from bot.core.errors import Refusal
from bot.settings import TOKEN_ADVICE, Settings, data_folder, load_settings

log = logging.getLogger(__name__)


def main() -> None:
    options = _parser().parse_args()
    pause = 0
    try:
        if options.command == "demo":
            # Importing the simulator logs a warning that does not concern this bot.
            discord.utils.setup_logging(level=logging.ERROR)
            work = _demo(options)
        else:
            discord.utils.setup_logging()
            settings = load_settings()
            pause = settings.bannerfall_failure_pause
            work = _serve(settings)
        asyncio.run(_until_stopped(work))
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
    except Exception:
        log.exception("Bannerfall has crashed")
    else:
        return
    _fail(pause)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bannerfall",
        description="Run the Discord bot. It reads DISCORD_TOKEN and BANNERFALL_DB "
        "from the environment or from a .env file in the current folder.",
    )
    parser.add_argument("--version", action="version", version=version("bannerfall"))
    commands = parser.add_subparsers(dest="command", metavar="[demo]")
    demo = commands.add_parser("demo", help="play in a local Discord-like page, with no token")
    demo.add_argument("--no-browser", action="store_true", help="only print the page's address")
    demo.add_argument("--port", type=int, help="the page's port (default: any free one)")
    demo.add_argument("--seed", type=int, help="make the dice repeatable")
    demo.add_argument(
        "--db",
        type=Path,
        default=data_folder() / "demo.db",
        help="the demo's database (default: %(default)s)",
    )
    return parser


async def _serve(settings: Settings) -> None:
    async with Bannerfall(settings.bannerfall_db) as bot:
        try:
            await bot.login(settings.discord_token.get_secret_value())
            log.info("Battles are kept in %s", settings.bannerfall_db)
            log.info("Invite the bot to a server: %s", bot.invite_link)
            await bot.connect()
        except discord.LoginFailure:
            raise Refusal(f"Discord does not accept this DISCORD_TOKEN.{TOKEN_ADVICE}") from None
        except (aiohttp.ClientError, discord.DiscordServerError, discord.GatewayNotFound) as error:
            raise Refusal(
                f"Discord cannot be reached: {error}\nCheck the network, then start again."
            ) from None


async def _demo(options: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise Refusal(
            "The demo needs the `demo` extra. In Bannerfall's folder, run "
            '`uv run bannerfall demo`, or install it with `pip install ".[demo]"`.'
        )
    from bot.demo import play

    await play(options.db, seed=options.seed, port=options.port, browser=not options.no_browser)


async def _until_stopped(work: Coroutine[None, None, None]) -> None:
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


def _fail(pause: int) -> NoReturn:
    """Exit, slowly if asked: Discord resets a token that restarts log in 1,000 times a day."""
    if pause:
        _on_stop_signals(lambda *_: sys.exit(1))
        log.info("Exiting in %d seconds", pause)
        time.sleep(pause)
    sys.exit(1)
