"""An army as it stands in one phase, with every modifier that it has against a given foe."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from bot.core.checks import Check, Modifier
from bot.core.effects import Effect
from bot.core.forces import Roll
from bot.rules.armies import TACTICS, Resource, Tactic
from bot.rules.armies.army import Held
from bot.rules.armies.traits import Figure, If, Power, Wound
from bot.rules.kingdom import conditions
from bot.rules.kingdom.conditions import GLOOM, GROUNDS, GUSTS, Ground, Light, Wind, Work
from bot.rules.kingdom.ploys import BURROW, CHANNEL, FEINT, SWAYS
from bot.rules.kingdom.units import KingdomForces, KingdomUnit, Phase, Strategy

BOON = 2
"""What the heroes' deeds add."""
Facts = frozenset[If]
_ARMOR = (Resource.IMPROVED_ARMOR, Resource.MAGIC_ARMOR, Resource.SHIELDS)
_TERRAIN = (Ground.ADVANTAGEOUS, Ground.KNOWN)
_ALLOYS = ("acid", "cold iron", "fire", "silver")
"""What improved weapons overcome."""
_LIFELESS = ("undead", "construct")


@lru_cache(maxsize=1024)
def _worth(
    held: tuple[Held, ...], acr: int, channelling: bool
) -> tuple[frozenset[Power], Mapping[Figure, Sequence[tuple[Modifier, Facts]]]]:
    """Give the powers of some traits, and each bonus with the facts that it needs."""
    bonuses = defaultdict(list)
    for name, trait, rating in held:
        for bonus in () if channelling and CHANNEL in trait.ploys else trait.bonuses:
            bonuses[bonus.figure].append((Modifier(bonus.value(rating, acr), name), bonus.when))
    return frozenset(power for _, trait, _ in held for power in trait.powers), dict(bonuses)


class Fighter:
    """Make a new one whenever the army changes. It can be given a tactic or strategy to try."""

    def __init__(
        self,
        forces: KingdomForces,
        unit: KingdomUnit,
        phase: Phase,
        tactic: Tactic | None = None,
        strategy: Strategy | None = None,
    ) -> None:
        self.forces, self.unit, self.army, self.phase = forces, unit, unit.army, phase
        self.tactic, self.strategy = tactic or unit.tactic, strategy or unit.strategy
        self.acr, self.side = int(unit.army.acr), forces.side(unit.side)
        self.grounds = dict.fromkeys([*self.side.grounds, *unit.grounds])
        self.held = tuple(self._held())
        self.powers, self._bonuses = _worth(self.held, self.acr, CHANNEL in unit.sways)
        self._own = self._own_facts()
        self._seen = self._facts_for_foes()

    def _held(self) -> Iterator[Held]:
        yield from self.army.traits()
        if not self.army.unfit(self.tactic):
            yield self.tactic, TACTICS[self.tactic], 1
        yield from ((ground, GROUNDS[ground], 1) for ground in self.grounds)
        yield from ((name, SWAYS[name], 1) for name in self.unit.sways)

    def _own_facts(self) -> Facts:
        unit = self.unit
        sneaking = unit.ambushing or unit.lurking or FEINT in unit.sways
        return _true(
            (If.BLOODIED, 2 * unit.strength <= unit.max_strength),
            (If.BRIGHT, self.forces.light is Light.BRIGHT),
            (If.DUG_IN, Ground.DUG_IN in self.grounds),
            (If.SHOOTS, Power.RANGED in self.powers),
            (If.SNEAKING, sneaking or self.tactic is Tactic.EXPERT_FLANKERS),
        )

    def _facts_for_foes(self) -> Facts:
        army, undead = self.army, self.army.kind == "undead" or "undead" in self.army.abilities
        return _true(
            (If.FOE_ON_FOOT, not army.mount),
            (If.FOE_CASTS, Power.CASTS in self.powers),
            (If.FOE_LIVING, self.living),
            (If.FOE_UNDEAD, undead),
            (If.FOE_EVIL, army.evil or undead),
            (If.FOE_FIENDISH, undead or (army.evil and army.kind == "outsider")),
            (If.FOE_FORTIFIED, bool(self.works)),
            (If.FOE_HURLS, Power.HURLS in self.powers),
            (If.FOE_AFLOAT, Ground.AFLOAT in self.grounds),
        )

    @property
    def living(self) -> bool:
        return not any(kind == self.army.kind or kind in self.army.abilities for kind in _LIFELESS)

    @property
    def works(self) -> dict[Work, int]:
        return {} if Ground.OUTSIDE in self.grounds else self.side.works

    @property
    def at_home(self) -> bool:
        mobile = "mobility" in self.army.abilities and Ground.HOME in self.grounds
        return mobile or Power.INCORPOREAL in self.powers

    @property
    def underground(self) -> bool:
        return BURROW in self.unit.sways

    def facts(self, foe: "Fighter | None", ranged: bool, *more: If) -> Facts:
        """Say what is so between it and a foe."""
        later = If.LATER_MELEE if self.phase.melee > 1 else If.FIRST_MELEE
        facts = self._own.union([If.RANGED] if ranged else [If.MELEE, later], more)
        if foe is None:
            return facts
        number, ashore = foe.unit.number, If.FOE_AFLOAT not in foe._seen
        return facts.union(
            foe._seen,
            _true(
                (If.CHOSEN if number and number == self.unit.challenged else If.UNCHOSEN, True),
                (If.LURED, bool(number) and number == self.unit.lured),
                (If.FOE_FAVORED, foe.army.kind == self.army.favored_enemy),
                (If.HOME_GROUND, self.at_home and not foe.at_home),
                (If.FOE_ASHORE, ashore and Power.SWIMS not in self.powers),
                (If.FOE_FOILED, not foe.overcomes(self)),
            ),
        )

    def overcomes(self, foe: "Fighter") -> bool:
        if Power.CASTS in self.powers or foe.army.bypass in ("magic", "adamantine"):
            return Power.MAGICAL in self.powers
        arms = self.army.resources
        fine = Resource.IMPROVED_WEAPONS in arms or Resource.MAGIC_WEAPONS in arms
        return fine and foe.army.bypass in _ALLOYS

    def terms(self, figure: Figure, facts: Facts, foe: "Fighter | None" = None) -> list[Modifier]:
        """List its bonuses that count, as far as the foe lets them."""
        if figure not in self._bonuses:
            return []
        counted = [modifier for modifier, when in self._bonuses[figure] if when <= facts]
        return [foe.blunted(each, figure) for each in counted] if foe else counted

    def blunted(self, modifier: Modifier, figure: Figure) -> Modifier:
        """Give what is left of a foe's bonus against this army."""
        value, name = modifier
        if name in self.army.immunities or (name in _ARMOR and Power.IGNORES_ARMOR in self.powers):
            return Modifier(0, name)
        if name == "invisibility":
            return Modifier(self.sensed(value), name)
        dodged = name == "spellcasting" and figure is Figure.OM and Power.EVADES in self.powers
        if dodged or (name in _TERRAIN and Power.FAVORS_TERRAIN in self.powers):
            return Modifier(value // 2, name)
        return modifier

    def sensed(self, penalty: int) -> int:
        """Give what is left of a penalty for not seeing well."""
        if Power.BLINDSIGHT in self.powers:
            return 0
        return int(penalty / 2) if Power.KEEN in self.powers else penalty

    def gloom(self, figure: Figure) -> Modifier:
        light = self.forces.light
        sees = Power.LOW_LIGHT if light is Light.DIM else Power.DARKVISION
        if light not in GLOOM or sees in self.powers:
            return Modifier(0)
        return Modifier(self.sensed(GLOOM[light][figure is Figure.DV]), light)

    def gust(self) -> Modifier | None:
        """Give the weather's modifier to its ranged attacks, or None if it can make none."""
        forces, heavy = self.forces, Power.HURLS in self.powers
        wind = GUSTS[forces.wind][heavy]
        if Power.RANGED not in self.powers or wind is None:
            return None
        squall = GUSTS[Wind.SEVERE][heavy] if forces.weather in conditions.SQUALLS else 0
        worst = min(Modifier(wind, forces.wind), Modifier(squall or 0, forces.weather))
        return Modifier(self.sensed(worst.value), worst.label)

    def cover(self, attacker: "Fighter") -> int:
        """Give the Defense of its fortifications that counts against an attacker."""
        powers, works = attacker.powers, dict(self.works)
        if not works or Power.IGNORES_WALLS in powers:
            return 0
        if Power.FLIES in powers:
            works.pop(Work.CITY_WALL, 0)
        if Power.SWIMS in powers:
            works.pop(Work.MOAT, 0)
        if works and BURROW in attacker.unit.spent:
            del works[max(works, key=works.__getitem__)]
        moat, walls = works.pop(Work.MOAT, 0), sum(works.values())
        return moat + walls - (walls // 4 if Power.CLIMBS in powers else 0)

    def wounds(self, foe: "Fighter", ranged: bool) -> set[Wound]:
        """List what its damage brings on a foe."""
        beastly = foe.army.kind == "animal" or bool(foe.army.mount and not foe.army.mount.hit_dice)
        found = set()
        for name, trait, _ in self.held:
            wound = trait.inflicts
            idle = (
                (wound is Wound.BLEED and ranged)
                or (wound is Wound.DREAD and not beastly)
                or (name == "vortex" and Ground.AFLOAT not in foe.grounds)
            )
            if wound and not idle and name not in foe.army.immunities:
                found.add(Wound.FEAR if wound is Wound.DREAD else wound)
        return {wound for wound in found if not foe.immune(wound)}

    def immune(self, wound: Wound) -> bool:
        return wound in self.army.immunities or any(wound in t.immune for _, t, _ in self.held)

    def morale(self, dc: int, *why: If, foes: Iterable["Fighter"] = ()) -> Check:
        """Give a Morale check. Its `foes` are those that are attacking it."""
        facts = self.facts(None, self.phase.ranged, *why)
        terms = [*self.army.base(Figure.MORALE), *self.terms(Figure.MORALE, facts)]
        terms += dict.fromkeys(t for foe in foes for t in foe.terms(Figure.FOE_MORALE, facts, self))
        if If.WITHDRAWING in why and self.forces.weather in conditions.SCREENING:
            terms.append(Modifier(2, self.forces.weather))
        if Effect.STEADY in self.unit.boons:
            terms.append(Modifier(BOON, "steadied"))
        return Check(terms + self.unit.modifiers(Roll.MORALE), "DC", [Modifier(dc)])

    def unshakeable(self, *why: If) -> bool:
        never = If.ROUT in why and Power.NEVER_ROUTS in self.powers
        return never or Power.MINDLESS in self.powers

    def fails(self, dc: int, *why: If, foes: Iterable["Fighter"] = ()) -> float:
        """Give the chance that it fails a Morale check, in which a 1 or a 20 is nothing special."""
        if self.unshakeable(*why):
            return 0
        once = min(20, max(0, self.morale(dc, *why, foes=foes).needed - 1)) / 20
        return once**2 if If.ROUT in why and Power.HOLDS in self.powers else once


def _true(*facts: tuple[If, bool]) -> Facts:
    return frozenset([fact for fact, is_so in facts if is_so])
