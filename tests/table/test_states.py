"""A step works on a copy, and stores exactly what it leaves."""

from dataclasses import is_dataclass
from enum import Enum
from fractions import Fraction
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

import pytest
from pydantic import ValidationError

from bot.core.dice import Dice
from bot.core.forces import UNIT_LIMIT, Issued
from bot.core.game import Game, Play
from bot.core.model import Frozen, Model
from bot.core.orders import Order
from bot.core.report import Report
from bot.core.viewer import GM
from bot.rules.battle import rounds
from bot.rules.battle.state import Battle
from bot.rules.battle.systems import RULESETS
from bot.rules.campaign import ruling
from bot.rules.campaign.state import Campaign
from bot.table.states import draft, load, read, save, succeed, take
from tests.benchmarks.battles import armies
from tests.rules.campaign.world import World

PLAIN = (int, float, str, bytes, Fraction, Enum, NoneType)


def faults(kind, shared, seen):
    """List the types under this one that a copy would share, though they can change."""
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin in (Literal, Ellipsis) or (kind, shared) in seen:
        return []
    seen.add((kind, shared))
    if origin in (Annotated, Union, UnionType):
        parts = parts[:1] if origin is Annotated else parts
    elif issubclass(origin, tuple) or (is_dataclass(origin) and origin.__dataclass_params__.frozen):
        parts, shared = parts or get_type_hints(origin).values(), True
    elif issubclass(origin, Model) and (issubclass(origin, Frozen) or not shared):
        parts = [field.annotation for field in origin.model_fields.values()]
        shared = issubclass(origin, Frozen)
    elif not issubclass(origin, PLAIN) and (shared or origin not in (list, dict)):
        return [kind]
    return [fault for part in parts for fault in faults(part, shared, seen)]


async def test_a_copy_of_any_game_shares_nothing_that_can_change(club):
    games = Game.__subclasses__()
    for game in games:
        games += game.__subclasses__()
    assert {"battle", "realm", "campaign", "siege"} <= {vars(game).get("kind") for game in games}
    assert [fault for game in games for fault in faults(game, False, set())] == []
    assert faults(tuple[list[int], ...] | set[int], False, set()) == [list[int], set[int]]


@pytest.mark.parametrize("rules", RULESETS)
def test_each_round_is_stored_whole_and_leaves_the_last_as_it_was(rules):
    packed = save(armies(40, rules))
    for seed in range(3):
        before, battle = read(Battle, packed), draft(Battle, packed)
        rounds.advance(1).resolve(Play(battle, GM, Dice(seed), Report()))
        assert before == load(Battle, packed)
        packed = succeed(packed, battle)
        assert battle == read(Battle, packed) == load(Battle, packed)
        assert packed == save(battle)


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("text", ["plain", ',"order":null,"cost":1', "x,", '\\","cost":'])
def test_an_order_is_stored_exactly_whatever_text_stands_near_it(rules, text):
    battle = armies(40, rules)
    battle.pieces[3].name = battle.pieces[3].first_name = text
    packed, worded = save(battle), Order(do="steps", words=text)
    for order in worded, Order(do="hold", beside=(worded,)), None:
        battle = draft(Battle, packed, light=True)
        [unit] = take(battle, [battle.pieces[3]], plain=True)
        unit.issued, unit.order = Issued(by=1, replaced=unit.order), order
        packed = succeed(packed, battle, plain=True)
        assert packed == save(battle) and load(Battle, packed) == battle


@pytest.mark.parametrize("spoil", [lambda b: b.forces.units[0], lambda b: b])
def test_a_state_that_would_not_open_is_not_saved(spoil):
    packed = save(armies(40, "hex"))
    battle = draft(Battle, packed)
    spoil(battle).name = ""
    with pytest.raises(ValidationError):
        succeed(packed, battle)


def test_a_battle_with_too_many_units_to_open_is_not_saved():
    packed = save(armies(40, "hex"))
    battle = draft(Battle, packed, light=True)
    battle.forces.units *= UNIT_LIMIT // 40 + 1
    with pytest.raises(AssertionError, match="would not open"):
        succeed(packed, battle)


def test_only_a_piece_of_the_state_itself_can_be_taken():
    battle = armies(40, "hex")
    with pytest.raises(AssertionError, match="is lost"):
        take(battle, [battle.forces.units[0].model_copy()])


def test_a_new_spelling_of_a_place_leaves_the_last_campaign_as_it_was():
    world = World()
    world.muster("mercenary", "Archers", 20)
    world.state.armies[0].at = "fenby"
    packed = save(world.state)
    before, campaign = read(Campaign, packed), draft(Campaign, packed)
    found = ruling.found_nation("Marsh", ruling.Charter("Fenby", 900), ruling.People.CIVIC, 2, 0)
    found.resolve(Play(campaign, GM, Dice(0), Report()))
    assert read(Campaign, succeed(packed, campaign)).armies[0].at == "Fenby"
    assert before.armies[0].at == "fenby"
