"""A small field on which a test stands units and plays rounds."""

from bot.core.battlefield import Battlefield
from bot.core.dice import Dice
from bot.core.grid import Facing, Square
from bot.core.orders import Order
from bot.core.report import Report, Weight
from bot.core.ruleset import Recruit
from bot.core.soldier import Soldier, Weapon
from bot.library.troops import troops
from bot.rules.tactical import Tactical, attacks
from bot.rules.tactical.board import Board
from bot.rules.tactical.play import Play
from tests.loaded import Loaded

RULES = Tactical()
TROOPS = {troop.name: troop for troop in troops()}
SWORD = Weapon(name="sword", attack=[5], damage="1d8")


def soldier(**figures):
    """A plain soldier: 2 HD, AC 15, +5 to hit, and 11 damage a hit from a full unit."""
    plain = {"name": "Foot", "hit_dice": 2, "ac": 15, "cmd": 15, "weapons": [SWORD]}
    return Soldier(**plain | figures)


def armed(**weapon):
    return soldier(weapons=[Weapon(**{"name": "blade", "attack": [5], "damage": "1d8"} | weapon)])


def painted(*patches):
    """A 40 by 40 field with rectangles of terrain, each given as (letter, "A1", "C3")."""
    rows = [["."] * 40 for _ in range(40)]
    for letter, first, last in patches:
        (left, top), (right, bottom) = Square.parse(first), Square.parse(last)
        for row in rows[top : bottom + 1]:
            row[left : right + 1] = letter * (right - left + 1)
    return Battlefield(rows=["".join(row) for row in rows])


class Arena:
    """Blue owns the south edge and goes first. A card at T20 covers R19 to W21."""

    def __init__(self, *patches):
        self.forces = RULES.muster(["Blue", "Red"], painted(*patches))
        self.forces.sides[0].initiative, self.forces.sides[1].initiative = 20, 1
        self.report = Report()

    def add(self, side, at, troop=None, facing=None, count=None, leader=None, hidden=False):
        troop = TROOPS[troop] if isinstance(troop, str) else troop or soldier()
        name = f"{side} {len(self.forces.units) + 1}"
        square, way = at and Square.parse(at), facing and Facing.parse(facing)
        [unit] = RULES.enlist(self.forces, [Recruit(troop, name, side, count, square, way, leader)])
        if not hidden:
            self.forces.reveal(unit)
        return unit

    def blue(self, at, troop=None, **how):
        return self.add("Blue", at, troop, **how)

    def red(self, at, troop=None, **how):
        return self.add("Red", at, troop, **how)

    def post(self, at, **how):
        """A Red unit that stands still, cannot hurt anyone and never runs."""
        unit = self.red(at, soldier(weapons=[], fearless=True, hit_dice=50), **how)
        unit.order = Order(do="hold")
        return unit

    @property
    def board(self):
        return Board(self.forces)

    def play(self, *rolls, then=None):
        return Play(self.forces, Loaded(*rolls, then=then), self.report)

    def round(self, *rolls, then=None):
        dice = Loaded(*rolls, then=then) if rolls or then else Dice(self.forces.round)
        self.forces.round += 1
        RULES.play_round(self.forces, dice, self.report)

    def until(self, done, rounds=30):
        for _ in range(rounds):
            self.round(then=12)
            if done():
                return
        raise AssertionError(f"not done in {rounds} rounds: {self.told()}")

    def blow(self, unit, target):
        return attacks.blows(self.board, unit, target, full=False)[0][0]

    def shot(self, unit, target):
        return attacks.volleys(self.board, unit, unit.missiles[0], target)[0][0]

    def obstacle(self, unit, do, target=None, words=""):
        given = Order(do=do, unit=target and target.number, words=words)
        return RULES.obstacle(self.forces, unit, given)

    @property
    def sums(self):
        return " | ".join(each for entry in self.report.entries for each in entry.sums)

    def told(self, weight=None):
        entries = self.report.entries
        return " ".join(entry.text for entry in entries if weight in (None, entry.weight))

    @property
    def turning(self):
        return self.told(Weight.TURNING)


def duel(troop=None, foe=None, facing="south", ground=()):
    """A Blue unit whose front touches a Red one."""
    arena = Arena(*ground)
    return arena, arena.blue("T20", troop), arena.red("T17", foe, facing=facing)


def order(unit, do, target=None):
    if isinstance(target, str):
        unit.order = Order(do=do, square=Square.parse(target))
    else:
        unit.order = Order(do=do, unit=target and target.number)
    return unit


def terms(modifiers):
    return {modifier.label: modifier.value for modifier in modifiers if modifier.label}
