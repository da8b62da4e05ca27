"""Two sides of made-to-order armies, which do only as they are told."""

from bot.core.report import Report
from bot.core.viewer import GM
from bot.rules.armies import Army
from bot.rules.battle import opening, orders, procedures
from bot.rules.kingdom import Kingdom
from bot.rules.kingdom.deployment import unit_of
from bot.rules.kingdom.fighters import Fighter
from bot.rules.kingdom.strikes import strike
from bot.rules.kingdom.units import Phase
from tests.loaded import Loaded
from tests.simulate import do

RULES = Kingdom()


class Lists:
    """An army has ACR 6, 33 hp, OM +6 and DV 16, and is ordered into any tactic that it knows."""

    def __init__(self, blue="", red=""):
        self.battle = opening.empty(rules="kingdom", sides="Blue, Red")
        self.forces, self.report = self.battle.forces, Report()
        self.blue, self.red = self.add("Blue", blue), self.add("Red", red)

    def add(self, side, figures="", hidden=False):
        unit = unit_of(Army(name="A", troop="men", cr=6), self.forces.free_name(f"{side}s"), side)
        self.forces.units.append(unit)
        if not hidden:
            self.forces.reveal(unit)
        for each in filter(None, figures.split("; ")):
            RULES.edit(self.forces, unit, *each.split(": "))
        known = [verb.name for verb in RULES.verbs(unit)]
        self.order(unit, "adopt standard", *["save everything"] * ("save everything" in known))
        self.order(unit, known[4] if unit.army.tactics else "use the standard")
        return unit

    def order(self, unit, *deeds, target=None):
        for deed in deeds:
            do(self.battle, orders.give([unit.name], deed, target and target.name), Loaded(), GM)

    def set(self, procedure, value, side=None, unit=None, dice=None):
        action = procedures.carry_out(procedure, side, unit and unit.name, value)
        return " ".join(entry.text for entry in do(self.battle, action, dice or Loaded()))

    def phase(self, *rolls, then=None):
        """Play a phase with exactly these dice, and give the hit points that each army lost."""
        before, dice = [unit.strength for unit in self.forces.units], Loaded(*rolls, then=then)
        self.forces.round += 1
        self.report = Report()
        RULES.play_round(self.forces, dice, self.report)
        assert not dice.left, f"{dice.left} were not rolled"
        RULES.audit(self.forces)
        return [had - unit.strength for had, unit in zip(before, self.forces.units, strict=True)]

    def strike(self, ranged=False, melee=1):
        """Work out Blue's attack on Red, each in the first tactic that it knows."""
        phase = Phase(0 if ranged else melee)
        fighters = (
            Fighter(self.forces, unit, phase, next(iter(unit.army.tactics), None))
            for unit in (self.blue, self.red)
        )
        return strike(*fighters, ranged)

    @property
    def told(self):
        return " ".join(entry.text for entry in self.report.entries)
