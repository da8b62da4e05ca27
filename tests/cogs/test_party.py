async def test_heroes_are_kept_from_battle_to_battle_in_their_own_server(club, state):
    await club.ann.run("party add", name="Mira")
    await club.gm.run("battle event")
    await club.bob.run("party add", name="Tor", level=5)
    annex = club.new_channel()
    await club.gm.run("battle start", channel=annex, scenario="ford")
    for channel in (None, annex):
        assert [h["name"] for h in (await state(channel))["spotlight"]["heroes"]] == ["Mira", "Tor"]
    assert "Tor (level 5, Luck 13)" in (await club.ann.run("party show")).text
    rivals = club.new_guild()
    await club.env.settle()
    assert "no heroes" in (await rivals.gm.run("party show")).text


async def test_a_hero_is_changed_only_by_their_own_people(club):
    await club.ann.run("party add", name="Mira")
    assert "already has" in (await club.bob.run("party add", name="mira")).text
    assert "someone else's" in (await club.bob.run("party edit", hero="Mira", luck=1)).text
    await club.gm.run("battle event", who="Mira")
    await club.ann.run("party edit", hero="Mira", name="Myra", luck=9)
    shown = (await club.bob.run("party show")).text
    assert "Myra (Luck 9)" in shown and "events so far: 1" in shown and "Mira" not in shown
    await club.admin.run("party remove", hero="Myra")
    assert "no heroes" in (await club.bob.run("party show")).text


async def test_heroes_take_up_positions_and_can_sit_a_battle_out(club):
    await club.ann.run("party add", name="Mira")
    await club.gm.run("battle start", rules="spotlight")
    assert "on the gate tower" in (await club.ann.run("party place", at="on the gate tower")).text
    assert (await club.bob.run("party place", hero="Mira", at="the moat")).private
    await club.gm.run("party bench", hero="Mira")
    assert "not in this battle" in (await club.ann.run("party show")).text
    assert "takes the field" in (await club.ann.run("party bring", hero="Mira")).text


async def test_a_custom_event_is_written_in_a_form_and_rolls_its_dice(club):
    form = await club.gm.run("party custom")
    await club.gm.submit(form, {"Title": "Wolves", "Text": "There are 5d1 wolves."})
    assert await club.gm.complete("battle event", "pick", "wol") == {"21 · Wolves": "21"}
    assert "There are 5 wolves." in (await club.gm.run("battle event", pick="wolves")).text
    assert "someone else's" in (await club.ann.run("party forget", entry="Wolves")).text
    await club.gm.run("party forget", entry="Wolves")
    assert "none yet" in (await club.gm.run("party tables")).text


async def test_a_refused_form_gives_its_text_back(club):
    form = await club.gm.run("party custom", kind="twist")
    refusal = await club.gm.submit(form, {"Title": "Rats", "Text": "A tide of 9999d6 rats."})
    assert refusal.private and "A tide of 9999d6 rats." in refusal.text


async def test_an_upload_is_all_or_nothing_and_its_export_reads_back(club):
    good = "Kind;Title;Text\nevent;=Wolves;2d6 wolves howl.\ntwist;Mud;{hero} slips.\n"
    bad = await club.gm.run("party import", file=("t.csv", (good + "event;Rats;1d0 rats").encode()))
    assert bad.private and "Line 4" in bad.text
    assert "none yet" in (await club.gm.run("party tables")).text
    await club.gm.run("party import", file=("t.csv", good.encode()))
    listed = (await club.gm.run("party tables")).text
    [saved] = (await club.gm.run("party export")).files.values()
    assert b",=Wolves" not in saved
    await club.gm.run("party import", file=("tables.csv", saved))
    assert (await club.gm.run("party tables")).text == listed
    assert "Tor slips." in (await club.gm.run("battle twist", pc="Tor", pick="Mud")).text


async def test_roll_and_bones_need_no_battle(club):
    rolled = await club.ann.run("roll", dice="2*(3d1+1) hold the line!")
    assert not rolled.private and "**8**" in rolled.text and "hold the line!" in rolled.text
    assert (await club.ann.run("roll", dice="d%", private=True)).private
    assert "100d2" in (await club.ann.run("roll", dice="100d2!k1")).text
    for bad in ("9999999d6", "1d0", "1d6/0", "4d6zz"):
        refusal = await club.ann.run("roll", dice=bad)
        assert refusal.private and "rolled" not in refusal.text
    asked = await club.ann.run("bones", question="Is the gate barred?", odds="likely")
    assert "Is the gate barred?" in asked.text and "Hammer" in asked.text


async def test_the_gm_corrects_a_hero_in_their_own_battle_only(club, state):
    await club.ann.run("party add", name="Mira", luck=12)
    await club.gm.run("battle event")
    await club.gm.run("party edit", hero="Mira", luck=9)
    assert (await state())["spotlight"]["heroes"][0]["luck"] == 9
    assert "Luck 12" in (await club.ann.run("party show", channel=club.new_channel())).text


async def test_a_change_that_the_battle_refuses_leaves_the_party_alone(club):
    annex = club.new_channel()
    for name in ("Mira", "Tor"):
        await club.ann.run("party add", name=name)
    await club.gm.run("battle event")
    await club.ann.run("party remove", hero="Mira", channel=annex)
    assert (
        "already in this battle" in (await club.ann.run("party edit", hero="Tor", name="Mira")).text
    )
    assert "Tor" in (await club.ann.run("party show", channel=annex)).text
