"""The health check. A healthy bot keeps touching a file beside its database."""

import time
from pathlib import Path

from bot.core.errors import Refusal

BEAT, PATIENCE = 10, 60


def pulse_of(database: Path) -> Path:
    return Path(f"{database}-pulse")


def check(database: Path) -> None:
    try:
        silence = time.time() - pulse_of(database).stat().st_mtime
    except OSError:
        raise Refusal(f"Unhealthy: no bot is connected with the database {database}.") from None
    if silence > PATIENCE:
        raise Refusal(f"Unhealthy: the bot has been stuck or offline for {silence:.0f} seconds.")
