import pytest

from bot.core.errors import Refusal
from bot.core.game import Play
from bot.core.report import Report
from bot.core.viewer import GM
from bot.rules import armies
from bot.rules.armies import Outcome, Plight, Resource
from bot.rules.domain import Homecoming, Returned, figures
from bot.rules.domain.marching import Post
from bot.rules.domain.unwinding import unwound
from bot.rules.realm import estate, officers, resources, upkeep, war
from tests.rules.realm.court import Court


@pytest.fixture
def court():
    court = Court(corps=1)
    court.enter("fighter 3", "large", resources="potions")
    return court


def come_home(court, outcome, die=20, **fate):
    troops = armies.Discharge(army=court.guard.army, outcome=outcome, **fate)
    homecoming = Homecoming("Ford", [Returned(court.guard.key, "Varn", troops, None)], None)
    return court.do(lambda play: play.state.welcome(play, homecoming), die)


@pytest.mark.parametrize(("die", "gained"), [(1, 0), (20, 1)])
def test_a_victory_brings_morale_a_tactic_and_a_boon_by_loyalty_checks(court, die, gained):
    come_home(court, Outcome.VICTORIOUS, die)
    guard = court.guard
    assert (guard.army.morale, guard.tactics_earned, guard.boons_earned) == (gained,) * 3
    if gained:
        court.do(officers.learn("Guard", "taunt"))
        court.do(officers.learn("Guard", "triage"))
    with pytest.raises(Refusal, match="needs a victory"):
        court.do(officers.learn("Guard", "full defense"))


def test_a_leader_of_the_realm_picks_one_boon_of_office_free(court):
    court.do(officers.add("Officer 1", {"role": "warden"}))
    assert officers.lessons(court.guard) == ["defensive tactics", "hold the line", "loyalty"]
    court.do(officers.learn("Guard", "loyalty"))
    assert not officers.lessons(court.guard)


def test_draughts_are_paid_for_that_week(court):
    come_home(court, Outcome.WITHDREW, used={Resource.HEALING_POTIONS: 2})
    assert (court.weeks(1), court.weeks(1)) == (2 + 2 * 5, 2)


def test_a_routed_army_only_defends_until_a_monthly_loyalty_check(court):
    come_home(court, Outcome.ROUTED)
    court.weeks(4, die=1)
    with pytest.raises(Refusal, match="was routed"):
        court.do(war.march("Guard"))
    court.do(war.march("Guard", defending=True))
    court.weeks(4)
    assert not court.guard.shaken


def test_a_defeat_costs_the_realm_and_a_captive_is_ransomed_for_the_consumption(court):
    come_home(court, Outcome.DEFEATED, commander=Plight.CAPTURED)
    realm = court.realm
    assert (realm.economy, realm.loyalty, realm.stability, realm.manpower) == (-3, 18, -2, 48)
    assert (realm.armies, realm.officers) == ([], [])
    court.do(officers.ransom("Officer 1"))
    assert (court.realm.treasury, len(court.realm.officers)) == (998, 1)


def test_a_defeat_is_taken_back_unless_its_captive_has_been_ransomed(court):
    before = court.realm
    come_home(court, Outcome.DEFEATED, commander=Plight.CAPTURED)
    after = court.realm
    court.do(estate.book("5", "loot"))
    undone = unwound(court.realm, before, after)
    assert (undone.treasury, undone.loyalty, undone.armies) == (1005, 20, before.armies)
    court.do(officers.ransom("Officer 1"))
    with pytest.raises(Refusal, match="has since used what came home"):
        unwound(court.realm, before, after)


def test_disease_grows_daily_until_a_stability_check_and_then_fades(court):
    come_home(court, Outcome.UNDECIDED, diseased=True)
    court.do(upkeep.advance(3), 1)
    assert court.guard.sickness == 3
    court.do(upkeep.advance(3), 20)
    assert (court.guard.diseased, court.guard.sickness) == (False, 2)


def fight(court, outcome=Outcome.WITHDREW, plight=Plight.SAFE, **left):
    """March the Guard out and home. Give what reopens that battle, and ends it with changes."""
    key = court.guard.key

    def depart(play):
        war.march("Guard")(play)
        play.state.away[key] = Post(game="ford", place="Ford")

    def end(**changes):
        army = before.regiment("Guard").army.model_copy(update=left | changes)
        fate = armies.Discharge(army=army, outcome=outcome, commander=plight)
        del court.realm.away[key]
        homecoming = Homecoming("Ford", [Returned(key, "Varn", fate, None)], None)
        court.realm.welcome(Play(court.realm, GM, court.dice, Report()), homecoming)
        court.do(lambda play: None)

    def again(**changes):
        court.realm = unwound(court.realm, before, after).model_copy(deep=True)
        end(**changes)

    court.do(depart)
    before = court.realm.model_copy(deep=True)
    end()
    after = court.realm
    return again


def test_a_corrected_result_keeps_the_wounds_of_a_later_battle(court):
    again = fight(court, wounds=3)
    fight(court, wounds=10)
    again(wounds=5)
    assert court.guard.army.wounds == 5 + 7


def test_a_corrected_result_keeps_the_draughts_drunk_and_the_morale_lost_since(court):
    again = fight(court, wounds=12)
    court.do(resources.drink("Guard"))
    court.do(figures.edit("Guard morale", "-2"))
    again(wounds=13)
    assert (court.guard.army.wounds, court.guard.army.morale) == (13 - 2 * 4, -2)


def test_a_corrected_result_keeps_the_potions_bought_since(court):
    again = fight(court, resources={})
    court.do(resources.equip("Guard", "potions", waive="all"))
    again()
    assert court.guard.army.resources == {Resource.HEALING_POTIONS: 4}


def test_the_gear_of_deserters_is_not_both_sold_and_given_back(court):
    again = fight(court, Outcome.ROUTED, morale=-5)
    court.do(resources.sell("healing potions"))
    with pytest.raises(Refusal, match="used what came home: healing potions"):
        again(morale=0)


def test_a_corrected_result_spares_a_commander_who_was_appointed_since(court):
    before = court.guard.army.model_copy(deep=True)
    court.do(officers.add("Kesten", {}))
    court.do(officers.lead("Guard", "Kesten"))
    court.realm.away[court.guard.key] = Post(game="ford", place="Ford")
    court.guard.marched = before
    told = come_home(court, Outcome.DEFEATED, commander=Plight.KILLED)
    assert "Officer 1, who led it then, was killed" in told
    assert [each.name for each in court.realm.officers] == ["Officer 1", "Kesten"]
