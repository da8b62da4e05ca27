"""Text that Discord would hide, link or turn round."""

FAMILY = "👩\u200d👩\u200d👧"


async def test_a_name_cannot_be_invisible_or_the_twin_of_another(club):
    assert (await club.ann.run("party add", name="\u200b\u200d\ufeff")).refused
    await club.ann.run("party add", name="Mira")
    assert "already has Mira" in (await club.bob.run("party add", name="Mi\u200bra\u202e")).text
    assert FAMILY in (await club.bob.run("party add", name=FAMILY)).text


async def test_a_link_is_not_live_and_a_line_is_not_turned_round(club):
    reply = await club.ann.run("bones", question="Is\x00 https://example.invalid \u202esafe?")
    assert r"Is https\://example.invalid safe?" in reply.text
