"""The real process, when it is killed, its disk fills, Discord fails or a battle is damaged."""

import re
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.process.kills import survive, turn
from tests.process.stand_in import CHANNEL

REPLY, EDIT, POST = "POST .*/webhooks/", "PATCH .*/webhooks/", "POST .*/channels/"


def tamper(host, sql, *values):
    with closing(sqlite3.connect(host.database)) as db, db:
        return db.execute(sql, values).fetchall()


async def test_kills_under_load_lose_no_acknowledged_step(host):
    steps, _ = await survive(host, kills=2, channels=3)
    assert steps >= 2


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of a running child's files")
async def test_a_full_disk_changes_nothing_and_play_resumes_once_there_is_room(host):
    import resource

    bot, discord = await host.serve(), host.discord
    board = await discord.run("battle start", scenario="ford")
    usual = resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE)
    full = host.database.with_suffix(".db-wal").stat().st_size + 5000
    resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, (full, usual[1]))

    refusal = await discord.press(board, "One round")
    assert refusal.private and "disk is full" in refusal.text
    assert "Is its disk full?" in bot.output
    assert turn(await discord.run("battle show")) == turn(board)

    resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, usual)
    assert turn(await discord.press(board, "One round")) == turn(board) + 1
    assert tamper(host, "PRAGMA integrity_check") == [("ok",)]


async def test_each_failure_of_discord_ends_in_a_recovery_or_a_clear_message(host, subtests):
    bot, discord = await host.serve(), host.discord
    await discord.run("battle start", scenario="ford")

    async def play(*faults):
        """Press One round, and give the first message, in the channel or to the presser."""
        board = await discord.run("battle show")
        for fault in faults:
            discord.fail(*fault)
        post = await discord.first_message(discord.press(board, "One round"))
        assert turn(await discord.run("battle show")) == turn(board) + 1
        return post

    recoveries = {
        "a rate limit": [(REPLY, 429, 0, 2)],
        "a rate limit that lasts": [(REPLY, 429, 0, 5)],
        "a server error": [(REPLY, 502)],
        "a cut connection": [(REPLY, 0)],
        "an expired token": [(REPLY, 401, 50027)],
        "an archived thread": [(REPLY, 400, 50083)],
    }
    for name, faults in recoveries.items():
        with subtests.test(name):
            board = await play(*faults)
            assert board.files and not board.private

    messages = {
        "archived or locked": [(REPLY, 400, 50083), (POST, 403, 160005)],
        "Send Messages, Attach Files": [(REPLY, 403, 50013)],
        "Discord is having trouble": [(REPLY, 0), (POST, 0)],
    }
    for words, faults in messages.items():
        with subtests.test(words):
            told = await play(*faults)
            assert told.private and words in told.text and "is saved" in told.text

    with subtests.test("a board that is deleted while it is drawn"):
        discord.fail(EDIT, 404, 10008)
        assert "Next" in (await discord.first_message(discord.run("battle show"))).buttons
    with subtests.test("a private reply that is deleted while it is drawn"):
        discord.fail(EDIT, 404, 10008)
        export = await discord.run("battle export")
        assert export.private and export.files and discord.posts.empty()
    assert "ERROR" not in bot.output


async def test_a_dropped_gateway_is_taken_up_again_and_a_refused_one_ends_with_advice(host):
    bot, discord = await host.serve(), host.discord
    board = await discord.run("battle start", scenario="ford")
    await discord.session()
    for drop in (discord.drop, lambda: discord.drop(4000)):
        await drop()
        await discord.session()
        board = await discord.press(board, "One round")
    assert turn(board) == 2

    await discord.drop(4004)
    assert await bot.exit_code() == 1
    assert "4004 check DISCORD_TOKEN" in bot.output


async def test_a_damaged_battle_holds_up_no_other_and_its_channel_can_be_freed(host):
    bot, discord = await host.serve(), host.discord
    damage = {3002: "state = x'78ff'", 3003: "seating = '{'"}
    for channel in (*damage, CHANNEL["id"]):
        await discord.at(channel).run("battle start", scenario="ford")
    await bot.kill()
    tamper(host, "UPDATE games SET due = 9")
    for channel, harm in damage.items():
        tamper(host, f"UPDATE games SET due = 1, {harm} WHERE channel = ?", channel)
    discord.fail(POST, 429)

    bot = await host.serve()
    bot.may_log_faults = True
    channel, board = await discord.posted()
    assert channel == CHANNEL["id"] and turn(board) == 1
    assert tamper(host, "SELECT id FROM games WHERE due") == []

    there = discord.at(3002)
    told = await there.run("battle end")
    assert told.private and "is damaged" in told.text and "Isal" not in told.text
    [fault] = re.findall(r"fault (\w{8})", told.text)
    assert re.search(rf"Fault {fault}: /battle end .*3002\n(?s:.*)IsalError", bot.output)
    assert "set aside" in (await there.press(told, "Set it aside")).text
    assert "Next" in (await there.run("battle start", scenario="ford")).buttons
