"""Changes to who plays and whether a game is open. Undo leaves these alone."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.core import names
from bot.core.errors import Refusal
from bot.store.records import GameRecord
from bot.table import backstage
from bot.table.sitting import Sitting

Reseat = Callable[[Sitting[Any]], tuple[GameRecord, str]]
"""Gives the changed game, and what the log calls the change."""


def reseated(record: GameRecord, **changes: object) -> GameRecord:
    return replace(record, seating=record.seating.model_copy(update=changes))


def join(side: str, player: int | None = None) -> Reseat:
    """Take a seat or, as the GM, give one to `player`."""

    def reseat(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
        sitting.require_current()
        if player is not None:
            sitting.require_gm()
        sides, seating = sitting.sides, sitting.record.seating
        if not sides:
            raise Refusal(f"This {sitting.kind} has no sides to join. Everyone can play along.")
        user, seat = player or sitting.visit.user, sides.index(names.find(side, sides, "side"))
        if seating.players.get(user) == seat:
            raise Refusal(f"{'They' if player else 'You'} already fight for {sides[seat]}.")
        taken = user in seating.players or seat in seating.players.values()
        if not seating.gms and (sitting.record.turn or (taken and sitting.has_secrets)):
            raise Refusal("With no referee, the sides are fixed once orders are given.")
        if user in seating.players and not sitting.is_gm and sitting.has_secrets:
            raise Refusal(
                "Changing sides now could show you the other side's plans. Ask the GM to use "
                + (f"/{sitting.kind} manage member." if sitting.of_server else "/gm seat.")
            )
        record = reseated(_without(sitting.record, user), players=seating.players | {user: seat})
        label = f"seated a player with {sides[seat]}" if player else f"joined {sides[seat]}"
        return record, label

    return reseat


def unseat(player: int) -> Reseat:
    def reseat(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
        sitting.require_gm()
        if player not in sitting.record.seating.players:
            raise Refusal("They have no side to leave. Give a side to seat them.")
        return _without(sitting.record, player), "unseated a player"

    return reseat


def _without(record: GameRecord, user: int) -> GameRecord:
    seating = record.seating
    return reseated(
        record,
        players={player: seat for player, seat in seating.players.items() if player != user},
        assigned={unit: owner for unit, owner in seating.assigned.items() if owner != user},
    )


def inherit(last: GameRecord) -> Reseat:
    """Seat the players of an earlier game between the same sides."""

    def reseat(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
        sitting.require_gm()
        return reseated(sitting.record, players=last.seating.players), "kept the players' seats"

    return reseat


def take_over(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
    if sitting.is_gm:
        raise Refusal(f"You are already the GM of this {sitting.kind}.")
    if not sitting.visit.manages_server:
        raise Refusal(
            f"Only someone with the Manage Server permission can take a {sitting.kind} over."
        )
    if not sitting.record.seating.gms and sitting.visit.user in sitting.record.seating.players:
        raise Refusal("A rival cannot become the referee. Someone who is not playing can.")
    return reseated(sitting.record, gms=[sitting.visit.user]), "took over as GM"


def set_gms(change: Callable[[list[int]], list[int]], label: str) -> Reseat:
    """With no GM left, the players go on by post as rivals."""

    def reseat(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
        sitting.require_gm()
        sitting.require_current()
        seating = sitting.record.seating
        gms = list(dict.fromkeys(change(seating.gms)))
        if gms == seating.gms:
            raise Refusal("That would leave the GMs as they are.")
        if not gms and sitting.private:
            raise Refusal(f"Nobody would be able to see this {sitting.kind}. Show the table first.")
        if not (gms or sitting.sides):
            raise Refusal(f"A {sitting.kind} with no sides needs a GM. Use /gm handover.")
        return reseated(sitting.record, gms=gms, by_post=seating.by_post or not gms), label

    return reseat


OWNER, GM, MEMBER, NOBODY = ROLES = ("owner", "GM", "member", "none")


def enrol(user: int, typed: str) -> Reseat:
    """Give someone a role or a side in a server's game. Its owner is the first of its GMs."""

    def reseat(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
        visit, sides = sitting.visit, sitting.sides
        role = names.find(typed, [*ROLES, *sides], "role")
        leaving = role == NOBODY and user == visit.user and sitting.record.seating.includes(user)
        sitting.require_gm(unless=visit.manages_server or leaving)
        seating = _without(sitting.record, user).seating
        owner = seating.gms[0]
        if user == owner and role != OWNER and role not in sides:
            raise Refusal(f"{sitting.name} needs an owner. Make someone else its owner first.")
        if role == OWNER and visit.user != owner and not visit.manages_server:
            raise Refusal("Only its owner, or someone with Manage Server, can give it away.")
        gms = [gm for gm in seating.gms if gm != user or (gm == owner and role != OWNER)]
        record = reseated(
            sitting.record,
            gms=[user] * (role == OWNER) + gms + [user] * (role == GM),
            members=[each for each in seating.members if each != user]
            + [user] * (role in (MEMBER, *sides)),
            players=seating.players | ({user: sides.index(role)} if role in sides else {}),
        )
        return record, f"set someone's role to {role}"

    return reseat


def assign(units: Sequence[tuple[str, str]], side: str, player: int | None) -> Reseat:
    """Give units, each as its badge and its key, to a player or back to their whole side."""

    def reseat(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
        sitting.require_gm()
        sitting.require_current()
        seating, seat = sitting.record.seating, sitting.sides.index(side)
        if player and seating.players.get(player, seat) != seat:
            raise Refusal(f"That player does not fight for {side}. Use /gm seat first.")
        named = {word for unit in units for word in unit}
        assigned = {unit: owner for unit, owner in seating.assigned.items() if unit not in named}
        assigned |= {handle: player for _, handle in units if player}
        players = seating.players | ({player: seat} if player else {})
        return reseated(sitting.record, assigned=assigned, players=players), "assigned units"

    return reseat


def move(channel: int) -> Reseat:
    def reseat(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
        sitting.require_gm_or_rival()
        sitting.require_current()
        place = backstage.behind(channel) if sitting.private else channel
        if place == sitting.record.channel:
            raise Refusal(f"The {sitting.kind} is in that channel already.")
        return replace(sitting.record, channel=place), f"moved the {sitting.kind}"

    return reseat


def end(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
    sitting.require_gm(unless=sitting.may_close)
    sitting.require_current()
    return replace(sitting.record, open=False), f"ended the {sitting.kind}"


def reopen(sitting: Sitting[Any]) -> tuple[GameRecord, str]:
    sitting.require_gm(unless=sitting.may_close)
    if sitting.record.open:
        raise Refusal(f"{sitting.name} is still running, so there is nothing to reopen.")
    return replace(sitting.record, open=True), f"reopened the {sitting.kind}"
