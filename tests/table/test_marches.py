"""Armies marching out of a toy domain into a battle, and coming home."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from pydantic import Field

from bot.core.errors import Refusal
from bot.core.game import Kind, action
from bot.core.model import Model
from bot.core.ruleset import Recruit
from bot.library.troops import troops
from bot.rules.battle import guests, opening, story, units
from bot.rules.battle.state import Battle
from bot.rules.domain import Column, Domain, Levy, figures
from bot.rules.domain.state import begin, recall
from bot.store.records import SERVER, Standing
from bot.table import Table, Visit, seats
from bot.table.marches import March
from bot.table.rewind import REDO, UNDO

GM, ANN, BOB = 1, 2, 3
FIELD = Visit(Battle, guild=1, channel=10, user=GM)


class Band(Model):
    key: str
    name: str
    wounds: int = Field(0, ge=0)


class Clan(Domain["Clan"]):
    kind = "clan"
    fleeting = frozenset({"wounds"})
    gold: int = Field(0, ge=0)
    bands: list[Band] = [Band(key="a", name="Axes")]

    def view(self, viewer):
        return self

    def roll(self):
        return {band.key: band.name for band in self.bands}

    def welcome(self, play, homecoming):
        for army in homecoming.armies:
            self.gold += 10 * bool(army.won)
            if unit := army.troops:
                self.bands[0].wounds += unit.max_strength - unit.strength
            if unit and not unit.strength:
                self.bands.clear()


def everyone(play):
    soldier = next(iter(troops()))
    levies = [Levy(b.key, b.name, Recruit(soldier, b.name, "")) for b in play.state.bands]
    return Column(levies, "hex")


@action(Kind.CHANGE, gm_only=False)
def rest(play):
    play.state.gold += 1
    play.state.bands[0].wounds = 0
    return "rested"


@pytest.fixture
async def table(tmp_path):
    table = await Table.open(tmp_path / "toy.db", seed=1)
    await table.start(FIELD, opening.empty("Ford", "hex", "Red, Blue"), opening.begin(""))
    yield table
    await table.close()


async def found(table, name="Bears", user=GM):
    outcome = await table.start(Visit(Clan, 1, SERVER, user), Clan(name=name), begin("began"))
    return outcome.sitting.visit


async def march(table, clan, side="Red", to=FIELD):
    return await table.march(
        clan, replace(to, user=clan.user), March(everyone, guests.arrive, side)
    )


async def lose(table, strength, winner="Red", at=FIELD):
    unit = (await table.sit(at)).own.unit("1")
    await table.act(at, units.edit("1", "strength", str(unit.max_strength - strength)))
    await table.act(at, story.decree(winner))


async def books(table, clan):
    state = (await table.sit(clan)).own
    return state.gold, [band.wounds for band in state.bands], list(state.away)


async def test_the_result_comes_home_when_the_battle_ends_or_is_replaced(table):
    clan = await found(table)
    await march(table, clan)
    await lose(table, 2)
    assert await books(table, clan) == (0, [0], ["a"])
    await table.reseat(FIELD, seats.end)
    assert await books(table, clan) == (10, [2], [])
    await table.reseat(FIELD, seats.reopen)
    assert await books(table, clan) == (0, [0], ["a"])
    await table.start(FIELD, opening.empty(), opening.begin(""))
    assert await books(table, clan) == (10, [2], [])


async def test_a_new_result_replaces_the_old_and_what_happened_since_stands(table):
    clan = await found(table)
    await march(table, clan)
    await lose(table, 2)
    for _ in range(2):
        await table.reseat(FIELD, seats.end)
        await table.act(clan, rest())
        await table.reseat(FIELD, seats.reopen)
    await lose(table, 3, "Blue")
    await table.reseat(FIELD, seats.end)
    assert await books(table, clan) == (2, [3], [])


async def test_undo_and_redo_pass_a_result_that_was_taken_back_from_under_later_steps(table):
    clan = await found(table)
    await march(table, clan)
    await lose(table, 2)
    await table.reseat(FIELD, seats.end)
    await table.act(clan, figures.edit("gold", "15"))
    await table.reseat(FIELD, seats.reopen)
    assert await books(table, clan) == (5, [0], ["a"])
    await table.rewind(clan, UNDO)
    assert await books(table, clan) == (0, [0], ["a"])
    await table.rewind(clan, REDO)
    assert await books(table, clan) == (5, [0], ["a"])
    await table.reseat(FIELD, seats.end)
    assert await books(table, clan) == (15, [2], [])


async def test_an_undo_does_not_strand_an_army_in_a_battle_that_has_ended(table):
    clan = await found(table)
    await march(table, clan)
    await table.act(clan, recall())
    await table.reseat(FIELD, seats.end)
    with pytest.raises(Refusal, match="Axes back at Ford, which has ended"):
        await table.rewind(clan, UNDO)


async def test_an_undo_does_not_give_two_clans_one_name(table):
    clan = await found(table)
    await table.act(clan, figures.edit("name", "Wolves"))
    await found(table)
    with pytest.raises(Refusal, match="already a clan called Bears"):
        await table.rewind(clan, UNDO)


@pytest.mark.parametrize("seed", range(4))
async def test_whatever_is_done_each_result_that_stands_counts_once(table, seed):
    bands = [Band(key=key, name=key) for key in "ab"]
    opened = await table.start(Visit(Clan, 1, SERVER, GM), Clan(name="C", bands=bands), begin(""))
    clan, fields = opened.sitting.visit, [FIELD, replace(FIELD, channel=11)]
    await table.start(fields[1], opening.empty("Hill", "hex", "Red, Blue"), opening.begin(""))
    pick = Random(seed).choice

    def one(play):
        return Column([pick(everyone(play).levies)], "hex")

    async def win(field):
        await table.act(field, story.decree("Red"))
        await table.reseat(field, seats.end)

    moves = [
        lambda field: table.march(clan, field, March(one, guests.arrive, "Red")),
        lambda field: table.reseat(field, seats.reopen),
        lambda field: table.rewind(field, pick([UNDO, UNDO, REDO])),
        lambda field: table.rewind(clan, pick([UNDO, UNDO, REDO]), pick([1, 1, 2])),
        lambda field: table.act(clan, pick([rest(), rest(), recall()])),
        win,
    ]
    for _ in range(120):
        with suppress(Refusal):
            await pick(moves)(pick(fields))
        home = await table.sit(clan)
        done = [s.label for s in await table.log(home, None, 999) if s.standing is Standing.DONE]
        results = sum(label.startswith("brought") for label in done)
        assert home.own.gold == 10 * results + done.count("rested")
        for post in home.own.away.values():
            assert (await table.sit(replace(FIELD, game_id=post.game))).record.open


async def test_spoils_that_were_spent_cannot_be_taken_back(table):
    clan = await found(table)
    await march(table, clan)
    await lose(table, 2)
    await table.reseat(FIELD, seats.end)
    await table.act(clan, figures.edit("gold", "4"))
    with pytest.raises(Refusal, match="since used what came home: gold"):
        await table.reseat(FIELD, seats.reopen)
    assert not (await table.sit(FIELD)).record.open


async def test_undo_reverses_both_halves_or_names_the_step_in_the_way(table):
    clan = await found(table)
    await march(table, clan)
    await table.rewind(clan, UNDO)
    assert not (await table.sit(FIELD)).own.units
    await table.rewind(FIELD, REDO)
    await table.act(clan, rest())
    with pytest.raises(Refusal, match="rested"):
        await table.rewind(FIELD, UNDO)
    await lose(table, 2)
    await table.reseat(FIELD, seats.end)
    with pytest.raises(Refusal, match="ended the battle"):
        await table.rewind(clan, UNDO, 2)
    await table.rewind(clan, UNDO)
    assert (await table.sit(FIELD)).record.open
    await table.rewind(clan, UNDO)
    assert await books(table, clan) == (0, [0], ["a"])


async def test_a_march_is_not_redone_into_a_battle_that_has_ended(table):
    clan = await found(table)
    await march(table, clan)
    await table.rewind(clan, UNDO)
    await table.reseat(FIELD, seats.end)
    with pytest.raises(Refusal, match="ended since"):
        await table.rewind(clan, REDO)


async def test_an_army_is_in_one_place_at_a_time(table):
    clan, annex = await found(table), replace(FIELD, channel=11)
    await table.start(annex, opening.empty("Hill", "hex", "Red, Blue"), opening.begin(""))
    both = (march(table, clan), march(table, clan, to=annex))
    first, second = await asyncio.gather(*both, return_exceptions=True)
    assert first.step.label == "brought armies from Bears"
    assert "Axes is away at Ford" in str(second)
    await table.reseat(FIELD, seats.end)
    await march(table, clan, to=annex)
    with pytest.raises(Refusal, match="since marched to Hill"):
        await table.reseat(FIELD, seats.reopen)


async def test_neither_a_copy_nor_a_battle_that_was_given_up_brings_anything_home(table):
    clan, annex = await found(table), replace(FIELD, channel=11)
    await march(table, clan)
    await lose(table, 2)
    await table.start(annex, opening.imported((await table.sit(FIELD)).export()), opening.begin(""))
    await table.reseat(annex, seats.end)
    assert await books(table, clan) == (0, [0], ["a"])
    await table.act(clan, recall())
    await table.reseat(FIELD, seats.end)
    assert await books(table, clan) == (0, [0], [])


async def test_two_clans_meet_and_each_is_sent_only_by_its_own(table):
    bears, wolves = await found(table, user=ANN), await found(table, "Wolves", BOB)
    with pytest.raises(Refusal, match="not a member of Bears"):
        await march(table, replace(bears, user=GM))
    with pytest.raises(Refusal, match="do not fight for Red"):
        await march(table, bears)
    assert await books(table, bears) == (0, [0], [])
    for clan, side in (bears, "Red"), (wolves, "Blue"):
        await table.reseat(replace(FIELD, user=clan.user), seats.join(side))
        await march(table, clan, None)
    await lose(table, 1, "Blue")
    await table.reseat(FIELD, seats.end)
    assert await books(table, bears) == (0, [1], [])
    assert await books(table, wolves) == (10, [0], [])
    with pytest.raises(Refusal, match="Only the GM of this battle"):
        await table.rewind(bears, UNDO)


async def test_a_battle_outlives_the_clan_that_was_deleted(table):
    clan = await found(table)
    await march(table, clan)
    await table.delete(clan)
    assert not (await table.reseat(FIELD, seats.end)).beside
    assert not await table.domains(clan)


async def test_any_figure_can_be_edited_within_its_bounds_and_names_stay_apart(table):
    clan = await found(table)
    await found(table, "Wolves")
    await table.act(clan, figures.edit("axes wounds", "1,200"))
    assert await books(table, clan) == (0, [1200], [])
    with pytest.raises(Refusal, match="which is now 1200"):
        await table.act(clan, figures.edit("axes wounds", "-1"))
    with pytest.raises(Refusal, match="already a clan called Wolves"):
        await table.act(clan, figures.edit("name", "wolves"))
