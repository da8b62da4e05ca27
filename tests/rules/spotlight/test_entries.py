import pytest
from pydantic import ValidationError

from bot.library.tables import tables
from bot.rules.spotlight.drawing import read_out
from bot.rules.spotlight.entries import TableEntry, Tables
from tests.loaded import Loaded


def entry(text, **rolls):
    return TableEntry(number=1, title="Ambush", text=text, rolls=rolls)


def tell(entry, *rolls):
    drawn = read_out(entry, Loaded(*rolls), None)
    return drawn.text, drawn.sums


def test_a_roll_is_made_once_however_often_it_is_named():
    told = tell(entry("$foes foes, $foes graves, $$1", foes="2d6"), 3, 4)
    assert told == ("7 foes, 7 graves, $1", ("Foes: 2d6 [3, 4] = 7",))


def test_only_the_option_taken_rolls_its_dice():
    ambush = entry("$foe", foe=["an ogre", "$pack wolves"], pack="1d8+1")
    assert tell(ambush, 1) == ("an ogre", ("Foe: 1d2 [1] = 1",))
    assert tell(ambush, 2, 5)[0] == "6 wolves"


@pytest.mark.parametrize(
    ("text", "rolls", "cause"),
    [
        ("$foes", {}, "needs a roll"),
        ("$foe", {"foe": {"yes": "$pack", "no": "none"}}, "needs a roll"),
        ("$foe", {"foe": ["an ogre", "$foe"]}, "does not use itself"),
        ("quiet", {"foes": "1d6"}, "never uses"),
        ("$foes", {"foes": "1d0"}, "sides"),
        ("5 $", {}, "the sign itself"),
    ],
)
def test_an_entry_that_could_not_be_told_is_invalid(text, rolls, cause):
    with pytest.raises(ValidationError, match=cause):
        entry(text, **rolls)


def test_two_entries_cannot_share_a_number():
    twins = [{"number": 1, "title": title, "text": "."} for title in "AB"]
    with pytest.raises(ValidationError, match="its own number"):
        Tables(**dict(tables()) | {"events": twins})
