import pytest


@pytest.fixture
async def heroes(club):
    await club.ann.run("party add", name="Mira", level=3, modifiers="Dex +2")
    await club.gm.run("party add", name="Tor", player=club.bob)


@pytest.fixture
def spotlight(state):
    async def spotlight():
        return (await state())["spotlight"]

    return spotlight


async def test_one_command_and_then_only_buttons_carry_a_table_to_the_end(club, state):
    board = await club.gm.run("battle event")
    for place, result in enumerate(["Success"] * 4 + ["Failure"] * 2, 1):
        assert board.text.count(f"Field Event {place} of 6") == 1 and board.files
        board = await club.gm.press(board, result)
        board = await club.gm.press(board, "Field Event" if place < 6 else "Final Confrontation")
    assert "The tide stands at +2" in board.text
    board = await club.gm.press(board, "Success")
    assert (await state())["winner"] == "the heroes"
    assert (
        "has ended"
        in (await club.gm.press(await club.gm.press(board, "End"), "End the battle")).text
    )


async def test_the_gm_sets_how_many_events_there_are(club):
    await club.gm.run("battle event")
    assert "1 of 1" in (await club.gm.run("battle settings", events=1)).text
    assert "Final Confrontation" in (await club.gm.run("battle outcome", result="failure")).buttons


async def test_prepared_events_come_in_order_and_stay_secret(club, spotlight):
    assert (await club.gm.run("gm prepare", events="19, hold the line, 2")).private
    assert "Ritual" not in (await club.ann.run("battle log")).text
    for _ in range(3):
        await club.gm.run("battle event")
    assert [event["number"] for event in (await spotlight())["events"]] == [19, 6, 2]


async def test_a_preview_is_private_until_it_is_announced_as_it_was_read(club, spotlight):
    first = await club.gm.run("battle event", private=True, pick="6")
    assert first.private and "Hold the Line" in first.text
    for reply in (await club.ann.run("battle log"), await club.ann.run("battle show")):
        assert "Hold the Line" not in reply.text + reply.alt
    second = await club.gm.press(first, "Redraw")
    held = (await spotlight())["preview"]
    board = await club.gm.press(second, "Announce")
    [event] = (await spotlight())["events"]
    assert not board.private and event["number"] != 6 and event["text"] == held["text"]


async def test_who_is_in_an_event(club, heroes, spotlight):
    async def who():
        return (await spotlight())["events"][-1]["heroes"]

    await club.gm.run("battle event", pick="1")
    assert await who() == ["Mira", "Tor"]
    board = await club.gm.run("battle event", pick="2", who="mira")
    assert await who() == ["Mira"]
    panel = await club.gm.press(board, "Run event")
    await club.gm.choose(panel, "Who is in it", "choice")
    board = await club.gm.run("battle show")
    await club.bob.press(board, "I'll go")
    assert await who() == ["Tor"]
    await club.gm.run("battle event", pick="3", who="random")
    assert await who() == ["Mira"], "Tor has been in two events and Mira in one"


async def test_simultaneous_events_split_the_party_and_end_apart(club, heroes, spotlight):
    panel = await club.gm.press(await club.gm.run("battle event", pick="18"), "Run event")
    await club.gm.run("gm prepare", events="6")
    board = await club.gm.press(panel, "Split the party")
    assert "Shields Up" in board.text and "Hold the Line" in board.text
    assert [event["heroes"] for event in (await spotlight())["events"]] == [["Tor"], ["Mira"]]
    assert "Several events" in (await club.gm.run("battle outcome", result="success")).text
    await club.gm.run("battle outcome", result="success", event=1)
    assert [event["outcome"] for event in (await spotlight())["events"]] == ["success", None]


async def test_the_fullest_board_fits_in_a_message(club, ford):
    for number in range(25):
        await club.gm.run("party add", name=f"{number}" + "*" * 58)
    await club.gm.run("party import", file=("t.txt", b"Long: " + b"*" * 500 + b"x" * 500))
    await club.gm.run("battle event", pick="18", who="choice")
    await club.gm.run("battle event", pick="20", simultaneous=True)
    await club.gm.run("battle twist", pick="13")
    await club.gm.run("battle twist", pick="18")
    board = await club.gm.run("battle event", pick="21", who="choice", simultaneous=True)
    assert board.buttons.count("Success") == 3
    assert "Miss chance" in (await club.gm.press(board, "Run event")).buttons
    board = await club.gm.run("battle outcome", result="failure", event=3)
    assert "Accept or skip" in (await club.gm.run("battle event", simultaneous=True)).text
    await club.gm.press(board, "Skip")
    board = await club.gm.run("battle event", pick="12", who="choice", simultaneous=True)
    assert board.buttons.count("Success") == 3


async def test_a_montage_is_counted_from_rolls_and_buttons(club, heroes):
    board = await club.gm.run("battle event", pick="4", how="hard montage")
    rolled = await club.ann.run("roll", dice="d20", under=14, rolled=7)
    assert "great success" in rolled.text and "successes 2 of 6" in rolled.text
    panel = await club.gm.press(board, "Run event")
    assert "It fails" in (await club.gm.press(panel, "Count a terrible failure")).text


async def test_a_group_check_counts_each_hero_once(club, heroes):
    await club.gm.run("battle event", pick="4", how="group")
    for _ in range(2):
        assert "succeeds" not in (await club.ann.run("roll", dice="d20+3", dc=13, rolled=10)).text
    assert "It succeeds" in (await club.bob.run("roll", dice="d20", dc=13, rolled=13)).text


async def test_the_bones_are_cast_for_heroes_left_out(club, heroes, spotlight):
    panel = await club.gm.press(await club.gm.run("battle event", who="Mira"), "Run event")
    told = [(await club.gm.choose(panel, "left out", "Likely")).text for _ in range(8)]
    twists = (await spotlight())["twists"]
    assert len(twists) == sum("Tor is swept" in text for text in told) > 0
    assert all(twist["heroes"] == ["Tor"] for twist in twists)


@pytest.mark.parametrize(("die", "twists"), [(1, 1), (20, 1), (19, 0)])
async def test_a_heros_natural_one_or_twenty_brings_a_twist(club, heroes, spotlight, die, twists):
    await club.gm.run("battle event")
    await club.gm.run("roll", dice="1d20", rolled=die)
    reply = await club.ann.run("roll", dice="1d20+5 adv", rolled=die)
    assert reply.text.count("Sudden Twist") == twists
    assert [twist["heroes"] for twist in (await spotlight())["twists"]] == [["Mira"]] * twists


async def test_no_twist_comes_away_from_combat_or_between_events(club, heroes, spotlight):
    board = await club.gm.run("battle event")
    await club.gm.press(await club.gm.press(board, "Run event"), "Move away from combat")
    await club.ann.run("roll", dice="d20", rolled=20)
    await club.gm.run("battle event")
    await club.gm.run("battle outcome", result="success")
    await club.ann.run("roll", dice="d20", rolled=20)
    assert (await spotlight())["twists"] == []


async def test_tables_with_real_dice_press_twist_or_type_their_roll(club, heroes, spotlight):
    board = await club.gm.run("battle event")
    await club.bob.press(board, "Twist")
    await club.gm.choose(await club.gm.press(board, "Twist"), "Hero", "Mira")
    await club.bob.submit(await club.bob.press(board, "Type a roll"), {"d20": "1"})
    wrong = await club.bob.submit(await club.bob.press(board, "Type a roll"), {"d20": "21"})
    assert wrong.private
    assert [t["heroes"] for t in (await spotlight())["twists"]] == [["Tor"], ["Mira"], ["Tor"]]
    assert not (await club.gm.press(board, "Success")).private, "twists leave the board good"


async def test_follow_ups_are_buttons(club, heroes, spotlight):
    board = await club.gm.run("battle event", pick="18")
    assert {"Luck (Dex) save", "Damage", "Missile Trauma", "Bones"} <= set(board.buttons)
    saved = await club.ann.press(board, "Luck (Dex) save")
    assert "vs 14 (12 Luck +2 Dex)" in saved.text
    assert (await spotlight())["heroes"][0]["luck"] == (11 if "Mira saves" in saved.text else None)
    assert "already" in (await club.ann.press(board, "Luck (Dex) save")).text
    rest = await club.gm.press(board, "Luck (Dex) save")
    assert "Tor" in rest.text and "Mira" not in rest.text
    assert "3d6" in (await club.bob.press(board, "Damage")).text
    assert "The Bones say" in (await club.bob.press(board, "Bones")).text
    await club.gm.run("battle undo", steps=3)
    assert "undone" in (await club.bob.press(board, "Damage")).text


async def test_the_protector_steps_in_once_and_the_murk_stays_until_it_lifts(club, heroes):
    await club.gm.run("battle start", rules="spotlight")
    guarded = await club.gm.run("battle twist", pc="Mira", pick="13")
    murk = await club.gm.run("battle twist", pick="18")
    shown = (await club.gm.run("battle event")).text
    assert "guards Mira" in shown and "33%" in shown
    assert (await club.bob.press(guarded, "The protector steps in")).private
    assert "dies" in (await club.ann.press(guarded, "The protector steps in")).text
    assert (await club.ann.press(guarded, "The protector steps in")).private
    assert "d100" in (await club.bob.press(murk, "Miss chance")).text
    await club.gm.press(murk, "The murk lifts")
    assert "Lingering" not in (await club.gm.run("battle show")).text


async def test_a_henchman_comes_home_once(club, heroes):
    await club.gm.press(await club.gm.run("battle event", pick="8", who="Tor"), "Success")
    for _ in range(2):
        await club.gm.press(await club.gm.run("battle end"), "End the battle")
        assert "henchmen won: 1" in (await club.bob.run("party show")).text
        await club.gm.run("gm reopen")


async def test_a_declined_mission_complicates_the_final_confrontation(club):
    await club.gm.press(await club.gm.run("battle event", pick="20"), "Nobody goes")
    final = await club.gm.run("battle final", complication="It is night.")
    assert final.text.count("Complication:") == 2


async def test_the_d20_setting_rewords_saves_and_follows_its_gm(club, heroes):
    await club.gm.run("battle settings", d20=True)
    board = await club.gm.run("battle event", pick="18", channel=club.new_channel())
    assert "DC 13 Dex (Reflex) save" in board.text and "speed halved" in board.text
    assert "+2 = " in (await club.ann.press(board, "DC 13 Dex (Reflex) save")).text


async def test_an_effect_is_proposed_accepted_and_undone_with_its_outcome(
    club, ford, export, state
):
    untouched = await export()
    board = await club.gm.run("battle event", pick="6")
    drawn = await export()
    board = await club.gm.press(board, "Failure")
    assert "lose a tenth" in board.text
    assert (await club.ann.press(board, "Accept")).private
    await club.gm.press(board, "Accept")
    [hurt] = [unit for unit in (await state())["units"] if unit["strength"] < unit["max_strength"]]
    assert (hurt["side"], hurt["strength"]) == ("Crown", hurt["max_strength"] * 9 // 10)
    await club.gm.run("battle undo")
    assert await export() == drawn
    await club.gm.run("battle undo")
    assert await export() == untouched


async def test_the_effect_goes_near_the_heroes_or_where_the_gm_says(club, heroes, ford, state):
    await club.gm.run("party place", at="3")
    board = await club.gm.press(await club.gm.run("battle event", pick="6"), "Success")
    assert "(3) rally" in board.text and "Mira" in board.alt
    await club.gm.choose(await club.gm.press(board, "Other unit"), "Unit", "(5)")
    assert [unit["number"] for unit in (await state())["units"] if unit["boons"]] == [5]
    board = await club.gm.press(await club.gm.run("battle event", pick="1"), "Success")
    await club.gm.press(board, "Skip")
    assert not any(unit["boons"] for unit in (await state())["units"]), (
        "boons end at the next event"
    )


async def test_rallying_steadies_the_weakest_unit(club, ford):
    await club.gm.run("unit edit", unit="4", field="strength", value="20")
    await club.gm.run("battle event", pick="10")
    assert "(4) rally" in (await club.gm.run("battle outcome", result="success")).text


async def test_the_board_alternates_events_with_fighting(club, heroes, ford):
    board = await club.gm.run("battle show")
    for press, awaited in [
        ("Next", "to draw a Field Event"),
        ("Field Event", "to say how it went"),
        ("Success", "to accept or skip"),
        ("Accept", "to press Next"),
        ("Next", "to draw a Field Event"),
    ]:
        board = await club.gm.press(board, press)
        assert awaited in board.text
    assert "Event 1 of 6" in board.text


async def test_a_broken_army_gets_a_last_stand_and_the_gm_the_last_word(club, heroes, ford, state):
    await club.gm.run("battle next")
    for number in range(1, 6):
        await club.gm.run("unit edit", unit=str(number), field="strength", value="0")
    assert (await state())["winner"] == "Horde"
    final = await club.gm.press(await club.gm.run("battle show"), "Final Confrontation")
    assert "Your army is broken" in final.text and "Crown has 0%" in final.text
    await club.gm.press(final, "Success")
    assert (await state())["winner"] == "Crown"
    await club.gm.run("gm winner", side="draw")
    assert (await state())["winner"] == "draw"


async def test_undoing_a_late_accept_keeps_the_rounds_played_before_it(club, ford, state):
    await club.gm.press(await club.gm.run("battle event", pick="6"), "Failure")
    await club.gm.press(await club.gm.run("battle next", rounds=1), "Accept")
    await club.gm.run("battle undo")
    assert (await state())["round"] == 1


async def test_a_twist_or_a_setting_in_an_empty_channel_starts_no_battle(club):
    assert "Sudden Twist" in (await club.ann.run("battle twist", pc="Mira")).text
    await club.gm.run("battle settings", d20=True)
    assert "Next" in (await club.gm.run("battle start", scenario="ford")).buttons


async def test_a_save_is_only_for_those_whom_the_entry_threatens(club, heroes):
    board = await club.gm.run("battle event", pick="20")
    await club.ann.press(board, "I'll go")
    assert "stepped forward" in (await club.gm.press(board, "Nobody goes")).text
    assert "yours is not" in (await club.bob.press(board, "Death save")).text
    assert "Mira" in (await club.ann.press(board, "Death save")).text
    charge = await club.gm.run("battle twist", pc="Mira", pick="16")
    assert "Tor" in (await club.bob.press(charge, "Luck (Con) save")).text
    assert "no hero called" in (await club.gm.run("battle twist", pc="Mria")).text


async def test_heroes_added_by_name_alone_can_be_played_and_claimed(club):
    for name in ("Mira", "Tor"):
        await club.gm.run("party add", name=name)
    board = await club.gm.run("battle event", pick="12", how="montage")
    assert "Not counted" in (await club.ann.run("roll", dice="d20", under=12, rolled=9)).text
    asked = await club.ann.press(board, "Luck (Con) save")
    assert "Tor" in (await club.ann.choose(asked, "Hero", "Tor")).text
    await club.ann.run("party edit", hero="Mira", player=club.ann)
    form = await club.ann.press(board, "Type a roll")
    assert "successes 1 of 6" in (await club.ann.submit(form, {"d20": "9", "Check": "12"})).text


async def test_advantage_in_a_roll_under_check_keeps_the_lower_die(club):
    assert "2d20kl1" in (await club.ann.run("roll", dice="d20 adv", under=10)).text
    assert "2d20kh1" in (await club.ann.run("roll", dice="d20 adv", dc=10)).text
    assert (await club.ann.run("roll", dice="2d6", under=10)).private


async def test_an_old_preview_announces_the_event_that_it_shows(club):
    first = await club.gm.run("battle event", private=True, pick="2")
    await club.gm.run("battle event", private=True, pick="19")
    assert "A Worthy Foe" in (await club.gm.press(first, "Announce")).text


async def test_drawing_over_an_open_event_says_so(club):
    board = await club.gm.run("battle event", pick="6")
    assert "is left unmarked" in (await club.gm.press(board, "Field Event")).text
