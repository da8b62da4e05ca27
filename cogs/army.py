"""/army: the server's own troops, from stat blocks, spreadsheets or a few figures."""

import asyncio
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.core import names
from bot.core.errors import Refusal
from bot.core.model import NAME_LIMIT, refusing
from bot.core.soldier import Mount, Soldier, mounted
from bot.library import rosters, uploads
from bot.library.rosters.cells import write_weapons
from bot.library.statblocks import Reading
from bot.library.troops import troops as bundled_troops
from bot.rules import armory
from bot.rules.battle.systems import DEFAULT_RULES, RULESETS
from bot.rules.battle.unit_cards import parade
from bot.rules.design.draft import MOST_SOLDIERS
from cogs.ui import choices, designer, text
from cogs.ui.call import Call
from cogs.ui.controls import answers, control, paged, text_field
from cogs.ui.panel import Panel
from cogs.ui.troops import NO_TROOPS, card_panel, known, steeds

Words = Range[str, 1, NAME_LIMIT]

_BOXES, _BOX = 5, 4000
"""The most boxes that a form holds, and the most characters in each."""
_FORMAT = "xlsx, unless you want CSV"


@app_commands.guild_only()
class ArmyCog(commands.GroupCog, group_name="army", group_description="The server's troops"):
    @command(name="import", description="Add troops from a spreadsheet or a file of stat blocks")
    @describe(file="A roster as xlsx or CSV (see /army template), or stat blocks as text")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        call = Call(interaction)
        data = await call.read(file, uploads.SIZE_LIMIT, private=True)
        troops = await known(call)
        await _save(call, await asyncio.to_thread(rosters.read, data, file.filename, troops))

    @command(description="Add troops by pasting Pathfinder or D&D 5e stat blocks")
    async def paste(self, interaction: Interaction) -> None:
        hint = "One or many, from a PDF or a web page. Cells from a spreadsheet work too."
        boxes = [text_field("Stat blocks", "0", hint, _BOX)] + [
            text_field(f"More, if box {box} is full", str(box), most=_BOX, required=False)
            for box in range(1, _BOXES)
        ]
        await interaction.response.send_modal(pasted.form(None, "Paste stat blocks", boxes))

    @command(description="Make a troop from a kind and quality, or from four figures")
    @describe(
        name="What the troop is called",
        kind="Infantry, archers, cavalry, or any troop to start from",
        quality="Green, regular, veteran or elite",
        hit_dice="One soldier's Hit Dice",
        ac="Their Armor Class",
        attack="Their attack bonus, such as +4 or +6/+1",
        damage="Such as 1d8+2, or with its critical, 1d8+2/19-20",
        range="For a missile weapon, its range increment in feet",
        speed="In feet",
        size="Small to colossal",
    )
    @autocomplete(kind=choices.kind, quality=choices.quality, size=choices.size)
    async def new(
        self,
        interaction: Interaction,
        name: Words,
        kind: Words | None = None,
        quality: Words | None = None,
        hit_dice: Range[int, 1, 100] | None = None,
        ac: Range[int, 0, 999] | None = None,
        attack: Words | None = None,
        damage: Words | None = None,
        range: Range[int, 0, 1000] | None = None,
        speed: Range[int, 0, 1000] | None = None,
        size: Words | None = None,
    ) -> None:
        call = Call(interaction)
        options = {"name": name, "base": kind, "quality": quality, "hit_dice": hit_dice, "ac": ac}
        options |= {"attack": attack, "damage": damage, "range": range, "speed": speed}
        reading = rosters.from_options(options | {"size": size}, await known(call))
        await _save(call, rosters.Roster([reading]))

    @command(description="Design an army in four steps, for mass combat and skirmishes")
    @describe(
        name="What the army is called",
        soldiers="How many, if not one of the usual sizes",
        creature="Any troop or creature to make it of",
        mount="A usual mount, or any creature among the troops",
    )
    @autocomplete(creature=choices.library_troop, mount=choices.mount)
    async def design(
        self,
        interaction: Interaction,
        name: Words | None = None,
        soldiers: Range[int, 1, MOST_SOLDIERS] | None = None,
        creature: str | None = None,
        mount: str | None = None,
    ) -> None:
        await designer.begin(Call(interaction), name, soldiers, creature, mount)

    @command(description="Make a troop by putting any riders on any mount")
    @describe(
        rider="The troop that rides",
        mount="A usual mount, or any creature among the troops",
        name="What the new troop is called",
    )
    @autocomplete(rider=choices.library_troop, mount=choices.mount)
    async def mount(
        self, interaction: Interaction, rider: str, mount: str, name: Words | None = None
    ) -> None:
        call = Call(interaction)
        steed = names.find(mount, await steeds(call), "mount", lambda each: each.name)
        troops = await known(call)
        soldier = mounted(_troop(rider, troops), steed)
        creature = next((t for t in troops if t.name == steed.name and not t.mount), None)
        unused = _left_behind(creature, steed) if creature else []
        with refusing("That troop cannot be made"):
            soldier = Soldier(**dict(soldier) | {"name": name or soldier.name})
        await _save(call, rosters.Roster([Reading(soldier=soldier, unused=unused, assumed=[])]))

    @command(name="list", description="List the server's troops and the bundled ones")
    async def list_(self, interaction: Interaction) -> None:
        await show_troops(Call(interaction))

    @command(description="See a troop's card")
    @describe(troop="Its name", rules="The system, if not that of this channel's battle")
    @autocomplete(troop=choices.troop, rules=choices.unit_rules)
    async def show(self, interaction: Interaction, troop: str, rules: str | None = None) -> None:
        call = Call(interaction)
        rules = names.find(rules, RULESETS, "system") if rules else await _rules(call)
        soldier = _troop(troop, await known(call, RULESETS[rules]))
        await call.acknowledge(private=True)
        card, sheet = parade(soldier, rules)
        own = {} if soldier in RULESETS[rules].troops else {"One soldier": _figures(soldier)}
        await call.show(await card_panel(soldier.name, card, {**sheet, **own}))

    @command(description="Save the server's troops as a spreadsheet")
    @describe(format=_FORMAT)
    async def export(self, interaction: Interaction, format: rosters.Format = "xlsx") -> None:
        call = Call(interaction)
        if not (soldiers := (await call.kept(NO_TROOPS)).soldiers):
            raise Refusal("This server has no troops of its own yet. /army template starts some.")
        await call.acknowledge(private=True)
        data = await asyncio.to_thread(rosters.export, soldiers, format)
        panel = Panel("Edit this in any spreadsheet, and `/army import` reads it back.")
        await call.show(panel.file(f"troops.{format}", data))

    @command(description="Get a spreadsheet to fill in and import")
    @describe(format=_FORMAT)
    async def template(self, interaction: Interaction, format: rosters.Format = "xlsx") -> None:
        panel = Panel(
            "Replace these rows with your own, and give the file to `/army import`. A row needs a "
            "name, and either a kind or all of Hit Dice, AC, attack and damage."
        )
        await Call(interaction).show(panel.file(f"roster.{format}", rosters.template(format)))

    @command(description="Delete one of the server's own troops")
    @describe(troop="Its name")
    @autocomplete(troop=choices.own_troop)
    async def delete(self, interaction: Interaction, troop: str) -> None:
        call = Call(interaction)
        await call.acknowledge(private=True)
        outcome = await call.change_kept(NO_TROOPS, armory.delete(call.person, troop))
        await call.show(Panel(text.story(outcome.own)))


def _troop(typed: str, troops: Sequence[Soldier]) -> Soldier:
    return names.find(typed, troops, "troop", lambda each: each.name)


def _left_behind(creature: Soldier, steed: Mount) -> list[str]:
    """Name what a creature has on its own, and does not bring as a mount."""
    has = {
        "AC": True,
        "saves": True,
        "Hit Dice (only an intelligent mount's count)": not steed.hit_dice,
        "attacks beyond the damage of its best melee blow": creature.weapons,
        "DR": creature.damage_reduction,
        "regeneration": creature.regeneration,
        "immunities": creature.immunities,
        "vulnerabilities": creature.vulnerabilities,
        "ferocity": creature.ferocious,
        "swimming": creature.aquatic,
        "feats": creature.feats,
        "spells": creature.spells,
    }
    return [f"the mount's {', '.join(what for what, there in has.items() if there)}"]


async def _rules(call: Call) -> str:
    battle = await call.open_battle()
    return battle.own.forces.rules if battle and battle.own.forces else DEFAULT_RULES


def _figures(soldier: Soldier) -> str:
    """Give a soldier's figures to check. A mount gives its speed, and any Hit Dice that count."""
    saves, body = soldier.saves, soldier.mount or soldier
    health = f"{soldier.hit_dice} HD" + f" ({soldier.hit_points} hp)" * bool(soldier.hit_points)
    if soldier.mount and (extra := soldier.mount.hit_dice):
        health = f"{soldier.hit_dice + extra} HD ({extra} from the mount)"
    parts = [
        f"CR {Fraction(soldier.cr).limit_denominator(8)}",
        f"{soldier.size} {soldier.kind}",
        health,
        f"AC {soldier.ac}",
        f"saves {saves.fortitude:+}/{saves.reflex:+}/{saves.will:+}",
        f"speed {body.speed} ft" + f", fly {body.fly_speed} ft" * bool(body.fly_speed),
        f"CMB {soldier.cmb:+}, CMD {soldier.cmd}",
        soldier.mount and f"on {soldier.mount.name}",
        ", ".join(f"with {each.count:,} {each.name}" for each in soldier.comrades),
        soldier.commander and f"led by {soldier.commander.name}",
        soldier.weapons and write_weapons(soldier.weapons),
        soldier.damage_reduction and f"DR {soldier.damage_reduction}/{soldier.bypass or '-'}",
        soldier.regeneration and f"regeneration {soldier.regeneration}",
        soldier.immunities and f"immune to {', '.join(soldier.immunities)}",
        ", ".join(soldier.feats),
        ", ".join(spell.name for spell in soldier.spells),
    ]
    return " · ".join(str(part) for part in parts if part)


def _notes(roster: rosters.Roster) -> Iterator[tuple[str, str]]:
    """Say what was read, assumed and passed over, as labelled lines."""
    if roster.unused:
        yield "Not used:", f"{', '.join(roster.unused)}."
    for reading in roster.readings:
        yield reading.soldier.name, _figures(reading.soldier)
        for label, notes in (("Assumed:", reading.assumed), ("Not used:", reading.unused)):
            if notes:
                yield "", f"{label} {'; '.join(notes)}."


def _hidden_by(soldiers: Sequence[Soldier]) -> list[str]:
    taken = {names.fold(soldier.name) for soldier in soldiers}
    usual = (*bundled_troops(), *(troop for each in RULESETS.values() for troop in each.troops))
    return list({troop.name: None for troop in usual if names.fold(troop.name) in taken})


async def _require_own_names(call: Call, soldiers: Sequence[Soldier]) -> None:
    """To hide a bundled troop changes what every GM here gets by that name."""
    already = _hidden_by((await call.kept(NO_TROOPS)).soldiers)
    hidden = [name for name in _hidden_by(soldiers) if name not in already]
    if hidden and not call.person.manages_server:
        raise Refusal(
            f"That would replace the bundled {names.listing(hidden)} for the whole server, which "
            "needs Manage Server. Give yours another name."
        )


def _hiding(soldiers: Sequence[Soldier]) -> str:
    """Warn of the bundled troops whose names these take, since that touches the whole server."""
    if not (hidden := _hidden_by(soldiers)):
        return ""
    return (
        f"This hides the bundled {text.shorten(names.listing(hidden), 120)} on this server. "
        "`/army delete` undoes that."
    )


async def _save(call: Call, roster: rosters.Roster, shown_in: str | None = None) -> None:
    await call.acknowledge(private=True)
    soldiers = [reading.soldier for reading in roster.readings]
    await _require_own_names(call, soldiers)
    outcome = await call.change_kept(NO_TROOPS, armory.save(call.person, soldiers))
    saved = soldiers[0].name if len(soldiers) == 1 else f"{len(soldiers)} troops"
    panel = Panel(f"## Saved {text.escape(saved)}\n{text.story(outcome.own, size=900)}")
    if warning := _hiding(soldiers):
        panel.text(warning)
    if len(soldiers) == 1:
        await panel.picture(parade(soldiers[0], shown_in or await _rules(call))[0])
    notes = list(_notes(roster))
    lines = [
        f"**{text.escape(label)}** {text.escape(line)}" if label else f"-# {text.escape(line)}"
        for label, line in notes
    ]
    first = text.pages(lines, size=2450)[0]
    panel.text(first)
    if first != "\n".join(lines):
        whole = "\n".join(f"{label or ' '} {line}" for label, line in notes)
        panel.text("The whole list is in this file.").file("read.txt", whole.encode())
    await call.show(panel.text("`/unit add` and `/unit buy` now offer what you saved."))


@control("paste")
async def pasted(call: Call) -> None:
    await call.acknowledge(private=True)
    whole = "\n".join(answers(call).values())
    await _save(call, await asyncio.to_thread(rosters.read_text, whole, await known(call)))


@designer.save.handles
async def _save_design(call: Call) -> None:
    reading = Reading(soldier=await designer.finished(call), unused=[], assumed=[])
    await _save(call, rosters.Roster([reading]), shown_in=designer.RULES)


@control("troops")
async def show_troops(call: Call, page: str = "0") -> None:
    own = (await call.kept(NO_TROOPS)).troops
    lines = [
        f"**{text.escape(troop.name)}** {troop.soldier.hit_dice} HD, AC {troop.soldier.ac} · "
        + text.mention(troop.author)
        for troop in own
    ] or ["This server has none of its own yet. Try `/army paste`, `/army import` or `/army new`."]
    bundled = sorted((await known(call))[len(own) :], key=_faction)
    lines.append("### Bundled")
    for faction, troops in groupby(bundled, _faction):
        lines.append(f"**{faction}** {', '.join(troop.name for troop in troops)}")
    await call.show(paged(show_troops, None, "## Troops", lines, page))


def _faction(soldier: Soldier) -> str:
    return (soldier.faction or "others").capitalize()


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(ArmyCog())
