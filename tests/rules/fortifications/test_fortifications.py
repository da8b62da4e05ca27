import pytest
from pydantic import ValidationError

from bot.rules.fortifications.engines import Engine
from bot.rules.fortifications.settlements import SIZES, size_of
from bot.rules.fortifications.walls import WALLS, Front


def test_the_books_enchanted_catapult():
    engine = Engine(kind="heavy catapult", enhancement=1, quality="flaming", armor="full plate")
    assert (engine.price, engine.ac) == (23_100, 11)
    assert str(engine) == "+1 flaming heavy catapult in full plate"


def test_masterwork_and_a_windlass_have_their_prices():
    assert Engine(kind="ballista", masterwork=True).price == 800
    tower = Engine(kind="small siege tower", windlass=True)
    assert (tower.price, tower.speed) == (2_500, 2)


def test_two_trebuchets_breach_a_small_city_in_the_eighth_hour():
    wall = WALLS["small city"]
    hourly = 2 * Engine(kind="trebuchet").hourly(wall)
    assert 12 * hourly == 720
    assert 7 * hourly < wall.hp <= 8 * hourly


@pytest.mark.parametrize(
    "made",
    [
        {"kind": "ram", "windlass": True},
        {"kind": "sambuca", "enhancement": 1},
        {"kind": "ballista", "quality": "flaming"},
    ],
)
def test_an_engine_that_cannot_be_built_is_refused(made):
    with pytest.raises(ValidationError):
        Engine(**made)


def test_a_gate_has_half_its_walls_hit_points():
    front = Front.whole("metropolis")
    assert (front.sections[0], front.gate, front.breaches) == (1_170, 585, [])


@pytest.mark.parametrize(
    ("people", "size"),
    [(5, "thorp"), (80, "thorp"), (81, "hamlet"), (25_000, "large city"), (25_001, "metropolis")],
)
def test_a_population_gives_the_size(people, size):
    assert size_of(people) == size


def test_only_towns_and_cities_have_walls():
    assert [size for size, each in SIZES.items() if not each.wall] == ["thorp", "hamlet", "village"]
