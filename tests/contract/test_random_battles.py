"""What every unit system must do with armies, ground and meddling that nobody planned for."""

from contextlib import suppress
from random import Random

import pytest

from bot.core.battlefield import Battlefield, Terrain
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.procedures import When
from bot.core.rest import at_rest
from bot.core.ruleset import Recruit
from bot.core.soldier import Leader
from bot.core.viewer import GM, PUBLIC
from bot.library.troops import troops
from bot.rules.battle import opening, procedures, rounds, units
from bot.rules.battle.scenes import scene
from bot.rules.battle.selection import Selection
from bot.rules.battle.state import Battle
from bot.rules.battle.systems import RULESETS, roster
from bot.rules.battle.view import handle
from tests.contract.test_systems import assert_menus_are_whole, give_a_listed_order
from tests.simulate import do, fight

each_system = pytest.mark.parametrize("rules", RULESETS)


def random_battle(rules, seed):
    random, ruleset = Random(seed), RULESETS[rules]
    ground = [*Terrain, *[Terrain.OPEN] * 60]
    field = Battlefield(rows=["".join(random.choices(ground, k=24)) for _ in range(24)])
    battle = Battle(name="Random", forces=ruleset.muster("ABC"[: random.choice((2, 2, 3))], field))
    for side in battle.sides():
        for troop in random.sample(roster(ruleset, troops()), 3):
            leader = Leader(name=f"{side} {troop.name}") if random.random() < 0.3 else None
            recruit = Recruit(troop, troop.name, side, random.randint(5, 20), leader=leader)
            with suppress(Refusal):
                units.enlist(battle, recruit, hidden=random.random() < 0.25)
    return battle


def edit_at_random(battle, random):
    """Give the battle after an edit, or as it was if that is refused."""
    edited, unit = battle.model_copy(deep=True), random.choice(battle.forces.units)
    figure = random.choice(list(battle.view(GM).figures(unit)))
    with suppress(Refusal):
        do(edited, units.edit(handle(unit), figure, random.choice(["yes", "0", "2"])), Dice(0))
        return edited
    return battle


@each_system
@pytest.mark.parametrize("seed", range(6))
def test_it_ends_takes_listed_orders_keeps_secrets_and_survives_export(rules, seed):
    battle, random, dice = random_battle(rules, seed), Random(seed), Dice(seed)
    while not battle.winner:
        early = battle.forces.round < 12
        if early:
            give_a_listed_order(battle, random)
        report = do(battle, rounds.advance(2 if early else None), dice)
        told = " ".join(entry.text for entry in report if entry.known_to is None)
        shown = {token.name for token in scene(battle.view(PUBLIC)).tokens}
        for unit in battle.forces.units:
            if unit.hidden:
                assert unit.name not in shown
                assert unit.name not in told or any(unit.name in name for name in shown)
        if early:
            battle = edit_at_random(battle, random)
        saved = battle.export()
        battle = opening.imported(saved)
        assert battle.export() == saved


@each_system
@pytest.mark.parametrize("seed", range(2))
def test_a_menu_that_shares_its_indexes_gives_the_same_answers(rules, seed):
    battle = random_battle(rules, seed)

    def answers():
        view = battle.view(GM)
        return [
            (listed, chosen.odds(listed))
            for chosen in (Selection(view, [handle(unit)]) for unit in view.commanded)
            for verb in view.verbs(chosen.units)
            if (listed := list(chosen.orders(verb)))
        ]

    for _ in range(3):
        with at_rest():
            shared = answers()
        assert shared == answers()
        if not battle.winner:
            do(battle, rounds.advance(2), Dice(seed))


@each_system
@pytest.mark.parametrize("seed", range(3))
def test_a_menu_lists_just_the_orders_that_would_be_taken(rules, seed):
    battle = random_battle(rules, seed)
    while not battle.winner and battle.forces.round < 9:
        assert_menus_are_whole(battle)
        do(battle, rounds.advance(3), Dice(seed))


@pytest.mark.parametrize(
    ("rules", "procedure"),
    [(rules, each) for rules in RULESETS for each in RULESETS[rules].procedures if each.unseen],
    ids=lambda each: getattr(each, "name", each),
)
def test_an_unseen_procedure_leaves_the_map_alone(rules, procedure):
    typed, done = {"trap": "C3 4", "lessons": "+12 DC 5"}.get(procedure.name, "100"), 0
    for value in procedure.choices or [typed]:
        battle = random_battle(rules, 3)
        battle.winner = "A" if set(procedure.when) == {When.AFTER} else None
        for unit in battle.pieces if procedure.name == "teach a tactic" else ():
            unit.army.abilities["tactician"] = 1  # It makes room for one.
        before = battle.model_copy(deep=True)
        for unit in battle.pieces:
            with suppress(Refusal):
                do(battle, procedures.carry_out(procedure.name, "A", unit.name, value), Dice(0))
                done += 1
        assert scene(battle.view(PUBLIC)) == scene(before.view(PUBLIC))
    assert done


@each_system
def test_a_seed_repeats_across_an_export(rules):
    first = random_battle(rules, 10)
    do(first, rounds.advance(3), Dice(1))
    second = opening.imported(first.export())
    assert fight(first, 7) == fight(second, 7)
    assert first.export() == second.export()


@each_system
async def test_undo_and_redo_restore_the_state(club, rules):
    async def export():
        return (await club.gm.run("battle export")).files

    await club.gm.run("battle import", file=random_battle(rules, 11).export())
    before = await export()
    await club.gm.run("battle next", rounds=5)
    after = await export()
    await club.gm.run("battle undo")
    assert await export() == before != after
    await club.gm.run("battle redo")
    assert await export() == after
