"""The odds against the resolver, the captain, the GM's figures and random battles."""

from contextlib import suppress
from itertools import product
from pathlib import Path
from random import Random

import pytest

from bot.core.dice import Dice
from bot.core.effects import Effect
from bot.core.errors import Refusal
from bot.core.model import refusing
from bot.core.procedures import Request
from bot.core.report import Report
from bot.core.ruleset import Recruit
from bot.core.soldier import Leader
from bot.core.viewer import GM, Viewer
from bot.library.scenarios import scenarios
from bot.library.troops import troops
from bot.rules.armies import ABILITIES, BOONS, RESOURCES, Boon
from bot.rules.battle import opening, orders, rounds, units
from bot.rules.battle.scenes import scene
from bot.rules.kingdom import figures
from bot.rules.kingdom.conditions import Ground, Light, Weather
from bot.table import seen
from tests.benchmarks import captains
from tests.contract.test_systems import give_a_listed_order
from tests.loaded import Loaded
from tests.rules.kingdom.lists import RULES, Lists
from tests.simulate import do


@pytest.mark.parametrize(
    ("blue", "order", "red", "weather", "dice"),
    [
        ("", "aggressive", "strength: 12", "clear", (20, 20)),
        ("tactics: dirty; abilities: grab", "reckless", "strength: 15", "snow", (20, 20)),
        ("abilities: channel neg", "aggressive", "strength: 9; DV: 21", "clear", (20, 4, 20)),
        ("abilities: rock throwing", "aggressive", "DV: 30; resources: shields", "fog", (20,)),
        ("tactics: taunt", "aggressive", "morale: 2", "clear", (20, 20)),
        ("abilities: rage", "rage", "", "clear", (20,)),
        ("abilities: challenge", "issue a challenge", "", "clear", (20,)),
        ("abilities: lay on hands; strength: 9", "channel healing", "", "clear", (20,)),
        ("", "cautious", "abilities: fast healing 8; strength: 5; morale: 3", "clear", (20, 20)),
        ("abilities: rage; tactics: expert flankers", "captain", "", "clear", (20,)),
    ],
)
def test_the_odds_are_those_of_every_roll_of_the_resolver(
    monkeypatch, blue, order, red, weather, dice
):
    lists = Lists(blue, red)
    lists.set("weather", weather)
    lists.order(lists.red, "hold")
    lists.order(lists.blue, order)
    odds = RULES.odds(lists.forces, lists.blue, lists.red, "attack")
    # The odds leave out the parting attack.
    monkeypatch.setattr("bot.rules.kingdom.losses._pursue", lambda *_: None)
    saved, results = lists.forces.model_dump_json(), []
    for rolls in product(*(range(1, sides + 1) for sides in dice)):
        forces = lists.forces.model_validate_json(saved)
        RULES.play_round(forces, BySize(zip(dice, rolls, strict=True)), Report())
        lost = forces.units[1].marks.loss
        results.append((lost > 0, lost, not forces.units[1].present))
    means = [sum(column) / len(results) for column in zip(*results, strict=True)]
    assert [odds.hit, odds.damage, odds.rout] == pytest.approx(means)


class BySize(Loaded):
    """Give each die the next result that is listed for its size."""

    def __init__(self, results):
        super().__init__()
        self.listed = list(results)

    def roll(self, sides):
        found = next(each for each in self.listed if each[0] == sides)
        self.listed.remove(found)
        return found[1]


def test_the_odds_change_nothing_and_say_what_they_take_for_granted():
    lists = Lists("tactics: full defense, expert flankers; draughts: 1; strength: 9")
    lists.phase(2, 2)
    lists.order(lists.blue, "expert flankers", "drink potions")
    before = lists.forces.model_dump_json()
    basis = RULES.odds(lists.forces, lists.blue, lists.red, None).basis
    assert "takes a Morale check" in basis and "makes no attack" in basis
    assert lists.forces.model_dump_json() == before


def test_an_enemys_orders_and_ambush_leave_no_trace_in_the_odds_or_the_report():
    lists, viewer = Lists(red="tactics: full defense, expert flankers"), Viewer("Blue")
    lists.phase(2, 2)
    lists.blue.order = None

    def known():
        view = lists.forces.seen_by(viewer)
        return RULES.odds(view, *view.units, None), RULES.plan(view, "Blue"), RULES.scene(view)

    before = known()
    lists.order(lists.red, "expert flankers", "reckless")
    lists.order(lists.add("Red", "resources: ranged weapons", hidden=True), "hold")
    assert known() == before
    lists.phase(then=2)
    told = " ".join(entry.text for entry in lists.report.entries if entry.text.startswith("Reds"))
    assert "fail to change" in told and "flankers" not in told and "reckless" not in told


def test_even_odds_by_hand():
    lists = Lists()
    odds = RULES.odds(lists.forces, lists.blue, lists.red, None)
    assert (odds.hit, odds.damage, odds.rout) == pytest.approx((0.5, 55 / 20, 0))


def unordered(lists):
    for unit in lists.forces.units:
        unit.order = None
    return RULES.plan(lists.forces.seen_by(Viewer("Blue")), "Blue")


def test_the_captain_finishes_the_weak_and_passes_over_what_it_cannot_hurt():
    lists = Lists(red="abilities: incorporeal; strength: 5")
    lists.add("Red")
    weak = lists.add("Red", "strength: 8")
    assert unordered(lists)["Blues"].shoots_at == weak.number


def test_the_captain_drinks_when_low_and_uses_a_tactic_that_costs_nothing():
    plan = unordered(Lists("strength: 9; draughts: 1"))["Blues"]
    assert "drink potions" in plan.text and plan.shoots_at is None
    plan = unordered(Lists("mount CR: 1; tactics: cavalry experts"))["Blues"]
    assert "use cavalry experts" in plan.text


def test_the_captain_crosses_no_order_with_a_ploy():
    lists = Lists("abilities: rage; strength: 9; draughts: 1")
    lists.blue.order = None
    lists.order(lists.blue, "adopt cautious")
    lists.order(lists.blue, "attack", target=lists.red)
    assert lists.phase(17, 2) == [0, 2]


def test_a_list_can_be_added_to_and_taken_from():
    lists = Lists("abilities: rage, bravery 2; abilities: +rend, -bravery")
    assert list(lists.blue.army.abilities) == ["rage", "rend"]


def test_a_commander_takes_their_boons_to_another_army():
    lists = Lists("commander: Ada; boons: loyalty")
    other = lists.add("Blue")
    RULES.lead(lists.forces, other, Leader(name="Ada"), False)
    assert (lists.blue.army.commander, other.army.boons) == (None, [Boon.LOYALTY])


def test_the_captain_beats_the_baseline():
    assert sum(captains.battle("kingdom", "steady", n) == "won" for n in range(10)) >= 7


def test_every_library_troop_enlists_in_any_number():
    forces = RULES.muster(["A", "B"], None)
    RULES.enlist(forces, [Recruit(t, t.name, "A", n) for t in troops() for n in (None, 1, 9999)])
    RULES.audit(forces)
    levies = [unit.army.size for unit in forces.units if unit.name == "Levy"]
    assert levies == ["medium", "small", "colossal"]


@pytest.mark.parametrize(
    ("figure", "typed", "shown", "strength"),
    [
        ("size", "huge", "huge", 55),
        ("CR", "1/2", "1/2", 2),
        ("max strength", "50", "50", 50),
        ("OM", "+9", "9", 33),
        ("hit die", "d6", "6", 21),
        ("abilities", "Spellcasting 3; darkv", "spellcasting 3, darkvision", 33),
        ("status", "routed", "routed", 33),
        ("status", "destroyed", "destroyed", 0),
    ],
)
def test_an_edit(figure, typed, shown, strength):
    lists = Lists()
    RULES.edit(lists.forces, lists.blue, figure, typed)
    assert (RULES.figures(lists.blue)[figure], lists.blue.strength) == (shown, strength)


@pytest.mark.parametrize(
    ("figure", "typed", "cause"),
    [
        ("strength", "34", "from 0 to 33"),
        ("abilities", "spellcasting", "a number"),
        ("abilities", "flite", "flight"),
        ("tactic", "taunt", "do not know"),
        ("morale", "5", "less than or equal to 4"),
        ("CR", "much", "such as 3 or 1/2"),
    ],
)
def test_a_bad_edit_says_what_would_work(figure, typed, cause):
    with pytest.raises(Refusal, match=cause):
        do(Lists().battle, units.edit("1", figure, typed), Loaded())


def test_strength_in_words_keeps_damage_from_players():
    lists = Lists()
    lists.forces.vague = True
    report = do(lists.battle, rounds.advance(1), Loaded(17, 2))
    view = lists.battle.view(Viewer("Blue"))
    assert [blow.damage for blow in scene(view).arrows] == [None, None]
    assert view.forces.units[0].struck[0].damage == 1
    assert not any("7" in entry.text for entry in report if entry.known_to is None)


@pytest.mark.parametrize("seed", range(3))
def test_an_ambush_that_waits_changes_nothing_that_the_enemy_sees(seed):
    plain, trapped = (scenarios()["border"].battle() for _ in range(2))
    lurkers = units.add(troops()[0], side="Horde", soldiers=2000, name="Lurkers", hidden=True)
    for action in (lurkers, orders.give("Lurkers", "hold", None)):
        do(trapped, action, Loaded())
    viewer = Viewer("Barony")
    for number in range(3):
        told = [do(each, rounds.advance(1), Dice(3 * seed + number)) for each in (plain, trapped)]
        assert seen(told[0], viewer) == seen(told[1], viewer)
        assert scene(plain.view(viewer)) == scene(trapped.view(viewer))


def test_the_manual_names_every_ability_and_what_is_left_to_the_gm():
    page = (Path(__file__).parents[3] / "docs" / "kingdom.md").read_text(encoding="utf-8").lower()
    by_hand = page.partition("### applied by hand")[2]
    assert [name for name in ABILITIES if name not in page] == []
    traits = ABILITIES | {name: each.trait for name, each in (BOONS | RESOURCES).items()}
    assert [name for name, each in traits.items() if each.by_hand and name not in by_hand] == []


def motley(random):
    battle = opening.empty(rules="kingdom", sides=",".join("ABCD"[: random.randint(2, 4)]))
    battle.forces.light, battle.forces.weather = random.choice([*Light]), random.choice([*Weather])
    for side in battle.sides() * 2:
        rated = (f"{name} 3" for name in random.sample(list(ABILITIES), 9))
        typed = (
            f"commander Ada, abilities {', '.join(rated)}, draughts 2, poison loads 1, "
            f"tactics {', '.join(random.sample(figures.LEARNED, 4))}, "
            f"boons {', '.join(random.sample([*Boon], 3))}, ground {random.choice([*Ground])}, "
            f"resources {', '.join(random.sample(figures.GEAR, 2))}"
        )
        recruit = Recruit(random.choice(troops()), "Host", side, random.choice((100, 1000)))
        units.enlist(battle, recruit, hidden=random.random() < 0.15, figures=typed)
    return battle


@pytest.mark.parametrize("seed", range(12))
def test_any_mix_of_abilities_orders_and_meddling_ends_soundly(seed):
    random, dice = Random(seed), Dice(seed)
    battle = motley(random)
    while not battle.winner:
        if battle.forces.round < 15:
            give_a_listed_order(battle, random)
            meddle(battle, random, dice)
        if not battle.winner:
            do(battle, rounds.advance(1), dice)
        battle = opening.imported(battle.export())
        assert len(scene(battle.view(GM)).posts) == len(battle.forces.units)
    for unit in battle.forces.units:
        back = RULES.discharge(Request(battle.forces, dice, Report(), winner=battle.winner), unit)
        assert back.outcome.lost == (unit.strength == 0)
        assert RULES.sheet(battle.forces, unit)


def meddle(battle, random, dice):
    unit = random.choice(battle.forces.units)
    if unit.arrayed and random.random() < 0.3:
        RULES.affect(battle.forces, dice, Report(), unit, random.choice([*Effect]))
    figure = random.choice(list(RULES.figures(unit)))
    with suppress(Refusal), refusing("No"):
        RULES.edit(
            battle.forces, unit, figure, random.choice(["none", "1", "5", "fled", "fighting"])
        )
    rounds.reassess(battle, Report())
