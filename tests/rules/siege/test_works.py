"""Embankments, mines and countermines, and who knows of them."""

from random import Random

import pytest

from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.viewer import GM, PUBLIC, Viewer
from bot.rules.domain import figures
from bot.rules.siege import days, display, masonry, orders
from bot.rules.siege.army import Job, Tunnel
from bot.rules.siege.state import Siege, Stage
from tests.loaded import Loaded
from tests.rules.siege.camp import ARCHERS, DEAD, FOOT, do, order, siege, told, wait

CROWN, TOWN = Viewer("Crown"), Viewer("Town")


def test_an_embankment_rises_two_feet_on_dc_12_until_it_is_as_high_as_the_wall():
    state = siege(outside=[DEAD])
    order(state, "raise an embankment", 1)
    wait(state, 2, Loaded(7, 8))  # with +4
    assert masonry.bank(state.front, 1) == 2
    assert "reaches the top" in wait(state, None)
    assert (state.day, masonry.bank(state.front, 1), state.besiegers.plan.tasks) == (11, 20, [])
    assert "walk up onto stretch 1" in display.prospects(state)
    with pytest.raises(Refusal, match="finished"):
        order(state, "raise an embankment", 1)


def test_a_natural_20_is_no_sure_success_at_a_skill():
    state = siege()
    do(state, figures.edit("besiegers engineering", "-9"))
    order(state, "raise an embankment", 1)
    wait(state)
    assert not masonry.bank(state.front, 1)


def test_builders_are_shot_at_unless_they_have_a_shed():
    state = siege(engines=["tortoise shed"], outside=[FOOT, FOOT], inside=[ARCHERS])
    assert "no shed" not in told(order(state, "raise an embankment", 1))
    assert "no shed" in told(order(state, "raise an embankment", 2))
    wait(state, 1, Loaded(10, 10, 15))  # 15 + 3 hits AC 14 with cover, for power 10 + 1
    assert [unit.count for unit in state.besiegers.host.companies] == [100, 89]


def test_a_mine_digs_ten_feet_on_dc_14_and_brings_down_six_sections_and_those_on_them():
    state = siege(outside=[DEAD], inside=[DEAD])
    order(state, "dig a mine", 5)
    wait(state, 2, Loaded(9, 10))
    assert state.besiegers.tunnels[5].feet == 10
    story = wait(state, None, Loaded(then=10))
    assert state.day == 13 and "the whole of stretch 5 comes down" in story
    assert state.front.breaches == [24, 25, 26, 27, 28, 29]
    assert state.garrison.host.soldiers == 84 and not state.besiegers.tunnels


def test_a_shed_starts_a_mine_nearer():
    state = siege(engines=["tortoise shed"])
    order(state, "dig a mine", 5)
    wait(state, None)
    assert state.day == 8


def test_a_mine_that_is_heard_is_public_and_draws_a_countermine():
    state = siege(outside=[DEAD], inside=[DEAD])
    order(state, "dig a mine", 5)
    assert "a mine is 60 ft from stretch 5" in told(do(state, days.advance()), PUBLIC)
    assert state.view(TOWN).besiegers.tunnels[5].feet == 60
    assert state.view(TOWN).garrison.worker(Job.COUNTERMINE, 5)
    assert not state.view(CROWN).garrison.plan.tasks


@pytest.mark.parametrize(
    ("blows", "ending", "left"),
    [
        ((15, 2) * 3, "The miners dig on", (100, 67)),
        ((2, 15) * 3, "The mine is destroyed", (67, 100)),
        ((15, 15) * 3, "The mine is destroyed", (70, 70)),  # 11, then 10 and 9 as power falls
    ],
)
def test_tunnels_that_meet_hold_one_unit_each_until_one_has_lost_a_quarter(blows, ending, left):
    state = siege(inside=[FOOT, FOOT])
    order(state, "dig a mine", 3)
    order(state, "dig a countermine", 3)
    state.besiegers.tunnels[3] = Tunnel(feet=90, needed=120)
    state.garrison.tunnels[3] = Tunnel(feet=10, needed=60)
    assert ending in wait(state, 1, Loaded(10, 10, *blows))
    assert tuple(army.host.companies[0].count for army in state.armies) == left
    assert (3 in state.besiegers.tunnels) == ("dig on" in ending) and not state.garrison.tunnels


def test_an_unfound_mine_changes_nothing_that_the_garrison_can_see():
    plain, mined = (siege(engines=["ballista"], inside=[FOOT]) for _ in range(2))
    assert not told(order(mined, "dig a mine", 4, actor=CROWN), TOWN)
    stories = [told(do(each, days.advance(10), Loaded(then=15)), TOWN) for each in (plain, mined)]
    assert mined.besiegers.tunnels[4].feet == 100 and stories[0] == stories[1]
    for viewer in (TOWN, PUBLIC):
        assert plain.view(viewer) == mined.view(viewer)
    assert display.scene(mined.view(CROWN)).stretches[3].mine.secret


def test_a_player_orders_only_their_own_side():
    state = siege(inside=[FOOT])
    with pytest.raises(Refusal, match="an order for the besiegers"):
        order(state, "dig a mine", 1, actor=TOWN)
    with pytest.raises(Refusal, match="/siege join"):
        order(state, "dig a mine", 1, actor=PUBLIC)
    with pytest.raises(Refusal, match="do not command Crown"):
        do(state, orders.give(orders.Order(orders.Do.MINE, 1), "Crown"), actor=TOWN)


def test_undo_keeps_orders_that_were_given_since():
    before = siege(engines=["ballista"], outside=[FOOT, FOOT])
    order(before, "dig a mine", 1)
    then = before.model_copy(deep=True)
    wait(then, None)
    now = then.model_copy(deep=True)
    order(now, "raise an embankment", 3, "Foot 2")
    order(now, "bombard", 6)
    before.keep_orders(then, now)
    plan = before.besiegers.plan
    assert plan.aim == 6 and [task.job for task in plan.tasks] == [Job.MINE, Job.EMBANKMENT]


@pytest.mark.parametrize("seed", range(12))
def test_random_sieges_stay_sound(seed):
    luck, dice = Random(seed), Dice(seed)
    engines = luck.sample(["trebuchet", "ballista", "tortoise shed", "ram"], 2)
    population = luck.choice([300, 1000, 3000, 30_000])
    state = siege(
        population,
        engines,
        [FOOT, DEAD, ARCHERS],
        [ARCHERS, FOOT],
        900,
        port=True,
        food=luck.choice([None, 60]),
    )
    while state.stage is Stage.BESIEGED and state.day < 200:
        army = luck.choice(state.armies)
        if offered := [
            each for each in orders.offered(state, army) if each is not orders.Do.RECALL
        ]:
            what = luck.choice(offered)
            unit = luck.choice(army.host.standing).name if what in orders.JOBS else None
            place = luck.choice(orders.places(what) or [None])
            if what is not orders.Do.EMBANKMENT or not masonry.bank(state.front, place):
                order(state, what, place, unit)
        people = [state.town.population, *(each.host.soldiers for each in state.armies)]
        wait(state, luck.choice([1, 7, None]), dice)
        after = [state.town.population, *(each.host.soldiers for each in state.armies)]
        assert all(0 <= now <= then for then, now in zip(people, after, strict=True))
        assert Siege.model_validate_json(state.model_dump_json()) == state
        assert display.scene(state.view(GM)).title == "The Siege of Harrow"


def test_a_unit_trained_in_engineering_uses_its_own_skill():
    state = siege(outside=[FOOT.model_copy(update={"engineering": 9})])
    order(state, "dig a mine", 5)
    wait(state, 2, Loaded(4, 5))
    assert state.besiegers.tunnels[5].feet == 10


def test_nothing_that_the_besiegers_see_tells_them_of_a_countermine():
    def seen(countermine):
        state = siege(engines=["trebuchet"] * 3, outside=[FOOT], inside=[ARCHERS, FOOT])
        order(state, "raise an embankment", 1)
        if countermine:
            order(state, "dig a countermine", 5, "Archers")
        return told(do(state, days.advance(4), Loaded(then=15)), CROWN), state.view(CROWN)

    assert seen(countermine=True) == seen(countermine=False)


def test_time_stops_before_the_day_is_too_large_to_store():
    state = siege()
    do(state, figures.edit("day", "1,000,000"))
    with pytest.raises(Refusal, match="century"):
        wait(state)
