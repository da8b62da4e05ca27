import pytest

from bot.core.errors import Refusal
from bot.rules import armies
from bot.rules.armies import Outcome, Plight, Resource
from bot.rules.domain import Homecoming, Returned
from bot.rules.domain.unwinding import unwound
from bot.rules.realm import estate, officers, upkeep, war
from tests.rules.realm.court import Court


@pytest.fixture
def court():
    court = Court(corps=1)
    court.enter("fighter 3", "large", resources="potions")
    return court


def come_home(court, outcome, die=20, **fate):
    troops = armies.Homecoming(army=court.guard.army, outcome=outcome, **fate)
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
