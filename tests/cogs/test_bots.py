"""A bot never presses Ready, so no command may give one a part."""

import pytest


@pytest.mark.parametrize(
    ("command", "who", "options"),
    [
        ("gm add", "user", {}),
        ("gm handover", "user", {}),
        ("gm seat", "player", {"side": "Crown"}),
        ("unit assign", "player", {"units": "1"}),
        ("party add", "player", {"name": "Tin"}),
        ("party edit", "player", {"hero": "Ada"}),
        ("campaign nation", "ruler", {"name": "Crown", "capital": "Harrow"}),
        ("campaign manage member", "user", {}),
    ],
)
async def test_a_bot_is_given_no_part(club, ford, export, command, who, options):
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    await club.gm.run("party add", name="Ada")
    await club.gm.run("campaign start", name="The Long War")
    before = await export()
    reply = await club.gm.run(command, **options, **{who: robot})
    assert reply.refused and reply.private and "A bot cannot take part" in reply.text
    assert await export() == before
