"""Starving a town out, what the wait costs, and the sack."""

import pytest

from bot.core.errors import Refusal
from bot.core.viewer import Viewer
from bot.rules.domain import figures
from bot.rules.siege import blockade, endings, reckoning, rulings
from bot.rules.siege.endings import Fate
from bot.rules.siege.state import Stage
from tests.loaded import Loaded
from tests.rules.siege.camp import DEAD, FOOT, do, order, siege, wait


def test_starving_a_metropolis_of_26000_takes_8580_besiegers_and_the_port():
    assert "need 8,580" in blockade.leak(siege(26_000, followers=8_479))
    state = siege(26_000, followers=8_480, port=True)
    assert blockade.leak(state) is None
    order(state, "recall a unit", unit="Foot")
    wait(state, 60)
    assert "port" in blockade.leak(state) and state.town.population == 26_000
    line = reckoning.reckon(26_000, port=True)["Starving"]
    assert "8,580 besiegers" in line and "port blockaded" in line and "48 months" in line


@pytest.mark.parametrize(
    ("population", "months", "after_one"),
    [
        (800, 1, 800),
        (2000, 6, 1740),
        (5000, 12, 4700),
        (10_000, 24, 9700),
        (20_000, 36, 19_600),
        (30_000, 48, 29_700),
    ],
)
def test_a_town_that_is_cut_off_dwindles_and_surrenders_on_time(population, months, after_one):
    state = siege(population, outside=[DEAD], followers=10_000)
    wait(state, 30)
    assert state.town.population == after_one
    while state.stage is Stage.BESIEGED:
        wait(state, 900)
    assert (state.stage, state.day) == (Stage.FALLEN, months * 30)
    if months > 1:
        assert f"leaves {state.town.population:,}" in reckoning.reckon(population)["Starving"]


def test_a_broken_ring_lets_the_town_restock_a_day_at_a_time():
    state = siege(outside=[DEAD], followers=2000)
    wait(state, 20)
    do(state, figures.edit("besiegers host followers", "0"))
    wait(state, 5)
    assert state.town.food == 720 - 15
    wait(state, 30)
    assert state.town.food == 720


def test_besiegers_go_three_days_without_food_and_then_desert():
    state = siege(food=2)
    assert "last rations" in wait(state, None, Loaded()) and state.day == 2
    wait(state, 3, Loaded())
    assert "hunger drives off 4" in wait(state, 1, Loaded(9, 4, 20))


def test_disease_is_likelier_in_a_hungry_city_under_a_rain_of_carcasses():
    state = siege(engines=["trebuchet"], inside=[FOOT], followers=1900)
    order(state, "hurl carcasses")
    story = wait(state, 14, Loaded(7, 38))
    assert "d100 7 vs 6%" in story
    assert "vs 38 (3 +10 poorly fed +15 in a city +10 carcasses)%" in story
    assert "Town: disease breaks out" in story and "Crown: disease" not in story
    assert "sickness kills 5" in wait(state, 7, Loaded(100, 5, 20))


def test_the_seasons_turn_every_three_months():
    state = siege(outside=[DEAD])
    wait(state, 89)
    assert state.season == "spring"
    wait(state, 181)
    assert state.season == "winter"


@pytest.mark.parametrize(
    ("fate", "gold", "left"),
    [(Fate.SACK, 1_000_000, 26_000), (Fate.SWORD, 1_500_000, 6_500), (Fate.SPARE, 0, 26_000)],
)
def test_the_fate_of_a_metropolis(fate, gold, left):
    state = siege(26_000)
    with pytest.raises(Refusal, match="has not fallen"):
        do(state, endings.sack(fate))
    with pytest.raises(Refusal, match="for Town or the GM"):
        do(state, endings.surrender(), actor=Viewer("Crown"))
    do(state, endings.surrender(), actor=Viewer("Town"))
    do(state, endings.sack(fate), actor=Viewer("Crown"))
    ending = state.ending()
    assert (ending.fallen, ending.plunder, ending.population) == (True, gold, left)
    with pytest.raises(Refusal, match="no longer under siege"):
        do(state, endings.sack(fate))


@pytest.mark.parametrize(
    "ruling",
    [
        rulings.set_wall(1, 451, None, None),
        rulings.set_wall(1, None, 2, 4),
        rulings.set_wall(1, None, None, 21),
        rulings.set_wall(0, None, None, 2),
        rulings.set_tunnel("Crown", 1, 121, None),
        figures.edit("town population", "-5"),
    ],
)
def test_the_gm_cannot_set_an_impossible_figure(ruling):
    with pytest.raises(Refusal):
        do(siege(), ruling)
