"""What the bot keeps in memory changes nothing: a battle goes the same way without it."""

import json
import sqlite3
from random import Random
from unittest.mock import patch

import pytest

from bot.store.database import Store
from bot.table import states, transaction
from tests.driver import Club

SCENARIOS = ["ford", "barrow", "border", "village"]


def commands(club, battle, random):
    """List light and heavy commands, some of which are refused when they are half done."""
    pick, gm, player = random.choice, club.gm, random.choice([club.ann, club.bob])
    one, other = (str(pick(battle["units"])["number"] or 1) for _ in range(2))
    order = pick([{"do": "hold"}, {"do": "captain"}, {"do": "attack", "target": other}])
    return [
        (player, "battle order", {"units": "all", **order}),
        (pick([gm, player]), "battle order", {"units": f"{one}, {other}", **order}),
        (player, "battle undo", {}),
        (gm, "gm modifier", {"units": f"{one}-{other}", "roll": "attack", "value": pick([0, 2])}),
        (gm, "gm roll", {"unit": one, "die": 20, "roll": pick(["attack", "no such roll"])}),
        (gm, "spell teach", {"unit": one, "spell": "fireball"}),
        (gm, "party add", {"name": pick(["Mira", "Tam"])}),
        (gm, "party place", {"at": one}),
        (gm, "battle twist", {}),
        (gm, "unit edit", {"unit": one, "field": "strength", "value": pick(["5", "lots"])}),
        (gm, "battle settings", {"words": pick([True, False])}),
        (gm, "battle next", {"rounds": 1}),
        (gm, "battle undo", {"steps": pick([1, 2])}),
        (gm, "battle redo", {}),
        (player, "battle odds", {"unit": one, "target": other}),
    ]


async def play(database, scenario, seed, steps, before_each=lambda: None):
    """Play in one of two battles that began alike, and give each reply with the export after it."""
    random, record = Random(seed), []
    async with Club.open(database) as club:

        async def export(channel=None):
            [data] = (await club.gm.run("battle export", channel=channel)).files.values()
            return data

        for channel in (twin := club.new_channel(), None):
            await club.gm.run("battle start", scenario=scenario, channel=channel)
        first = last = await export()
        sides = json.loads(first)["sides"]
        for player, side in zip((club.ann, club.bob), sides, strict=True):
            await player.run("battle join", side=side["name"])
        for _ in range(steps):
            person, command, options = random.choice(commands(club, json.loads(last), random))
            before_each()
            if random.random() < 0.1:
                with patch.object(Store, "_write", side_effect=disk_full()), club.expect_errors():
                    await club.gm.run("gm roll", unit="1", die=1)
            reply, now = await person.run(command, **options), await export()
            assert now == last or not reply.refused
            record.append((command, options, reply.text, last := now))
            club.tidy()
        assert await export(twin) == first
        states._LATELY.clear()
        assert await export() == last
    return record


def disk_full():
    error = sqlite3.OperationalError("database or disk is full")
    error.sqlite_errorcode = sqlite3.SQLITE_FULL
    return error


@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_a_battle_goes_the_same_way_if_every_step_parses_it_anew(
    scenario, tmp_path, monkeypatch, seed=1, steps=25
):
    warm = await play(tmp_path / "warm.db", scenario, seed, steps)
    monkeypatch.setattr(transaction, "draft", lambda game, packed, _: states.load(game, packed))
    cold = await play(tmp_path / "cold.db", scenario, seed, steps, states._LATELY.clear)
    assert warm == cold
    assert len({export for *_, export in warm}) > steps / 5


@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_orders_are_taken_back_though_the_player_sees_only_copies_of_units(
    club, state, scenario
):
    await club.gm.run("battle start", scenario=scenario)
    await club.gm.run("battle settings", words=True)
    await club.gm.run("battle next", rounds=1)
    before = await state()
    await club.ann.run("battle join", side=before["sides"][0]["name"])
    await club.ann.run("battle order", units="all", do="hold")
    assert await state() != before
    await club.ann.run("battle undo")
    assert await state() == before
