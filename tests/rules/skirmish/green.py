"""A plain field on which a test stands two or three armies and plays rounds."""

from bot.core.dice import Dice
from bot.core.grid import Facing, Square
from bot.core.orders import Order
from bot.core.report import Report
from bot.core.ruleset import Recruit
from bot.core.soldier import Leader, Soldier, Weapon
from bot.core.spell import Prepared
from bot.library.spells import spells
from bot.rules.skirmish import Skirmish, combat
from bot.rules.skirmish.play import Play

RULES = Skirmish()
SWORD = Weapon(name="sword", attack=[4], damage="1d8+2")
BOW = Weapon(name="bow", attack=[4], damage="1d8", critical=3, range=100)


def soldier(**figures):
    """A plain soldier: 11 HP, AC 15, and a sword that hits another half the time for 6."""
    plain = {"name": "Foot", "hit_dice": 2, "hit_points": 11, "ac": 15, "weapons": [SWORD]}
    return Soldier(**plain | figures)


def caster(name, **prepared):
    spell = next(each for each in spells() if each.name == name)
    return soldier(name="Mage", spells=[Prepared(spell=spell, **prepared)])


def mixed(first, second, **figures):
    """So many fighters, with so many clerics."""
    clerics = soldier(name="Clerics", count=second, **figures)
    return soldier(name="Fighters", bab=2, count=first + second, comrades=[clerics])


def commander(*boons, **figures):
    return Leader(**{"name": "Ada", "level": 5, "charisma": 10, "ranks": 0} | figures, boons=boons)


class Green:
    def __init__(self, field=None):
        self.forces = RULES.muster(["South", "North"], field)
        self.report = Report()

    def add(self, side, at, troop=None, count=100, facing=None, leader=None, hidden=False):
        """Add an army. Those added first act first."""
        name, towards = f"Army {len(self.forces.units) + 1}", facing and Facing.parse(facing)
        recruit = Recruit(troop or soldier(), name, side, count, Square.parse(at), towards, leader)
        [unit] = RULES.enlist(self.forces, [recruit])
        unit.initiative = 50 - len(self.forces.units)
        if not hidden:
            self.forces.reveal(unit)
        return unit

    def melee(self, ours=None, theirs=None, count=100, **more):
        """Stand two full cards front to front."""
        return self.add("South", "T20", ours, count, **more), self.add("North", "T17", theirs)

    def apart(self, ours=None, theirs=None, count=100, **more):
        """Stand two cards with their fronts 8 squares apart, the second holding its ground."""
        pair = self.add("South", "T25", ours, count, **more), self.add("North", "T15", theirs)
        self.order(pair[1], "hold")
        return pair

    def order(self, unit, do, target=None):
        place = Square.parse(target) if isinstance(target, str) else None
        unit.order = Order(do=do, unit=getattr(target, "number", None), square=place)

    def play(self, dice=None):
        return Play(self.forces, dice or Dice(0), self.report)

    def blows(self, unit, **how):
        [deed] = combat.melee(self.play().board, unit, **{"full": True} | how)
        return deed.salvos

    def odds(self, unit, target, do=None):
        return RULES.odds(self.forces, unit, target, do)

    def edit(self, unit, figure, value):
        RULES.edit(self.forces, unit, figure, value)

    def round(self, seed=0, dice=None):
        self.forces.round += 1
        RULES.play_round(self.forces, dice or Dice(seed), self.report)

    @property
    def told(self):
        return "\n".join(
            line for entry in self.report.entries for line in (entry.text, *entry.sums)
        )
