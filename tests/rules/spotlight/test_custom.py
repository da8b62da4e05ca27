import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.errors import Refusal
from bot.rules.spotlight.custom import Custom
from bot.rules.spotlight.drawing import read_out
from tests.loaded import Loaded


def custom(text, **more):
    return Custom(kind="event", number=21, title="Wolves", text=text, author=1, **more).entry()


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("2d6 wolves and D4+1 bats!", "6 wolves and 4 bats!"),
        ("1d6x10 gp, or 1d4 + 1 days", "30 gp, or 4 days"),
        ("1d4 +1 swords", "3 +1 swords"),
        ("Roll a d20 on square D12 for d6 rats", "Roll a d20 on square D12 for 3 rats"),
        ("Take 3d6!", "Take 9!"),
        ("$5, ${hero}, $damage and a red2 road20", "$5, $the hero, $damage and a red2 road20"),
        ("{hero} falls", "the hero falls"),
    ],
)
def test_dice_in_the_text_are_rolled_and_the_rest_stays_text(text, told):
    assert read_out(custom(text), Loaded(then=3), None).text == told


def test_a_luck_save_in_the_text_gets_its_button():
    assert custom("Make a luck (con) save.").save.attribute == "Con"


def test_effects_are_read_from_a_few_words():
    entry = custom("Howls.", success="Harm and shake the foe", failure="steady weakest")
    assert entry.success.model_dump() == {"do": ["harm", "shake"], "on": "foe"}
    assert entry.failure.on == "weakest friend"


@pytest.mark.parametrize("bad", [{"text": "9999d6 rats"}, {"text": "Rats", "success": "explode"}])
def test_what_could_not_be_played_is_refused_when_it_is_added(bad):
    with pytest.raises(Refusal):
        custom(**bad)


@settings(derandomize=True)
@given(st.text("d126+x$ {}hero%!.", min_size=1).filter(str.strip))
def test_any_text_that_is_accepted_can_be_read_out(text):
    try:
        entry = custom(text)
    except Refusal:
        return
    assert read_out(entry, Loaded(then=1), None).text
