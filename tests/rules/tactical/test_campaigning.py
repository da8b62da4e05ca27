"""Before and after the battle, points and quick combat."""

import re

import pytest

from bot.core.dice import Dice
from bot.core.effects import Effect
from bot.core.errors import Refusal
from bot.core.forces import Status
from bot.core.grid import Square
from bot.core.procedures import Request
from bot.core.report import Report
from bot.core.ruleset import Recruit
from bot.core.soldier import Leader, Mount, Soldier
from bot.core.spell import Prepared, Spell
from bot.library.scenarios import scenarios
from bot.library.troops import troops
from bot.rules.tactical import Tactical, after, leaders, points, prisoners, quick, scouting, stakes
from bot.rules.tactical.board import Board
from bot.rules.tactical.play import Play
from tests.loaded import Loaded
from tests.rules.tactical.arena import Arena, soldier

RULES = Tactical()


def armies(sides=("Blue", "Red"), **figures):
    """A hundred warriors of 2 HD on each side."""
    forces = RULES.muster(sides, None)
    warrior = Soldier(name="Warrior", hit_dice=2, **figures)
    for unit in RULES.enlist(forces, [Recruit(warrior, side, side, 100) for side in sides]):
        forces.reveal(unit)
    return forces


def request(forces, *rolls, **more):
    return Request(forces, Loaded(*rolls), Report(), **more)


def test_the_books_casualty_example():
    forces = armies()
    unit = forces.units[0]
    unit.strength -= 57
    assert (unit.strength, unit.count) == (143, 72)
    forces.terms("Blue").healers = True
    after.casualties(request(forces, 11, winner="Blue"))
    assert unit.strength == 163


@pytest.mark.parametrize(
    ("winner", "quarter", "constitution", "rolls", "back"),
    [
        ("Blue", True, 14, (3, 4), 32),
        ("Blue", True, 8, (3,), 22),
        ("Red", True, 14, (), 12),
        ("Red", False, 14, (), 4),
        ("Red", False, 2, (), 0),
    ],
)
def test_the_share_of_a_hundred_fallen_who_live(winner, quarter, constitution, rolls, back):
    forces = armies(constitution=constitution)
    forces.units[0].strength = 0
    forces.terms("Red").takes_prisoners = quarter
    after.casualties(request(forces, *rolls, winner=winner))
    assert after.aftermath(forces)[0].standing == back


@pytest.mark.parametrize(
    ("rolls", "fate"),
    [
        ((1,), "dead at -24 .* missing"),
        ((5,), "dead at -14 .*-2 Charisma"),
        ((6,), "-9 .*-1 Charisma"),
        ((10,), "-9"),
        ((11,), "-5"),
        ((15,), "-5"),
        ((16,), "-1 hit"),
        ((20,), "-1 hit"),
    ],
)
def test_the_casualty_roll_at_plus_five(rolls, fate):
    leader = Leader(name="Wray", level=3, constitution=14)
    assert re.search(fate, after.casualty_roll(leader, Loaded(*rolls))[0])


def test_twenty_six_on_the_casualty_roll_leaves_a_d4_of_hit_points():
    leader = Leader(name="Wray", level=6, constitution=10)
    assert "with 3 hit points" in after.casualty_roll(leader, Loaded(20, 3))[0]


def taken():
    forces = armies()
    victor, victim = forces.units
    victim.strength = 0
    victim.become(Status.DESTROYED)
    prisoners.take(Play(forces, Loaded(), Report()), victor, victim)
    return forces


def test_ten_prisoners_take_four_guards_who_return_after_the_battle():
    forces = taken()
    assert (forces.units[1].record.captured, forces.units[0].count) == (10, 96)
    after.casualties(request(forces, winner="Blue"))
    assert [fate.standing for fate in after.aftermath(forces)] == [100, 9]


@pytest.mark.parametrize(("fallen", "standing"), [(0, 96), (3, 96), (30, 76)])
def test_the_heroes_heal_the_fallen_but_bring_no_guards_back(fallen, standing):
    forces = taken()
    victor = forces.units[0]
    victor.strength -= fallen * victor.hit_dice
    RULES.affect(forces, Loaded(), Report(), victor, Effect.HEAL)
    assert victor.count == standing


@pytest.mark.parametrize(("rolls", "spirit"), [((15, 5), -1), ((7, 7, 5, 15), 1)])
def test_killing_prisoners_cows_or_enrages_the_enemy_for_one_battle(rolls, spirit):
    forces = taken()
    with pytest.raises(Refusal, match="waits until the GM"):
        after.kill_prisoners(request(forces, side="Blue", winner="Blue"))
    after.casualties(request(forces, winner="Blue"))
    after.kill_prisoners(request(forces, *rolls, side="Blue", winner="Blue"))
    forces = after.regroup(request(forces, winner="Blue"))
    assert forces.terms("Red").spirit == spirit
    assert after.regroup(request(forces, winner="Blue")).terms("Red").spirit == 0


def test_decimation_gives_three_then_two_then_one_and_does_not_stack():
    forces = armies()
    with pytest.raises(Refusal, match="has routed"):
        after.decimate(request(forces, units=forces.units[:1], winner="Red"))
    forces.units[0].become(Status.ROUTING)
    with pytest.raises(Refusal, match="waits until the GM"):
        after.decimate(request(forces, units=forces.units[:1], winner="Red"))
    after.casualties(request(forces, winner="Red"))
    after.decimate(request(forces, units=forces.units[:1], winner="Red"))
    assert forces.units[0].count == 90
    bonuses = []
    for _ in range(4):
        forces = after.regroup(request(forces, winner="Red"))
        check = leaders.discipline_check(Board(forces), forces.units[0])
        bonuses.append(sum(each.value for each in check.bonus if each.label == "decimation"))
        if bonuses == [3]:
            forces.units[0].become(Status.ROUTING)
            with pytest.raises(Refusal, match="gain nothing"):
                after.decimate(request(forces, units=forces.units[:1], winner="Red"))
    assert bonuses == [3, 2, 1, 0]
    assert forces.units[0].discipline == 4


def test_giving_no_quarter_costs_two_discipline():
    forces = armies()
    forces.terms("Blue").takes_prisoners = False
    blue, red = (leaders.discipline_check(Board(forces), unit) for unit in forces.units)
    assert blue.needed - red.needed == 2


WISH = Prepared(spell=Spell(name="meteors", kind="area", level=9, dice="24d6"))
HORSE = Mount(name="horse", speed=50, strength=16, cr=1)


@pytest.mark.parametrize(
    ("figures", "count", "cost"),
    [
        ({"cr": 0.5}, 100, 40),
        ({"cr": 4}, 50, 80),
        ({"cr": 19, "spells": [WISH]}, 1, 210),
        ({"cr": 0.25}, 10, 4),
        ({"cr": 20}, 1, 120),
        ({"points": 165, "count": 25}, 25, 165),
        ({"points": 165, "count": 25}, 1, 55),
        ({"points": 165, "count": 25}, 200, 1100),
        ({"cr": 3, "mount": HORSE}, 50, 100),
    ],
)
def test_points(figures, count, cost):
    assert points.price(Soldier(name="Any", hit_dice=1, **figures)).of(count) == cost


@pytest.mark.parametrize(
    ("difference", "losses"),
    [(0, (50, 50)), (5, (42, 60)), (10, (30, 70)), (11, (28, 72)), (14, (15, 78)), (40, (5, 86))],
)
def test_quick_losses(difference, losses):
    assert quick.losses(difference) == losses


def test_quick_combat_adds_the_cr_bonus_and_takes_losses_from_the_last_roll():
    forces = armies(cr=0.25)
    forces.units[0].cr = 3
    assert [quick.cr_bonus([unit]) for unit in forces.units] == [3, 0]
    rolls = (1, 20), (7, 10), (20, 1), (10, 2)
    assert quick.quick(request(forces, *sum(rolls, ())), 3, {}) == "Blue"
    assert [unit.strength for unit in forces.units] == [144, 56]


def test_a_tie_in_one_roll_is_a_draw_that_halves_both():
    forces = armies()
    assert quick.quick(request(forces, 9, 11), 1, {"Blue": 2}) is None
    assert [unit.strength for unit in forces.units] == [100, 100]


def drawn_up(plan, side=0, copies=2):
    forces = RULES.muster(["A", "B", "C", "D"], None)
    name = forces.sides[side].name
    kinds = [
        t for t in troops() if t.name in ("Archers", "Levy", "Men-at-Arms", "Pikemen", "Knights")
    ]
    recruits = [Recruit(t, f"{t.name} {n}", name) for t in kinds for n in range(copies)]
    for unit in RULES.enlist(forces, recruits):
        forces.reveal(unit)
    scouting.deploy(Request(forces, Dice(0), Report(), name, forces.units, plan))
    return forces


@pytest.mark.parametrize("plan", scouting.DEPLOYMENTS)
@pytest.mark.parametrize(("side", "copies"), [(0, 1), (1, 3), (2, 2), (3, 4)])
def test_every_deployment_is_legal_from_every_edge(plan, side, copies):
    forces = drawn_up(plan, side, copies)
    RULES.audit(forces)
    edge = forces.edge(forces.sides[side].name)
    assert {unit.card.facing for unit in forces.units} == {edge.turned(4)}


def places(plan, troop):
    return [unit.card.at for unit in drawn_up(plan).units if unit.troop == troop]


def test_the_deployments_have_their_shapes():
    assert max(y for _, y in places("triple line", "Archers")) < min(
        y for _, y in places("triple line", "Men-at-Arms")
    )
    assert all(abs(x - 29.5) < 4 for x, _ in places("strong center", "Men-at-Arms"))
    assert all(x < 15 for x, _ in places("strong left", "Men-at-Arms"))
    assert all(x > 44 for x, _ in places("strong right", "Men-at-Arms"))
    assert all(abs(x - 29.5) < 11 for x, _ in places("weak center", "Archers"))


def test_the_marsh_host_has_the_printed_figures():
    units = {unit.troop: unit for unit in scenarios()["marsh"].battle().forces.units}
    printed = {
        # Strength, power, AC, CMB, CMD, speed, cost and each weapon's damage bonus.
        "Bog Dead": (200, 5, 17, 7, 17, 3, 35 + 160, [1]),
        "Frost Giants": (700, 5, 21, 20, 29, 4, 200, [3, 2, 2]),
        "Raptor Riders": (175, 3, 21, 12, 24, 6, 165, [4, 3, 3, 3]),
    }
    for troop, figures in printed.items():
        u = units[troop]
        damage = [arm.damage for arm in u.arms]
        assert (u.strength, u.power, u.ac, u.cmb, u.cmd, u.speed, u.cost, damage) == figures
    assert units["Bog Dead"].leader.rating == 8
    assert (units["Frost Giants"].discipline, units["Raptor Riders"].discipline) == (-1, 0)
    assert (units["Bog Dead"].damage_reduction, units["Raptor Riders"].regeneration) == (1, 1)


def test_the_after_action_report_adds_up_in_soldiers():
    forces = taken()
    forces.units[0].strength -= 40
    asked = request(forces, winner="Blue")
    after.casualties(asked)
    assert [entry.text for entry in asked.report.entries] == [
        "Blue (1): 76 stand, and 5 of the 20 who fell and 4 guards return, making 85.",
        "Red (2): 0 stand, and 9 of the 90 who fell return, making 9.",
        "Blue: of 100 soldiers, 85 are left, 15 are dead and 0 are prisoners.",
        "Red: of 100 soldiers, 9 are left, 81 are dead and 10 are prisoners.",
    ]


def test_casualties_are_rolled_again_only_for_new_losses():
    arena = Arena()
    unit, led = arena.blue("T30"), arena.blue("C30", leader=Leader(name="Ada"))
    arena.blue("K30", leader=Leader(name="Bo"))
    arena.post("T3")
    unit.strength = 120
    RULES.edit(arena.forces, led, "strength", "0")
    first = request(arena.forces, 15)
    after.casualties(first)
    assert unit.count == 70 and "Ada lives" in str(first.report)
    arena.round(then=12)
    unit.strength -= 40
    after.casualties(request(arena.forces))
    assert [fate.standing for fate in after.aftermath(arena.forces)[:2]] == [55, 25]


def test_veterans_cost_what_is_left_and_carry_stakes_again():
    arena = Arena()
    unit = arena.blue("T30", soldier(stakes=True), leader=Leader(name="Ada"))
    stakes.plant(arena.play(), unit)
    unit.strength = 40
    [veteran] = after.regroup(request(arena.forces, winner="Blue")).units
    assert (veteran.count, veteran.cost, veteran.stakes) == (40, 4 * 4 + 10, True)


def test_quick_combat_counts_mounts_and_embedded_leaders():
    unit = Arena().blue("T30", soldier(cr=3, mount=HORSE), leader=Leader(name="Ada", level=11))
    assert quick.cr_bonus([unit]) == (4 * 5 + 10) // 10


def deploy(arena, plan):
    own = [unit for unit in arena.forces.units if unit.side == "Blue"]
    scouting.deploy(request(arena.forces, side="Blue", units=own, value=plan))


def test_casters_skirmish_and_a_strong_center_is_led_by_a_wedge():
    arena = Arena()
    foot, other, wizards = arena.blue(None), arena.blue(None), arena.blue(None, "Tower Wizards")
    deploy(arena, "strong center")
    assert (foot.formation, other.formation, wizards.count) == ("wedge", "close order", 10)
    deploy(arena, "triple line")
    assert wizards.card.y < foot.card.y and foot.formation == "close order"


def test_deploying_onto_a_hidden_enemy_reveals_it():
    arena = Arena()
    unit = arena.blue(None)
    deploy(arena, "triple line")
    spot = str(unit.card.at)
    RULES.place(arena.forces, unit, Square.parse("D38"), None)
    under, aside = arena.red(spot, hidden=True), arena.red("AJ38", hidden=True)
    deploy(arena, "triple line")
    assert (under.hidden, aside.hidden) == (False, True)
    RULES.audit(arena.forces)
