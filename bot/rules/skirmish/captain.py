"""How an army spends its turn, under an order or left to itself. It sees only its side's view."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from bot.core.forces import Temper
from bot.core.grid import Square
from bot.rules.armies import Boon
from bot.rules.skirmish import appraisal, attacks, combat, spells
from bot.rules.skirmish.commanders import boon
from bot.rules.skirmish.companies import bowmen
from bot.rules.skirmish.orders import CLOSING, FALL_BACK, TRIAGE
from bot.rules.skirmish.play import Sight
from bot.rules.skirmish.salvos import Deed
from bot.rules.skirmish.units import SkirmishUnit
from bot.rules.squares import routes
from bot.rules.squares.magic import Slot
from bot.rules.squares.orders import ADVANCE, ATTACK, FLANK, HOLD, SHOOT
from bot.rules.squares.steps import Maneuver, Move, Step, charge_range

FLUKE = 0.1
"""A shot that hits no more often than this is worth getting closer for."""
PLENTY = 10
"""With so many shots left, even a fluke is worth trying."""
PATIENCE = {Temper.AGGRESSIVE: 0, Temper.STEADY: 2, Temper.DEFENSIVE: 8}
"""The rounds without bloodshed for which armies with no missiles wait behind their archers."""
AMBUSH = 8
"""The rounds without bloodshed after which an ambush with no friends in sight comes out."""


class Choice(NamedTuple):
    move: Move | None = None
    then_act: bool = False
    """Whether to stop after one move action, and keep the other for an attack."""


class Captain:
    def __init__(self, sight: Sight, unit: SkirmishUnit) -> None:
        self.sight, self.unit = sight, unit
        self.do = unit.order.do if unit.order else None
        self.named = sight.numbered.get(unit.order.unit) if unit.order and unit.order.unit else None
        self.targets = [self.named] if self.named else sight.foes(unit)
        self.slot = spells.known(unit).get(self.do or "")

    @property
    def lies_in_wait(self) -> bool:
        """Say whether an ambush stays put: until it is ordered, met or the last hope."""
        unit, forces = self.unit, self.sight.forces
        if not unit.lurking or unit.order:
            return False
        shown = [each for each in forces.units if each.side == unit.side and not each.lurking]
        return any(each.fights for each in shown) or not (shown or forces.quiet > AMBUSH)

    @property
    def tends(self) -> bool:
        unit = self.unit
        if self.do or unit.tended or not boon(unit, Boon.TRIAGE):
            return self.do == TRIAGE.name
        idle = not self.sight.opponents(unit) and not unit.missiles
        return idle and unit.max_strength - unit.strength >= 2 * unit.tenth

    def deeds(self, full: bool, charging: bool = False) -> list[Deed]:
        """Choose what to do from where the army stands."""
        sight, unit = self.sight, self.unit
        blows = combat.melee(sight, unit, full, charging)
        if charging or (blows and self.do in CLOSING):
            return blows
        best = max(self._ranged(full), key=lambda pair: pair[0], default=None)
        if not best or (blows and not self.slot and best[0] <= sum(map(self._worth, blows))):
            return blows
        return [best[1]]

    def _worth(self, deed: Deed) -> float:
        seen = self.sight.judged(deed.target)
        guess = Deed(deed.way, seen, deed.salvos, deed.shots, deed.slot, deed.condition)
        return appraisal.worth(self.sight, guess)

    def _ranged(self, full: bool) -> Iterator[tuple[float, Deed]]:
        for deed in (*self._volleys(full), *self._spells()):
            worth = self._worth(deed)
            if worth or self.slot or self.do == SHOOT.name:
                level = deed.slot.prepared.spell.level if deed.slot else 0
                # Of two spells that would do as well, the humbler is spent.
                yield worth * (1 - level / 100), deed

    def _volleys(self, full: bool) -> Iterator[Deed]:
        sight, unit = self.sight, self.unit
        if self.slot or not unit.missiles or sight.opponents(unit):
            return
        longest = max(attacks.longest_range(w) for each in unit.companies for w in each.missiles)
        for target in self.targets:
            if attacks.facing(unit, target) and (gap := unit.card.gap(target.card)) <= longest:
                deed = attacks.volley(sight, unit, target, full, gap)
                if deed.salvos and (self.do == SHOOT.name or self._thrifty(deed, gap)):
                    yield deed

    def _thrifty(self, deed: Deed, gap: int) -> bool:
        """Say whether a volley is worth its ammunition, or is the last chance to use it."""
        company, weapon, _ = deed.shots[0]
        if company.ammunition(weapon) >= PLENTY or gap <= charge_range(deed.target) + 1:
            return True
        return deed.salvos[0].chance > 2 * FLUKE

    def _spells(self) -> Iterator[Deed]:
        unit = self.unit
        if self.slot:
            slots = [self.slot]
        else:
            slots = [] if self.named else list(spells.known(unit).values())
        for slot in slots:
            for target in self._subjects(slot):
                if spells.in_range(unit, slot, target) and not spells.futile(unit, slot, target):
                    deed = spells.casting(unit, slot, target)
                    if deed.salvos[0].actions:
                        yield deed

    def _subjects(self, slot: Slot) -> Sequence[SkirmishUnit]:
        return [self.unit] if slot.prepared.spell.friendly and not self.slot else self.targets

    def choose(self, standing: Sequence[Deed]) -> Choice:
        """Choose how to move, given what the army could do by standing still."""
        sight, unit = self.sight, self.unit
        held = sight.opponents(unit)
        if self.do == FALL_BACK.name or (held and unit.order and unit.order.square):
            back = Move(Maneuver.DISENGAGE if held else Maneuver.MARCH, [Step.BACK] * unit.pace)
            way = routes.first_legal(sight, unit, [back]) if self.do == FALL_BACK.name else None
            return Choice(way or routes.break_off(sight, unit), then_act=True)
        if held:
            return Choice(routes.face_attacker(sight, unit, held[0]), then_act=True)
        if unit.order and unit.order.square:
            return _march(routes.to_square(sight, unit, unit.order.square))
        if self.do == HOLD.name or not unit.pace:
            return Choice()
        if not self.targets:
            return _march(routes.to_square(sight, unit, self._search()))
        if self.slot or self.do == SHOOT.name:
            return Choice() if standing else self._close(then_act=True)
        if self.do in CLOSING:
            return self._assault(standing)
        return self._freely(standing)

    def _assault(self, standing: Sequence[Deed]) -> Choice:
        sight, unit = self.sight, self.unit
        if sight.ahead(unit) and standing:
            return Choice()
        flanking = self.do == FLANK.name
        if run := routes.charge(sight, unit, self.targets, flanking):
            return Choice(run)
        if flanking and (steps := routes.round_to_flank(sight, unit, self.targets[0])):
            return _march(steps)
        return self._close(then_act=self.do == ATTACK.name and bool(standing))

    def _freely(self, standing: Sequence[Deed]) -> Choice:
        sight, unit = self.sight, self.unit
        fighting = [each for each in self.targets if each.fights] or self.targets
        self.targets = sorted(fighting, key=self._remoteness)
        staying = sum(map(self._worth, standing))
        run = routes.charge(sight, unit, self.targets)
        if run and staying <= self._promise(self.targets[0]):
            return Choice(run)
        if standing and standing[0].slot and self.do != ADVANCE.name:
            return Choice(None) if standing[0].target is not unit else self._close(then_act=True)
        if standing and not sight.ahead(unit):
            far = standing[0].salvos[0].chance <= FLUKE or self.do == ADVANCE.name
            return self._close(then_act=True) if far else Choice()
        if standing:
            return Choice()
        if self._waits():
            return _march(routes.turn_toward(unit.card, self.targets[0].card.at))
        return self._close(then_act=unit.missiles and self._soon_in_range())

    def _soon_in_range(self) -> bool:
        missiles = (weapon for each in self.unit.companies for weapon in each.missiles)
        reach = max(map(attacks.longest_range, missiles)) // 2 + self.unit.pace
        return self.unit.card.within(reach, self.targets[0].card)

    def _remoteness(self, enemy: SkirmishUnit) -> float:
        """Reckon the way to an enemy, which seems shorter the more it would pay to get there."""
        turns = 1 + self.unit.card.gap(enemy.card) / charge_range(self.unit)
        seen = self.sight.judged(enemy)
        return turns**2 * sqrt(appraisal.endurance(seen) / appraisal.menace(seen))

    def _promise(self, enemy: SkirmishUnit) -> float:
        """Say what a charge is worth, counting the missiles that it would silence."""
        unit = self.unit
        met = attacks.Contact(min(unit.card.width, enemy.card.width), full=False, charging=True)
        return self._worth(attacks.blows(self.sight, unit, enemy, met, list(unit.acting)))

    def _waits(self) -> bool:
        """Say whether to let the enemy come."""
        forces = self.sight.forces
        temper = next(each.temper for each in forces.sides if each.name == self.unit.side)
        if self.do or forces.quiet > PATIENCE[temper] or temper is Temper.AGGRESSIVE:
            return False
        if any(map(self.sight.opponents, self.targets)):
            return False
        return temper is Temper.DEFENSIVE and not any(map(_shoots, self.targets))

    def _close(self, then_act: bool) -> Choice:
        sight, unit, target = self.sight, self.unit, self.targets[0]
        lane = routes.lane(sight, unit, target.card.at)
        blocked = lane.bad_ground or any(
            each.side == unit.side or (self.named and each is not target) for each in lane.blockers
        )
        if blocked or not lane.steps:
            steps = routes.round_to_enemy(sight, unit, self.targets[:1]) or routes.round_to_enemy(
                sight, unit, self.targets
            )
            return _march(
                steps or lane.steps or routes.turn_toward(unit.card, target.card.at), then_act
            )
        return _march(routes.beeline(unit.card, target.card.at), then_act)

    def _search(self) -> Square:
        """Sweep the field for an unseen enemy: its middle, and then each quarter in turn."""
        forces = self.sight.forces
        across, down = ((2, 2), (1, 1), (3, 1), (3, 3), (1, 3))[forces.round // 6 % 5]
        return Square(forces.field.width * across // 4, forces.field.height * down // 4)


def _shoots(unit: SkirmishUnit) -> bool:
    return unit.missiles and any(bowmen(each.soldier) for each in unit.companies)


def _march(steps: Sequence[Step], then_act: bool = False) -> Choice:
    return Choice(Move(Maneuver.MARCH, steps) if steps else None, then_act)
