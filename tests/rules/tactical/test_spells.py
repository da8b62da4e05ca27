import pytest

from bot.core.forces import Status
from bot.core.orders import Aim, Order
from bot.core.report import Weight
from bot.core.soldier import Leader
from bot.core.spell import Prepared
from bot.library.spells import spells as bundled
from bot.rules.tactical import TacticalForces, spells
from tests.rules.tactical.arena import RULES, Arena, order, soldier, terms

SPELLS = {spell.name: spell for spell in bundled()}
FAIL, SAVE = 1, 20


def prepare(*names, level=10, **how):
    return [Prepared(spell=SPELLS[name], caster_level=level, **how) for name in names]


class Duel(Arena):
    """Ten 10th-level wizards at T30, and whatever a test stands north of them."""

    def __init__(self, *names, count=10, hidden=False, **how):
        super().__init__()
        wizard = soldier(hit_dice=10, spells=prepare(*names, **how))
        self.casters = self.blue("T30", wizard, count=count, hidden=hidden)

    def foe(self, at="T24", count=100, **figures):
        """Warriors of 2 HD who stand still, with strength enough to measure any spell by."""
        unit = order(self.red(at, soldier(**figures), count=count), "hold")
        if count == 100:
            unit.strength = unit.max_strength = 10_000
        return unit

    def cast(self, name=None, target=None, die=FAIL, unit=None):
        """Cast by order or, without a name, as the captain chooses."""
        unit = unit or self.casters
        if name:
            order(unit, f"cast {name}", target)
        play = self.play(then=die)
        spells.cast(play, play.sight(unit.side), unit)
        return play

    def why_not(self, name, target=None):
        wish = Order(do=f"cast {name}", unit=target and target.number)
        return RULES.obstacle(self.forces, self.casters, wish)

    def drift(self, die=FAIL):
        """End one movement phase, and begin the next round."""
        play = self.play(then=die)
        spells.after_movement(play)
        self.forces.round += 1
        return play

    @property
    def used(self):
        return [slot.prepared.name for slot in self.casters.magic.slots if slot.used]


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("magic missile", 20),
        ("cause fear", 20),
        ("hypnotic pattern", 150),
        ("cloudkill", 200),
        ("fireball", 400),
        ("chain lightning", 440),
        ("charm person", 20),
        ("confusion", 200),
        ("sleep", 40),
    ],
)
def test_ten_wizards_against_warriors(name, damage):
    duel = Duel(name)
    foe = duel.foe()
    duel.cast(name, foe)
    assert foe.marks.loss == damage


@pytest.mark.parametrize(
    ("name", "level", "hit_dice", "full", "saved"),
    [
        ("fireball", 12, 2, 40, 20),
        ("fireball", 3, 2, 20, 10),
        ("chain lightning", 12, 2, 65, 32),
        ("magic missile", 12, 2, 2, 2),
        ("acid arrow", 12, 2, 1, 1),
        ("acid splash", 12, 2, 0, 0),
        ("ray of frost", 12, 2, 0, 0),
        ("ice storm", 12, 2, 20, 20),
        ("wall of fire", 12, 2, 30, 30),
        ("cloudkill", 12, 3, 30, 30),
        ("cloudkill", 12, 6, 60, 0),
        ("cloudkill", 12, 7, 0, 0),
        ("daze", 12, 4, 4, 0),
    ],
)
def test_an_embedded_wizard_casts_as_one_caster(name, level, hit_dice, full, saved):
    for die, damage in ((FAIL, full), (SAVE, saved)):
        duel = Duel()
        wizard = Leader(name="Morwen", level=12, spells=prepare(name, level=level))
        host, foe = duel.blue("K30", leader=wizard), duel.foe("K24", hit_dice=hit_dice)
        play = duel.cast(name, foe, die, unit=host)
        assert foe.marks.loss == damage
        assert play.actions(host) == 2


def test_the_report_tells_the_spell_before_its_consequences_and_shows_its_sums():
    duel = Duel("fireball", dc=17)
    duel.cast("fireball", duel.foe(count=50), die=SAVE)
    told, wiped_out = duel.report.entries[:2]
    assert told.text == (
        "Blue 1 (1) cast fireball. Flame roars through Red 2 (2): 200 damage, halved by a save."
    )
    assert told.sums == (
        "Reflex save: d20 20 = 20 vs DC 17",
        "4 bonus (10d6) × 10 casters × 10 area = 400, halved to 200",
    )
    assert "wiped out" in wiped_out.text


def test_a_unit_casts_with_its_present_count_and_gives_up_its_attack():
    duel = Duel("magic missile")
    duel.casters.strength, foe = 41, duel.foe()
    play = duel.cast("magic missile", foe)
    assert foe.marks.loss == 10
    assert play.actions(duel.casters) == 1 and duel.casters.name in play.shooters


def test_uses_run_out_and_return_after_a_rest():
    duel = Duel("magic missile", uses=2)
    foe = duel.foe()
    for _ in range(3):
        duel.cast()
    assert foe.marks.loss == 40
    assert duel.why_not("magic missile", foe) == "that spell is used up"
    duel.casters.magic.rest()
    assert not duel.why_not("magic missile", foe)


def test_only_area_damage_calls_for_a_morale_check():
    duel = Duel("magic missile", "fireball")
    foe = duel.foe()
    assert not duel.cast("magic missile", foe).frights
    assert list(duel.cast("fireball", foe).frights) == [(foe, "area_spell", "the fireball")]


def test_a_vulnerability_adds_half():
    duel = Duel("fireball")
    foe = duel.foe(vulnerabilities=["fire"])
    duel.cast("fireball", foe)
    assert foe.marks.loss == 600


@pytest.mark.parametrize(
    ("name", "figures", "reason"),
    [
        ("fireball", {"immunities": ["fire"]}, "immune to fire"),
        ("cloudkill", {"kind": "undead"}, "immune to poison"),
        ("sleep", {"kind": "undead"}, "immune to mind-affecting"),
        ("fear", {"fearless": True}, "immune to fear"),
        ("charm person", {"kind": "animal"}, "only the humanoid"),
        ("cause fear", {"hit_dice": 6}, "more than 5 HD"),
        ("sleep", {"hit_dice": 5}, "more than 4 HD"),
        ("hold person", {}, "casters of power"),
        ("flare", {}, "casters of power"),
    ],
)
def test_a_spell_that_could_do_nothing_is_neither_ordered_nor_chosen(name, figures, reason):
    duel = Duel(name)
    assert reason in duel.why_not(name, duel.foe("T26", **figures))
    duel.cast()
    assert not duel.report.entries


@pytest.mark.parametrize(
    ("casters", "die", "routs", "damage"),
    [(3, FAIL, True, 0), (3, SAVE, False, 0), (2, FAIL, False, 40)],
)
def test_fear_routs_a_unit_that_it_covers(casters, die, routs, damage):
    duel = Duel("fear", count=casters)
    foe = duel.foe("T26")
    duel.cast("fear", foe, die)
    assert (foe.routing, foe.marks.loss) == (routs, damage)


def test_mage_armor_is_for_the_casters_themselves():
    duel = Duel("mage armor", "bless")
    assert [verb.aim for verb in spells.verbs(duel.casters)] == [Aim.NOTHING, Aim.FRIEND]
    duel.cast("mage armor")
    assert sum(term.value for term in duel.blow(duel.foe(), duel.casters).check.target) == 19


def test_a_ranged_buff_needs_power_to_match_and_runs_out():
    duel = Duel("bless", level=1)
    few, many, foe = duel.blue("O30", count=10), duel.blue("Z30", count=11), duel.foe("T2")
    assert "power 2" in duel.why_not("bless", many)
    duel.cast("bless", few)
    assert terms(duel.blow(few, foe).check.bonus)["bless"] == 1
    for unit in (few, many, duel.casters):
        order(unit, "hold")
    for left in range(9, -1, -1):
        duel.round(then=10)
        assert bool(few.conditions) == bool(left)


def test_healing_is_worked_out_as_damage_and_stops_at_full_strength():
    duel = Duel("cure serious wounds", uses=2)
    assert "unhurt" in duel.why_not("cure serious wounds")
    duel.casters.strength = 70
    duel.cast("cure serious wounds")
    assert duel.casters.strength == 70 + 3 * 7
    duel.cast("cure serious wounds")
    assert duel.casters.strength == 100


def test_a_hindrance_holds_a_unit_of_no_more_power():
    duel = Duel("hold person")
    foe = duel.foe(count=10)
    assert duel.cast("hold person", foe).actions(foe) == 0


def test_an_area_penalty_ignores_power():
    duel = Duel("bane")
    foe = duel.foe()
    duel.cast("bane", foe)
    assert terms(duel.blow(foe, duel.casters).check.bonus)["bane"] == -1


def test_acid_arrow_burns_on_for_a_round_for_every_three_levels():
    duel = Duel("acid arrow")
    foe = duel.foe()
    order(duel.casters, "cast acid arrow", foe)
    for _ in range(6):
        duel.round(then=10)
        order(duel.casters, "hold")
    assert foe.marks.loss == 10 * (1 + 3)


def test_black_tentacles_hold_any_unit_for_their_duration():
    duel = Duel("black tentacles", level=7)
    foe = order(duel.foe("T15"), "move", "T2")
    order(duel.casters, "cast black tentacles", foe)
    start = foe.card
    for _ in range(7):
        duel.round(then=10)
        order(duel.casters, "hold")
        order(foe, "move", "T2")
    assert foe.card == start and not duel.forces.areas
    assert duel.told(Weight.NEWS).count("cannot move") == 1
    duel.round(then=10)
    assert foe.card != start


def test_cloudkill_drifts_three_squares_a_round_over_friend_and_foe_and_off_the_field():
    duel = Duel("cloudkill", count=1)
    foe, friend = duel.foe(), duel.blue("T10")
    duel.cast("cloudkill", foe)
    [cloud] = duel.forces.areas
    assert (cloud.card.width, cloud.card.depth, cloud.card.at) == (2, 2, foe.card.at)
    duel.drift()
    assert foe.marks.loss == 20
    duel.drift()
    assert cloud.card.y == foe.card.y - 3
    for _ in range(8):
        duel.drift()
    assert friend.marks.loss and not duel.forces.areas


def test_a_wall_of_fire_burns_those_beside_it_and_those_who_cross_but_shakes_them_once():
    duel = Duel("wall of fire", count=1, level=12)
    foe, beside, runner = duel.foe(), duel.foe("Z24"), duel.foe("T18", count=5, hit_dice=50)
    assert len(duel.cast("wall of fire", foe).frights) == 2
    assert (foe.marks.loss, beside.marks.loss) == (30, 10)
    duel.play().move(runner, runner.card.shifted(0, 10))
    runner.marks.path = []
    assert [each.unit for each in duel.drift().frights] == [runner]
    assert runner.marks.loss == 30
    assert not duel.drift().frights and foe.marks.loss == 60


def test_a_wall_of_stone_rises_on_clear_ground_and_stops_feet_and_spells():
    duel = Duel("wall of stone", "fireball")
    foe = duel.foe()
    play = duel.cast("wall of stone", foe)
    assert play.board.fits(foe, foe.card) and not play.board.fits(foe, foe.card.shifted(0, 1))
    assert duel.why_not("fireball", foe) == "fog or a wall is in the way"
    duel.cast()
    assert not foe.marks.loss
    stored = TacticalForces.model_validate_json(duel.forces.model_dump_json())
    assert stored == duel.forces
    assert [patch.stuff for patch in RULES.scene(stored).areas] == ["stone"]


def test_fog_blinds_archers():
    duel = Duel("fog cloud")
    archers = order(duel.red("T20", "Archers"), "hold")
    order(duel.casters, "cast fog cloud", archers)
    duel.round(then=19)
    assert not duel.casters.marks.loss


def test_casting_in_contact_provokes_and_the_survivors_cast():
    duel = Duel("magic missile")
    foe = duel.red("T27")
    assert duel.board.opponents(duel.casters)
    duel.cast("magic missile", foe, die=15)
    assert (duel.casters.marks.loss, foe.marks.loss) == (11, 18)


def test_an_order_brings_casters_into_range_and_ends_with_the_casting():
    duel = Duel("burning hands")
    foe = duel.foe("T10")
    order(duel.casters, "cast burning hands", foe)
    duel.until(lambda: duel.used)
    assert duel.casters.order is None and "have cast burning hands" in duel.turning


def test_the_captain_casts_the_humblest_spell_that_will_do():
    for count, chosen in ((5, "magic missile"), (99, "fireball")):
        duel = Duel("fireball", "magic missile")
        foe = duel.foe(count=count)
        duel.cast()
        assert duel.used == [chosen] and foe.status is Status.DESTROYED


def test_the_captain_lays_no_area_on_a_friend_or_in_its_way():
    duel = Duel("cloudkill")
    duel.foe()
    friend = duel.blue("T14")
    duel.cast()
    assert not duel.used
    duel.forces.remove(friend)
    duel.cast()
    assert duel.used


def test_the_captain_casts_at_no_hidden_enemy_and_no_routing_one():
    duel = Duel("fireball")
    duel.red("T24", hidden=True)
    duel.red("K24").become(Status.ROUTING)
    duel.cast()
    assert not duel.used


def test_hidden_casters_wait_for_an_order_and_are_revealed_by_casting():
    duel = Duel("fireball", hidden=True)
    foe, _ = duel.foe(), duel.blue("K30")
    duel.cast()
    assert duel.casters.hidden
    duel.cast("fireball", foe)
    assert not duel.casters.hidden


def test_casters_with_nothing_useful_left_close_and_fight():
    duel = Duel("sleep")
    duel.foe("T8", kind="undead")
    duel.until(lambda: duel.forces.joined)


def test_a_leader_casts_while_the_unit_follows_its_own_order():
    duel = Duel()
    host = duel.blue("K30", leader=Leader(name="Morwen", spells=prepare("fireball")))
    foe, start = duel.foe("K10"), host.card
    order(host, "attack", foe)
    duel.round(then=10)
    assert foe.marks.loss == 40 and host.card != start
    assert "Morwen casts fireball" in duel.told(Weight.NEWS)


def test_a_touch_buff_covers_its_casters_own_unit_at_any_power():
    duel = Duel()
    host = duel.blue("K30", leader=Leader(name="Morwen", spells=prepare("mage armor")))
    duel.cast("mage armor", unit=host)
    assert [condition.ac for condition in host.conditions] == [4]


def test_to_be_placed_beyond_a_wall_of_fire_is_not_to_cross_it():
    duel = Duel("wall of fire", count=1, level=12)
    foe, runner = duel.foe(), duel.foe("T18", count=5, hit_dice=50)
    duel.cast("wall of fire", foe)
    RULES.place(duel.forces, runner, runner.card.shifted(0, 10).at, None)
    duel.drift()
    assert runner.strength == 250


def test_a_leader_moves_with_their_wounds_spent_spells_and_rank():
    duel = Duel()
    wizard = Leader(name="Morwen", level=12, spells=prepare("fireball", uses=3))
    old = duel.blue("K30", leader=wizard)
    duel.blue("K35", leader=Leader(name="Bo"))
    new = duel.blue("C30")
    duel.cast("fireball", duel.foe("K24"), unit=old)
    old.leader_wounds = 2
    RULES.lead(duel.forces, new, wizard, general=False)
    assert (old.leader, old.magic.slots) == (None, [])
    assert (new.leader_wounds, new.magic.slots[0].left) == (2, 2)
    assert "Morwen, general" in RULES.sheet(duel.forces, new)["Leader"]
