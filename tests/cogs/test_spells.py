import pytest

from bot.library.spells import spells


@pytest.fixture
async def wizards(club, ford):
    """Ten wizards of the Crown, who are unit 11."""
    await club.gm.run("unit add", troop="Tower Wizards", side="Crown", count=10)


async def listed(person):
    page = await person.run("spell list")
    text = page.text
    while "Next page" in page.buttons:
        page = await person.press(page, "Next page")
        text += page.text
    return text


async def test_anyone_can_read_the_spells_without_a_battle(club):
    text = await listed(club.ann)
    assert all(f"**{spell.name}**" in text for spell in spells())
    reply = await club.ann.run("spell show", spell="fireb")
    assert reply.private and "1d6 × (level, at most 10)" in reply.text
    assert "Reflex halves" in reply.text
    assert "fireball" in (await club.ann.complete("spell show", "spell", "fire")).values()
    assert "Try fireball" in (await club.ann.run("spell show", spell="firebal1")).text


async def test_a_player_casts_from_the_orders_panel(club, ford, wizards):
    panel = await club.ann.choose(await club.ann.press(ford, "Orders"), "nit", "Tower Wizards")
    while "cast fireball" not in panel.options("Order"):
        panel = await club.ann.press(panel, "Next orders")
    panel = await club.ann.choose(panel, "Order", "cast fireball")
    panel = await club.ann.choose(panel, "arget", panel.options("arget")[0])
    assert "will cast fireball" in panel.text
    assert "cast fireball" in (await club.gm.run("battle next", rounds=1)).text
    sheet = (await club.ann.run("unit show", unit="11")).text
    assert "Reflex DC 17, 800 ft, 1 left" in sheet


async def test_the_gm_teaches_and_takes_away(club, ford):
    reply = await club.gm.run("spell teach", unit="1", spell="fireball", uses=2, level=7, dc=16)
    assert reply.private and "fireball 2 times, with caster level 7 and DC 16" in reply.text
    ordered = await club.ann.run("battle order", units="1", do="cast fireball", target="6")
    assert "will cast fireball" in ordered.text
    assert await club.gm.complete("spell forget", "spell", unit="1") == {"fireball": "fireball"}
    assert "no longer" in (await club.gm.run("spell forget", unit="1", spell="fire")).text
    assert "fireball" not in (await club.ann.run("unit show", unit="1")).text
    assert "knows no spells" in (await club.gm.run("spell forget", unit="1", spell="fire")).text
    await club.gm.run("battle undo")
    assert "fireball" in (await club.ann.run("unit show", unit="1")).text


async def test_a_leader_can_be_taught(club, ford, state):
    units = (await state())["units"]
    led, unled = (next(u for u in units if bool(u["leader"]) is wanted) for wanted in (True, False))
    await club.gm.run("spell teach", unit=led["name"], spell="ice storm", leader=True)
    sheet = await club.gm.run("unit show", unit=led["name"])
    assert f"{led['leader']['name']}: ice storm (20 damage" in sheet.text
    refusal = await club.gm.run("spell teach", unit=unled["name"], spell="sleep", leader=True)
    assert "has no leader" in refusal.text


async def test_an_added_spell_can_be_taught_cast_and_exported(club, ford, export):
    definition = {"kind": "area", "dice": "3D6", "range": "900 ft", "ground": "3x3", "tags": "Fire"}
    await club.gm.run("spell add", unit="1", name="Cinder Rain", duration=3, **definition)
    assert "Cinder Rain once" in (await club.gm.run("spell teach", unit="2", spell="cinder")).text
    await club.ann.run("battle order", units="2", do="cast cinder rain", target="6")
    board = await club.gm.run("battle next", rounds=1)
    assert "Cinder Rain" in board.text and "On the ground: Cinder Rain" in board.alt
    data, annex = await export(), club.new_channel()
    await club.gm.run("battle import", channel=annex, file=data)
    assert await export(annex) == data


async def test_one_of_a_thing_is_not_plural(club, ford):
    await club.gm.run("spell add", unit="1", name="Snare", kind="hindrance", duration=1, squares=1)
    lines = (await club.gm.run("spell show", spell="Snare")).text.splitlines()
    assert {"**Area** fills 1 square", "**Duration** 1 round"} <= set(lines)


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"kind": "area"}, "needs dice"),
        ({"kind": "area", "dice": "lots"}, "like 6d6"),
        ({"kind": "nice"}, "no kind of spell"),
        ({"kind": "charm", "range": "yonder"}, "no range"),
        ({"kind": "obstacle", "stops": "sight"}, "from 1x1 to 8x8"),
        ({"kind": "charm", "name": "Fireball"}, "already a spell"),
    ],
)
async def test_a_bad_definition_is_refused(club, ford, export, options, refusal):
    before = await export()
    reply = await club.gm.run("spell add", **{"unit": "1", "name": "dud"} | options)
    assert reply.private and refusal in reply.text
    assert await export() == before


async def test_only_the_gm_changes_spells(club, wizards, export):
    before = await export()
    for reply in (
        await club.ann.run("spell teach", unit="1", spell="fireball"),
        await club.ann.run("spell forget", unit="11", spell="fireball"),
        await club.ann.run("spell add", unit="1", name="wish", kind="charm"),
    ):
        assert reply.private and "GM" in reply.text
    assert await export() == before


async def test_a_battle_without_units_has_nobody_to_teach(club):
    await club.gm.run("battle start", rules="spotlight")
    assert "no units" in (await club.gm.run("spell teach", unit="1", spell="sleep")).text


async def test_a_hidden_units_spells_are_secret(club, ford):
    async def seen(person):
        return (
            await listed(person),
            (await person.run("spell show", spell="doom")).text,
            (await person.run("battle log")).text,
            await person.complete("spell show", "spell", "doo"),
            await person.complete("spell forget", "spell", unit="Lurkers"),
        )

    before = await seen(club.ann)
    await club.gm.run("unit add", troop="adepts", side="Horde", name="Lurkers", hidden=True)
    await club.gm.run("spell add", unit="Lurkers", name="doom", kind="penalty", attack=2)
    assert await seen(club.ann) == before
    assert "2 attack" in (await club.bob.run("spell show", spell="doom")).text
