"""Mounts, monsters, guns and feats."""

import pytest

from bot.core.checks import total
from bot.core.forces import Status
from bot.core.soldier import Mount, Poison, PowerAttack, Weapon
from bot.rules.squares.conditions import Condition
from bot.rules.squares.steps import Maneuver, Move, Step, trace
from bot.rules.tactical import attacks, combat, morale
from bot.rules.tactical.march import perform
from tests.rules.tactical.arena import RULES, Arena, armed, duel, order, soldier, terms

HORSE = Mount(name="horse", speed=50, strength=16)
RUN = [Step.FORWARD] * 20
GUN = armed(damage="1d8", range=50, traits=["gun"])


def test_chariots_count_two_mounts_and_gain_power_and_cmd():
    arena = Arena()
    riders = arena.blue("H20", soldier(mount=HORSE), count=25)
    chariots = arena.blue("T20", soldier(mount=HORSE.model_copy(update={"chariot": True})))
    assert (chariots.count, chariots.card.width, riders.card.width) == (25, 6, 4)
    assert (chariots.power, chariots.cmb, chariots.cmd) == (3 + 2, 2 * (3 + 1), 15 + 8 + 10)


def test_an_intelligent_mount_adds_its_hit_dice():
    steed = HORSE.model_copy(update={"hit_dice": 4})
    unit = Arena().blue("T20", soldier(hit_dice=3, mount=steed))
    assert (unit.hit_dice, unit.strength) == (7, 350)


def test_an_area_attack_triples_its_damage_before_conversion():
    assert Arena().blue("T20", armed(damage="2d6+7", traits=["area"])).arms[0].damage == 5


def test_a_flier_flanks_those_on_the_ground_but_not_other_fliers():
    arena, flier, foe = duel(soldier(fly_speed=60))
    assert terms(arena.blow(flier, foe).check.target) == {"flank": -2}
    foe.flying = True
    assert terms(arena.blow(flier, foe).check.target) == {}


def test_a_flier_passes_over_crags_forests_and_armies_but_not_onto_a_unit():
    arena = Arena(("#", "A18", "AN18"), ("T", "A1", "AN17"))
    flier = arena.blue("T20", soldier(fly_speed=90))
    arena.post("T15")
    assert len(trace(arena.board, flier, Move(Maneuver.MARCH, RUN)).cards) == 9
    assert len(trace(arena.board, flier, Move(Maneuver.MARCH, RUN[:6])).cards) == 2


def test_water_is_open_ground_to_its_natives():
    arena, merfolk, foe = duel("Merfolk", ground=[("~", "A1", "AN40")])
    assert [total(arena.blow(a, b).power) for a, b in ((merfolk, foe), (foe, merfolk))] == [10, 5]
    assert not attacks.in_open_order(arena.board, merfolk)


def test_a_gun_adds_its_bonus_each_time_its_die_explodes():
    arena = Arena()
    order(arena.blue("T20", GUN), "hold")
    post = arena.post("T14")
    arena.round(15, 8, 8, 7)
    assert post.marks.loss == 10 + 1 * 3
    assert "×3 exploding d8" in arena.sums


@pytest.mark.parametrize(("troop", "possible"), [(GUN, False), ("Archers", True)])
def test_only_bows_shoot_past_another_unit(troop, possible):
    arena = Arena()
    unit, _, foe = arena.blue("T26", troop), arena.blue("T22"), arena.red("T14")
    assert attacks.can_shoot(arena.board, unit, unit.missiles[0], foe) is possible


def test_reckless_shooting_has_no_penalty_and_spreads_the_damage():
    arena, friend, foe = duel()
    archers = arena.blue("AD17", armed(range=100), facing="west")
    combat.shoot(arena.play(10), archers, combat.Volley(foe.number, archers.arms[0], False, True))
    assert (foe.marks.loss, friend.marks.loss) == (6, 5)


def test_precise_shot_and_far_shot():
    arena, _, foe = duel()
    rangers = arena.blue("AK17", "Rangers", facing="west")
    assert terms(arena.shot(rangers, foe).check.bonus) == {"range": -2, "Far Shot": 1}


def test_shooting_in_contact_provokes_one_attack_a_round():
    arena, archers, foe = duel("Archers")
    play = arena.play(15, 1, 1)
    for _ in range(2):
        combat.shoot(play, archers, combat.Volley(foe.number, archers.missiles[0], False, True))
    assert archers.marks.loss == 11


def test_running_from_a_melee_provokes():
    arena, unit, _ = duel()
    unit.become(Status.ROUTING)
    arena.round(then=12)
    assert "Red 2 (2) take an attack of opportunity on Blue 1 (1)" in arena.told()


@pytest.mark.parametrize(("troop", "lost"), [(soldier(), 11), (armed(traits=["reach"]), 0)])
def test_closing_with_longer_weapons_provokes(troop, lost):
    arena = Arena()
    unit = arena.blue("T20", troop)
    arena.red("T15", armed(traits=["reach"]))
    perform(arena.play(then=15), unit, Move(Maneuver.MARCH, RUN))
    assert unit.marks.loss == lost


@pytest.mark.parametrize(
    ("rating", "name", "damage"), [(10, "longsword", 10), (11, "longsword", 9), (10, "+1 axe", 11)]
)
def test_damage_reduction(rating, name, damage):
    arena, unit, foe = duel(armed(name=name), soldier(damage_reduction=rating, bypass="magic"))
    assert arena.blow(unit, foe).damage(15) == damage


def test_regeneration_five_restores_one_strength_a_round():
    arena = Arena()
    trolls = order(arena.blue("T20", "Trolls"), "hold")
    arena.post("C3")
    trolls.strength -= 1
    for _ in range(2):
        arena.round()
        assert trolls.strength == trolls.max_strength


@pytest.mark.parametrize(
    ("save", "kind", "lost"), [(13, "beast", 2), (14, "beast", 0), (1, "undead", 0)]
)
def test_poison_of_five_a_round_takes_one_strength_a_round(save, kind, lost):
    venom = armed(poison=Poison(damage="5", rounds=2, dc=14))
    arena, unit, foe = duel(venom, soldier(kind=kind))
    play = arena.play(15, save)
    combat.strike(play, unit, foe)
    for _ in range(3):
        combat.linger(play, foe)
    assert (foe.marks.loss, foe.conditions) == (11 + lost, [])


def test_immunity_to_flanking_and_criticals():
    arena, unit, foe = duel(foe=soldier(immunities=["flanking", "critical hits"]), facing="north")
    assert [arena.blow(unit, foe).damage(die) for die in (2, 20)] == [0, 11]


@pytest.mark.parametrize(("facing", "damage"), [("south", 11), ("north", 12)])
def test_sneak_attack_needs_a_flank_or_the_rear(facing, damage):
    arena, rogues, foe = duel("Rogues", facing=facing)
    assert arena.blow(rogues, foe).damage(15) == damage


def test_vulnerability_adds_half_and_immunity_stops_all():
    giant = soldier(vulnerabilities=["fire"], immunities=["cold"])
    arena, unit, foe = duel(armed(kinds=["fire"]), giant)
    assert arena.blow(unit, foe).damage(15) == 16
    assert [combat.harm(arena.play(), foe, 40, [kind]) for kind in ("fire", "cold")] == [60, 0]


@pytest.mark.parametrize(("rolls", "hits"), [((15, 15, 15, 2), 3), ((15,) * 8, 8)])
def test_great_cleave_goes_on_while_it_hits_up_to_eight(rolls, hits):
    arena, unit, foe = duel(soldier(feats=["Great Cleave"]))
    combat.strike(arena.play(*rolls), unit, foe)
    assert foe.marks.loss == 11 * hits


def test_printed_figures_stand_in_for_the_formula():
    axe = Weapon(name="axe", attack=[18], damage="1d4", damage_bonus=3)
    arena, unit, foe = duel(soldier(weapons=[axe], power_attack=PowerAttack(attack=-2, damage=1)))
    [mighty] = attacks.blows(arena.board, unit, foe, full=True)[1]
    assert (total(mighty.check.bonus), total(mighty.bonus)) == (16, 4)


def test_a_bite_follows_the_claws_in_a_full_attack():
    arena, trolls, foe = duel("Trolls")
    routine = attacks.blows(arena.board, trolls, foe, full=True)[0]
    assert [each.arm.name for each in routine] == ["claws", "claws", "bite"]


@pytest.mark.parametrize(("at", "row", "lost"), [("T14", 17, 11), ("T13", 17, 0)])
def test_one_action_is_a_move_or_a_short_charge(at, row, lost):
    arena = Arena()
    zombies, post = arena.blue("T20", soldier(single_action=True)), arena.post(at)
    order(zombies, "advance")
    arena.round(then=12)
    assert (zombies.card.y + 1, post.marks.loss) == (row, lost)


def test_a_ferocious_attacker_calls_for_one_check():
    arena, beast, foe = duel(soldier(ferocious=True))
    play = arena.play(1, 1)
    for _ in range(2):
        combat.strike(play, beast, foe)
    assert list(play.frights) == [(foe, "ferocity", f"the onslaught of {beast}")]


def test_immunity_to_fear_spares_the_check():
    arena = Arena()
    unit = arena.blue("T20", soldier(immunities=["fear"]))
    play = arena.play()
    morale.wound(play, unit, 150)
    morale.settle(play)
    assert not unit.routing


def test_conditions_and_the_mood_of_a_side_are_labelled():
    arena, unit, foe = duel(ground=[("T", "A1", "AN40")])
    unit.suffer(Condition(name="bane", attack=-1, ac=-2, saves=-3, rooted=True))
    arena.forces.terms("Blue").spirit = -1
    assert terms(arena.blow(unit, foe).check.bonus) == {"bane": -1, "dread": -1}
    assert terms(arena.blow(foe, unit).check.target) == {"bane": -2}
    save = morale.save_check(arena.board, unit, "reflex", 15)
    assert terms(save.bonus) == {"bane": -3, "forest": 1, "dread": -1}
    assert arena.obstacle(unit, "fall back") == "it is held fast"
    assert "bane" in RULES.sheet(arena.forces, unit)["Status"]


@pytest.mark.parametrize(
    ("figure", "value", "shown"),
    [
        ("damage reduction", "2", "damage reduction 2/-"),
        ("immunities", "Fire, flanking", "immune to fire and flanking"),
        ("Power Attack", "-2/+1", "Power Attack -2/+1"),
        ("traits", "brace, reach", "brace, reach"),
        ("formation", "shield", "shield wall"),
        ("poison", "2", "poison (2 for 4 rounds)"),
        ("flying", "yes", "flying"),
    ],
)
def test_an_edited_ability_is_on_the_sheet(figure, value, shown):
    arena = Arena()
    unit = arena.blue("T20")
    RULES.edit(arena.forces, unit, figure, value)
    assert shown in " ".join(RULES.sheet(arena.forces, unit).values())
