from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from bot.core.errors import Refusal
from bot.core.viewer import PUBLIC
from bot.rules.armies import ArmySize, Resource
from bot.rules.domain import amount, figures
from bot.rules.realm import (
    Realm,
    estate,
    officers,
    raising,
    reorganising,
    resources,
    sheets,
    upkeep,
)
from tests.rules.realm.court import Court, wanted


def test_a_month_brings_income_and_quarters_turn_weekly_pay_into_monthly():
    court = Court("Barracks, Watchtower", income=10)
    court.enter("fighter 4")
    court.enter("fighter 4", name="Second")
    court.do(estate.station("Guard"))
    with pytest.raises(Refusal, match=r"needs a Barracks.*with no army in it"):
        court.do(estate.station("Second"))
    assert sheets.monthly_upkeep(court.realm) == Fraction(15, 2)
    court.weeks(4)
    assert "−6 BP · Second, pay (×4)\n+10 BP · income\n−1.5 BP · Guard, quarters" in court.told
    assert "+2.5 BP in all" in court.told


def test_leaving_quarters_before_pay_day_dodges_nothing():
    court = Court("Barracks")
    court.enter("fighter 5")
    court.do(estate.station("Guard"))
    assert court.weeks(2) == 0
    court.do(estate.build("Barracks", -1))
    assert court.weeks(1) == 1 + 2


def test_arrears_cost_2_morale_until_they_are_paid():
    court = Court(treasury=3)
    court.enter("fighter 5")
    assert court.weeks(3) == 2
    assert (court.guard.arrears, court.realm.morale(court.guard)) == (4, -2)
    with pytest.raises(Refusal, match="short by 3 BP"):
        court.do(upkeep.pay_arrears("Guard"))
    court.do(estate.book("5", "loot"))
    assert court.weeks(1) == 6
    assert court.realm.morale(court.guard) == 0


def test_an_absent_leader_costs_morale_which_attendance_and_double_pay_win_back():
    court = Court()
    court.enter()

    def after(weeks, **orders):
        court.do(officers.arrange("Guard", orders))
        return court.weeks(weeks), court.realm.morale(court.guard)

    assert after(4, leader_absent=True) == (4, -4)
    assert after(1, double_pay=True) == (2, -4)
    assert after(1, leader_absent=False) == (2, -2)
    assert after(3, double_pay=False) == (3, 0)
    court.do(officers.lead("Guard", "none"))
    assert court.weeks(6) == 5
    assert "disbands" in court.told
    assert (court.realm.armies, court.realm.manpower) == ([], 50)


def test_in_quarters_attendance_counts_by_the_month():
    court = Court("Castle", corps=0)
    court.enter()
    court.do(estate.station("Guard"))
    court.weeks(9)
    assert court.realm.morale(court.guard) == -2


def test_manpower_recovers_a_tenth_a_year_unless_the_gm_says():
    court = Court(manpower_used=20)
    court.weeks(48)
    assert court.realm.manpower == 35
    court.do(figures.edit("manpower a year", "1/2"))
    court.weeks(48)
    assert court.realm.manpower == Fraction(71, 2)


@pytest.mark.parametrize(
    ("die", "station", "hp"), [(1, "field", 5), (20, "field", 9), (20, "march", 1)]
)
def test_a_day_of_rest_heals_the_acr_and_a_loyalty_check_as_much_again(die, station, hp):
    court = Court()
    court.enter("fighter 5", hp=1)
    court.do(estate.station("Guard", station))
    court.do(upkeep.advance(1), die)
    assert court.guard.army.hp == hp


def test_an_army_that_is_cut_off_heals_to_half_and_a_draught_heals_twice_the_acr():
    court = Court()
    court.enter("fighter 3", "large", hp=1, resources="potions")
    court.do(officers.arrange("Guard", {"cut_off": True}))
    court.weeks(5)
    assert court.guard.army.hp == 11
    court.do(resources.drink("Guard"))
    assert (court.guard.army.hp, court.weeks(1)) == (19, 2 + 5)


def test_ships_cost_10_and_1_a_week_or_a_month_in_a_berth_and_carry_a_medium_army():
    court = Court("Pier")
    with pytest.raises(Refusal, match="needs a Waterfront"):
        court.do(resources.build_ships(3))
    court.do(resources.build_ships(3, "requirements"))
    assert (court.realm.treasury, court.weeks(4)) == (970, 2 + 4)
    court.enter(size="large")
    court.enter(size="large", name="Second")
    court.do(estate.station("Guard", "ships"))
    with pytest.raises(Refusal, match="short by 1 ship"):
        court.do(estate.station("Second", "ships"))
    assert court.realm.ships_berthed == 1


def test_combining_keeps_what_both_had_and_averages_the_rest():
    court = Court()
    court.enter("fighter 5", resources="shields, ranged", tactics="taunt, full defense", morale=3)
    court.enter("fighter 5", name="Second", resources="shields", tactics="taunt", morale=1, hp=11)
    court.do(reorganising.combine("Guard", "Second"))
    army = court.guard.army
    assert (army.size, army.morale, army.hp, army.max_hp) == (ArmySize.LARGE, 2, 24, 33)
    assert (army.tactics, list(army.resources)) == (["taunt"], [Resource.SHIELDS])
    assert (len(court.realm.armies), len(court.realm.officers)) == (1, 2)


def test_splitting_and_reforming_go_a_size_down_for_1_morale():
    court = Court()
    court.enter("fighter 3", "large", hp=11, resources="siege engines")
    court.do(reorganising.split("Guard", "Second"))
    halves = [each.army for each in court.realm.armies]
    assert [(a.size, a.hp, a.morale) for a in halves] == [("medium", 5, -1)] * 2
    assert [(a.commander.name, a.speed) for a in halves] == [("Officer 1", 1), ("Officer 2", 2)]
    court.do(reorganising.reform("Guard"))
    assert (court.guard.army.size, court.guard.army.wounds, court.guard.army.morale) == (
        "small",
        0,
        -2,
    )
    with pytest.raises(Refusal, match="half its hit points"):
        court.do(reorganising.reform("Guard"))


@pytest.mark.parametrize(
    ("value", "written"),
    [(1200, "1,200"), (0, "0"), ("5/2", "2.5"), ("-1/100", "−0.01"), ("4/3", "1 1/3")],
)
def test_amounts_are_written_exactly_and_read_back(value, written):
    assert amount(Fraction(value)) == written
    assert Realm(name="Varn", income=written).income == Fraction(value)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_done_the_ledger_explains_the_treasury_and_no_officer_is_lost(seed):
    random, pick = Random(seed), Random(seed).choice
    court = Court(
        "2 Garrisons, Fort, Smith, Alchemist, Siegewright, Walls", 6, treasury=150, income=9
    )
    for _ in range(60):
        army, other = (pick([e.name for e in court.realm.armies] or ["none"]) for _ in range(2))
        troop = wanted(pick(["warrior 3", "Knights"]), pick(list(ArmySize)), None)
        waive = pick([None, None, "time", "all"])
        action = pick(
            [
                raising.raise_army(troop, waive=waive),
                raising.hire(troop, 1, waive=waive),
                resources.equip(army, pick(list(Resource)), waive=waive),
                resources.unequip(army, pick(list(Resource)), pick([other, "stores"]), waive),
                estate.station(army, pick(["quarters", "field", "ships"]), waive),
                reorganising.combine(army, other, waive),
                reorganising.split(army, waive=waive),
                reorganising.reform(army, waive),
                reorganising.disband(army),
                upkeep.advance(random.randint(1, 40)),
            ]
        )
        with suppress(Refusal):
            court.do(action, random.randint(1, 20))
        realm = court.realm
        booked = {"BP": Fraction(0), "manpower": Fraction(0)}
        for line in realm.ledger.lines:
            booked[line.unit] += line.amount
        assert booked == {"BP": realm.treasury - 150, "manpower": -realm.manpower_used}
        assert len(realm.corps) == 6
    assert Realm.imported(realm.export()) == realm


def test_an_abandoned_battery_is_paid_for_to_the_end_of_the_week_and_no_further():
    court = Court()
    court.enter(resources="siege engines")
    court.do(upkeep.advance(3))
    court.do(resources.unequip("Guard", "battery", "abandon"))
    assert (court.weeks(1), court.weeks(1)) == (1 + 5, 1)


def test_a_waived_pay_day_takes_nothing_even_in_the_middle_of_a_week():
    court = Court(treasury=0)
    court.enter()
    court.do(upkeep.advance(3))
    court.do(upkeep.advance(7, "cost"))
    assert not court.guard.arrears


def test_a_member_cannot_lift_the_gms_cap_on_healing():
    court = Court()
    court.enter()
    with pytest.raises(Refusal, match="Only a GM"):
        court.do(officers.arrange("Guard", {"cut_off": False}), actor=PUBLIC)
