import pytest

CLANS = {"name": "Hill Clans", "hit_dice": 2, "ac": 14, "attack": "+4", "damage": "1d10+3"}
BLOCK = """Ditch Raider CR 1/2
XP 200
CE Medium humanoid (orc)
Init +0; Senses darkvision 60 ft.; Perception +0
DEFENSE
AC 15, touch 10, flat-footed 15 (+5 armor)
hp 13 (2d10+2)
Fort +4, Ref +0, Will +0
OFFENSE
Speed 30 ft.
Melee greataxe +5 (1d12+4/x3)
STATISTICS
Str 17, Dex 10, Con 12, Int 8, Wis 10, Cha 8
Base Atk +2; CMB +5; CMD 15
Feats Power Attack
"""


async def own(person):
    return list(await person.complete("army delete", "troop"))


@pytest.mark.parametrize("rules", ["tactical", "hex"])
async def test_a_new_troop_is_at_once_usable(club, state, rules):
    await club.gm.run("battle start", rules=rules)
    saved = await club.ann.run("army new", **CLANS)
    assert saved.private and "Assumed: speed 30 ft" in saved.text and "card.png" in saved.files
    assert await club.gm.complete("unit add", "troop", "hill c") == {"Hill Clans": "Hill Clans"}
    await club.gm.run("unit add", troop="hill clans", count=40)
    assert [unit["strength"] for unit in (await state())["units"]] == [2 * 40]
    shown = await club.bob.run("unit show", unit="1")
    assert "80/80" in shown.text and "80 / 80" in shown.alt
    assert f"{rules} rules" in (await club.bob.run("army show", troop="hill c")).alt


async def test_a_servers_troop_replaces_a_systems_own_and_stays_in_its_server(club, state):
    await club.admin.run("army new", **CLANS | {"name": "Veterans", "hit_dice": 9})
    await club.restart()
    await club.gm.run("battle start", rules="hex")
    await club.gm.run("unit add", troop="10 veterans")
    assert (await state())["units"][0]["strength"] == 90
    assert await own(club.new_guild().gm) == []


async def test_a_servers_troop_can_be_bought(club):
    await club.ann.run("army new", name="Guard", kind="infantry", quality="veteran")
    await club.gm.run("battle start", scenario="marsh")
    await club.gm.run("unit sell", units="Barony")
    [(label, value), *_] = (await club.gm.complete("unit buy", "troop", "guard")).items()
    assert value == "Guard" and "points" in label
    assert "bought Guard" in (await club.gm.run("unit buy", troop="2x guard", side="Barony")).text


async def test_stat_blocks_are_pasted_across_boxes_or_uploaded(club):
    start, _, end = BLOCK.partition("OFFENSE\n")
    form = await club.ann.run("army paste")
    saved = await club.ann.submit(form, {"Stat blocks": start, "box 1": f"OFFENSE\n{end}"})
    assert "AC 15" in saved.text and "greataxe +5 (1d12+4/x3" in saved.text
    many = "\n".join(BLOCK.replace("Ditch", f"Ditch {'A' * n}") for n in range(1, 31))
    saved = await club.ann.run("army import", file=("blocks.txt", many.encode()))
    assert "30 troops" in saved.text and saved.files["read.txt"].count(b"greataxe +5") >= 30
    form = await club.ann.run("army paste")
    assert "Saved" not in (await club.ann.submit(form, {"Stat blocks": "Dear diary"})).text


async def test_a_paste_is_cleared_of_debris_as_a_file_is(club):
    cells = "```\r\nName\tKind\r\n\x1b[32mMill\xa0Guard\0\tinfantry\r\n```"
    await club.ann.submit(await club.ann.run("army paste"), {"Stat blocks": cells})
    assert "**Mill Guard**" in (await club.ann.run("army list")).text


@pytest.mark.parametrize("form", ["xlsx", "csv"])
async def test_the_template_imports_and_so_does_the_export(club, form):
    [template] = (await club.ann.run("army template", format=form)).files.items()
    assert "4 troops" in (await club.ann.run("army import", file=template)).text
    await club.ann.run("army new", **CLANS | {"name": "@everyone **x**"})
    [export] = (await club.bob.run("army export", format=form)).files.items()
    assert "5 troops" in (await club.bob.run("army import", file=export)).text
    listed = await club.bob.run("army list")
    assert r"\@everyone \*\*x\*\*" in listed.text and club.bob.mention not in listed.text
    assert not listed.messages[0].pings


async def test_a_roster_is_all_or_nothing(club):
    reply = await club.ann.run("army import", file=("a.csv", b"Name,Kind\nA,levy\nB,zorbs"))
    assert reply.private and "Row 3, column B" in reply.text
    reply = await club.ann.run("army import", file=("a.csv", b"x" * 600_000))
    assert "512 KB" in reply.text and await own(club.ann) == []


async def test_a_server_keeps_two_hundred(club):
    rows = "Name,Kind\n" + "".join(f"Band {n},levy\n" for n in range(200))
    assert "200 troops" in (await club.ann.run("army import", file=("a.csv", rows.encode()))).text
    assert "at most 200" in (await club.ann.run("army new", **CLANS)).text
    assert "Next page" in (await club.ann.run("army list")).buttons


async def test_only_the_author_or_a_manager_replaces_or_deletes(club):
    await club.ann.run("army new", **CLANS)
    assert "someone else's" in (await club.bob.run("army new", **CLANS | {"ac": 3})).text
    assert "someone else's" in (await club.gm.run("army delete", troop="hill")).text
    assert "replaces" in (await club.ann.run("army new", **CLANS | {"ac": 3})).text
    await club.admin.run("army delete", troop="hill")
    assert await own(club.ann) == []


async def test_a_new_troop_says_what_it_lacks(club):
    reply = await club.ann.run("army new", name="Clans", hit_dice=2, attack="4")
    assert "lacks AC and damage" in reply.text


async def test_any_rider_takes_any_mount(club):
    await club.ann.run("army mount", rider="Archers", mount="Giant Spiders", name="Web Riders")
    shown = await club.ann.run("army show", troop="web")
    assert "mounted" in shown.alt and "on Giant Spiders" in shown.text


async def test_a_typed_list_is_one_step(club, state):
    await club.gm.run("battle start")
    offers = await club.gm.complete("unit add", "troop", "3x 100 orcs, 50 knig")
    assert "3x 100 orcs, 50 Knights" in offers
    await club.gm.run("unit add", troop="100 orcs, 50 zorbs")
    await club.gm.run("unit add", troop="3x 100 orcs, 50 knights", side="Allies")
    units = (await state())["units"]
    assert [unit["name"] for unit in units] == ["Orcs 1", "Orcs 2", "Orcs 3", "Knights"]
    assert units[-1]["strength"] == 50 * 4 and {unit["side"] for unit in units} == {"Allies"}
    await club.gm.run("battle undo")
    assert (await state())["units"] == []


async def test_a_card_tells_no_more_than_the_word_for_a_strength(club, ford):
    await club.gm.run("battle settings", words=True)
    cards = []
    for strength, ac in ((210, 11), (220, 25)):
        await club.gm.run("unit edit", unit="6", field="strength", value=str(strength))
        await club.gm.run("unit edit", unit="6", field="AC", value=str(ac))
        shown = await club.ann.run("unit show", unit="6")
        cards.append((shown.text, shown.alt, shown.files))
    assert cards[0] == cards[1] and "bloodied" in shown.alt
    assert "220 / 300" in (await club.bob.run("unit show", unit="6")).alt


async def test_hiding_a_bundled_troop_needs_manage_server_and_leaves_scenario_files_alone(club):
    [file] = (await club.gm.run("scenario export", scenario="raid")).files.items()
    await club.gm.run("scenario import", file=file, name="Before")
    elite = {"name": "town militia", "kind": "infantry", "quality": "elite"}
    assert "needs Manage Server" in (await club.ann.run("army new", **elite)).text
    saved = await club.admin.run("army new", **elite)
    assert "This hides the bundled Town Militia" in saved.text
    await club.gm.run("scenario import", file=file, name="After")
    cards = []
    for name in ("Before", "After"):
        channel = club.new_channel(name)
        await club.gm.run("battle start", scenario=name, channel=channel)
        cards.append((await club.gm.run("unit show", unit="2", channel=channel)).text)
    assert "Town Militia" in cards[0] and cards[0] == cards[1]


@pytest.mark.parametrize("rules", ["tactical", "hex"])
async def test_adding_units_tells_the_head_count_and_a_new_side_name(club, rules):
    await club.gm.run("battle start", rules=rules)
    first = await club.gm.run("unit add", troop="2x 20 orcs", side="Horde")
    assert "is now called Horde" in first.text and "joined Horde, 40 strong in all" in first.text
    second = await club.gm.run("unit add", troop="10 ogres", side="Horde")
    assert "now called" not in second.text and "joined Horde, 10 strong" in second.text


async def test_mounting_tells_the_pairs_figures_and_what_is_left_behind(club):
    await club.admin.run("army new", name="Centaurs", kind="infantry", hit_dice=4, speed=55)
    await club.ann.run("army new", name="Scouts", kind="infantry", hit_dice=2)
    saved = await club.ann.run("army mount", rider="Scouts", mount="Centaurs")
    assert "6 HD" in saved.text and "speed 55 ft" in saved.text
    assert "Not used: the mount's AC, saves" in saved.text


async def test_other_hit_dice_bring_another_cr(club):
    saved = await club.ann.run("army new", name="Big", kind="infantry", hit_dice=8)
    assert "CR 7 ·" in saved.text and "CR 7 from its Hit Dice" in saved.text
