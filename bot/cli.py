"""The `bannerfall` command.

Each worker process imports this file again, and the health check runs often, so a command imports
what it needs only when it is run.
"""

import argparse
import sys
from pathlib import Path

from bot.core.errors import Refusal
from bot.store.shards import EVERY, Shards


def main() -> None:
    options = _parser().parse_args()
    try:
        options.run(options)
    except Refusal as refusal:
        sys.exit(str(refusal))


def _parser() -> argparse.ArgumentParser:
    from importlib.metadata import version

    parser = argparse.ArgumentParser(
        prog="bannerfall",
        description="Run the Discord bot. It reads DISCORD_TOKEN and BANNERFALL_DB "
        "from the environment or from a .env file in the current folder.",
    )
    parser.add_argument("--version", action="version", version=version("bannerfall"))
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(metavar="[command]")

    demo = commands.add_parser("demo", help="play in a local Discord-like page, with no token")
    demo.add_argument("--no-browser", action="store_true", help="only print the page's address")
    demo.add_argument("--port", type=int, help="the page's port (default: any free one)")
    demo.add_argument("--seed", type=int, help="make the dice repeatable")
    demo.add_argument("--db", type=Path, help="its database (default: demo.db in the data folder)")
    demo.set_defaults(run=_demo)

    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument(
        "file", type=Path, nargs="?", help="a new file or a folder (default: backups, beside it)"
    )
    backup.add_argument(
        "--shards", type=_shards, default=EVERY, help="keep only these shards, such as 0-3/8"
    )
    backup.set_defaults(run=_back_up)

    restore = commands.add_parser("restore", help="put a backup in the database's place")
    restore.add_argument("file", type=Path, help="a file from bannerfall backup")
    restore.set_defaults(run=_restore)

    handover = commands.add_parser("handover", help="let a different bot take the database")
    handover.set_defaults(run=_hand_over)

    health = commands.add_parser("health", help="exit with 0 if the bot is up and connected")
    health.set_defaults(run=_check_health)
    return parser


def _shards(typed: str) -> Shards:
    try:
        return Shards.parse(typed)
    except ValueError as error:
        raise argparse.ArgumentTypeError(error) from None


def _serve(_: argparse.Namespace) -> None:
    from bot.serve import serve

    serve()


def _demo(options: argparse.Namespace) -> None:
    from bot.serve import demo

    demo(options.db, options.seed, options.port, browser=not options.no_browser)


def _back_up(options: argparse.Namespace) -> None:
    from bot.settings import database_path
    from bot.store.files import back_up

    print(back_up(database_path(), options.file, options.shards))


def _restore(options: argparse.Namespace) -> None:
    from bot.settings import database_path
    from bot.store.files import restore

    database = database_path()
    replaced = restore(database, options.file)
    print(f"Restored {database}." + f" The one that it replaced is {replaced}." * bool(replaced))


def _hand_over(_: argparse.Namespace) -> None:
    from bot.settings import database_path
    from bot.store.files import hand_over

    hand_over(database := database_path())
    print(f"The next bot to start on {database} takes it. Invite that bot to each server.")


def _check_health(_: argparse.Namespace) -> None:
    from bot.health import check
    from bot.settings import database_path

    check(database_path())
    print("Healthy")
