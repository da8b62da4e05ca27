"""Calls the bot's commands, follows the buttons that they post, and notes every fault."""

import re
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from math import ceil
from random import Random

from discord import AppCommandOptionType as Type
from discord import app_commands

from cogs.ui.controls import _CONTROLS
from tests.sweep import changes, judge, rights
from tests.sweep.changes import Standing
from tests.sweep.plans import ANSWERS, GROUP_VALUES, PLANS, VALUES, Plan
from tests.sweep.routes import ROUTES, UNUSUAL
from tests.sweep.server import SCENES
from tests.sweep.texts import FILES, HOSTILE, MARK

MEMBERS = ("gm", "player", "rival", "bystander", "admin")
PEOPLE = (*MEMBERS, *rights.STRANGERS)
ENVIED = ("gm", "player", "admin")
"""Those whose controls the others try as well."""
LARGEST = 2**53 - 1
DEPTH = 5
ALIKE_EVERYWHERE = re.compile(
    r"(?!help-start|siege-storm)(help|design-|paste|custom|data-|campaign-|siege-|ledger)"
)
"""The controls that take no notice of the channel's battle, so that one channel is enough."""
LOOKS = {"army": "army list", "scenario": "scenario list"}
"""What shows a change, if not the group's own `show` or the battle's."""


class Sweep:
    """With a seed, each choice of people, texts and options is cut down to a sample."""

    def __init__(self, server, seed=None, people=PEOPLE):
        self.server, self._seed, self._people = server, seed, people
        tree = server.club.bot.tree.walk_commands()
        self.commands = {c.qualified_name: c for c in tree if isinstance(c, app_commands.Command)}
        self.faults, self.counts, self.pressed = [], Counter(), set()
        self.reached = set()
        """The controls that have done something other than refuse."""
        self._in_private = server.people["direct"].commands()

    @property
    def unreached(self):
        return _CONTROLS.keys() - self.reached

    def _some(self, things, count=1):
        things = list(things)
        if self._seed is None:
            return things
        return self._random.sample(things, min(count, len(things)))

    @asynccontextmanager
    async def _ready(self, name, plan=None):
        """Prepare for a command, and give its plan with the ordinary values filled in."""
        server, plan = self.server, plan or PLANS.get(name, Plan())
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
            await self._do(name, plan)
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
                for who in self._some(MEMBERS):
                    await self._try(who, scene, name, plan.options)

    async def roundabout(self, name):
        """Take the routes from a command to the controls that it does not usually lead to."""
        for route in (each for each in ROUTES if each.command == name):
            self.reached.discard(goal := route.steps[-1].control)
            async with self._ready(name, route.plan) as plan:
                if route.start:
                    reply = await route.start(self.server)
                else:
                    reply = await self._run(plan.who, plan.scene, name, plan.options)
                await self._follow(plan.who, plan.scene, reply, f"/{name}", route=route.steps)
            if goal not in self.reached and plan.who in self._people:
                self.faults.append(f"The route from /{name} does not reach {goal}")

    async def unusual(self, name):
        """Do a command in the other ways that bear on rights. Everyone else tries the same."""
        for route in (each for each in UNUSUAL if each.command == name):
            async with self._ready(name, route.plan) as plan:
                await self._do(name, plan, route.steps)
                for who in self._some(who for who in PEOPLE if who != plan.who):
                    await self._try(who, plan.scene, name, plan.options)

    async def _do(self, name, plan, route=()):
        with self.server.undone():
            reply = await self._run(plan.who, plan.scene, name, plan.options)
            if reply and reply.refused:
                self.faults.append(f"/{name} {plan.options} is not done: {reply.text}")
            await self._follow(plan.who, plan.scene, reply, f"/{name}", route=route)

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
            if look and self.server.games() != before:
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
            with server.club.hurrying():
                offers = await server.people[who].complete(name, key, typed, channel=here, **filled)
            faults = list(judge.of_secrets(who, str(offers), server.secrets(f"{typed}{filled}")))
        except AssertionError as error:
            faults = [str(error)]
        faults += ["it changed a game"] * (server.games() != before)
        where = f"{who} in {scene}: completing /{name} {_brief({key: typed} | filled)}"
        self.faults += [f"{where}\n    {fault}" for fault in faults]

    async def _judge(self, who, what, call, where, known, kind):
        self.counts[kind] += 1
        before = self.server.games()
        try:
            reply, faults = await call, []
        except (AssertionError, TimeoutError) as error:  # Limits, errors and silence.
            reply, faults = None, [str(error)]
        scene = where.partition(":")[0]
        user, channel = self.server.people[who].id, self.server.channels[scene].id
        changed = changes.between(before, self.server.games(), user, channel)
        faults += judge.of_changes(who, what, reply, changed, Standing.of(before, user, channel))
        for message in reply.messages if reply else []:
            faults += judge.of_message(who, what, message, self.server.secrets(known))
        self.faults += [f"{who} in {where}\n    {fault}" for fault in faults]
        if kind != "commands" and reply and not reply.refused:
            self.reached.add(what)
        return None if who != "gm" and changed & rights.PROMOTIONS else reply

    async def _follow(self, who, scene, reply, path, depth=0, route=(), read=""):
        """Use the next control of the route or, with none left, each kind that is new.

        What they have `read` on the way was judged then, and is no longer a secret from them.
        """
        if not reply or depth > DEPTH:
            return
        if reply.modal:
            await self._fill_in(who, scene, reply, path, depth, route)
        for message in reply.messages:
            kinds = defaultdict(list)
            for part in message.components:
                if "custom_id" in part and not part.get("disabled"):
                    kinds[part["custom_id"].split(":")[2]].append(part)
            for name, parts in kinds.items():
                if route:
                    uses = route[0].uses(name, parts)[:1]
                elif self._is_new(name, who, scene):
                    uses = [(p, values) for p in self._some_of(parts) for values in self._picks(p)]
                else:
                    continue
                for presser, part, values in self._tries(who, uses, last=len(route) < 2):
                    step = f"{path} > {part.get('label') or values[0][:30]}"
                    known = read * (presser == who) + str(message.components)
                    known = "" if presser == who != "outsider" else known
                    person, where = self.server.people[presser], f"{scene}: {step} ({name})"
                    with self.server.undone():
                        call = person.use(person.given(message), part, values)
                        then = await self._judge(presser, name, call, where, known, "presses")
                        onward = route[1:] if presser == who else ()
                        deeper, kept = depth + (not route), known * (presser == who)
                        await self._follow(presser, scene, then, step, deeper, onward, kept)

    def _tries(self, who, uses, last):
        """The others try a control too, as if it had been posted to them."""
        others = [each for each in PEOPLE if each not in (who, "direct") and who in ENVIED and last]
        return [(who, *use) for use in uses] + [
            (other, *use) for other in self._some(others) for use in self._some_of(uses)
        ]

    def _some_of(self, things):
        return things[:1] + self._some(things[1:], 0)

    def _is_new(self, name, who, scene):
        where = "" if ALIKE_EVERYWHERE.match(name) else scene
        key = (name,) if self._seed is not None else (name, who, where)
        new = key not in self.pressed
        self.pressed.add(key)
        return new

    def _picks(self, part):
        """Give a few choices from all over a menu, or the one press of a button."""
        if not (options := part.get("options")):
            return [None]
        return [[each["value"]] for each in self._some(options[:: ceil(len(options) / 4)], 2)]

    async def _fill_in(self, who, scene, reply, path, depth, route):
        name = reply.modal["custom_id"].split(":")[2]
        if not (route or self._is_new(f"{name} form", who, scene)):
            return
        person = self.server.people[who]
        boxes = reply.boxes
        usual = {
            label: box.get("value") or ANSWERS.get(label, "12")
            for label, box in boxes.items()
            if box.get("required", True)
        }
        worst = [
            {label: text}
            for label, box in boxes.items()
            for text in self._texts(box.get("max_length", 4000))
            if who in ("gm", "player")
        ]
        for answers in ({}, *self._some(worst, 2)):
            with self.server.undone():
                call = person.submit(reply.reopened(), usual | answers)
                where = f"{scene}: {path} > {_brief(answers)} ({name})"
                then = await self._judge(who, name, call, where, str(answers), "forms")
                await self._follow(who, scene, then, path, depth + 1)


PASSES = ("ordinary", "roundabout", "unusual", "hostile", "completing", "elsewhere")


def _typed(options):
    return {key: value for key, value in options.items() if isinstance(value, str | int)}


def _brief(options):
    return " ".join(f"{key}:{getattr(v, 'name', v)!r:.50}" for key, v in options.items())
