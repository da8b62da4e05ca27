"""What the cogs of a server's own games share: picking one, acting in it, and marching out."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from enum import EnumType
from typing import Any, Generic, TypeVar, get_args

from discord import app_commands

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Action, Play
from bot.rules.battle import guests, opening
from bot.rules.battle.state import Battle
from bot.rules.domain import Column, Domain
from bot.store.records import SERVER
from bot.table import Outcome, Sitting, Visit, seats
from bot.table.marches import Arrival, March
from cogs.ui import board, homecoming
from cogs.ui.call import Call
from cogs.ui.choices import Offers, offering
from cogs.ui.heroes import with_the_party
from cogs.ui.panel import Panel

V = TypeVar("V")
F = TypeVar("F")


def _words_of(option: Any) -> list[app_commands.Choice[str]]:
    """Offer an enum's values, where discord.py would show names such as HEAVY_CATAPULT."""
    enums = (kind for kind in (option, *get_args(option)) if isinstance(kind, EnumType))
    return [app_commands.Choice(name=word, value=word) for word in map(str, next(enums, ()))]


class Desk(Generic[V]):
    """One kind of domain. Its commands take an option named for the kind, such as `realm`."""

    def __init__(
        self,
        game: type[Domain[V]],
        sheet: Callable[[Sitting[V]], Awaitable[Panel]],
        opened_by: str = "start",
    ) -> None:
        self.game = game
        self.kind = game.kind
        self.sheet = sheet
        self._opened_by = opened_by
        self.names = offering(self._names)
        """An autocomplete of the server's games of this kind."""

    def visit(self, call: Call) -> Visit[V]:
        """Give a visit to the game that a press names or, for a command, to none yet."""
        visit: Visit[Any] = call.visit
        return replace(visit, game=self.game, channel=SERVER)

    async def sit(self, call: Call, typed: str | None = None) -> Sitting[V]:
        """Find the game that is named, or else the only one, or the one that they last acted in."""
        visit = self.visit(call)
        if visit.game_id:
            return await call.table.sit(visit)
        every = await call.table.domains(visit)
        if not every:
            raise Refusal(
                f"This server has no {self.kind} yet. Use /{self.kind} {self._opened_by}."
            )
        if typed:
            return names.find(typed, every, self.kind, lambda each: each.name)
        running = [each for each in every if each.record.open] or every
        own = [each for each in running if each.record.seating.includes(visit.user)]
        if len(own or running) == 1:
            return (own or running)[0]
        if not own:
            called = names.listing((each.name for each in running), "or")
            raise Refusal(f"Say which, in the option “{self.kind}”: {called}.")
        acted = [await call.table.last_act(each) for each in own]
        return own[acted.index(max(acted))]

    async def admit(self, call: Call, typed: str | None, gm_only: bool = False) -> Sitting[V]:
        """Acknowledge a change. What is quick to refuse is refused before the channel sees it."""
        sitting = await self.sit(call, typed)
        sitting.require_right(gm_only)
        sitting.require_current()
        await call.acknowledge()
        return sitting

    async def act(self, call: Call, typed: str | None, action: Action[Any]) -> Outcome[V]:
        return await call.table.act((await self.admit(call, typed, action.gm_only)).visit, action)

    async def do(self, call: Call, typed: str | None, action: Action[Any]) -> None:
        """Act, and tell the channel what came of it."""
        await call.send(homecoming.told(await self.act(call, typed, action)))

    async def open(self, call: Call, state: Domain[V], action: Action[Any]) -> None:
        """Start a game with an opening action, and post its sheet."""
        await call.acknowledge()
        outcome = await call.table.start(self.visit(call), state, action)
        if outcome.public:
            await call.send(homecoming.told(outcome))
        await call.send(await self.sheet(outcome.sitting))

    async def show(self, call: Call, typed: str | None = None) -> None:
        sitting = await self.sit(call, typed)
        await call.acknowledge()
        await call.send(await self.sheet(sitting))

    async def march(
        self,
        call: Call,
        typed: str | None,
        depart: Callable[[Play[Any]], Column],
        rules: str,
        side: str | None = None,
        battle: Battle | None = None,
        gm_only: bool = False,
        arrive: Arrival = guests.arrive,
        players: Mapping[int, str] | None = None,
    ) -> None:
        """Send armies into the channel's battle, and post its board.

        They go into `battle` if one is given, and into an empty one if the channel has none.
        `players` are seated, each with a side, before the board is drawn.
        """
        home, here = await self.sit(call, typed), call.about(None)
        home.require_right(gm_only)
        home.require_current()
        present = await here.open_battle()
        if battle is None and (present is None or present.gives_way):
            battle = guests.fresh(home.name, rules)
        first = (await with_the_party(here, battle), opening.begin("")) if battle else None
        await call.acknowledge()
        march = March(depart, arrive, side, gm_only)
        outcome = await call.table.march(home.visit, here.visit, march, first)
        for player, camp in (players or {}).items():
            with suppress(Refusal):  # The march stands, and they can join by themselves.
                seated = await call.table.reseat(outcome.sitting.visit, seats.join(camp, player))
                outcome = replace(outcome, sitting=seated.sitting)
        await homecoming.announce(here, outcome)
        await board.post(here, outcome)

    def named(self, command: F) -> F:
        """Decorate a command that ends with the option `realm: str | None = None`, or its like."""
        about = app_commands.describe(**{self.kind: "Which, if not the one you last used"})
        return about(app_commands.autocomplete(**{self.kind: self.names})(command))

    def usual(self, options: Mapping[str, tuple[str, Any]]) -> Callable[[F], F]:
        """Make a decorator from a table of the description and autocomplete of common options."""

        def decorate(command: F) -> F:
            for name, kind in command.__annotations__.items():
                about, complete = options.get(name, (None, None))
                if about:
                    app_commands.describe(**{name: about})(command)
                if complete:
                    app_commands.autocomplete(**{name: complete})(command)
                if words := _words_of(kind):
                    app_commands.choices(**{name: words})(command)
            return self.named(command) if self.kind in command.__annotations__ else command

        return decorate

    def offering(self, offers: Callable[[V, Any], Offers]) -> Any:
        """Make an autocomplete from the typist's view and the options filled in so far."""

        async def viewed(call: Call) -> Offers:
            filled = call.interaction.namespace
            return offers((await self.sit(call, getattr(filled, self.kind))).own, filled)

        return offering(viewed)

    async def _names(self, call: Call) -> Offers:
        every = await call.table.domains(self.visit(call))
        return ((each.name + " · ended" * (not each.record.open), each.name) for each in every)
