import re

import pytest

from bot.core.dice import Dice
from bot.library.tables import tables
from bot.rules.spotlight.drawing import read_out
from bot.rules.spotlight.heroes import Hero
from tests.loaded import Loaded

NO, YES, STRONG_YES = "d6=1 d6=1 d6=1 d6=1", "d6=2 d6=1 d6=1 d6=1", "d6=2 d6=4 d6=1 d6=1"


def tell(entry, dice):
    drawn = read_out(entry, dice, None)
    return drawn.text, drawn.sums


def options(*words):
    return {f"d{len(words)}={face}": word for face, word in enumerate(words, 1)}


# Each entry's title, then every die that it rolls with the words that those faces must give.
EVENTS = {
    "Assume Command": options("infantry", "militia", "scouts", "knights", "quarterm", "siege"),
    "A Worthy Foe": {
        f"{NO} d4=1": "an ordinary foe of 5 HD",
        f"{YES} d4=2": "a Heavy of 6 HD",
        f"{STRONG_YES} d4=4": "a Boss of 8 HD",
    },
    "Death From Above!": options("boulders", "fire", "gas", "ballista", "heads", "nets"),
    "Fire & Flame!": {"": "burning"},
    "Innocents In Peril": {
        "d3=1 d6=3 d6=6": "9 townsfolk",
        "d3=2 d4=1": "a child",
        "d3=2 d4=4": "four children",
        "d3=3": "heir",
    },
    "Hold the Line!": {"d6=2 d6=4 d6=5": "11 enemies"},
    "A Friend in Need": {"d6=2 d6=5": "Wounded.* 7 enemies"},
    "And My Axe": {"": "henchman who serves a year"},
    "Frantic Beasts": options("dogs", "mules", "chargers", "carts"),
    "With Me Brothers!": options("captain", "lie dead", "weary", "magic"),
    "Traitorous Scum": {"d6=6 d6=2": "8 of them.* moderate Poison"},
    "In the Thick of It": {"d6=6 d6=6 d6=1": r"13 foes.* Luck \(Con\) save or is Fatigued"},
    "Behind Enemy Lines": options("stores", "6 HD", "plans", "weapon"),
    "Right Place Right Time": options("siege tower", "signal", "orders"),
    "Fall Back!": {"": "retreat"},
    "Sniper Hunt": {"": "out of sight"},
    "Medic!": options("courier", "scout", "sergeant"),
    "Shields Up!": {
        "d6=2 d6=4 d6=5 d10=7": r"Luck \(Dex\) save, or takes 11 damage and result 9 .* Missile"
    },
    "Dark Ritual": {NO: "ordinary foe of at least 5 HD", YES: "a Heavy", STRONG_YES: "a Boss"},
    "Suicide Mission": {"": "Death save.* Injuries & Setbacks.* 1 hp.* complication"},
}
TWISTS = {
    "Duck!": {"d20=13 d8=8 d8=2": "attack roll is 17.* 11 damage"},
    "Incoming!": {"d6=2 d6=4 d6=5": r"Luck \(Dex\) save, or take 11 damage.* Burning"},
    "Allied Reinforcements": options("cut down", "and run"),
    "Dead Weight": {"": "Wounded"},
    "Lost Weapon": {"": "magical.* mended"},
    "Backstab": {"d8=7": "7 damage, plus the victim's level"},
    "Lootin’": {NO: "Carry Loot B", YES: "Valuables A"},
    "Band of Brothers": {"": "half the hit points.* class ability.* Reroll"},
    "World of Hurt": {"d10=10": "result 12 on the Missile Trauma"},
    "Corpse Hazard": {"": r"Dex \(Acrobatics\).* Prone.* Str check"},
    "Tide of Battle": {"": r"Str \(Athletics\) or Dex \(Acrobatics\)"},
    "Crushing Intervention": {"d6=1 d6=4 d6=3": r"\(Dex\).* 5 damage and result 9 on the Blunt"},
    "Selfless Protector": {"": "0 hp"},
    "Spoils of War": {"": "once on the Valuables A"},
    "Shaken Soul": {"": r"Luck \(Will\).* Madness"},
    "Fearsome Charge!": {"d10=1": r"Close range.* Luck \(Con\).* result 3 on the Blade Trauma"},
    "Extreme Terrain": {"d6=1 d6=2 d6=3 d6=4 d6=5 d6=6": "21 damage, halved"},
    "Obscurement": {"": "Close range.* 33%.* advantage"},
    "Snap Opportunity": {"": "unguarded"},
    "Sorcery!": {
        f"d4=1 {NO}": "Brain Burst, cast at level 6.* no Dark and Dangerous Magic",
        f"d4=2 {YES}": "Lightning Bolt.* roll on the Dark and Dangerous Magic",
        f"d4=3 {NO}": "Blast of Frozen Ruin",
        f"d4=4 {NO}": "Hellblast",
    },
}
each_entry = pytest.mark.parametrize(
    "entry", [*tables().events, *tables().twists], ids=lambda entry: entry.title
)


def test_the_tables_have_the_numbers_and_titles_of_the_book():
    for table, book in (tables().events, EVENTS), (tables().twists, TWISTS):
        assert [(entry.number, entry.title) for entry in table] == list(enumerate(book, 1))


@each_entry
def test_an_entry_rolls_the_dice_of_the_book(entry):
    for script, words in (EVENTS | TWISTS)[entry.title].items():
        rolls = [(int(sides), int(face)) for sides, face in re.findall(r"d(\d+)=(\d+)", script)]
        dice = Loaded(*(face for _, face in rolls))
        text, sums = tell(entry, dice)
        assert dice.rolls == rolls
        assert re.search(words, text)
        assert bool(sums) == bool(rolls)


@each_entry
def test_an_entry_is_plain_text_with_nothing_left_to_roll(entry):
    for seed in range(20):
        text, sums = tell(entry, Dice(seed))
        assert not re.search(r"[$*_`{\n]|\dd\d|  |\. [a-z]", text)
        assert not re.search(r"[*_`~]", "".join(sums))


def test_every_twist_names_its_hero():
    assert all(
        "Brenna" in read_out(t, Dice(0), None, Hero(name="Brenna")).text for t in tables().twists
    )


@each_entry
def test_an_entry_offers_the_save_that_its_text_names(entry):
    named = re.search(r"Luck \((\w+)\) save|(Death) save|fitting Luck save", entry.text)
    assert bool(named) == bool(entry.save)
    if named:
        assert (entry.save.attribute, entry.save.death) == (named[1], bool(named[2]))


@each_entry
def test_the_d20_wording_leaves_nothing_to_look_up(entry):
    for seed in range(20):
        drawn = read_out(entry, Dice(seed), tables().d20)
        said = " ".join([drawn.text, *drawn.again, str(drawn.save and drawn.save.failure)])
        assert not re.search("Luck|Trauma| table|Madness|Close range|Heavy|Boss|Death save", said)
        assert not entry.save or "DC 13" in drawn.text
