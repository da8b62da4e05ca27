"""In any state, a hidden enemy changes nothing that a player can get."""

import json
from random import Random

import pytest

from bot.core.dice import Dice
from bot.core.scene.lines import LinesScene
from bot.core.viewer import GM, Viewer
from bot.library.scenarios import scenarios
from bot.library.troops import troops
from bot.rules.battle import rounds, units
from bot.rules.battle.scenes import scene
from bot.table import forecast, seen
from tests.simulate import do


async def everything(player, board, own, enemy):
    panel = await player.press(board, "Orders")
    verbs = await player.choose(panel, "Units", f"({own})")
    replies = [
        panel,
        verbs,
        await player.choose(verbs, "Order", "attack"),
        await player.press(await player.press(board, "Orders"), "Preview"),
        await player.run("battle show"),
        await player.run("battle map", private=True),
        await player.run("battle map", around="Lurkers"),
        await player.run("battle log"),
        await player.run("battle settings"),
        await player.run("battle export"),
        await player.run("battle forecast"),
        await player.run("battle odds", unit=own, target=enemy),
        await player.run("battle odds", unit=own, target="Lurkers"),
        await player.run("battle order", units=own, do="attack", target="Lurkers"),
        await player.run("battle order", units="Lurkers", do="hold"),
        await player.run("unit show", unit=enemy),
        await player.run("unit show", unit="Lurkers"),
        await player.run("unit show", unit="99"),
    ]
    offers = [
        await player.complete("unit show", "unit"),
        await player.complete("battle map", "around"),
        await player.complete("battle order", "do", units="Lurkers"),
        await player.complete("battle order", "target", units=own, do="attack"),
        await player.complete("unit edit", "field", unit="Lurkers"),
    ]
    menus = [
        part["options"]
        for r in replies
        for m in r.messages
        for part in m.components
        if "options" in part
    ]
    return [(reply.text, reply.files, reply.alt, reply.buttons) for reply in replies], offers, menus


@pytest.mark.parametrize("scenario", scenarios())
@pytest.mark.parametrize("seed", range(2))
async def test_through_every_door(club, monkeypatch, scenario, seed):
    monkeypatch.setattr(forecast, "PLAYOUTS", 2)
    random = Random(f"{scenario}{seed}")
    await club.gm.run("battle start", scenario=scenario)
    await club.gm.run("battle settings", words=random.random() < 0.5)
    if seed:
        await club.gm.run("battle next", rounds=random.randint(1, 3))
    battle = json.loads(*(await club.gm.run("battle export")).files.values())
    ours, theirs = random.sample([side["name"] for side in battle["sides"]], 2)
    own, enemy = (
        str(
            random.choice(
                [
                    u["number"]
                    for u in battle["units"]
                    if u["side"] == side and u["status"] == "fighting"
                ]
            )
        )
        for side in (ours, theirs)
    )
    await club.ann.run("battle join", side=ours)
    board = await club.gm.run("battle show")
    before = await everything(club.ann, board, own, enemy)

    secret = random.choice([{"hidden": True}, {"arrives": 9}])
    troop = random.choice(troops()).name
    added = await club.gm.run(
        "unit add", troop=troop, side=theirs, name="Lurkers", count=5, **secret
    )
    assert "Lurkers joined" in added.text
    await club.gm.run("unit lead", name="Shade", unit="Lurkers", level=20, general=True)
    await club.gm.run("unit assign", units="Lurkers")
    await club.gm.run("gm modifier", units="Lurkers", roll="attack", value=3)
    await club.gm.run("battle order", units=f"Lurkers, {enemy}", do="attack", target=own)
    await club.gm.run("battle order", units=enemy, do="hold")
    assert await everything(club.ann, board, own, enemy) == before


@pytest.mark.parametrize("scenario", scenarios())
@pytest.mark.parametrize("seed", range(3))
def test_through_the_rounds_until_it_is_revealed(scenario, seed):
    """It lies in a corner, since its own side's units have to walk round it."""
    plain, trapped = scenarios()[scenario].battle(), scenarios()[scenario].battle()
    ours, theirs = plain.sides()
    soldier = Random(seed).choice(troops())
    corner = None if isinstance(scene(plain.view(GM)), LinesScene) else "C3"
    do(
        trapped,
        units.add(soldier, side=theirs, soldiers=1, name="Lurkers", at=corner, hidden=True),
        Dice(0),
    )
    viewer = Viewer(ours)
    for number in range(4):
        told = [
            seen(do(each, rounds.advance(1), Dice(seed + number)), viewer)
            for each in (plain, trapped)
        ]
        lurkers = next(unit for unit in trapped.forces.units if unit.name == "Lurkers")
        if not lurkers.hidden:
            break
        assert told[0] == told[1]
        assert scene(plain.view(viewer)) == scene(trapped.view(viewer))
