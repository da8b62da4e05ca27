import tomllib
from pathlib import Path

import pytest
from pydantic import ValidationError

from bot.core import names
from bot.core.errors import Refusal
from bot.core.soldier import Leader
from bot.core.spell import Prepared, Spell, SpellKind
from bot.library.spells import resolved, spells

SPELLS = {spell.name: spell for spell in spells()}


def test_every_kind_has_a_bundled_spell_and_every_spell_a_name_of_its_own():
    assert {spell.kind for spell in spells()} == set(SpellKind)
    assert len({names.fold(spell.name) for spell in spells()}) == len(spells())


def test_the_manual_has_a_row_for_every_spell():
    manual = (Path(__file__).parents[2] / "docs/spells.md").read_text("utf-8").lower()
    assert not [
        name for name, spell in SPELLS.items() if f"| {name} | {spell.level} |" not in manual
    ]


def test_a_file_names_spells_at_any_depth_and_a_wand_has_its_own_name():
    data = tomllib.loads("""
        [[units]]
        leader.name = "Morwen"
        leader.spells = [
            { spell = "fireball", uses = 5, caster_level = 12, dc = 18 },
            { spell = "fireball", name = "wand of fireballs", uses = 35, caster_level = 3 },
        ]
    """)
    leader = Leader(**resolved(data)["units"][0]["leader"])
    assert [(each.name, each.dice, each.dc) for each in leader.spells] == [
        ("fireball", "10d6", 18),
        ("wand of fireballs", "3d6", 14),
    ]
    assert Leader.model_validate_json(leader.model_dump_json()) == leader


def test_a_misspelt_name_is_refused():
    with pytest.raises(Refusal, match="Try fireball"):
        resolved([{"spell": "firebal1"}])


def test_what_is_left_out_is_the_least_that_could_cast_it():
    fireball, flare = Prepared(spell=SPELLS["fireball"]), Prepared(spell=SPELLS["flare"])
    assert (fireball.uses, fireball.caster_level, fireball.dc) == (1, 5, 14)
    assert (flare.uses, flare.caster_level, flare.dc) == (None, 1, 10)


@pytest.mark.parametrize(
    ("name", "level", "dice", "feet"),
    [
        ("magic missile", 1, "1d4+1", 110),
        ("magic missile", 3, "2d4+2", 130),
        ("magic missile", 12, "5d4+5", 220),
        ("fireball", 12, "10d6", 880),
        ("scorching ray", 5, "4d6", 35),
        ("cure light wounds", 9, "1d8+5", 0),
    ],
)
def test_dice_and_range_grow_with_the_caster(name, level, dice, feet):
    prepared = Prepared(spell=SPELLS[name], caster_level=level)
    assert (prepared.dice, prepared.feet) == (dice, feet)


@pytest.mark.parametrize(
    ("figures", "fault"),
    [
        ({"kind": "area"}, "needs dice"),
        ({"kind": "area", "dice": "lots"}, "like 6d6"),
        ({"kind": "buff"}, "needs attack or ac or saves"),
        ({"kind": "penalty", "ac": -1, "range": "touch"}, "cannot be cast by touch"),
        ({"kind": "heal", "dice": "1d8", "lasting": {"width": 1, "depth": 1}}, "on the ground"),
    ],
)
def test_a_spell_that_could_not_work_is_rejected(figures, fault):
    with pytest.raises(ValidationError, match=fault):
        Spell(name="dud", **figures)
