"""/party: the server's heroes, and its own events and twists."""

import asyncio
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Action
from bot.library import custom_tables
from bot.library.tables import tables
from bot.rules import party
from bot.rules.battle import cast
from bot.rules.battle.state import Battle
from bot.rules.spotlight.custom import TEXT_LIMIT, TableName
from bot.rules.spotlight.heroes import Hero, read_modifiers
from cogs.ui import choices, text
from cogs.ui.call import Call, require_person
from cogs.ui.controls import answers, control, paged, text_field
from cogs.ui.panel import Panel

_FIGURES = {
    "level": "Their level, which sets their starting Luck",
    "luck": "Their Luck, if it is not the usual",
    "modifiers": "For saves, such as: Dex +2, Con -1, Will +1",
    "player": "Who plays them, so that their rolls and buttons count",
}


@app_commands.guild_only()
class PartyCog(commands.GroupCog, group_name="party", group_description="Heroes and your tables"):
    @command(description="Add a hero to the party, and to this channel's battle")
    @describe(name="The hero's name", **_FIGURES)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        level: Range[int, 1, 30] | None = None,
        luck: Range[int, 0, 30] | None = None,
        modifiers: str | None = None,
        player: discord.User | None = None,
    ) -> None:
        call = Call(interaction)
        blank = Hero(name="Hero", added_by=call.person.id)
        hero = blank.changed(_given(name, level, luck, modifiers, player))
        battle = await call.open_battle()
        joins = battle and not _is_among(hero.name, battle.own.spotlight.heroes)
        await _change(call, party.add_hero(hero), cast.bring(call.person, hero) if joins else None)

    @command(description="Change a hero")
    @describe(hero="Who to change", name="A new name", **_FIGURES)
    @autocomplete(hero=choices.party_hero)
    async def edit(
        self,
        interaction: Interaction,
        hero: str,
        name: str | None = None,
        level: Range[int, 1, 30] | None = None,
        luck: Range[int, 0, 30] | None = None,
        modifiers: str | None = None,
        player: discord.User | None = None,
    ) -> None:
        call, changes = Call(interaction), _given(name, level, luck, modifiers, player)
        if not changes:
            raise Refusal("Say what to change: name, level, luck, modifiers or player.")
        kept, battle = await call.party(), await call.open_battle()
        fielded = battle.own.spotlight.heroes if battle else []
        known = {each.name: each for each in (*fielded, *kept.heroes)}
        found = names.find(hero, known.values(), "hero", lambda each: each.name)
        here = _is_among(found.name, fielded)
        in_battle = cast.edit(call.person, found.name, changes) if here else None
        if in_battle and not (found in kept.heroes and found.yields_to(call.person, changes)):
            await _in_battle(call, in_battle)
        else:
            await _change(call, party.edit_hero(call.person, found.name, changes), in_battle)

    @command(description="Take a hero out of the party for good")
    @describe(hero="Who leaves")
    @autocomplete(hero=choices.party_hero)
    async def remove(self, interaction: Interaction, hero: str) -> None:
        call = Call(interaction)
        called, battle = (await call.party()).hero(hero).name, await call.open_battle()
        here = battle and _is_among(called, battle.own.spotlight.heroes)
        in_battle = cast.bench(call.person, called) if here else None
        await _change(call, party.remove_hero(call.person, called), in_battle)

    @command(description="See the heroes, and how they stand in this channel's battle")
    async def show(self, interaction: Interaction) -> None:
        await show_party(Call(interaction))

    @command(description="Say where heroes stand in this battle")
    @describe(
        at="A unit, place or square. Without armies, any words",
        hero="Who, if not all of yours",
    )
    @autocomplete(at=choices.unit_or_place, hero=choices.hero)
    async def place(self, interaction: Interaction, at: str, hero: str | None = None) -> None:
        call = Call(interaction)
        await _in_battle(call, cast.post(call.person, hero, at))

    @command(description="Leave a hero out of this battle")
    @describe(hero="Who sits out")
    @autocomplete(hero=choices.hero)
    async def bench(self, interaction: Interaction, hero: str) -> None:
        call = Call(interaction)
        await _in_battle(call, cast.bench(call.person, hero))

    @command(description="Bring one of the party into this battle")
    @describe(hero="Who comes")
    @autocomplete(hero=choices.party_hero)
    async def bring(self, interaction: Interaction, hero: str) -> None:
        call = Call(interaction)
        await _in_battle(call, cast.bring(call.person, (await call.party()).hero(hero)))

    @command(description="Write an event or a twist of your own")
    @describe(kind="Which table it goes in")
    async def custom(self, interaction: Interaction, kind: TableName = "event") -> None:
        fields = [
            text_field("Title", "title", most=60),
            text_field("Text", "text", "Dice in it, such as 2d6, are rolled", most=TEXT_LIMIT),
        ]
        if kind == "event":
            fields += [
                text_field("On a success", "success", "Such as: harm shake foe", required=False),
                text_field("On a failure", "failure", "Such as: shake weakest", required=False),
            ]
        await interaction.response.send_modal(written.form(None, f"A new {kind}", fields, kind))

    @command(name="import", description="Add events and twists from a text or CSV file")
    @describe(file="One entry a line or row", kind="Their table, where the file does not say")
    async def import_(
        self, interaction: Interaction, file: discord.Attachment, kind: TableName = "event"
    ) -> None:
        call = Call(interaction)
        data = await call.read(file, custom_tables.SIZE_LIMIT, private=True)
        rows = await asyncio.to_thread(custom_tables.read, data, file.filename)
        drafts = [
            party.Draft(f"Line {r.line}: ", r.kind or kind, r.title, r.text, r.success, r.failure)
            for r in rows
        ]
        await _change(call, party.add_customs(call.person, drafts, tables()), private=True)

    @command(description="List the server's own events and twists")
    async def tables(self, interaction: Interaction) -> None:
        await show_tables(Call(interaction))

    @command(description="Save the server's own events and twists as a CSV file")
    async def export(self, interaction: Interaction) -> None:
        call = Call(interaction)
        rows = [
            custom_tables.Row(0, c.kind, c.title, c.text, c.success, c.failure)
            for c in (await call.party()).customs
        ]
        panel = Panel("Edit this in any spreadsheet, and `/party import` reads it back.")
        await call.show(panel.file("tables.csv", custom_tables.write(rows)))

    @command(description="Take one of the server's own entries off its table")
    @describe(entry="Its title")
    @autocomplete(entry=choices.custom)
    async def forget(self, interaction: Interaction, entry: str) -> None:
        call = Call(interaction)
        await _change(call, party.forget(call.person, entry), private=True)


def _given(
    name: str | None,
    level: int | None,
    luck: int | None,
    modifiers: str | None,
    player: discord.User | None,
) -> dict[str, Any]:
    require_person(player)
    given = {
        "name": name,
        "level": level,
        "luck": luck,
        "modifiers": modifiers and read_modifiers(modifiers),
        "player": player and player.id,
    }
    return {key: value for key, value in given.items() if value is not None}


def _is_among(name: str, heroes: list[Hero]) -> bool:
    return any(names.fold(hero.name) == names.fold(name) for hero in heroes)


async def _change(
    call: Call,
    action: Action[party.Party],
    in_battle: Action[Battle] | None = None,
    private: bool = False,
) -> None:
    await call.acknowledge(private)
    told = (await call.change_party(action, in_battle)).own
    await call.send(Panel(text.story(told)), private)


async def _in_battle(call: Call, action: Action[Battle]) -> None:
    await call.send(Panel(text.story((await call.act(action)).public)))


@control("custom")
async def written(call: Call, kind: TableName) -> None:
    draft = party.Draft("", kind, **answers(call))
    try:
        await _change(call, party.add_customs(call.person, [draft], tables()), private=True)
    except Refusal as refusal:
        raise Refusal(f"{refusal}\n\nYou wrote: {draft.text}") from refusal


@control("party")
async def show_party(call: Call, page: str = "0") -> None:
    kept, battle = await call.party(), await call.open_battle()
    fielded = {hero.name: hero for hero in battle.own.spotlight.heroes} if battle else {}
    lines = []
    for hero in ({hero.name: hero for hero in kept.heroes} | fielded).values():
        notes = [text.mention(hero.player)] if hero.player else []
        notes += [f"henchmen won: {won}"] if (won := kept.henchmen_of(hero)) else []
        if battle and hero.name in fielded:
            notes.append(text.escape(cast.describe_post(battle.own, hero)))
            notes.append(f"events so far: {battle.own.spotlight.turns(hero)}")
        elif battle:
            notes.append("not in this battle")
        lines.append(" · ".join([f"**{text.escape(str(hero))}**", *notes]))
    empty = "There are no heroes yet. `/party add` needs only a name."
    await call.show(paged(show_party, None, "## The party", lines or [empty], page))


@control("tables")
async def show_tables(call: Call, page: str = "0") -> None:
    customs = sorted((await call.party()).customs, key=lambda each: (each.kind, each.number))
    lines = [
        f"**{c.handle}: {text.escape(c.title)}** {text.escape(c.text)} · {text.mention(c.author)}"
        for c in customs
    ]
    empty = "There are none yet. Use `/party custom` or `/party import`."
    await call.show(paged(show_tables, None, "## This server's entries", lines or [empty], page))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(PartyCog())
