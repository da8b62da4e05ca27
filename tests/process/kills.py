"""Kill the real process while channels play, and check that no step that they saw is lost."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random


class Player:
    """One channel's GM, who plays as fast as the boards come and remembers the last."""

    def __init__(self, discord):
        self.discord = discord
        self.board = None
        self.steps = 0

    async def play(self, busy):
        while True:
            if "One round" in self.board.buttons:
                board = await self.discord.press(self.board, "One round")
            else:
                board = await self.discord.run("battle undo", steps=10)
            assert turn(board) == turn(self.board) + 1, board.text
            self.board, self.steps = board, self.steps + 1
            busy.set()

    async def come_back(self):
        """Check the battle after a restart. Say whether it has a step whose reply was cut off."""
        seen, self.board = self.board, await self.discord.run("battle show")
        ahead = turn(self.board) - turn(seen)
        assert ahead in (0, 1), f"the battle was on turn {turn(seen)}, and is on {turn(self.board)}"
        assert ahead or heading(self.board) == heading(seen)
        return ahead


def turn(board):
    return int(next(iter(board.buttons.values())).split(":")[1])


def heading(board):
    return board.text.splitlines()[0]


async def survive(host, kills, channels, seed=0, tell=lambda *_: None):
    """Give how many steps were acknowledged, and how many more were saved but never answered."""
    moments, unanswered = Random(seed), 0
    players = [Player(host.discord.at(5000 + n, guild=n + 2)) for n in range(channels)]
    bot = await host.serve()
    for player in players:
        player.board = await player.discord.run("battle start", scenario="ford")
    for kill in range(1, kills + 1):
        busy = asyncio.Event()
        playing = [asyncio.create_task(player.play(busy)) for player in players]
        await asyncio.wait_for(busy.wait(), 60)
        await asyncio.sleep(moments.uniform(0, 0.5))
        await bot.kill()
        await asyncio.sleep(0.05)  # A reply that was on its way counts as seen.
        for task in playing:
            task.cancel()
        for ending in await asyncio.gather(*playing, return_exceptions=True):
            assert isinstance(ending, asyncio.CancelledError | ConnectionError), ending
        assert "ERROR" not in bot.output, bot.output
        bot = await host.serve()
        unanswered += sum(await asyncio.gather(*(player.come_back() for player in players)))
        tell(kill, sum(player.steps for player in players), unanswered)
    with closing(sqlite3.connect(host.database)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
    return sum(player.steps for player in players), unanswered
