"""Changes to who plays and whether a game is open. Undo leaves these alone."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Game
from bot.store.records import GameRecord, Seating
from bot.table.sitting import Sitting

Reseat = Callable[[Sitting[Any], Game[Any]], tuple[GameRecord, str]]
"""Gives the changed game, and what the log calls the change."""


def join(side: str, player: int | None = None) -> Reseat:
    """Take a seat or, as the GM, give one to `player`."""

    def reseat(sitting: Sitting[Any], state: Game[Any]) -> tuple[GameRecord, str]:
        sitting.require_current()
        if player is not None:
            sitting.require_gm()
        sides, seating = state.sides(), sitting.record.seating
        if not sides:
            raise Refusal(f"This {state.kind} has no sides to join. Everyone can play along.")
        user, seat = player or sitting.visit.user, sides.index(names.find(side, sides, "side"))
        if seating.players.get(user) == seat:
            raise Refusal(f"{'They' if player else 'You'} already fight for {sides[seat]}.")
        if user in seating.players and not sitting.is_gm and state.has_secrets():
            raise Refusal(
                "Changing sides now could show you the other side's plans. Ask the GM to use "
                "/gm seat."
            )
        seating = Seating(gms=seating.gms, players=seating.players | {user: seat})
        label = f"seated a player with {sides[seat]}" if player else f"joined {sides[seat]}"
        return replace(sitting.record, seating=seating), label

    return reseat


def take_over(sitting: Sitting[Any], state: Game[Any]) -> tuple[GameRecord, str]:
    if sitting.is_gm:
        raise Refusal(f"You are already the GM of this {state.kind}.")
    if not sitting.visit.manages_server:
        raise Refusal(
            f"Only someone with the Manage Server permission can take a {state.kind} over."
        )
    seating = Seating(gms=[sitting.visit.user], players=sitting.record.seating.players)
    return replace(sitting.record, seating=seating), "took over as GM"


def end(sitting: Sitting[Any], state: Game[Any]) -> tuple[GameRecord, str]:
    sitting.require_gm()
    sitting.require_current()
    return replace(sitting.record, open=False), f"ended the {state.kind}"


def reopen(sitting: Sitting[Any], state: Game[Any]) -> tuple[GameRecord, str]:
    sitting.require_gm()
    if sitting.record.open:
        raise Refusal(f"{state.name} is still running, so there is nothing to reopen.")
    return replace(sitting.record, open=True), f"reopened the {state.kind}"
