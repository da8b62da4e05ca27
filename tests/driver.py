"""A gaming club that uses the real bot on a simulated Discord. Tests reach simcord only here.

board = await club.gm.run("battle start", scenario="ford")
report = await club.gm.press(board, "Next")
assert "Round" in report.text and not report.private
"""

import logging
from contextlib import asynccontextmanager, contextmanager
from copy import copy
from dataclasses import replace
from functools import partial
from traceback import format_exception
from unittest.mock import patch

import discord
import simcord
from simcord.components import walk_components

from bot.client import Bannerfall
from bot.core.errors import Refusal
from bot.demo import connected, simulator
from tests import limits

BUTTON = discord.ComponentType.button.value
LOADING = discord.MessageFlags.loading.flag
RED = 0xD9534F


class Message:
    """A message as it stood when the bot had finished answering."""

    def __init__(self, env, stored):
        self.handle = simcord.ResponseMessage(env, stored)
        self.stored = copy(stored)
        self.id = stored.id
        self.private = stored.is_ephemeral
        self.pings = list(stored.ping_user_ids)
        self.components = list(walk_components(self.handle.components))
        self.refusal = any(part.get("accent_color") == RED for part in self.components)
        self.files = {f["filename"]: env.backend.cdn.get(f["url"]) for f in stored.attachments}
        self.alt = "\n".join(limits.alt_texts(stored))
        texts = [stored.content, *(part.get("content") for part in self.components)]
        for embed in self.handle.embeds:
            texts += [embed.author.name, embed.title, embed.description]
            texts += [f"{field.name}\n{field.value}" for field in embed.fields]
            texts += [embed.footer.text]
        self.text = "\n".join(filter(None, texts))
        self.buttons = [
            part.get("label")
            for part in self.components
            if part["type"] == BUTTON and not part.get("disabled")
        ]


class Reply:
    """Every message that one interaction sent or edited and did not delete, oldest first."""

    def __init__(self, result, messages):
        self.result = result
        self.messages = messages
        self.modal = result and result.modal
        self.text = "\n".join(message.text for message in messages)
        self.private = bool(messages) and all(message.private for message in messages)
        self.refused = any(message.refusal for message in messages)
        self.buttons = [label for message in messages for label in message.buttons]
        self.files = {name: data for message in messages for name, data in message.files.items()}
        self.alt = "\n".join(message.alt for message in messages if message.alt)

    def __repr__(self):
        return f"<Reply private={self.private} buttons={self.buttons} text={self.text!r}>"

    @property
    def menus(self):
        """The placeholder of each select menu."""
        return [part.get("placeholder") for _, part in self._parts() if "options" in part]

    @property
    def boxes(self):
        """The boxes of the modal, by their labels."""
        parts = walk_components(self.modal["components"])
        return {part["label"]: part.get("component", part) for part in parts if part.get("label")}

    def reopened(self):
        """Let the modal be submitted once more, as if it had been asked for again."""
        self.result._interaction.modal_consumed = False
        return self

    def options(self, placeholder=""):
        """List the labels in the menu whose placeholder holds this text."""
        _, menu = self.menu(placeholder)
        return [option["label"] for option in menu["options"]]

    def menu(self, placeholder):
        return self._last(
            f"menu {placeholder!r} among {self.menus}",
            lambda part: "options" in part and placeholder in part.get("placeholder", ""),
        )

    def button(self, label):
        return self._last(
            f"button {label!r}", lambda part: part["type"] == BUTTON and part.get("label") == label
        )

    def _parts(self):
        return [(message, part) for message in self.messages for part in message.components]

    def _last(self, wanted, matches):
        found = [(message, part) for message, part in self._parts() if matches(part)]
        assert found, f"no {wanted} in {self}"
        return found[-1]


class Person:
    """A member of a server. Commands go to its first channel unless given another."""

    def __init__(self, club, actor, channel):
        self._club = club
        self._channel = channel
        self.actor = actor
        self.id = actor.id
        self.name = actor.name
        self.mention = actor.mention

    async def run(self, command, /, channel=None, **options):
        """Run a slash command. A file is bytes or (name, bytes), and a user is a Person."""
        options = {name: _option(value) for name, value in options.items()}
        return await self._club.watch(self.actor.slash(*self._where(channel), command, **options))

    def in_private(self):
        """Give this person in their direct messages with the bot."""
        return Person(self._club, self.actor.user, None)

    def commands(self):
        """Name the commands that Discord offers this person."""
        return self.actor.available_commands(*self._where(None))

    def _where(self, channel):
        return [channel or self._channel] if self._channel else []

    async def press(self, reply, label):
        return await self.use(*reply.button(label))

    async def use(self, message, part, values=None):
        """Press a button of a message, or choose these values in one of its menus."""
        which = {"custom_id": part["custom_id"]}
        if values is None:
            return await self._club.watch(self.actor.click(message.handle, **which))
        return await self._club.watch(self.actor.select(message.handle, values, **which))

    def given(self, message):
        """Put a copy of anyone's message where this person can press it, and give the copy."""
        env, stored = self._club.env, message.stored
        guild = env.backend.get_channel(stored.channel_id).guild_id
        there = guild == self._club.guild.id or not self._channel
        stored = replace(
            stored,
            id=env.backend.snowflake(),
            channel_id=stored.channel_id if there else self._channel.id,
            interaction_metadata=stored.interaction_metadata
            and stored.interaction_metadata
            | {"user": stored.interaction_metadata["user"] | {"id": str(self.id)}},
        )
        env.backend.messages[stored.channel_id][stored.id] = stored
        return Message(env, stored)

    async def choose(self, reply, placeholder, *labels):
        """Pick options by their whole label, or by a part that only one label has."""
        message, menu = reply.menu(placeholder)
        values = {option["label"]: option["value"] for option in menu["options"]}
        return await self.use(message, menu, [_pick(values, label) for label in labels])

    async def submit(self, reply, answers):
        """Fill in the modal that a reply opened, from a dict of answers by label."""
        assert reply.modal, f"no modal in {reply}"
        fields = {label: box["custom_id"] for label, box in reply.boxes.items()}
        values = {_pick(fields, label): answer for label, answer in answers.items()}
        return await self._club.watch(self.actor.submit_modal(reply.result, values))

    async def complete(self, command, option, typed="", /, channel=None, **filled):
        """Type into an option, and give the suggestions as a dict of values by name."""
        choices = await self.actor.autocomplete(
            *self._where(channel), command, option, typed, **filled
        )
        self._club.watchdog.check()
        limits.check_choices(choices)
        return {choice["name"]: choice["value"] for choice in choices}


def _option(value):
    if isinstance(value, Person):
        return value.actor
    return ("upload.json", value) if isinstance(value, bytes) else value


def _pick(by_label, label):
    found = [label] if label in by_label else [other for other in by_label if label in other]
    assert len(found) == 1, f"{label!r} is not exactly one of {list(by_label)}"
    return by_label[found[0]]


class Watchdog(logging.Handler):
    """Fail a test when the bot logs an ERROR, a task of its crashes, or someone is left waiting."""

    def __init__(self, env):
        super().__init__(logging.ERROR)
        self._env = env
        self._faults = []
        self._expected = False
        self._crashes_seen = 0
        self.interactions_seen = 0

    def emit(self, record):
        self._faults.append(self.format(record))

    def check(self):
        self._faults += [*self._crashes(), *self._unanswered()]
        if not self._expected:
            faults, self._faults = self._faults, []
            assert not faults, "\n".join(faults)

    @contextmanager
    def watching(self):
        logging.root.addHandler(self)
        try:
            yield self
            self.check()
        finally:
            logging.root.removeHandler(self)

    @contextmanager
    def expecting(self):
        self._expected = True
        try:
            yield self._faults
            assert self._faults, "nothing went wrong"
        finally:
            self._expected, self._faults = False, []

    def _crashes(self):
        errors = self._env.errors_since(self._crashes_seen)
        self._crashes_seen += len(errors)
        # These two go to the bot's error handler, which logs the ones that are bugs.
        handled = (discord.app_commands.AppCommandError, Refusal)
        return ["".join(format_exception(e)) for e in errors if not isinstance(e, handled)]

    def _unanswered(self):
        backend = self._env.backend
        recent = list(backend.interactions.values())[self.interactions_seen :]
        self.interactions_seen += len(recent)
        for each in recent:
            placeholder = backend.messages[each.channel_id].get(each.message_id)
            if not each.responded or (placeholder and placeholder.flags & LOADING):
                yield "an interaction was left unanswered"


class Club:
    """One server with a channel and five people. Only `admin` has Manage Server."""

    def __init__(self, env, watchdog, new_bot, name="The Club"):
        self.env = env
        self.watchdog = watchdog
        self._new_bot = new_bot
        self.guild = env.create_guild(name)
        self.channel = self.new_channel("table")
        self.gm, self.ann, self.bob, self.bystander = map(
            self.new_person, ("gm", "ann", "bob", "bystander")
        )
        self.admin = self.new_person("admin", manage_guild=True)

    @classmethod
    @asynccontextmanager
    async def open(cls, database, seed=1):
        def new_bot():
            return Bannerfall(database, seed)

        async with connected(simulator(new_bot())) as env:
            for command in env.bot.tree.get_commands():
                limits.check_command(command.to_dict(env.bot.tree))
            with Watchdog(env).watching() as watchdog:
                club = cls(env, watchdog, new_bot)
                await env.settle()
                yield club

    @property
    def bot(self):
        return self.env.bot

    def new_person(self, name, **permissions):
        role = self.guild.create_role(name, permissions=discord.Permissions(**permissions))
        actor = self.guild.add_member(self.env.create_user(name), roles=[role])
        return Person(self, actor, self.channel)

    def new_channel(self, name="annex"):
        return self.guild.create_text_channel(name)

    def new_thread(self, name="skirmish", under=None):
        under = under or self.channel
        self.env.backend.create_thread(under.id, name, self.gm.id)
        return under.threads[-1]

    def new_forum_post(self, name="dispatches"):
        return self.new_thread(name, self.guild.create_forum_channel("forum"))

    def new_voice_chat(self, name="tavern"):
        return self.guild.create_voice_channel(name)

    def tidy(self):
        """Forget every message and request, so that a long test neither slows down nor swells."""
        backend = self.env.backend
        for kept in (*backend.messages.values(), backend.interactions, backend.http_requests):
            kept.clear()
        backend.transcript.clear()
        backend.cdn._blobs.clear()
        self.watchdog.interactions_seen = 0

    @contextmanager
    def forgetting(self):
        """Drop the messages posted inside this `with` block, since each call looks at them all."""
        before = {message.id for message in self._stored()}
        try:
            yield
        finally:
            for message in self._stored():
                if message.id not in before:
                    del self.env.backend.messages[message.channel_id][message.id]

    def hurrying(self):
        """Shorten the 50 ms for which the simulator can doze after a quick answer."""
        settle = partial(self.env._settle_internal, idle=0.001)
        return patch.object(self.env, "_settle_internal", settle)

    def new_guild(self, name="The Rivals"):
        """Give a second club, with people of its own, that uses the same bot."""
        return Club(self.env, self.watchdog, self._new_bot, name)

    async def restart(self):
        """Stop the bot and start a new one on the same database. The messages stay."""
        await self.bot.close()
        await self.env.restart_bot(self._new_bot())

    async def wait(self, seconds):
        """Let time go by, and give what the bot posts by itself."""
        return await self.watch(self.env.advance_time(seconds))

    def fail(self, method, path, *, code, status=403, times=1):
        """Make Discord refuse the next requests that match, as in `"POST", "/webhooks/*"`."""
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def expect_errors(self):
        """Require something to go wrong inside this `with` block, and give the list of what did."""
        return self.watchdog.expecting()

    async def watch(self, action):
        """Await an interaction, check what it changed against Discord's limits, and give that."""
        before = {message.id: copy(message) for message in self._stored()}
        result = await action
        changed = [message for message in self._stored() if message != before.get(message.id)]
        self.watchdog.check()
        for message in changed:
            limits.check_message(message)
        if result and result.modal:
            limits.check_components(result.modal["components"])
        return Reply(result, [Message(self.env, message) for message in changed])

    def _stored(self):
        return [m for channel in self.env.backend.messages.values() for m in channel.values()]
