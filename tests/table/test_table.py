"""The table, run on a toy game to show that it knows nothing of battles."""

import asyncio
from dataclasses import replace

import pytest

from bot.core.errors import Refusal
from bot.core.game import Game, Kind, action
from bot.core.report import Weight
from bot.table import Table, Visit, seats
from bot.table.rewind import REDO, UNDO

GM, PLAYER = 1, 2


class Purse(Game[int]):
    kind = "purse"
    coins: int = 0

    def view(self, viewer):
        return self.coins

    def sides(self):
        return ["Heads", "Tails"]

    def is_decided(self):
        return self.coins >= 1000


def pay(coins, kind=Kind.RESOLUTION, secret_to=None):
    @action(kind)
    def rule(play):
        play.state.coins += coins
        if play.state.coins < 0:
            raise Refusal("The purse is short.")
        if secret_to:
            play.report.confide(Weight.NEWS, "Coins clink.", secret_to)
        else:
            play.report.add(Weight.NEWS, "Coins clink.")
        return f"paid {coins}"

    return rule()


@pytest.fixture
async def table(tmp_path):
    table = await Table.open(tmp_path / "toy.db")
    yield table
    await table.close()


async def start(table, channel=10, coins=0):
    visit = Visit(Purse, guild=1, channel=channel, user=GM)
    await table.start(visit, Purse(name="Purse"), pay(coins, Kind.OPENING))
    return visit


async def coins(table, visit):
    return (await table.sit(visit)).own


async def test_ten_presses_of_one_button_at_once_count_once(table):
    press = replace(await start(table), turn=0)
    results = await asyncio.gather(
        *(table.act(press, pay(1)) for _ in range(10)), return_exceptions=True
    )
    assert sum(isinstance(result, Refusal) for result in results) == 9
    assert await coins(table, press) == 1


async def test_orders_given_at_once_all_count_and_leave_the_buttons_good(table):
    press = replace(await start(table), turn=0)
    await asyncio.gather(*(table.act(press, pay(1, Kind.ORDER)) for _ in range(10)))
    assert (await table.act(press, pay(100))).sitting.own == 110


async def test_only_one_of_two_starts_at_once_takes_the_channel(table):
    results = await asyncio.gather(start(table), start(table), return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 1


async def test_a_refused_step_leaves_no_trace(table):
    visit = await start(table, coins=3)
    with pytest.raises(Refusal, match="short"):
        await table.act(visit, pay(-5))
    assert await coins(table, visit) == 3
    assert len(await table.log(await table.sit(visit), None, 10)) == 1


async def test_undo_and_redo_walk_the_steps_and_a_new_step_drops_the_rest(table):
    visit = await start(table)
    for amount in (1, 10, 100):
        await table.act(visit, pay(amount))
    assert (await table.rewind(visit, UNDO, 2)).sitting.own == 1
    assert (await table.rewind(visit, REDO)).sitting.own == 11
    await table.act(visit, pay(5, Kind.CHANGE))
    with pytest.raises(Refusal, match="nothing to redo"):
        await table.rewind(visit, REDO)
    with pytest.raises(Refusal, match="only 3 steps to undo"):
        await table.rewind(visit, UNDO, 4)
    assert (await table.rewind(visit, UNDO, 3)).sitting.own == 0


async def test_undo_leaves_seats_alone_and_makes_old_buttons_stale(table):
    visit = await start(table)
    await table.act(visit, pay(1))
    await table.reseat(replace(visit, user=PLAYER), seats.join("tails"))
    await table.rewind(visit, UNDO)
    assert (await table.sit(replace(visit, user=PLAYER))).viewer.side == "Tails"
    for turn in (0, 1):
        with pytest.raises(Refusal, match="moved on"):
            await table.act(replace(visit, turn=turn), pay(1))


async def test_a_step_in_two_games_is_made_in_both_or_neither(table):
    home, away = await start(table, 10, coins=5), await start(table, 11)
    with pytest.raises(Refusal, match="short"):
        await table.act_together([(away, pay(9)), (home, pay(-9))])
    assert (await coins(table, home), await coins(table, away)) == (5, 0)


async def test_undo_reverses_both_halves_or_names_the_step_in_the_way(table):
    home, away = await start(table, 10, coins=5), await start(table, 11)
    await table.act_together([(away, pay(2)), (home, pay(-2))])
    await table.act(away, pay(7))
    with pytest.raises(Refusal, match="also paid 7"):
        await table.rewind(home, UNDO)
    await table.rewind(away, UNDO)
    await table.rewind(home, UNDO)
    assert (await coins(table, home), await coins(table, away)) == (5, 0)
    await table.rewind(away, REDO)
    assert (await coins(table, home), await coins(table, away)) == (3, 2)


async def test_a_secret_step_and_its_undo_are_missing_from_the_other_sides_log(table):
    visit = await start(table)
    player = replace(visit, user=PLAYER)
    await table.reseat(player, seats.join("Tails"))
    before = await table.log(await table.sit(player), None, 2)
    for _ in range(5):
        await table.act(visit, pay(1, Kind.CHANGE, secret_to="Heads"))
    await table.rewind(visit, UNDO)
    assert await table.log(await table.sit(player), None, 2) == before


async def test_a_game_cannot_be_reached_from_another_server(table):
    visit = (await table.sit(await start(table))).visit
    with pytest.raises(Refusal, match="no purse here"):
        await table.act(replace(visit, guild=2), pay(1))


async def test_a_decided_game_makes_way_for_its_gms_next(table):
    first = (await table.sit(await start(table, coins=1000))).visit
    await start(table)
    assert not (await table.sit(first)).record.open
    with pytest.raises(Refusal, match="already has a purse"):
        await table.reseat(first, seats.reopen)


async def test_a_sequel_is_undone_and_redone_with_the_step_before_it(table):
    visit = await start(table)
    for amount, kind in (1, Kind.PRELUDE), (10, Kind.SEQUEL), (100, Kind.RESOLUTION):
        await table.act(visit, pay(amount, kind))
    assert [(await table.rewind(visit, way)).sitting.own for way in (UNDO, UNDO, REDO, REDO)] == [
        11,
        0,
        11,
        111,
    ]
    await table.act(visit, pay(1000, Kind.SEQUEL))
    assert (await table.rewind(visit, UNDO)).sitting.own == 111, "it followed no prelude"
