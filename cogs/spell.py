"""/spell: look spells up and, as the GM, hand them out or define new ones."""

import re
from typing import Any, Literal

from discord import Interaction, app_commands
from discord.app_commands import Range, autocomplete, command, describe
from discord.ext import commands

from bot.core import names
from bot.core.errors import Refusal
from bot.core.model import refusing
from bot.core.spell import RANGES, Save, Scale, Spell, SpellKind
from bot.core.wording import filled, listed, plural
from bot.library.spells import spells
from bot.rules.battle import magic
from bot.rules.battle.magic import Lesson
from cogs.ui import choices, text
from cogs.ui.call import Call
from cogs.ui.controls import control, paged
from cogs.ui.panel import Panel
from cogs.ui.preparing import amend

_LESSON = {
    "unit": "A unit's number or name",
    "uses": "How often it can be cast (once, or at will for a spell of level 0)",
    "level": "The caster level (the casters' own, unless you say otherwise)",
    "dc": "The DC of its save (the lowest for its level, unless you say otherwise)",
    "leader": "Give it to the unit's leader, who casts alone",
}


async def _known(call: Call) -> list[Spell]:
    battle = await call.open_battle()
    return magic.known(battle.own if battle else None, spells())


@choices.offering
async def _spell(call: Call) -> choices.Offers:
    return ((f"{spell.name} · {spell.kind}", spell.name) for spell in await _known(call))


_held = choices.from_battle(
    lambda view, typed: {
        e.name: e.name for e in magic.prepared(view.unit(typed.unit or ""))
    }.items()
)
_kind = choices.words(SpellKind)
_range = choices.words(RANGES)


@app_commands.guild_only()
class SpellCog(commands.GroupCog, group_name="spell", group_description="Spells and their casters"):
    @command(name="list", description="List the spells that units can be taught")
    async def list_spells(self, interaction: Interaction) -> None:
        await show_list(Call(interaction))

    @command(description="See what a spell does")
    @describe(spell="Its name")
    @autocomplete(spell=_spell)
    async def show(self, interaction: Interaction, spell: str) -> None:
        call = Call(interaction)
        found = magic.find(spell, await _known(call))
        facts = text.labelled(_facts(found))
        await call.show(Panel("\n".join([f"## {text.escape(found.name)}", *facts])))

    @command(description="Give a spell to a unit or its leader (GM)")
    @describe(spell="A bundled spell, or one added to this battle", **_LESSON)
    @autocomplete(unit=choices.unit, spell=_spell)
    async def teach(
        self,
        interaction: Interaction,
        unit: str,
        spell: str,
        uses: Range[int, 1, 999] | None = None,
        level: Range[int, 1, 100] | None = None,
        dc: Range[int, 1, 99] | None = None,
        leader: bool = False,
    ) -> None:
        lesson = Lesson(unit, uses, level, dc, leader)
        await amend(Call(interaction), magic.teach(spell, spells(), lesson))

    @command(description="Take a spell from a unit and its leader (GM)")
    @describe(unit=_LESSON["unit"], spell="One of its spells")
    @autocomplete(unit=choices.unit, spell=_held)
    async def forget(self, interaction: Interaction, unit: str, spell: str) -> None:
        await amend(Call(interaction), magic.forget(unit, spell))

    @command(description="Define a new spell, and give it to a unit (GM)")
    @describe(
        name="What the spell is called",
        kind="How it works on a unit",
        dice="Its damage, healing or pool of Hit Dice, such as 6d6",
        save="The save that it allows",
        half="Whether a save only halves it (yes for Reflex, unless you say otherwise)",
        range="Touch, close, medium (the default), long, or a number of feet",
        duration="How many rounds it lasts",
        targets="How many attacks it makes, or how many creatures it takes",
        squares="How many 10 ft squares it fills, if it affects everyone in them",
        hit_dice="The most Hit Dice that it affects",
        attack="What a buff adds to attacks, or a penalty takes off",
        ac="The same for AC",
        saves="The same for saves",
        helpless="Whether a hindrance stops every action, and not only movement",
        tags="What immunities can name, such as: fire, mind-affecting",
        ground="The squares on which it stays, such as 4x4",
        drift="How many squares it moves along the ground each round",
        stops="What it stops while it is on the ground",
        spell_level="The spell's own level (1)",
        **_LESSON,
    )
    @autocomplete(unit=choices.unit, kind=_kind, range=_range)
    async def add(
        self,
        interaction: Interaction,
        unit: str,
        name: str,
        kind: str,
        dice: str | None = None,
        save: Save | None = None,
        half: bool | None = None,
        range: str = "medium",
        duration: Range[int, 1, 9999] | None = None,
        targets: Range[int, 1, 100] = 1,
        squares: Range[int, 0, 9999] = 0,
        hit_dice: Range[int, 1, 100] | None = None,
        attack: Range[int, -20, 20] = 0,
        ac: Range[int, -20, 20] = 0,
        saves: Range[int, -20, 20] = 0,
        helpless: bool = False,
        tags: str = "",
        ground: str | None = None,
        drift: Range[int, 0, 10] = 0,
        stops: Literal["sight", "sight and movement"] | None = None,
        spell_level: Range[int, 0, 9] = 1,
        uses: Range[int, 1, 999] | None = None,
        level: Range[int, 1, 100] | None = None,
        dc: Range[int, 1, 99] | None = None,
        leader: bool = False,
    ) -> None:
        call = Call(interaction)
        await call.sit_as_gm()
        sort = names.find(kind, SpellKind, "kind of spell")
        changes = {"attack": attack, "ac": ac, "saves": saves}
        if sort is SpellKind.PENALTY:
            changes = {figure: -abs(change) for figure, change in changes.items()}
        definition = {
            "name": name,
            "kind": sort,
            "level": spell_level,
            "range": _read_range(range),
            "dice": dice,
            "save": save,
            "half": save == "reflex" if half is None else half,
            "rounds": duration,
            "targets": targets,
            "squares": squares,
            "hit_dice": hit_dice,
            "helpless": helpless,
            "tags": listed(tags.lower()),
            "lasting": _read_ground(ground, drift, stops),
        }
        with refusing("That spell cannot be added"):
            spell = Spell.model_validate(definition | changes)
        await amend(call, magic.define(spell, spells(), Lesson(unit, uses, level, dc, leader)))


@control("spells")
async def show_list(call: Call, page: str = "0") -> None:
    lines = (
        f"**{text.escape(spell.name)}** {text.escape(' · '.join(_facts(spell).values()))}"
        for spell in await _known(call)
    )
    await call.show(paged(show_list, None, "## Spells", list(lines), page))


def _read_range(typed: str) -> str | int:
    feet = re.fullmatch(r"([0-9]{1,4}) ?(?:ft\.?|feet)?", typed.strip().lower())
    return int(feet[1]) if feet else names.find(typed, RANGES, "range")


def _read_ground(typed: str | None, drift: int, stops: str | None) -> dict[str, Any] | None:
    if not (typed or drift or stops):
        return None
    size = re.fullmatch(r"([1-8]) ?[x×] ?([1-8])", (typed or "").strip().lower())
    if not size:
        raise Refusal("A spell that stays needs its ground in squares, from 1x1 to 8x8.")
    blocks = stops == "sight and movement"
    return {
        "width": size[1],
        "depth": size[2],
        "drift": drift,
        "blocks": blocks,
        "obscures": bool(stops),
    }


def _figure(figure: int | Scale) -> str:
    return f"({figure})" if isinstance(figure, Scale) else str(figure)


def _counted(figure: int | Scale, noun: str) -> str:
    return f"({figure}) {noun}s" if isinstance(figure, Scale) else plural(figure, noun)


def _facts(spell: Spell) -> dict[str, str]:
    """Label what there is to say of a spell. Each fact also reads without its label."""
    dice = spell.dice or ""
    if spell.times != 1:
        dice = f"{f'({dice})' if '+' in dice else dice} × {_figure(spell.times)}"
    dice += f" + {_figure(spell.plus)}" * (spell.plus != 0) + " HD" * (spell.kind is SpellKind.POOL)
    changes = {"attack": spell.attack, "AC": spell.ac, "saves": spell.saves}
    save = f"{spell.save} {'halves' if spell.half else 'negates'}".capitalize()
    ground = []
    if lasting := spell.lasting:
        ground = [
            f"stays on {lasting.width} by {lasting.depth} squares",
            f"drifts {lasting.drift} a round" * bool(lasting.drift),
            f"{lasting.fringe} beside it" * bool(lasting.fringe),
            "stops movement" * lasting.blocks,
            "stops sight" * lasting.obscures,
        ]
    facts = {
        "Kind": f"{spell.kind}, level {spell.level}",
        "Range": f"{spell.range} ft" if isinstance(spell.range, int) else f"{spell.range} range",
        "Dice": dice,
        "Targets": _counted(spell.targets, "target") * (spell.targets != 1),
        "Area": f"fills {plural(spell.squares, 'square')}" * bool(spell.squares),
        "Effect": ", ".join(f"{change:+} {what}" for what, change in changes.items() if change),
        "Hold": "stops every action" * spell.helpless,
        "Limit": f"up to {spell.hit_dice} HD" * bool(spell.hit_dice),
        "Types": f"{names.listing(spell.only, 'or')} only" * bool(spell.only),
        "Save": (save + f" above {spell.no_save_up_to} HD" * bool(spell.no_save_up_to))
        * bool(spell.save),
        "Duration": _counted(spell.rounds, "round") if spell.rounds else "",
        "Ground": ", ".join(filter(None, ground)),
        "Tags": ", ".join(spell.tags),
    }
    return filled(facts)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(SpellCog())
