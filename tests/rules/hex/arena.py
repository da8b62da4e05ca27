"""A small hex battle to try one rule in."""

from bot.core.battlefield import Battlefield
from bot.core.grid import Square
from bot.core.orders import Order
from bot.core.report import Report
from bot.core.ruleset import Recruit
from bot.core.viewer import GM
from bot.rules.battle import procedures, units
from bot.rules.battle.state import Battle
from bot.rules.hex import Hex, combat
from bot.rules.hex.board import Sight
from bot.rules.hex.kinds import KINDS
from bot.rules.hex.play import Play
from bot.rules.hex.round import take_turn
from tests.loaded import Loaded
from tests.simulate import do

RULES = Hex()


class Arena:
    """Blue owns the south. A unit has pool 100, BAtCh 17, AC 6, 1d8, Move 2 and Panic 14."""

    def __init__(self, **terrain):
        rows = [["."] * 12 for _ in range(12)]
        for name, letter in terrain.items():
            x, y = Square.parse(name)
            rows[y][x] = letter
        field = Battlefield(rows=["".join(row) for row in rows])
        self.battle = Battle(name="Test", forces=RULES.muster(["Blue", "Red"], field))
        self.forces, self.report = self.battle.forces, Report()
        self.forces.round = 1

    def add(self, side, at, figures="", hidden=False):
        recruit = Recruit(KINDS["Standard Infantry"], side, side, at=Square.parse(at))
        return units.enlist(self.battle, recruit, 1, hidden, f"pool 100, damage d8, {figures}")[0]

    def blue(self, at="F8", figures="", hidden=False):
        return self.add("Blue", at, figures, hidden)

    def red(self, at="F7", figures="", hidden=False):
        return self.add("Red", at, figures, hidden)

    def run(self, rule, *args, rolls=(), then=None):
        dice = Loaded(*rolls, then=then)
        rule(Play(self.forces, dice, self.report), *args)
        assert not dice.left, "some of the test's dice were not rolled"

    def attack(self, unit, foe, *rolls):
        self.run(combat.attack, unit, foe, rolls=rolls)

    def turn(self, unit, *rolls, do=None, target=None, then=None):
        if do:
            unit.order = order(do, target)
            assert not self.obstacle(unit, do, target)

        def rule(play):
            take_turn(play, Sight(play.board, unit.side), unit)

        self.run(rule, rolls=rolls, then=then)

    def obstacle(self, unit, do, target=None):
        return self.battle.view(GM).obstacle(unit, order(do, target))

    def procedure(self, name, unit=None, value=None, side=None):
        do(self.battle, procedures.carry_out(name, side, unit and unit.name, value), Loaded())

    @property
    def sums(self):
        return [each for entry in self.report.entries for each in entry.sums]


def order(do, target=None):
    if do == "steps":
        return Order(do=do, words=target)
    if isinstance(target, str):
        return Order(do=do, square=Square.parse(target))
    return Order(do=do, unit=target and target.number)


def duel(blue="", red=""):
    arena = Arena()
    return arena, arena.blue(figures=blue), arena.red(figures=red)
