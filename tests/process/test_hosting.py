"""The real process, as its host sees it: backups, health, shards and each server's share."""

import os
import time

from bot.store.database import Store
from tests.process.kills import turn
from tests.process.stand_in import APPLICATION, TOKEN
from tests.process.test_faults import tamper

ON_SHARD = {0: 2 << 22, 1: 3 << 22}
"""A server on each of two shards."""


async def test_a_running_bot_is_healthy_backed_up_and_alone_on_its_database(host):
    bot, copy = await host.serve(), host.folder / "copy.db"
    board = await host.discord.run("battle start", scenario="ford")
    board = await host.discord.press(board, "One round")
    before = (await host.discord.run("battle export")).files
    assert await host.command("backup", copy) == (0, f"{copy}\n")
    await host.discord.press(board, "One round")

    second = await host.launch(DISCORD_TOKEN=TOKEN)
    assert await second.exit_code() == 1 and "Another Bannerfall" in second.output
    assert len(host.discord.shards) == 1, "the second process reached the gateway"
    code, said = await host.command("restore", copy)
    assert code == 1 and "Stop it first" in said

    await bot.says("Ready, in 1 servers")
    assert await host.command("health") == (0, "Healthy\n")
    await bot.kill()
    os.utime(f"{host.database}-pulse", (time.time() - 61,) * 2)
    code, said = await host.command("health")
    assert code == 1 and "stuck or offline" in said

    assert (await host.command("restore", copy))[0] == 0
    bot = await host.serve()
    assert (await host.discord.run("battle export")).files == before
    assert turn(await host.discord.press(board, "One round")) == 2

    await bot.kill()
    tamper(host, "PRAGMA user_version = 999")
    older = await host.launch(DISCORD_TOKEN=TOKEN)
    assert await older.exit_code() == 1 and "A newer Bannerfall" in older.output


async def test_a_database_is_split_and_a_range_of_shards_takes_only_its_own_part(host):
    bot, discord = await host.serve(), host.discord
    gone = {0: 4 << 22, 1: 5 << 22}
    for guild in (*ON_SHARD.values(), *gone.values()):
        await discord.at(guild + 1, guild).run("battle start", scenario="ford")
    await bot.kill()
    tamper(host, "UPDATE games SET due = 1 WHERE guild IN (?, ?)", *ON_SHARD.values())
    tamper(host, "REPLACE INTO departures SELECT guild, 1 FROM games")
    tamper(host, "UPDATE steps SET at = datetime('now', '-31 days')")

    unsplit = await host.launch(DISCORD_TOKEN=TOKEN, BANNERFALL_SHARDS="1/2")
    assert await unsplit.exit_code() == 1 and "servers (2) that are not on" in unsplit.output
    assert (await host.command("backup", "b.db", "--shards", "1/2"))[0] == 0
    assert len(tamper(host, "SELECT 1 FROM games")) == 4
    host.database = host.folder / "b.db"

    discord.guilds, discord.commands = [str(guild) for guild in ON_SHARD.values()], []
    bot = await host.serve(BANNERFALL_SHARDS="1/2")
    assert (await discord.posted())[0] == str(ON_SHARD[1] + 1)
    await bot.says("Deleted the 1 games")

    assert discord.shards[-1] == (1, 2) and discord.commands == [] and discord.posts.empty()
    left = tamper(host, "SELECT guild, turn FROM games ORDER BY guild")
    assert left == [(ON_SHARD[1], 1)]


async def test_another_bots_database_is_refused_until_it_is_handed_over(host):
    store = await Store.open(host.database)
    await store.holdings.claim(777)
    await store.close()
    wrong = await host.launch(DISCORD_TOKEN=TOKEN)
    assert await wrong.exit_code() == 1 and "application id is 777" in wrong.output
    assert host.discord.commands == host.discord.shards == []

    assert (await host.command("handover"))[0] == 0
    await host.serve()
    assert tamper(host, "SELECT bot FROM owner") == [(int(APPLICATION),)]


async def test_a_server_that_has_had_its_share_waits_while_another_plays(host):
    await host.serve(BANNERFALL_ALLOWANCE="0.000001")
    greedy, other = host.discord, host.discord.at(9001, guild=9000)
    board = await greedy.run("battle start", scenario="ford")
    for refusal in (await greedy.press(board, "Next"), await greedy.run("battle forecast")):
        assert refusal.private and "used up its share" in refusal.text
    assert (await greedy.complete("unit show", "unit", "")).body["choices"] == []
    assert "Next" in (await other.run("battle start", scenario="ford")).buttons
