import pickle
from collections import Counter
from io import BytesIO

import pytest
from PIL import Image

from bot.core.dice import Dice
from bot.core.forces import Roll
from bot.core.game import Play
from bot.core.report import Report
from bot.core.viewer import GM
from bot.library.scenarios import scenarios
from bot.render import draw
from bot.rules.battle import rounds
from bot.rules.battle.playout import Ending, Opening, Series, fairness, spread, summary, wilson


def endings(series, between_rounds=lambda series: series):
    found = []
    while not series.finished:
        found.append(series.play_round())
        series = between_rounds(series)
    return list(filter(None, found))


def forecast(wins, soldiers=100, length=30):
    sides = [side for side in wins if side != "draw"]
    places = {side: place for place, side in enumerate(sides)}
    opening = Opening("Test", b"", places, Counter(dict.fromkeys(sides, soldiers)), 0)
    ended = [Ending(winner, length, Counter()) for winner in Counter(wins).elements()]
    return summary(opening, ended, 200)


@pytest.mark.parametrize("name", scenarios())
def test_a_playout_depends_on_its_number_and_not_on_pauses_or_its_neighbours(name):
    opening = Opening.of(scenarios()[name].battle().view(GM))
    paused = endings(Series(opening, [1]), lambda series: pickle.loads(pickle.dumps(series)))
    assert endings(Series(opening, [0, 1]))[1:] == paused


@pytest.mark.parametrize("name", scenarios())
def test_a_battle_goes_the_same_way_whether_or_not_its_rolls_are_written_out(name):
    def played(detailed):
        battle, dice = scenarios()[name].battle(), Dice(3)
        while not battle.winner and battle.armies.round < 20:
            rounds.advance(1).resolve(Play(battle, GM, dice, Report(detailed=detailed)))
        return battle.export(), dice.rolls

    assert played(detailed=False) == played(detailed=True)


def test_a_real_die_is_left_out_and_left_alone():
    battle = scenarios()["ford"].battle()
    before = Opening.of(battle.view(GM))
    battle.armies.units[0].supplied[Roll.ATTACK] = 20
    assert Opening.of(battle.view(GM)) == before
    assert battle.armies.units[0].supplied == {Roll.ATTACK: 20}


@pytest.mark.parametrize(
    ("hits", "tries", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (29, 29, 0.8830, 1)],
)
def test_wilson_margins(hits, tries, low, high):
    chance = wilson(hits, tries)
    assert (chance.low, chance.high) == pytest.approx((low, high), abs=1e-4)


def test_a_spread_holds_nine_in_ten():
    found = spread(range(1, 201))
    assert (found.low, found.median, found.high) == (11, 100, 190)


@pytest.mark.parametrize(
    ("wins", "words"),
    [
        ({"A": 104, "B": 96}, "is a fair fight"),
        ({"A": 82, "B": 118}, "slight edge to B"),
        ({"A": 150, "B": 50}, "favours A over B by about 3 to 1"),
        ({"A": 200, "B": 0}, "B can hardly hope to beat A"),
        ({"A": 95, "B": 95, "C": 10}, "C can hardly hope"),
        ({"A": 0, "B": 0, "draw": 200}, "draw"),
        ({"A": 2, "B": 0}, "Too few"),
        ({"A": 0, "B": 0, "draw": 1}, "Too few"),
    ],
)
def test_the_answer_claims_no_more_than_the_playouts_show(wins, words):
    assert words in fairness(forecast(wins))


@pytest.mark.parametrize("length", [1, 37, 500])
@pytest.mark.parametrize("soldiers", [0, 125_000])
def test_any_forecast_can_be_drawn(length, soldiers):
    wins = {"W" * 60: 198, "王国": 1, "Орда": 0, "x" * 60: 0, "draw": 1}
    picture = draw(forecast(wins, soldiers, length))
    assert Image.open(BytesIO(picture.data)).width == 1000
    assert "王国 wins" in picture.alt and len(picture.alt) <= 1024
