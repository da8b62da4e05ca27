"""The arithmetic of a casting: whom it can affect, and by how much."""

from dataclasses import dataclass
from math import prod

from bot.core import names
from bot.core.soldier import average
from bot.core.spell import Prepared, Spell, SpellKind
from bot.rules.squares.conditions import Condition
from bot.rules.squares.magic import CONDITIONAL, DISABLING, Slot, personal, warded
from bot.rules.tactical.arms import damage_bonus
from bot.rules.tactical.units import TacticalUnit

AREA_FACTOR = 10


@dataclass(frozen=True, slots=True)
class Casting:
    """One spell, cast at once by so many casters of so much power."""

    prepared: Prepared
    casters: int
    power: int

    @classmethod
    def by(cls, unit: TacticalUnit, slot: Slot, power: int) -> "Casting":
        """Take a unit with this power at its present count, or its leader as one caster."""
        return cls(slot.prepared, 1, 1) if slot.leader else cls(slot.prepared, unit.count, power)

    @property
    def spell(self) -> Spell:
        return self.prepared.spell

    def factors(self, hit_dice: int) -> list[tuple[int, str]]:
        """List what multiplies into the strength that it takes from, or gives to, such soldiers."""
        spell, dice = self.spell, self.prepared.dice
        if spell.kind is SpellKind.POOL:
            base = [(average(dice), f"HD ({dice})")]
        elif spell.kind in DISABLING:
            base = [(hit_dice, "HD"), *[(average(dice), f"creatures ({dice})")] * bool(spell.dice)]
        else:
            base = [(damage_bonus(average(dice)), f"bonus ({dice})")]
        spread = spell.is_area and spell.kind is not SpellKind.POOL
        times = [
            (self.prepared.scaled(spell.targets), "targets"),
            (self.casters, "casters"),
            (AREA_FACTOR if spread else 1, "area"),
        ]
        return base + [factor for factor in times if factor[0] != 1]

    def amount(self, hit_dice: int) -> int:
        return prod(value for value, _ in self.factors(hit_dice))

    def describe(self, hit_dice: int) -> str:
        """Write the product, with each factor named."""
        terms = " × ".join(f"{value} {label}" for value, label in self.factors(hit_dice))
        return f"{terms} = {self.amount(hit_dice)}"

    def routs(self, target: TacticalUnit) -> bool:
        """Say whether it is a fear that fills as many squares as the target's card."""
        covered = self.spell.squares * self.casters
        return self.spell.kind is SpellKind.FEAR and covered >= len(target.card.cells)

    def allows_save(self, target: TacticalUnit) -> bool:
        spell = self.spell
        return bool(spell.save) and not spell.friendly and target.hit_dice > spell.no_save_up_to

    def condition(self, rounds: int | None) -> Condition:
        spell, hinders = self.spell, self.spell.kind is SpellKind.HINDRANCE
        return Condition(
            name=spell.name,
            rounds=rounds,
            attack=spell.attack,
            ac=spell.ac,
            saves=spell.saves,
            rooted=hinders,
            helpless=hinders and spell.helpless,
        )

    def futile(self, target: TacticalUnit, power: int) -> str | None:
        """Say why it cannot affect a target of this power, as a clause."""
        spell = self.spell
        if tag := warded(target, spell):
            return f"{target} are immune to {tag} effects"
        if spell.only and names.fold(target.kind) not in spell.only:
            return f"it affects only the {names.listing(spell.only)} types"
        most = average(self.prepared.dice) if spell.kind is SpellKind.POOL else spell.hit_dice
        if most is not None and target.hit_dice > most:
            return f"it affects no creature of more than {most} HD"
        spreads = spell.is_area and spell.kind is not SpellKind.BUFF
        if spell.kind in CONDITIONAL and not (spreads or personal(spell)) and self.power < power:
            return f"it takes casters of power {power} to cover {target}, not {self.power}"
        return None
