"""Games that are prepared in private.

Such a game is filed under the negative of its channel's id, where only its GMs find it. To everyone
else the channel is free, and showing the game to the table is only a move.
"""

from bot.store.records import GameRecord

UNVEILED = "showed the table"
"""How the log tells of the step that ends the preparation."""


def behind(channel: int) -> int:
    return -abs(channel)


def holds(record: GameRecord) -> bool:
    return record.channel < 0


def hides(record: GameRecord, user: int) -> bool:
    return holds(record) and user not in record.seating.gms
