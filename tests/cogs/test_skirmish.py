"""A skirmish at the table."""

from bot.table import forecast


async def test_the_village_is_fought_from_the_board(club, state, monkeypatch):
    monkeypatch.setattr(forecast, "PLAYOUTS", 2)
    board = await club.gm.run("battle start", scenario="village")
    await club.ann.run("battle join", side="Village")
    panel = await club.ann.choose(await club.ann.press(board, "Orders"), "Units", "Bowmen")
    targets = await club.ann.choose(panel, "Order", "shoot")
    assert any("to hit" in each.get("description", "") for each in targets.menu("")[1]["options"])
    await club.ann.run("battle order", units="Bowmen", do="shoot", target="Ogres")
    odds = await club.ann.run("battle odds", unit="Bowmen", target="Ogres")
    assert "33 × longbow" in odds.text and "critical ADV 9" in odds.text
    assert "Raiders" in (await club.ann.run("battle forecast")).text
    card = await club.ann.run("unit show", unit="Shrine Guard")
    assert "50 of 50 Shrine Wardens; 10 of 10 Brethren" in card.text and card.files
    for _ in range(15):
        if "Next" in board.buttons:
            board = await club.gm.press(board, "Next")
    assert (await state())["winner"] in ("Village", "Raiders")


async def test_the_gm_gives_conditions_spells_and_a_commander(club):
    await club.gm.run("battle start", rules="skirmish")
    await club.gm.run("unit add", troop="Pikemen", count=2000)
    await club.gm.run("unit edit", unit="1", field="conditions", value="stunned 500 for 2")
    await club.gm.run("unit lead", name="Ada", unit="1", level=6, charisma=14)
    await club.gm.run("unit edit", unit="1", field="boons", value="loyal")
    await club.gm.run("spell teach", unit="1", spell="fireball", leader=True)
    card = (await club.gm.run("unit show", unit="1")).text
    for line in ("26,000/26,000", "1,500 a turn", "25% stunned", "+5, passes 55%", "ADV 21"):
        assert line in card
