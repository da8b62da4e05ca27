"""Calls the bot's commands, follows the buttons that they post, and notes every fault."""

from collections import Counter
from contextlib import asynccontextmanager
from math import ceil
from random import Random

from discord import AppCommandOptionType as Type
from discord import app_commands

from tests.sweep import judge, rights
from tests.sweep.plans import GROUP_VALUES, PLANS, VALUES, Plan
from tests.sweep.server import SCENES
from tests.sweep.texts import FILES, HOSTILE, MARK

PEOPLE = ("gm", "player", "rival", "bystander", "outsider", "direct")
EVERYONE = (*PEOPLE, "admin")
LARGEST = 2**53 - 1
DEPTH = 5
LOOKS = {"army": "army list", "scenario": "scenario list"}
"""What shows a change, if not the group's own `show` or the battle's."""


class Sweep:
    """With a seed, each choice of people, texts and options is cut down to a sample."""

    def __init__(self, server, seed=None, people=EVERYONE):
        self.server, self._seed, self._people = server, seed, people
        tree = server.club.bot.tree.walk_commands()
        self.commands = {c.qualified_name: c for c in tree if isinstance(c, app_commands.Command)}
        self.faults, self.counts, self.pressed = [], Counter(), set()
        self._in_private = server.people["direct"].commands()

    def _some(self, things, count=1):
        things = list(things)
        if self._seed is None:
            return things
        return self._random.sample(things, min(count, len(things)))

    @asynccontextmanager
    async def _ready(self, name):
        """Prepare for a command, and give its plan with the ordinary values filled in."""
        server, plan = self.server, PLANS.get(name, Plan())
        self._random = Random(f"{self._seed} {name}")
        with server.undone():
            for step in plan.first:
                if callable(step):
                    await step(server)
                else:
                    await server.must("gm", plan.scene, step[0], **step[1])
            yield await self._filled(name, plan, plan.options)
        server.club.tidy()

    async def _filled(self, name, plan, given):
        options = {}
        for option in self.commands[name].parameters:
            if option.required or option.display_name in given:
                value = given.get(option.display_name)
                value = self.server.people.get(value) if option.type is Type.user else value
                options[option.display_name] = value or await self._usual(
                    name, plan, option, options
                )
        return plan._replace(options=options)

    async def _usual(self, name, plan, option, filled):
        server, key, group = self.server, option.display_name, name.split()[0]
        if option.type is not Type.string:
            return {
                Type.integer: max(option.min_value or 1, 1),
                Type.boolean: not option.default,
                Type.user: server.people["bystander"],
                Type.channel: server.channels["empty"],
                Type.attachment: server.files.get(group),
            }[option.type]
        if option.choices:
            return option.choices[0].value
        if key in GROUP_VALUES.get(group, {}):
            return GROUP_VALUES[group][key]
        if option.autocomplete and key not in VALUES:
            here = server.channels[plan.scene]
            offers = await server.people[plan.who].complete(
                name, key, channel=here, **_typed(filled)
            )
            return next(iter(offers.values()), "1")
        return VALUES.get(key, "1")

    async def ordinary(self, name):
        """Really do a command. Then everyone tries it, in each battle, and with each option."""
        async with self._ready(name) as plan:
            with self.server.undone():
                reply = await self._run(plan.who, plan.scene, name, plan.options)
                if reply and reply.refused:
                    self.faults.append(f"/{name} {plan.options} is not done: {reply.text}")
                await self._follow(plan.who, plan.scene, reply, f"/{name}")
            others = [who for who in PEOPLE if who not in (plan.who, "bystander")]
            for who in ("bystander", *self._some(others)):
                await self._try(who, plan.scene, name, plan.options)
            for option in self._some(self.commands[name].parameters):
                key = option.display_name
                if key not in plan.options:
                    value = await self._usual(name, plan, option, plan.options)
                    for who in self._some(PEOPLE):
                        await self._try(who, plan.scene, name, plan.options | {key: value})

    async def elsewhere(self, name):
        """Try a command beside each of the other battles."""
        async with self._ready(name) as plan:
            for scene in self._some(each for each in SCENES if each != plan.scene):
                for who in self._some(PEOPLE[:4]):
                    await self._try(who, scene, name, plan.options)

    async def hostile(self, name):
        """Give each option the worst that Discord lets through, and look at what that leaves."""
        async with self._ready(name) as plan:
            options = self.commands[name].parameters
            worst = [(each, value) for each in options for value in self._worst(each)]
            for option, value in self._some(worst):
                given = plan.options | {option.display_name: value}
                await self._try(plan.who, plan.scene, name, given, look=True)
                for who in self._some((who for who in PEOPLE if who != plan.who), 0):
                    await self._try(who, plan.scene, name, given)

    async def completing(self, name):
        """Type into each autocomplete, and then into the options that it may read."""
        async with self._ready(name) as plan:
            options = self.commands[name].parameters
            for option in self._some(each for each in options if each.autocomplete):
                key = option.display_name
                filled = {k: v for k, v in _typed(plan.options).items() if k != key}
                cases = [(text, filled) for text in ("", *self._worst(option))]
                cases += [
                    ("", filled | {other.display_name: value})
                    for other in options
                    if other.autocomplete and other.display_name in filled
                    for value in self._worst(other)
                ]
                for who in self._some(PEOPLE):
                    for typed, rest in self._some(cases):
                        await self._complete(who, plan.scene, name, key, typed, rest)

    def _worst(self, option):
        if option.type is Type.attachment:
            return list(FILES.values())
        if option.type is Type.integer:
            bounds = (option.min_value, -LARGEST), (option.max_value, LARGEST)
            return [furthest if bound is None else bound for bound, furthest in bounds]
        if option.type is Type.string and not option.choices:
            return self._texts(option.max_value)
        return []

    def _texts(self, most):
        user = str(self.server.people["player"].id)
        return [text.replace("{user}", user)[:most] for text in HOSTILE.values()]

    async def _try(self, who, scene, name, options, look=False):
        with self.server.undone():
            before = self.server.games()
            reply = await self._run(who, scene, name, options)
            if look and self.server.changes(before):
                group = name.split()[0]
                show = LOOKS.get(group, f"{group} show")
                show = show if self._needs_nothing(show) else "battle show"
                for command in show, show.replace("show", "log"):
                    if command in self.commands:
                        await self._run(
                            who, scene, command, {}, f" after /{name} {_brief(options)}"
                        )
            await self._follow(who, scene, reply, f"/{name}")

    def _calls(self, who, name):
        return who in self._people and (who != "direct" or name in self._in_private)

    def _needs_nothing(self, name):
        return name in self.commands and not any(p.required for p in self.commands[name].parameters)

    async def _run(self, who, scene, name, options, note=""):
        if not self._calls(who, name):
            return None
        person, channel = self.server.people[who], self.server.channel(who, scene)
        if not channel:  # Discord lets them name only people and channels of their own server.
            own = {"user": person, "player": person, "ruler": person, "to": person._channel}
            options = {
                k: v if isinstance(v, str | int | tuple) else own[k] for k, v in options.items()
            }
        call = person.run(name, channel=channel, **options)
        where = f"{scene}: /{name} {_brief(options)}{note}"
        known = str(options) + MARK * ("file" in options)
        return await self._judge(who, name, call, where, known, "commands")

    async def _complete(self, who, scene, name, key, typed, filled):
        if not self._calls(who, name):
            return
        server = self.server
        self.counts["autocompletes"] += 1
        before, here = server.games(), server.channel(who, scene)
        try:
            offers = await server.people[who].complete(name, key, typed, channel=here, **filled)
            faults = list(judge.of_secrets(who, str(offers), server.secrets(f"{typed}{filled}")))
        except AssertionError as error:
            faults = [str(error)]
        faults += ["it changed a game"] * bool(server.changes(before))
        where = f"{who} in {scene}: completing /{name} {_brief({key: typed} | filled)}"
        self.faults += [f"{where}\n    {fault}" for fault in faults]

    async def _judge(self, who, what, call, where, known, kind):
        self.counts[kind] += 1
        before = self.server.games()
        try:
            reply, faults = await call, []
        except (AssertionError, TimeoutError) as error:  # Limits, errors and silence.
            reply, faults = None, [str(error)]
        changes = self.server.changes(before)
        faults += judge.of_changes(who, what, reply, changes)
        for message in reply.messages if reply else []:
            faults += judge.of_message(who, what, message, self.server.secrets(known))
        self.faults += [f"{who} in {where}\n    {fault}" for fault in faults]
        # Someone who has taken a seat or started a game is no longer who the table says.
        return None if who in rights.MAY and changes & rights.PROMOTIONS else reply

    async def _follow(self, who, scene, reply, path, depth=0):
        """Use each control that is new. The others try it too, as if it had been posted to them."""
        if not reply or depth > DEPTH:
            return
        if reply.modal:
            await self._fill_in(who, scene, reply, path, depth)
        for message in reply.messages:
            for part in message.components:
                if "custom_id" not in part or part.get("disabled"):
                    continue
                name = part["custom_id"].split(":")[2]
                if not self._is_new(name, who, scene):
                    continue
                own = self._picks(part)
                tries = [(who, values) for values in own]
                tries += [(p, own[0]) for p in self._some(p for p in PEOPLE[:5] if p != who)]
                for presser, values in tries:
                    step = f"{path} > {part.get('label') or values[0][:30]}"
                    known = "" if presser == who != "outsider" else str(message.components)
                    person, where = self.server.people[presser], f"{scene}: {step} ({name})"
                    with self.server.undone():
                        call = person.use(person.given(message), part, values)
                        then = await self._judge(presser, name, call, where, known, "presses")
                        await self._follow(presser, scene, then, step, depth + 1)

    def _is_new(self, name, who, scene):
        key = (name,) if self._seed is not None else (name, who == "gm", scene)
        new = key not in self.pressed
        self.pressed.add(key)
        return new

    def _picks(self, part):
        """Give a few choices from all over a menu, or the one press of a button."""
        if not (options := part.get("options")):
            return [None]
        return [[each["value"]] for each in self._some(options[:: ceil(len(options) / 4)], 2)]

    async def _fill_in(self, who, scene, reply, path, depth):
        name = reply.modal["custom_id"].split(":")[2]
        if not self._is_new(name, who, scene):
            return
        person = self.server.people[who]
        boxes = reply.boxes
        usual = {
            label: box.get("value") or "12"
            for label, box in boxes.items()
            if box.get("required", True)
        }
        worst = [
            {label: text}
            for label, box in boxes.items()
            for text in self._texts(box.get("max_length", 4000))
        ]
        for answers in ({}, *self._some(worst, 2)):
            with self.server.undone():
                call = person.submit(reply.reopened(), usual | answers)
                where = f"{scene}: {path} > {_brief(answers)} ({name})"
                then = await self._judge(who, name, call, where, str(answers), "forms")
                await self._follow(who, scene, then, path, depth + 1)


PASSES = ("ordinary", "hostile", "completing", "elsewhere")


def _typed(options):
    return {key: value for key, value in options.items() if isinstance(value, str | int)}


def _brief(options):
    return " ".join(f"{key}:{getattr(v, 'name', v)!r:.50}" for key, v in options.items())
