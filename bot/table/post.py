"""Play-by-post: who is ready, the deadline, and rivals who must agree in place of a GM."""

from dataclasses import replace
from typing import Any

from bot.core.errors import Refusal
from bot.store.records import GameRecord
from bot.table.backstage import UNVEILED
from bot.table.seats import Reseat, reseated
from bot.table.sitting import Sitting

HOUR = 3600
FAIR_HOURS = 24


def new_turn(record: GameRecord, now: float) -> GameRecord:
    """Raise the turn, forget who was ready, and start the clock again."""
    return wound_up(replace(reseated(record, ready=[]), turn=record.turn + 1), now)


def wound_up(record: GameRecord, now: float) -> GameRecord:
    hours = record.seating.hours
    return replace(record, due=now + hours * HOUR if hours else None)


def unveil(now: float) -> Reseat:
    """Show the table a game that was prepared in private. Any deadline runs from now."""

    def reseat(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
        sitting.require_gm()
        sitting.require_current()
        if not sitting.private:
            raise Refusal(f"The table has been shown this {sitting.kind} already.")
        shown = replace(sitting.record, channel=abs(sitting.record.channel))
        return new_turn(shown, now), f"{UNVEILED} the {sitting.kind}"

    return reseat


def configure(by_post: bool | None, hours: int | None, now: float) -> Reseat:
    """A deadline implies play-by-post. With 0 hours there is none."""

    def reseat(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
        sitting.require_current()
        seating = sitting.record.seating
        sitting.require_gm_or_rival()
        begun = sitting.record.turn or seating.ready
        fair = not begun or (not seating.hours and (hours or 0) >= FAIR_HOURS)
        if not seating.gms and (by_post is False or not fair):
            raise Refusal(
                "Rivals always play by post. Once they have begun, a deadline stands, and a new "
                f"one is at least {FAIR_HOURS} hours."
            )
        posted = by_post is not False
        limit = (seating.hours if hours is None else hours or None) if posted else None
        record = reseated(sitting.record, by_post=posted, hours=limit)
        label = f"set a deadline of {limit} h" if limit else "set play-by-post with no deadline"
        return wound_up(record, now), label if posted else "ended play-by-post"

    return reseat


def ready(now: float) -> Reseat:
    def reseat(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
        sitting.require_current()
        seating, user = sitting.record.seating, sitting.visit.user
        if not seating.by_post:
            raise Refusal(f"This {sitting.kind} is not played by post. Its GM presses Next.")
        if user not in seating.players:
            raise Refusal(f"Only a player can be ready. Use /{sitting.kind} join to take a side.")
        if user in seating.ready:
            raise Refusal("You are ready already. You can change your orders until the others are.")
        record = reseated(sitting.record, ready=[*seating.ready, user])
        # Falling due at once means that the turn is played even if the bot stops just here.
        return record if record.seating.awaited else replace(record, due=now), "is ready"

    return reseat


def agree_to_undo(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
    sitting.require_current()
    seating = sitting.record.seating
    if seating.gms or sitting.visit.user not in seating.players:
        raise Refusal("Only the rivals in a battle with no referee agree on an undo.")
    agreed = {*seating.agreed, seating.players[sitting.visit.user]}
    return reseated(sitting.record, agreed=sorted(agreed)), "asked for an undo"


def stop_the_clock(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
    sitting.require_current()
    return replace(reseated(sitting.record, ready=[]), due=None), "paused until the next turn"
