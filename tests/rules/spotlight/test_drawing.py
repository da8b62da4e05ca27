import pytest

from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.report import Entry, Report, Weight
from bot.library.tables import tables
from bot.rules.spotlight import Spotlight
from bot.rules.spotlight.events import draw_event
from bot.rules.spotlight.heroes import Hero
from bot.rules.spotlight.twists import draw_twist
from tests.loaded import Loaded


def draw(how, spotlight, dice=None, **options):
    report = Report()
    how(spotlight, tables(), dice or Dice(0), report, **options)
    return report.entries


def test_an_event_is_read_out_and_remembered():
    spotlight = Spotlight()
    title, news = draw(draw_event, spotlight, Loaded(6, 2, 4, 5))
    assert title == Entry(Weight.TITLE, "Field Event 1 of 6: Hold the Line!")
    assert (news.weight, news.sums) == (Weight.NEWS, ("Enemies: 3d6 [2, 4, 5] = 11",))
    assert [(event.number, event.text) for event in spotlight.events] == [(6, news.text)]
    assert Spotlight.model_validate_json(spotlight.model_dump_json()) == spotlight
    assert Spotlight().events == []


def test_the_count_goes_on_past_the_last_event():
    spotlight = Spotlight()
    headings = [draw(draw_event, spotlight)[-2].text.split(":")[0] for _ in range(7)]
    assert headings[5:] == ["Field Event 6 of 6", "Field Event 7"]


def test_events_do_not_repeat_until_the_table_is_empty():
    spotlight, dice = Spotlight(), Dice(1)
    for _ in range(60):
        draw(draw_event, spotlight, dice)
    for start in 0, 20, 40:
        numbers = [event.number for event in spotlight.events[start : start + 20]]
        assert sorted(numbers) == list(range(1, 21))


def test_each_event_left_has_one_face_of_the_die():
    numbers = []
    for face in range(1, 20):
        spotlight, dice = Spotlight(), Loaded(face, then=1)
        draw(draw_event, spotlight, pick="1")
        draw(draw_event, spotlight, dice)
        assert dice.rolls[0] == (19, face)
        numbers.append(spotlight.events[-1].number)
    assert numbers == list(range(2, 21))


@pytest.mark.parametrize("pick", ["6", " #6 ", "hold the line", "HOLD", "Hold the Line!"])
def test_a_pick_is_a_number_or_a_title(pick):
    assert draw(draw_event, Spotlight(), pick=pick)[0].text.endswith("Hold the Line!")


@pytest.mark.parametrize(
    ("how", "options", "cause"),
    [
        (draw_event, {"pick": "right place"}, "already happened"),
        (draw_event, {"pick": "21"}, "from 1 to 20"),
        (draw_event, {"pick": "²"}, "no Field Event called"),
        (draw_event, {"pick": "s"}, "Which Field Event"),
        (draw_twist, {"pick": "13"}, "already happened"),
    ],
)
def test_a_bad_pick_is_refused(how, options, cause):
    spotlight = Spotlight()
    draw(draw_event, spotlight, pick="14")
    draw(draw_twist, spotlight, pick="13")
    with pytest.raises(Refusal, match=cause):
        draw(how, spotlight, **options)


def test_twists_repeat_but_the_protector_comes_once():
    spotlight = Spotlight()
    for _ in range(3):
        draw(draw_twist, spotlight, Loaded(13))
    assert [twist.number for twist in spotlight.twists] == [13, 14, 14]


@pytest.mark.parametrize("pc", ["Brenna", "{damage}", "$damage ${hero}", "2d6 {", r"\1"])
def test_a_name_stays_text(pc):
    title, named = draw(draw_twist, Spotlight(), Loaded(5), hero=Hero(name=pc), pick="backstab")
    _, nameless = draw(draw_twist, Spotlight(), Loaded(5), pick="backstab")
    assert title.text == "Sudden Twist: Backstab"
    assert named.text == nameless.text.replace("the hero", pc) != nameless.text


def test_the_lot_falls_on_whoever_has_had_the_least_spotlight():
    for seed in range(10):
        spotlight, dice = Spotlight(heroes=[Hero(name=name) for name in "ABC"]), Dice(seed)
        for _ in range(6):
            draw(draw_event, spotlight, dice, who="random")
        chosen = "".join(event.heroes[0] for event in spotlight.events)
        assert sorted(chosen[:3]) == sorted(chosen[3:]) == list("ABC")
