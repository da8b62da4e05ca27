import pytest
from pydantic import ValidationError

from bot.core import names
from bot.core.soldier import Leader, Weapon, average
from bot.library.troops import troops


def test_every_troop_has_its_own_name_and_a_melee_weapon():
    assert len({names.fold(troop.name) for troop in troops()}) == len(troops()) >= 12
    assert all(any(not weapon.range for weapon in troop.weapons) for troop in troops())


def test_the_shared_troops_cannot_be_changed():
    with pytest.raises(ValidationError):
        troops()[0].ac = 30


@pytest.mark.parametrize(
    ("damage", "mean"), [("2d6", 7), ("3d8", 13), ("2d6+7", 14), ("1D4 - 1", 1), ("5", 5)]
)
def test_average_damage_rounds_down(damage, mean):
    assert average(damage) == mean


def test_unreadable_damage_is_rejected():
    with pytest.raises(ValidationError, match="written like 1d8"):
        Weapon(name="club", attack=[1], damage="lots")


def test_a_leader_needs_only_a_name():
    assert Leader(name="Ada").base_attack == Leader(name="Ada").level
