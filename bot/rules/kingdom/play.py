"""A battle while its rules are being applied: the dice, the report and the Morale checks."""

from collections import defaultdict

from bot.core.dice import Dice
from bot.core.forces import Roll
from bot.core.narration import Narrator
from bot.core.report import Report
from bot.rules.armies.traits import If, Power
from bot.rules.kingdom.fighters import Fighter
from bot.rules.kingdom.units import KingdomForces, KingdomUnit, Phase


class Play(Narrator[KingdomForces]):
    def __init__(self, forces: KingdomForces, phase: Phase, dice: Dice, report: Report) -> None:
        super().__init__(forces, dice, report)
        self.phase = phase
        self.hurt: set[str] = set()
        """The armies that have taken damage in this phase, by name."""
        self.panicked: set[str] = set()
        """Those that failed a check while afraid."""
        self.idle: set[str] = set()
        """Those that make no attack."""
        self.reeling: set[str] = set()
        """Those too afraid or disordered even for a parting one."""
        self.attackers: defaultdict[str, list[Fighter]] = defaultdict(list)

    def fighter(self, unit: KingdomUnit) -> Fighter:
        return Fighter(self.forces, unit, self.phase)

    @property
    def line(self) -> list[KingdomUnit]:
        return [unit for unit in self.forces.units if unit.arrayed]

    def passes(self, unit: KingdomUnit, dc: int, *why: If) -> tuple[bool, str]:
        """Make a Morale check, and give its sum too."""
        fighter = self.fighter(unit)
        if fighter.unshakeable(*why):
            return True, "it never fails this check"
        check, sums = fighter.morale(dc, *why, foes=self.attackers[unit.name]), []
        for _ in range(2 if If.ROUT in why and Power.HOLDS in fighter.powers else 1):
            die = unit.d20(self.dice, Roll.MORALE)
            sums.append(f"Morale {check.describe(die)}")
            if die >= check.needed:
                return True, "; hold the line: ".join(sums)
        self.falter(unit)
        return False, "; hold the line: ".join(sums)

    def falter(self, unit: KingdomUnit) -> None:
        """Rout an army at the end of the phase, if it was afraid when it failed a check."""
        if unit.afraid == 1:
            self.panicked.add(unit.name)

    def wound(self, unit: KingdomUnit, damage: int) -> None:
        if not damage:
            return
        before, unit.strength = unit.strength, max(0, unit.strength - damage)
        unit.marks.loss += before - unit.strength
        self.hurt.add(unit.name)

    def heal(self, unit: KingdomUnit, amount: int) -> int:
        gain = 0 if unit.doomed else min(amount, unit.max_strength - unit.strength)
        unit.strength += gain
        return gain
