"""Just enough of Discord's API and gateway, on loopback, for a real bot process and two users."""

import asyncio
import itertools
import json
import re
import time
from copy import copy
from dataclasses import dataclass, field

from aiohttp import web
from aiohttp.test_utils import TestServer
from simcord.components import walk_components

TOKEN = "stand-in.only.token"
APPLICATION = "1001"
GUILD = "2001"
CHANNEL = {"id": "3001", "type": 0, "name": "table", "position": 0, "guild_id": GUILD}
BOT = {"id": APPLICATION, "username": "Bannerfall", "discriminator": "0", "avatar": None}
GM = BOT | {"id": "4001", "username": "gm"}
PLAYER = BOT | {"id": "4002", "username": "player"}

HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 1, 2, 6, 10, 11
COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
EPHEMERAL = 64
PATIENCE = 60


@dataclass
class Post:
    """A message that the bot sent."""

    body: dict
    files: dict
    at: float = field(default_factory=time.perf_counter)

    @property
    def text(self):
        parts = walk_components(self.body.get("components") or [])
        return "\n".join(part["content"] for part in parts if "content" in part)

    @property
    def private(self):
        return bool(self.body.get("flags", 0) & EPHEMERAL)

    @property
    def buttons(self):
        parts = walk_components(self.body.get("components") or [])
        return {part["label"]: part["custom_id"] for part in parts if "label" in part}


class StandIn:
    def __init__(self):
        self.logins = 0
        self.commands = []
        self.goodbyes = []
        self.intents = None
        self.guilds = [GUILD]
        """The servers that the bot is in, which it is told of when it connects."""
        self.shards = []
        self._sessions = asyncio.Queue()
        self.posts = asyncio.Queue()
        """What the bot sends to a channel by itself, with that channel's id."""
        self.delays = []
        """The seconds that each interaction waited to be acknowledged."""
        self._place, self._user = (GUILD, CHANNEL), GM
        self._faults = []
        self._asked = {}
        self._hushed = set()
        self._answers = {}
        self._ids = itertools.count(5001)
        self._lines = []
        app = web.Application(client_max_size=2**24, middlewares=[self._failing])
        app.router.add_get("/gateway", self._gateway)
        for method, path, handler in [
            ("GET", "gateway/bot", self._shards),
            ("GET", "users/@me", self._login),
            ("GET", "oauth2/applications/@me", self._application),
            ("PUT", "applications/{id}/commands", self._sync),
            ("POST", "interactions/{id}/{token}/callback", self._answer),
            ("*", "webhooks/{id}/{token}{rest:.*}", self._answer),
            ("POST", "channels/{id}/messages", self._post),
        ]:
            app.router.add_route(method, f"/api/v10/{path}", handler)
        self.server = TestServer(app, host="127.0.0.1")

    @property
    def url(self):
        return self.server.make_url("/")

    def at(self, channel, guild=GUILD, user=GM):
        """Give the same Discord, with someone typing in another channel."""
        there = copy(self)
        there._user = user
        there._place = str(guild), CHANNEL | {"id": str(channel), "guild_id": str(guild)}
        return there

    def fail(self, request, status, code=0, times=1):
        """Refuse the next requests that match, such as "POST .*/webhooks". Status 0 hangs up."""
        self._faults += [(request, status, code)] * times

    async def drop(self, code=None):
        """Close the gateway with one of Discord's codes, or else cut the line."""
        socket, transport = self._lines[-1]
        if code:
            await socket.close(code=code)
        else:
            transport.abort()

    async def session(self):
        """Wait for the bot to open a session, or to resume one."""
        await asyncio.wait_for(self._sessions.get(), PATIENCE)

    async def posted(self):
        return await asyncio.wait_for(self.posts.get(), PATIENCE)

    async def first_message(self, interaction):
        """Give an interaction's answer, or what the bot posts in the channel in its place."""
        ways = [asyncio.create_task(each) for each in (interaction, self.posted())]
        [first], [other] = await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
        other.cancel()
        return first.result() if first is ways[0] else first.result()[1]

    async def run(self, command, **options):
        """Send a slash command, and give the first message that answers it."""
        return await self._interact(COMMAND, _command(command, options))

    async def complete(self, command, option, typed):
        return await self._interact(AUTOCOMPLETE, _command(command, {option: typed}, option))

    async def press(self, post, label):
        data = {"component_type": 2, "custom_id": post.buttons[label]}
        return await self._interact(COMPONENT, data, message=self._message(post.body))

    async def pick(self, post, prompt, value):
        parts = walk_components(post.body["components"])
        menu = next(part for part in parts if part.get("placeholder") == prompt)
        data = {"component_type": 3, "custom_id": menu["custom_id"], "values": [value]}
        return await self._interact(COMPONENT, data, message=self._message(post.body))

    async def _interact(self, kind, data, **more):
        token = str(next(self._ids))
        answers = self._answers[token] = asyncio.Queue()
        member = {
            "user": self._user,
            "roles": [],
            "flags": 0,
            "joined_at": None,
            "permissions": "0",
        }
        guild, channel = self._place
        self._asked[token] = time.perf_counter()
        await self.dispatch(
            "INTERACTION_CREATE",
            id=token,
            token=token,
            type=kind,
            data=data,
            version=1,
            application_id=APPLICATION,
            guild_id=guild,
            channel=channel,
            app_permissions=str(2**10),
            member=member,
            attachment_size_limit=10 * 2**20,
            **more,
        )
        return await asyncio.wait_for(answers.get(), PATIENCE)

    async def dispatch(self, event, **data):
        await self._lines[-1][0].send_json({"op": 0, "t": event, "s": next(self._ids), "d": data})

    @web.middleware
    async def _failing(self, request, handler):
        line = f"{request.method} {request.path}"
        if not (fault := next((f for f in self._faults if re.match(f[0], line)), None)):
            try:
                return await handler(request)
            except ConnectionError:  # The bot was killed in the middle of a request.
                return web.Response(status=400)
        self._faults.remove(fault)
        _, status, code = fault
        await request.read()
        if not status:
            request.transport.abort()
        response = _json({"message": "No", "code": code, "retry_after": 0.2}, status or 500)
        response.headers["Via"] = "1.1 google"  # Without it, a 429 means a ban.
        return response

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        self._lines.append((socket, request.transport))
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif sent["op"] == IDENTIFY:
                self.intents = sent["d"]["intents"]
                shard, count = sent["d"]["shard"]
                self.shards.append((shard, count))
                own = [guild for guild in self.guilds if (int(guild) >> 22) % count == shard]
                await self.dispatch(
                    "READY",
                    user=BOT,
                    guilds=[{"id": guild, "unavailable": True} for guild in own],
                    shard=[shard, count],
                    session_id="session",
                    resume_gateway_url=str(request.url),
                )
                self._sessions.put_nowait(sent)
            elif sent["op"] == RESUME:
                await self.dispatch("RESUMED")
                self._sessions.put_nowait(sent)
        self.goodbyes.append(socket.close_code)
        return socket

    async def _shards(self, request):
        url = self.url.with_scheme("ws") / "gateway"
        return _json({"url": str(url), "shards": 1, "session_start_limit": {}})

    async def _login(self, request):
        self.logins += 1
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, status=401)
        return _json(BOT)

    async def _application(self, request):
        blank = dict.fromkeys(["description", "icon", "verify_key", "bot_require_code_grant"])
        return _json(blank | {"id": APPLICATION, "name": "Test", "bot_public": False, "owner": GM})

    async def _sync(self, request):
        self.commands = [command["name"] for command in await request.json()]
        return _json([])

    async def _answer(self, request):
        post = await _read(request)
        token = request.match_info["token"]
        if post.private and request.path.endswith("/callback"):
            self._hushed.add(token)
        if request.method == "PATCH" and token in self._hushed:
            post.body["flags"] = post.body.get("flags", 0) | EPHEMERAL
        if post.body.get("components") or post.body.get("content") or "choices" in post.body:
            self._answers[token].put_nowait(post)
        if request.path.endswith("/callback"):
            self.delays.append(post.at - self._asked[token])
            return _json({"interaction": {"id": token, "type": COMMAND}})
        return _json(self._message(post.body))

    async def _post(self, request):
        post = await _read(request)
        self.posts.put_nowait((request.match_info["id"], post))
        return _json(self._message(post.body))

    def _message(self, body):
        return {
            "id": str(next(self._ids)),
            "channel_id": CHANNEL["id"],
            "type": 0,
            "author": BOT,
            "content": body.get("content") or "",
            "flags": body.get("flags") or 0,
            "components": body.get("components") or [],
        }


def _command(command, options, focused=None):
    name, *subcommands = command.split()
    given = [
        {
            "name": key,
            "type": 4 if isinstance(value, int) else 3,
            "value": value,
            "focused": key == focused,
        }
        for key, value in options.items()
    ]
    for subcommand in subcommands:
        given = [{"name": subcommand, "type": 1, "options": given}]
    return {"id": "1", "type": 1, "name": name, "options": given}


async def _read(request):
    if request.content_type == "multipart/form-data":
        form = dict(await request.post())
        body = json.loads(form.pop("payload_json"))
        files = {}
        for upload in form.values():
            with upload.file as file:
                files[upload.filename] = file.read()
    else:
        body, files = await request.json() if request.body_exists else {}, {}
    return Post(body.get("data") or body, files)


def _json(data, status=200):
    # discord.py parses a body only if its type is exactly this, with no charset.
    return web.Response(
        body=json.dumps(data).encode(), status=status, content_type="application/json"
    )
