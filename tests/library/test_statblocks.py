import textwrap
import time
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.errors import Refusal
from bot.library.statblocks import MOST_CHARACTERS, read

PATHFINDER = """Marsh Warden CR 4
XP 1,200
LE Large humanoid (giant)
Init +1; Senses scent; Perception +3
AC {ac}, touch 10, flat-footed 17 (+4 armor, +1 Dex)
hp 45 ({dice}d8+18); regeneration 2 (fire)
Fort +8, Ref +3, Will {will:+}
DR 5/cold iron; Immune acid; SR 12
Speed 30 ft.
Melee +1 glaive +9/+4 (2d8+7/19-20/x3), bite +3 (1d6+2) or 2 slams +8 (1d6+5)
Ranged sling +4 (1d6+5)
Spells Prepared (CL 5th)
1st-magic missile (2), remove fear, sleep (DC 13)
Base Statistics Unarmored, AC 11; Str 19.
Str 21, Dex 12, Con 16, Int 14, Wis 9, Cha 8
Base Atk +4; CMB +10; CMD 21
Feats Great Cleave, Power AttackB, Toughness
"""
WARDEN = PATHFINDER.format(ac=18, dice=6, will=-1)
OLDER = """Crag Cat
Large monstrosity, chaotic evil
Armor Class 14 (natural armor)
Hit Points 37 (5d10 + 10)
Speed 40 ft.
STR DEX CON INT WIS CHA
17 (+3) 14 (+2) 15 (+2) 4 (−3) 8 (−1) 8 (−1)
Saving Throws Dex +4
Damage Resistances bludgeoning, piercing, and slashing from nonmagical attacks
Challenge 2 (450 XP)
Keen Smell. The cat smells well.
Actions
Multiattack. The cat makes three attacks: one with its bite and two with its claws.
Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 8 (1d10 + 3) piercing damage.
Claw. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) slashing damage.
"""
NEWER = """Storm Caller
Medium or Small Humanoid, Neutral
AC 13 Initiative +1 (11)
HP 27 (6d8)
Speed 30 ft.
MOD SAVE MOD SAVE MOD SAVE
S tr 10 +0 +0 D ex 12 +1 +1 Con10 +0 +0
Int 16 +3 +5 Wis 12 +1 +3 Cha 8 −1 −1
Immunities Lightning; Frightened
CR 5 (XP 1,800; PB +3)
Actions
Multiattack. The caller makes two Spear attacks.
Spear. Melee or Ranged Attack Roll: +3, reach 5 ft. or range 20/60 ft. Hit: 3 (1d6) Piercing damage.
Spellcasting. The caller casts one of these (spell save DC 14):
2/Day Each: Lightning Bolt, Fly
"""
quick = settings(max_examples=60, derandomize=True, deadline=None)


def arms(soldier):
    return [(each.attack, each.damage, each.range, each.follows) for each in soldier.weapons]


def magic(soldier):
    return [(each.name.lower(), each.uses, each.caster_level) for each in soldier.spells]


def test_a_pathfinder_block():
    (reading,) = read(WARDEN)
    one = reading.soldier
    assert (one.name, one.cr, one.size, one.kind) == ("Marsh Warden", 4, "large", "giant")
    assert (one.ac, one.hit_points, one.strength, one.cmb, one.cmd) == (18, 45, 21, 10, 21)
    assert (one.damage_reduction, one.bypass, one.regeneration) == (5, "cold iron", 2)
    assert arms(one) == [
        ((9, 4), "2d8+7", 0, None),
        ((3,), "1d6+2", 0, "+1 glaive"),
        ((8, 8), "1d6+5", 0, None),
        ((4,), "1d6+5", 50, None),
    ]
    assert (one.weapons[0].threat, one.weapons[0].critical) == (19, 3)
    assert magic(one) == [("magic missile", 2, 5), ("sleep", 1, 5)] and one.spells[1].dc == 13
    assert {"SR: 12", "Spells: remove fear"} <= set(reading.unused)
    assert "sling: range increment 50 ft. and 20 shots" in reading.assumed


def test_a_block_of_2014():
    one = read(OLDER)[0].soldier
    assert (one.ac, one.hit_dice, one.cmb, one.cmd, one.bypass) == (14, 5, 6, 18, "magic")
    assert one.saves.model_dump() == {"fortitude": 2, "reflex": 4, "will": -1}
    assert arms(one) == [((5,), "1d10+3", 0, None), ((5, 5), "1d6+3", 0, "bite")]


def test_a_block_of_2024():
    one = read(NEWER)[0].soldier
    assert (one.bab, one.saves.will, one.immunities) == (3, 3, ("electricity", "fear"))
    assert arms(one) == [((3, 3), "1d6", 0, None), ((3, 3), "1d6", 20, None)]
    assert magic(one) == [("lightning bolt", 2, 6)] and one.spells[0].dc == 14


@pytest.mark.parametrize(
    ("block", "sees"),
    [
        (WARDEN, False),
        (WARDEN.replace("scent", "low-light vision"), False),
        (WARDEN.replace("scent", "scent, darkvision 60 ft."), True),
        (WARDEN.replace("scent", "dragon senses"), True),
        (OLDER.replace("Challenge", "Senses darkvision 60 ft.\nChallenge"), True),
        (NEWER.replace("CR 5", "Senses Darkvision 120 ft.; Passive Perception 11\nCR 5"), True),
    ],
)
def test_darkvision_is_read_from_the_senses(block, sees):
    assert read(block)[0].soldier.darkvision == sees


def test_many_blocks_read_as_each_does_alone():
    blocks = [WARDEN, NEWER, OLDER, NEWER, WARDEN]
    assert read("\n".join(blocks)) == [read(block)[0] for block in blocks]


def test_a_refusal_says_what_is_missing():
    with pytest.raises(Refusal, match="no hit points with Hit Dice"):
        read("Gate Guard\nAC 15")


@quick
@given(
    st.integers(1, 50), st.integers(1, 40), st.integers(-5, 20), st.integers(20, 90), st.booleans()
)
def test_a_block_survives_wrapping_and_web_characters(ac, dice, will, width, web):
    text = PATHFINDER.format(ac=ac, dice=dice, will=will)
    lines = (part for line in text.splitlines() for part in textwrap.wrap(line, width))
    copied = "\r\n".join(line.rstrip(",") for line in lines)
    if web:
        copied = copied.replace("x3", "×3").replace(" ", "\xa0").replace("-", "–")
    one = read(copied)[0].soldier
    assert (one.ac, one.hit_dice, one.saves.will) == (ac, dice, will)
    assert one == read(text)[0].soldier


@quick
@given(st.sampled_from([WARDEN, OLDER, NEWER]), st.integers(0, 700), st.integers(0, 700), st.text())
def test_any_text_gives_troops_or_a_refusal(block, start, end, noise):
    with suppress(Refusal):
        assert read(block[:start] + noise + block[end:])


@pytest.mark.parametrize("filler", ["(", "CR 1 ", "Small fey ", "Aa ", "1", "a\n"])
def test_the_longest_text_is_quick(filler):
    began = time.process_time()
    with suppress(Refusal):
        read(WARDEN + filler * ((MOST_CHARACTERS - len(WARDEN)) // len(filler)))
    assert time.process_time() - began < 5


def multiattacking(wording):
    [reading] = read(
        OLDER.replace("three attacks: one with its bite and two with its claws", wording)
    )
    return reading


def test_an_attack_that_it_can_also_make_follows_once():
    reading = multiattacking(
        "two claw attacks. If its bite is free, it can also make a bite attack"
    )
    weapons = [(each.name, len(each.attack), each.follows) for each in reading.soldier.weapons]
    assert weapons == [("bite", 1, "claw"), ("claw", 2, None)]


def test_alternative_multiattacks_are_joined_by_or():
    assert (
        "Multiattack is read as bite ×2 or claw ×2" in multiattacking("two melee attacks").assumed
    )


def test_a_mighty_creature_comes_alone():
    [mighty], [usual] = read(WARDEN.replace("CR 4", "CR 10")), read(WARDEN)
    assert (mighty.soldier.count, usual.soldier.count) == (1, None)
    assert any("usual count of 1" in note for note in mighty.assumed)
