"""What anyone at the table can press during an event: twists, saves, rolls and the Bones."""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle, ui

from bot.core import notation
from bot.core.errors import Refusal
from bot.core.report import Entry, Weight
from bot.rules.battle import deeds
from bot.rules.spotlight import bones, checks, twists
from bot.rules.spotlight.entries import Linger
from bot.rules.spotlight.heroes import Hero
from bot.rules.spotlight.state import Drawn
from cogs.ui import text
from cogs.ui.call import BattleOutcome, BattleSitting, Call
from cogs.ui.controls import Control, answers, control, option, picked, text_field
from cogs.ui.panel import GOLD, Panel

Buttons = list[ui.Button[Any]]


async def tell(call: Call, outcome: BattleOutcome) -> None:
    """Post a small step with its dice. Each Twist in it gets a message with its own buttons."""
    parts: list[list[Entry]] = [[]]
    for entry in outcome.public:
        if entry.weight is Weight.TITLE:
            parts.append([])
        parts[-1].append(entry)
    before, *twisted = parts
    for page in text.pages(text.lines(before, sums=True)) if before else ():
        await call.send(Panel(page))
    sitting, drawn = outcome.sitting, outcome.sitting.public.spotlight.twists
    for place, entries in enumerate(twisted, len(drawn) - len(twisted) + 1):
        twist = drawn[place - 1]
        panel = Panel(text.pages(text.lines(entries, sums=True))[0], GOLD)
        left = lingering_buttons(sitting, twist.leaves) if twist.leaves else []
        await call.send(panel.row(*follow_ups(sitting, "twist", place, twist), *left))


def tools(sitting: BattleSitting) -> Buttons:
    return [
        twist.button(sitting, "Twist"),
        type_roll.button(sitting, "Type a roll"),
        consult.button(sitting, "Bones"),
    ]


def follow_ups(sitting: BattleSitting, table: str, place: int, entry: Drawn) -> Buttons:
    where = (table, place, entry.number)
    buttons = [again.button(sitting, roll, *where, i) for i, roll in enumerate(entry.again)]
    if entry.save:
        label = checks.name_save(entry.save, entry.dc)
        buttons.insert(0, save.button(sitting, label, *where, style=ButtonStyle.primary))
    return buttons


def lingering_buttons(sitting: BattleSitting, only: Linger | None = None) -> Buttons:
    offers = {
        Linger.PROTECTOR: [spend.button(sitting, "The protector steps in", Linger.PROTECTOR)],
        Linger.OBSCUREMENT: [
            miss.button(sitting, "Miss chance"),
            spend.button(sitting, "The murk lifts", Linger.OBSCUREMENT),
        ],
    }
    there = {each.what for each in sitting.public.spotlight.lingering if only in (None, each.what)}
    return [button for what in offers if what in there for button in offers[what]]


async def roll(
    call: Call,
    typed: str,
    private: bool = False,
    hero: str | None = None,
    under: int | None = None,
    dc: int | None = None,
    rolled: int | None = None,
) -> None:
    """Roll dice and, if they were a hero's d20 during an event, let the battle answer."""
    dice = call.table.dice()
    dice.supplied = {20: rolled} if rolled else {}
    result = notation.parse(typed, low_wins=bool(under)).roll(dice)
    if rolled and result.natural is None:
        raise Refusal("“rolled” stands in for the one d20 that counts, and that roll has none.")
    grade = checks.judge(result, under, dc)
    battle = await call.open_battle()
    roller = battle and deeds.roller(battle.own.spotlight, call.person, battle.is_gm, hero)
    who = text.escape(
        roller.name if roller and battle and battle.own.spotlight.heroes else hero or ""
    )
    lines = [
        f"{who or text.mention(call.interaction.user.id)} rolled **{result.total}**"
        + " on a real die" * bool(rolled)
        + (f" against {dc or under}: **{grade}**" if grade else ""),
        text.escape(notation.describe(result)),
    ]
    if battle and grade and (why := deeds.uncounted(battle.own.spotlight, roller or None)):
        lines.insert(1, f"-# {text.escape(why)}")
    reply = Panel(text.shorten("\n".join(lines), text.PAGE))
    if (
        battle
        and roller
        and deeds.matters(battle.own.spotlight, roller, result.natural, bool(grade))
    ):
        action = deeds.rolled(await call.tables(), roller, result.natural, grade)
        outcome = await call.act(action, private)
        await call.send(reply, private)
        await tell(call, outcome)
    else:
        await call.send(reply, private)


@control("bones")
async def consult(
    call: Call, odds: bones.Odds = bones.Odds.EVEN, question: str = "", private: bool = False
) -> None:
    await call.open_battle()  # A battle in preparation hushes the reply.
    reading = bones.consult(call.table.dice(), odds)
    asked = f"{text.escape(question)}\n" if question else ""
    working = f"{odds.name.capitalize()} odds. {text.escape(str(reading))}"
    await call.send(Panel(f"{asked}The Bones say **{reading.verdict}**.\n-# {working}"), private)


@control("twist")
async def twist(call: Call) -> None:
    sitting = await call.sit()
    if not await _ask_which(call, sitting, sitting.own.spotlight.heroes, twist_for):
        await _twist(call, None)


@control("twist-for")
async def twist_for(call: Call) -> None:
    await _twist(call, picked(call, twist_for)[0])


async def _twist(call: Call, hero: str | None) -> None:
    await tell(call, await call.act(deeds.twist(await call.tables(), call.person, hero)))


@control("type-roll")
async def type_roll(call: Call) -> None:
    sitting = await call.sit()
    target = "the DC less your bonus" if sitting.own.spotlight.d20 else "your attribute"
    fields = [
        text_field("The d20", "die", "What the die shows, before any bonus", most=2),
        text_field("Check", "target", f"For a check: {target}", most=2, required=False),
        text_field("Hero", "hero", "Leave this empty for your own", most=60, required=False),
    ]
    form = typed_roll.form(sitting, "Type a roll", fields)
    await call.interaction.response.send_modal(form)


@control("typed-roll")
async def typed_roll(call: Call) -> None:
    typed = answers(call)
    die, target = typed["die"].strip(), typed["target"].strip()
    if die not in map(str, range(1, 21)):
        raise Refusal(f"A d20 shows 1 to 20, so it cannot show “{die}”.")
    if target and target not in map(str, range(1, 100)):
        raise Refusal(f"A check is against a number from 1 to 99, not “{target}”.")
    against = int(target) if target else None
    under, dc = (None, against) if (await call.sit()).own.spotlight.d20 else (against, None)
    await roll(call, "1d20", False, typed["hero"].strip() or None, under, dc, int(die))


@control("save")
async def save(call: Call, table: str, place: str, number: str) -> None:
    sitting, where = await call.sit(), (table, int(place), int(number))
    spotlight = sitting.own.spotlight
    entry = deeds.entry_at(spotlight, *where)
    owing = [
        h for h in spotlight.heroes if spotlight.threatens(entry, h) and h.name not in entry.saved
    ]
    if sitting.is_gm or not await _ask_which(call, sitting, owing, save_for, *where):
        await tell(call, await call.act(deeds.save(await call.tables(), call.person, where)))


@control("save-for")
async def save_for(call: Call, table: str, place: str, number: str) -> None:
    where, hero = (table, int(place), int(number)), picked(call, save_for)[0]
    await tell(call, await call.act(deeds.save(await call.tables(), call.person, where, hero)))


async def _ask_which(
    call: Call, sitting: BattleSitting, among: Sequence[Hero], then: Control, *args: object
) -> bool:
    """Offer a menu of heroes to someone who has no one hero of their own. Say if it was needed."""
    heroes = [hero for hero in among if sitting.is_gm or hero.is_open_to(call.person)]
    own = [] if sitting.is_gm else sitting.own.spotlight.played_by(call.person, gm=False)
    if len(own) == 1 or not heroes:
        return False
    options = [option(hero.name, hero.name) for hero in heroes]
    await call.show(Panel("For which hero?").row(then.menu(sitting, "Hero", options, *args)))
    return True


@control("again")
async def again(call: Call, table: str, place: str, number: str, which: str) -> None:
    entry = deeds.entry_at((await call.sit()).own.spotlight, table, int(place), int(number))
    label, dice = list(entry.again.items())[int(which)]
    await roll(call, f"{dice} # {label} for another victim")


@control("step-forward")
async def step_forward(call: Call, place: str) -> None:
    sitting = await call.sit()
    heroes = sorted(sitting.own.spotlight.heroes, key=sitting.own.spotlight.turns)
    if not await _ask_which(call, sitting, heroes, send_forward, place):
        await tell(call, await call.act(deeds.step_forward(call.person, int(place))))


@control("send-forward")
async def send_forward(call: Call, place: str) -> None:
    action = deeds.step_forward(call.person, int(place), picked(call, send_forward)[0])
    await tell(call, await call.act(action))


@control("spend")
async def spend(call: Call, what: str) -> None:
    await tell(call, await call.act(deeds.spend(call.person, Linger(what))))


@control("miss")
async def miss(call: Call) -> None:
    twists.lingering((await call.sit()).own.spotlight, Linger.OBSCUREMENT)
    die = call.table.dice().roll(100)
    fate = (
        "**misses** in the murk" if die <= twists.MISS_CHANCE else "**finds its mark**, if it hit"
    )
    await call.send(Panel(f"The attack {fate}.\n-# d100 {die} vs {twists.MISS_CHANCE}"))
