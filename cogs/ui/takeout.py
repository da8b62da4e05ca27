"""A server's data or a person's, as files that hold only what the asker may see."""

import asyncio
import io
import json
import zlib
from collections.abc import AsyncIterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from bot.core.game import Game
from bot.table import Sitting, backstage
from cogs.ui.call import Call
from cogs.ui.shelf import file_name

Files = AsyncIterator[tuple[str, bytes]]

_WHOLE_LOG = 10**9
_HEADERS = 1024
"""More than a zip takes to list a file, and than a message takes to carry the zip."""
_WITHHELD = "It may hold secrets, so only its GM can export it. Its log is as you may read it."


async def of_server(call: Call) -> Files:
    """Give each game as its own export would, with its log, and then a list of them all."""
    custody, visit, index = call.bot.custody, call.visit, []
    for held in await custody.holdings.games(visit.guild):
        entry: dict[str, Any] = {"id": held.id, "kind": held.kind, "open": bool(held.open)}
        sitting = await custody.sit(held, visit.user)
        if not sitting:
            index += [entry | {"note": "It is damaged."}] * (held.channel >= 0)
        elif not backstage.hides(sitting.record, visit.user):
            stem = f"{held.kind}/{file_name(sitting.name, held.id)}"
            entry |= {"name": sitting.name, "channel": abs(held.channel)}
            secret = set() if sitting.sees_all else {"assigned"}  # It names hidden units.
            entry |= {"seats": sitting.record.seating.model_dump(mode="json", exclude=secret)}
            if data := await asyncio.to_thread(_export, sitting):
                yield f"{stem}.json", data
            index.append(entry | ({"file": f"{stem}.json"} if data else {"note": _WITHHELD}))
            log = [
                {"by": step.actor, "did": step.label, "standing": step.standing}
                | {"story": [line.text for line in step.story]}
                for step in reversed(await call.table.log(sitting, None, _WHOLE_LOG))
            ]
            yield f"{stem}.log.json", await _json(log)
    yield "index.json", await _json({"format": 1, "server": visit.guild, "games": index})


async def of_person(call: Call) -> Files:
    """Give someone's seats, steps and what they made, in a file for each game."""
    it, games = call.interaction, []
    custody, user = call.bot.custody, it.user.id
    for guild in sorted(await custody.servers_of(user, it.guild_id)):
        for held in await custody.holdings.games(guild):
            steps = await custody.holdings.steps_by(held.id, user)
            own: dict[str, Any] = {"steps": [{"at": at, "did": label} for at, label in steps]}
            sitting = await custody.sit(held, user)
            if sitting and not backstage.hides(sitting.record, user):
                own |= await asyncio.to_thread(_part_in, sitting)
            if any(own.values()):
                games.append(name := f"{guild}/{held.kind}-{held.id}.json")
                yield name, await _json({"server": guild, "channel": abs(held.channel)} | own)
    yield "index.json", await _json({"format": 1, "user": user, "games": games})


async def zipped(files: Files, limit: int) -> AsyncIterator[tuple[bytes, bool]]:
    """Pack files into as few zips as keep within a limit, and say of each whether it is the last.

    A file too large for any comes in pieces.
    """
    batch: dict[str, bytes] = {}
    room = limit - _HEADERS
    async for whole in files:
        for name, data, size in await asyncio.to_thread(_pieces, *whole, limit - 2 * _HEADERS):
            if size + _HEADERS > room:
                yield await asyncio.to_thread(_zip, batch), False
                batch, room = {}, limit - _HEADERS
            batch[name], room = data, room - size - _HEADERS
    yield await asyncio.to_thread(_zip, batch), True


def _export(sitting: Sitting[Any]) -> bytes | None:
    if sitting.sees_all:
        return sitting.export()
    return common.export() if (common := _common(sitting)) else None


def _common(sitting: Sitting[Any]) -> Game[Any] | None:
    """Give a game that is its own view, the same for everyone, as the party and a realm are."""
    return sitting.own if sitting.own is sitting.public else None


def _part_in(sitting: Sitting[Any]) -> dict[str, Any]:
    user, seating = sitting.visit.user, sitting.record.seating
    part: dict[str, Any] = {
        "gm": sitting.is_gm,
        "member": user in seating.members,
        "side": sitting.viewer.side,
        "units": [unit for unit, player in seating.assigned.items() if player == user],
    }
    common = _common(sitting)
    for key, entries in common.model_dump(mode="json").items() if common else ():
        if isinstance(entries, list):
            own = [e for e in entries if user in (e.values() if isinstance(e, dict) else [e])]
            part |= {key: own} if own else {}
    return part


async def _json(data: object) -> bytes:
    return await asyncio.to_thread(lambda: json.dumps(data, indent=1, ensure_ascii=False).encode())


def _pieces(name: str, data: bytes, most: int) -> list[tuple[str, bytes, int]]:
    """Give a file with its packed size, cut into numbered pieces if that is over `most`."""
    if (size := len(zlib.compress(data))) <= most:
        return [(name, data, size)]
    step = most * 99 // 100  # What cannot be packed grows a little.
    cuts = (data[start : start + step] for start in range(0, len(data), step))
    return [(f"{name}.{n:03}", cut, len(zlib.compress(cut))) for n, cut in enumerate(cuts, 1)]


def _zip(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()
