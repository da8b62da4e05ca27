"""What a call has made of a server's games, and whose part of each it touched."""

import json
from functools import lru_cache
from typing import NamedTuple

from bot.store.packing import unpack


class Row(NamedTuple):
    """A game as the database has it."""

    kind: str
    state: bytes
    seating: str
    channel: int
    open: bool
    turn: int
    due: float | None
    last_step: int


class Standing(NamedTuple):
    """How someone stands to the last battle that their channel has seen."""

    running: bool = False
    decided: bool = False
    gm: bool = False
    seated: bool = False
    refereed: bool = True

    @classmethod
    def of(cls, games, user, channel):
        here = [row for row in games.values() if (row.kind, row.channel) == ("battle", channel)]
        if not (last := max(here, key=lambda row: (row.open, row.last_step), default=None)):
            return cls()
        seating, decided = json.loads(last.seating), bool(_parsed(last.state)["winner"])
        gms, seated = seating["gms"], str(user) in seating["players"]
        return cls(last.open, decided, user in gms, seated, bool(gms))


def between(before, after, user, channel):
    """Name the changes in the words of `rights.py`, as this user made them from this channel."""
    found = set()
    for game in before | after:
        old, new = before.get(game), after.get(game)
        if not (old and new):
            found.add(f"new {new.kind}" if new else f"deleted {old.kind}")
        elif old != new:
            battles = {channel: "battle", -channel: "private battle"}
            name = battles.get(old.channel, "another battle") if old.kind == "battle" else old.kind
            found |= {f"{name}: {part}" for part in _parts(old, new, user)} or {f"{name}: log"}
    return found


def _parts(old, new, user):
    if (old.kind, old.open) != (new.kind, new.open):
        yield "end"
    if old.channel != new.channel:
        yield "place"
    seats = [_seats(row, user) for row in (old, new)]
    parts = set(_differing(*seats))
    if old.turn != new.turn:  # Play moves everyone's pieces, and starts the clock again.
        yield from {"turn"} | parts - {"readiness"}
        return
    yield from parts
    if old.state != new.state:
        was, now = (_parsed(row.state) for row in (old, new))
        if old.kind in _KEPT:
            yield from _entries(old.kind, was, now, user)
        else:
            owned, seat = _OWNED[old.kind], json.loads(old.seating)["players"].get(str(user))
            yield from _differing(*(owned(each, was, user, seat) for each in (was, now)))


@lru_cache(64)
def _parsed(state):
    return json.loads(unpack(state))


def _differing(was, now):
    return (part for part in was if was[part] != now[part])


def _seats(row, user):
    seating = json.loads(row.seating)
    players, members = seating["players"], seating["members"]
    return {
        "GMs": seating["gms"] if row.kind not in _KEPT else None,
        "own seat": (players.pop(str(user), None), user in members),
        "others' seats": (players, [each for each in members if each != user], seating["assigned"]),
        "clock": (seating["by_post"], seating["hours"]),
        "readiness": (seating["ready"], seating["agreed"], row.due),
    }


def _shared_out(things, is_own):
    return {
        "own side": [each for each in things if is_own(each)],
        "other side": [each for each in things if not is_own(each)],
    }


def _without(state, *keys):
    return {key: value for key, value in state.items() if key not in keys}


def _battle(state, was, user, seat):
    forces = state["forces"] or {"sides": [], "units": []}
    own = forces["sides"][seat]["name"] if seat is not None else None
    pieces = forces["sides"] + forces["units"]
    return _shared_out(pieces, lambda each: each.get("side", each["name"]) == own) | {
        "story": state["spotlight"],
        "rest": [
            _without(state, "forces", "spotlight"),
            _without(forces, "sides", "units", "last_number"),
        ],
    }


def _campaign(state, was, user, seat):
    own = [each["name"] for each in was["nations"] if each["ruler"] == user]
    own += [each["name"] for each in state["nations"] if each["ruler"] == user]
    pieces = state["nations"] + state["towns"] + state["armies"]
    return _shared_out(pieces, lambda each: each.get("nation", each["name"]) in own) | {
        "rest": _without(state, "nations", "towns", "armies", "ledger", "ways", "history")
    }


def _siege(state, was, user, seat):
    armies = [state["besiegers"], state["garrison"]]
    return _shared_out(armies, lambda each: seat is not None and each is armies[seat]) | {
        "rest": _without(state, "besiegers", "garrison")
    }


_OWNED = {
    "battle": _battle,
    "campaign": _campaign,
    "siege": _siege,
    "realm": lambda state, was, user, seat: {"rest": state},
}
"""Each divides a state into what is the user's, what is someone else's, and what is the GM's."""

_KEPT = {
    "party": lambda state: state["heroes"] + state["customs"] + _authored(state["d20_gms"]),
    "armory": lambda state: state["troops"],
    "shelf": lambda state: state["scenarios"],
    "workshop": lambda state: [{"author": int(k), **v} for k, v in state["drafts"].items()],
}
"""The entries of what anyone may add to."""


def _authored(users):
    return [{"author": user} for user in users]


def _entries(kind, was, now, user):
    was, now = _KEPT[kind](was), _KEPT[kind](now)
    if any(entry not in was for entry in now):
        yield "own entries"
    for entry in was:
        if entry not in now:
            own = user in (entry.get(key) for key in ("author", "added_by", "player"))
            yield "own entries" if own else "others' entries"
