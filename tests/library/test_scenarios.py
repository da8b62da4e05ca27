import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.library import scenario_files
from bot.library.scenarios import scenarios
from bot.library.tables import tables
from bot.rules.battle import units
from bot.rules.battle.view import handle
from tests.simulate import do

PAGE = (Path(__file__).parents[2] / "docs/files.md").read_text("utf-8")
EXAMPLE = PAGE.split("```toml")[1].split("```")[0]
WRONG = ["", "(none)", "x" * 99, -1, 0, 10**30, float("nan"), True, [], [1], {}, {"name": 1}]
SMALL = """
name = "Millpond"
[[sides]]
name = "Town"
units = [{ troop = "Archers" }, { troop = "Knights", at = "M30" }]
[[sides]]
name = "Raiders"
units = [{ troop = "Orcs", arrives = 2 }]
"""


def read(text):
    return scenario_files.read(text.encode(), (), tables())[0]


def written(battle):
    return scenario_files.write(battle, "", (), tables()).decode()


@pytest.mark.parametrize("name", scenarios())
def test_a_bundled_scenario_survives_being_written(name):
    battle = scenarios()[name].battle()
    assert read(written(battle)) == battle


def test_a_plain_battle_is_written_plainly():
    text = written(scenarios()["ford"].battle())
    assert "stats" not in text and 'troop = "Pikemen"' in text and 'at = "Y13"' in text


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.sampled_from(["ford", "barrow"]), st.data())
def test_any_edit_survives_being_written(name, data):
    battle = scenarios()[name].battle()
    for _ in range(12):
        unit = data.draw(st.sampled_from(battle.forces.units))
        figure = data.draw(st.sampled_from(sorted(set(battle.ruleset.figures(unit)) - {"side"})))
        value = data.draw(st.sampled_from(["1", "7", "90", "yes", "no", "none", "fire", "+3/+1"]))
        changed = battle.model_copy(deep=True)
        with suppress(Refusal):
            do(changed, units.edit(handle(unit), figure, value), Dice(1))
            battle = changed
    assert read(written(battle)).forces == battle.forces


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Knights"', '"Knaves"', "Unit 2 of Town: There is no troop"),
        ('"M30"', '"ZZ9"', "Unit 2 of Town: ZZ9 is off the map"),
        ("at =", "where =", "Unit 2 of Town: .*where: this is not a known key"),
        ("arrives = 2", "stats = { ac = -1 }", "Unit 1 of Raiders: .*ac"),
        ("arrives = 2", 'at = "M30", stats = { ac = 1 }', "would overlap Knights"),
        ("arrives = 2", 'leader = { name = "X", spells = [{ spell = "zap" }] }', "Unit 1 .*zap"),
        ('"Raiders"', '"town"', "a name of its own"),
        ('"Raiders"', "Raiders", "line 7"),
        ('pond"', 'pond"\nsettings = { round = 3 }', r"Under \[settings\]: “round”"),
        ('pond"', 'pond"\nstory = { prepared = ["Tea"] }', r"Under \[story\]: .* no event"),
        ('{ troop = "Archers" },', '{ troop = "Archers" },' * 200, "at most 200"),
        ("= 2", "= " + "[" * 5000, "not a TOML file"),
    ],
    ids=lambda text: text[:20],
)
def test_an_error_names_its_place(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        read(SMALL.replace(old, new))


@pytest.mark.parametrize("more", ["", ", arrives = 2", ", stats = { drained = true }"])
def test_an_army_in_a_kingdom_battle_is_refused_a_square(more):
    text = SMALL.replace('pond"', 'pond"\nrules = "kingdom"').replace('"M30"', f'"A1"{more}')
    with pytest.raises(Refusal, match=r"Unit 2 of Town: .* has no map"):
        read(text)


def test_the_manuals_example_reads():
    forces = read(EXAMPLE).forces
    assert forces.fog and [unit.number for unit in forces.units] == [1, None, 2, None]
    assert (forces.units[1].ac, forces.units[3].arrives) == (15, 3)


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.data())
def test_a_wrong_value_is_read_or_refused(data):
    whole = tomllib.loads(EXAMPLE)
    whole["sides"][0]["units"][0]["leader"]["spells"] = [{"spell": "fireball"}]
    whole["sides"][1]["units"][0]["stats"] = {"strength": 9, "card": [0, 0, "south", 3, 2]}
    owner, key = data.draw(st.sampled_from(list(places(whole))))
    owner[key] = data.draw(st.sampled_from(WRONG))
    with suppress(Refusal):
        read(tomli_w.dumps(whole))
