import asyncio
import io
import json
import tomllib

import pytest
from PIL import Image

from bot.rules.battle import pairing
from bot.table.workers import Workers


@pytest.fixture
async def ambush(club):
    """Ann's scenario, with a hidden unit."""
    await club.ann.run("battle start", scenario="ford", name="Ambush")
    await club.ann.run("unit add", troop="Ogres", side="Horde", name="Lurkers", hidden=True)
    return await club.ann.run("scenario save")


def by_side(state):
    return state | {"units": sorted(state["units"], key=lambda unit: unit["side"])}


async def test_all_that_was_prepared_comes_back_and_travels_as_a_file(club, state):
    gm = club.gm
    await gm.run("battle start", scenario="marsh", name="Second Fens", private=True)
    steps = [
        ("army new", {"name": "Eel Guard", "kind": "infantry", "quality": "elite"}),
        ("unit add", {"troop": "Eel Guard", "side": "Barony", "figures": "AC 21, attack +9"}),
        ("unit lead", {"name": "Old Wick", "unit": "Eel Guard", "general": True}),
        ("unit add", {"troop": "Ogres", "side": "Fens", "hidden": True, "at": "F20"}),
        ("unit add", {"troop": "Orcs", "side": "Fens", "arrives": 3, "at": "AE16"}),
        ("unit place", {"unit": "2", "at": "AE16", "facing": "NE"}),
        ("unit edit", {"unit": "3", "field": "strength", "value": "17"}),
        ("unit remove", {"unit": "4"}),
        ("battle order", {"units": "5", "do": "hold"}),
        ("battle do", {"what": "healers", "side": "Fens", "value": "yes"}),
        ("battle settings", {"events": 4, "heroes": "Fens", "fog": True, "words": True}),
        ("gm prepare", {"events": "6, 2"}),
    ]
    for command, options in steps:
        await gm.run(command, **options)
    prepared = await state()
    assert len(prepared["units"]) == 25 and prepared["spotlight"]["prepared"] == [6, 2]
    for unit in prepared["units"]:
        unit["issued"] = None
    await gm.run("scenario save", about="Again, the fens.")
    [with_troop] = (await gm.run("scenario export", scenario="second")).files.values()
    assert "Eel Guard" in (await gm.run("army delete", troop="Eel Guard")).text
    [without] = (await gm.run("scenario export", scenario="second")).files.values()
    assert tomllib.loads(with_troop.decode())["sides"][0]["budget"] == 1325

    annex = club.new_channel()
    board = await gm.run("battle start", channel=annex, scenario="Second Fens")
    assert "Again, the fens." in board.text and not board.private
    assert await state(annex) == prepared

    for file in (with_troop, without):
        far = club.new_guild().gm
        assert "Saved" in (await far.run("scenario import", file=("fens.toml", file))).text
        await far.run("battle start", scenario="second")
        [export] = (await far.run("battle export")).files.values()
        assert by_side(json.loads(export)) == by_side(prepared)


async def test_secrets_are_the_authors_until_shared(club, ambush):
    bob, annex = club.bob, club.new_channel()
    assert ambush.private and "Only its author" in ambush.text
    assert "Ambush" not in (await bob.run("scenario list")).text
    assert "Ambush" not in await bob.complete("battle start", "scenario")
    for command in ("battle start", "scenario export", "scenario delete", "scenario share"):
        assert "no scenario called" in (await bob.run(command, annex, scenario="Ambush")).text
    assert "Only the GM" in (await bob.run("scenario save", name="Copy")).text
    assert (await club.admin.run("scenario export", scenario="Ambush")).files
    assert "Ambush" not in (await club.new_guild().admin.run("scenario list")).text

    await club.ann.run("scenario share", scenario="ambush")
    assert "Ambush" in await bob.complete("battle start", "scenario", "amb")
    assert "Next" in (await bob.run("battle start", annex, scenario="Ambush")).buttons
    assert "someone else's" in (await bob.run("scenario save", annex, replace=True)).text
    assert "someone else's" in (await bob.run("scenario delete", scenario="Ambush")).text


async def test_nothing_is_lost_by_a_slip(club, ambush):
    ann = club.ann
    assert "replace:True" in (await ann.run("scenario save")).text
    assert "Saved" in (await ann.run("scenario save", replace=True)).text
    assert "bundled" in (await ann.run("scenario save", name="Ford")).text
    assert "whole name" in (await ann.run("scenario delete", scenario="Amb")).text
    await ann.run("battle next", rounds=1)
    assert "before the first round" in (await ann.run("scenario save", name="Later")).text
    assert "deleted" in (await club.admin.run("scenario delete", scenario="Ambush")).text
    assert "Ambush" not in (await ann.run("scenario list")).text


async def test_a_battle_without_secrets_is_shared(club):
    await club.gm.run("battle start", rules="spotlight", name="Night Watch")
    assert "Everyone here" in (await club.gm.run("scenario save")).text
    [file] = (await club.bob.run("scenario export", scenario="night")).files.values()
    assert "Saved" in (await club.bob.run("scenario import", file=file, name="Day Watch")).text


async def test_a_picture_is_kept(club, state):
    painting = io.BytesIO()
    Image.effect_noise((800, 600), 40).convert("RGB").save(painting, "PNG")
    await club.gm.run("battle start", name="Painted", private=True)
    assert (await club.gm.run("field background", file=("map.png", painting.getvalue()))).private
    field = (await state())["field"]
    assert field["backdrop"]
    await club.gm.run("scenario save")
    [file] = (await club.gm.run("scenario export", scenario="Painted")).files.values()
    await club.gm.run("scenario import", file=file, name="Copy")
    await club.restart()
    for name in ("Painted", "Copy"):
        await club.gm.run("battle start", annex := club.new_channel(name), scenario=name)
        assert (await state(annex))["field"] == field


async def test_a_new_user_has_a_custom_battle_in_six_commands(club, state):
    gm = club.gm
    await gm.run("battle start", name="Millpond", private=True)
    await gm.run("army new", name="Mill Guard", kind="infantry", quality="elite")
    await gm.run("field generate", theme="river crossing")
    await gm.run("field deploy", side="Town", army="2x mill guard, 3x town militia, archers")
    ready = await gm.run("field deploy", side="Horde", army="4x orc raiders, orc archers, 20 ogres")
    assert ready.private
    board = await gm.press(await gm.run("battle show"), "Show the table")
    battle = await state()
    assert [unit["side"] for unit in battle["units"]] == ["Town"] * 6 + ["Horde"] * 6
    assert battle["units"][0]["troop"] == "Mill Guard" and battle["field"]["features"]
    assert "Round" in (await gm.press(board, "Next")).text


async def test_a_generated_battle_is_ready_to_play(club, state, monkeypatch):
    gm = club.gm
    monkeypatch.setattr(pairing, "TRIES", 1)
    monkeypatch.setattr(Workers, "run", lambda _, job: asyncio.to_thread(job))
    assert "kingdom" in await gm.complete("scenario generate", "first")
    refused = await gm.run("scenario generate", first="kingdom", second="gnomes")
    assert refused.private and "no faction" in refused.text
    board = await gm.run("scenario generate", first="kingdom", second="orcs", budget=240)
    assert "Trial battles" in board.text and "Next" in board.buttons
    units = (await state())["units"]
    for side in ("Kingdom", "Orcs"):
        army = [unit for unit in units if unit["side"] == side]
        assert 0.6 * 240 <= sum(unit["cost"] for unit in army) <= 240
        assert sum(bool(unit["leader"]) for unit in army) == 1
        assert len({unit["troop"] for unit in army}) >= 3


async def test_a_bad_file_changes_nothing(club):
    for file, cause in [(b"name = Ford", "line 1"), (b"#" * 2_200_000, "2,048 KB")]:
        reply = await club.gm.run("scenario import", file=("bad.toml", file))
        assert reply.private and cause in reply.text
    assert await club.gm.complete("scenario delete", "scenario") == {}
