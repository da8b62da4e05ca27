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
from bot.rules.skirmish.orders import TRIAGE
from bot.rules.skirmish.play import Sight
from bot.rules.skirmish.salvos import Deed, Way
from bot.rules.skirmish.units import SkirmishUnit
from bot.rules.squares import routes
from bot.rules.squares.magic import reach
from bot.rules.squares.orders import ADVANCE, ATTACK, CLOSING, FALL_BACK, FLANK, HOLD, SHOOT
from bot.rules.squares.repertoire import in_range
from bot.rules.squares.steps import Maneuver, Move, Step, charge_range, square_up, trace

FLUKE = 0.1
"""A shot that hits no more often than this is worth getting closer for."""
WEIGHED = 3
"""How many of the likeliest targets it works out a volley for."""
PLENTY = 10
"""With so many shots left, even a fluke is worth trying."""
PATIENCE = 8
"""The rounds without bloodshed for which a defensive side, or a lone ambush, will wait."""
SWEEP = ((2, 2), (1, 1), (3, 1), (3, 3), (1, 3))
"""Where an army looks for an unseen enemy, in quarters of the field, six rounds at each."""


class Choice(NamedTuple):
    move: Move | None = None
    then_act: bool = False
    """Whether to stop after one move action, and keep the other for an attack."""


class Captain:
    def __init__(self, sight: Sight, unit: SkirmishUnit) -> None:
        self.sight, self.unit = sight, unit
        self.do = unit.order.do if unit.order else None
        self.named = sight.numbered.get(unit.order.unit) if unit.order else None
        self.targets = [self.named] if self.named else sight.foes(unit)
        self.slot = spells.known(unit).get(self.do or "")
        self.temper = sight.forces.side(unit.side).temper

    @property
    def lies_in_wait(self) -> bool:
        """Say whether an ambush stays put: until it is ordered, met or the last hope."""
        unit, forces = self.unit, self.sight.forces
        if not unit.lurking or unit.order:
            return False
        shown = [each for each in forces.units if each.side == unit.side and not each.lurking]
        return any(each.fights for each in shown) or not (shown or forces.quiet > PATIENCE)

    @property
    def tends(self) -> bool:
        unit = self.unit
        if self.do or unit.tended or not boon(unit, Boon.TRIAGE):
            return self.do == TRIAGE.name
        idle = not self.sight.opponents(unit) and not unit.missiles
        return idle and unit.max_strength - unit.strength >= 2 * unit.tenth

    def deeds(self, full: bool, charging: bool = False) -> list[Deed]:
        """Choose what to do from where the army stands. Those who cast no spell use their arms."""
        unit = self.unit
        armed = self._arms(full, charging, unit.acting)
        # Of two spells that would do as well, the humbler is spent.
        castings = () if charging else self._castings()
        spell = max(castings, key=lambda d: self._worth([d]) * (1 - d.level / 100), default=None)
        if not spell or not spell.slot or not (self.slot or self._worth([spell])):
            return armed
        rest = [a - b for a, b in zip(unit.acting, spells.casters(unit, spell.slot), strict=True)]
        both = [spell, *self._arms(full, charging, unit.acting if spell.slot.leader else rest)]
        return both if self.slot or self._worth(both) > self._worth(armed) else armed

    def _worth(self, deeds: Sequence[Deed]) -> float:
        return sum(appraisal.worth(self.sight, deed) for deed in deeds)

    def _arms(self, full: bool, charging: bool, free: list[int]) -> list[Deed]:
        sight, unit = self.sight, self.unit
        if not any(free):
            return []
        blows = combat.melee(sight, unit, full, charging, free)
        if charging or not unit.missiles or sight.opponents(unit):
            return blows
        volleys = ([deed] for deed in self._volleys(full, free))
        best = max(volleys, key=self._worth, default=[])
        return best if self.do == SHOOT.name or self._worth(best) > self._worth(blows) else blows

    def _volleys(self, full: bool, free: list[int]) -> Iterator[Deed]:
        sight, unit, longest = self.sight, self.unit, attacks.longest_shot(self.unit)
        ahead = (e for e in self.targets if e.side != unit.side and attacks.facing(unit, e))
        marks = [(gap, e) for e in ahead if (gap := unit.card.gap(e.card)) <= longest]
        marks.sort(key=lambda mark: -appraisal.priority(sight, mark[1]) / (mark[0] + longest / 10))
        for gap, target in marks[:WEIGHED]:
            deed = attacks.volley(sight, unit, target, full, gap, free)
            if deed.salvos and (self.do == SHOOT.name or _thrifty(deed, gap)):
                yield deed

    def _castings(self) -> Iterator[Deed]:
        unit = self.unit
        for slot in [self.slot] if self.slot else [] if self.named else spells.known(unit).values():
            for target in (
                [unit] if slot.prepared.spell.friendly and not self.slot else self.targets
            ):
                if in_range(unit, slot, target) and not spells.futile(unit, slot, target):
                    deed = spells.casting(unit, slot, target)
                    if deed.salvos[0].actions or self.slot:
                        yield deed

    def choose(self, standing: Sequence[Deed]) -> Choice:
        """Choose how to move, given what the army could do by standing still."""
        sight, unit = self.sight, self.unit
        held, square = sight.opponents(unit), unit.order.square if unit.order else None
        if self.do == FALL_BACK.name:
            back = Move(Maneuver.DISENGAGE if held else Maneuver.MARCH, [Step.BACK] * unit.pace)
            return Choice(routes.first_legal(sight, unit, [back]), then_act=True)
        if held and square:
            return Choice(routes.break_off(sight, unit))
        if held:
            return Choice(routes.face_attacker(sight, unit, held[0]), then_act=True)
        if square:
            return _march(routes.to_square(sight, unit, square))
        if self.do == HOLD.name or not unit.pace:
            return Choice()
        if not self.targets:
            return _march(routes.to_square(sight, unit, self._search()))
        if self.slot or self.do == SHOOT.name:
            ready = any(each.way is (Way.CAST if self.slot else Way.SHOOT) for each in standing)
            return Choice() if ready else self._close(self._nearly_in_range())
        return self._assault(standing) if self.do in CLOSING else self._freely(standing)

    def _assault(self, standing: Sequence[Deed]) -> Choice:
        sight, unit, flanking = self.sight, self.unit, self.do == FLANK.name
        if unit.card.frontage(self.targets[0].card):
            return Choice()
        if run := routes.charge(sight, unit, self.targets, flanking):
            return Choice(run)
        if flanking and (steps := routes.round_to_flank(sight, unit, self.targets[0])):
            return _march(steps)
        return self._close(then_act=self.do == ATTACK.name and bool(standing))

    def _freely(self, standing: Sequence[Deed]) -> Choice:
        sight, unit = self.sight, self.unit
        fighting = [each for each in self.targets if each.fights] or self.targets
        self.targets = sorted(fighting, key=self._remoteness)
        run = routes.charge(sight, unit, self.targets)
        if run and self._worth(standing) <= self._promise(run):
            return Choice(run)
        if any(deed.way is Way.STRIKE for deed in standing):
            return Choice()
        if aimed := [deed for deed in standing if deed.target is not unit]:
            eager = self.do == ADVANCE.name or self.temper is Temper.AGGRESSIVE
            far = aimed[0].way is Way.SHOOT and aimed[0].salvos[0].chance <= FLUKE * (1 + eager)
            return self._close(then_act=True) if far or self.do == ADVANCE.name else Choice()
        if self._waits():
            return _march(routes.turn_toward(unit.card, self.targets[0].card.at), then_act=True)
        return self._close(then_act=bool(standing) or self._nearly_in_range())

    def _nearly_in_range(self) -> bool:
        """Say whether one move would give it a shot or a spell worth stopping for."""
        unit, slots = self.unit, [self.slot] if self.slot else spells.known(self.unit).values()
        ranges = [reach(slot.prepared) for slot in slots if slot.left != 0]
        shot = attacks.longest_shot(unit) // (1 if self.do == SHOOT.name else 2)
        longest = max([shot, *ranges])
        return longest > 1 and unit.card.within(longest + unit.pace, self.targets[0].card)

    def _remoteness(self, enemy: SkirmishUnit) -> float:
        """Reckon the way to an enemy, which seems shorter the more it would pay to get there."""
        turns = 1 + self.unit.card.gap(enemy.card) / charge_range(self.unit)
        return turns**2 / sqrt(appraisal.priority(self.sight, enemy))

    def _promise(self, run: Move) -> float:
        """Say what a charge is worth, counting the missiles that it would silence."""
        sight, unit = self.sight, self.unit
        there = unit.model_copy(
            update={"card": square_up(sight, unit, trace(sight, unit, run).cards[-1])}
        )
        blows = combat.melee(sight, there, full=False, charging=True)
        silenced = (
            each.target
            for each in blows
            if _shoots(each.target) and not sight.opponents(each.target)
        )
        gain = (
            0 if _shoots(unit) else sum(appraisal.appraise(sight, each)[0] for each in silenced) / 2
        )
        return self._worth(blows) + gain

    def _waits(self) -> bool:
        """Say whether to let the enemy come, as a defensive side does unless it is being hurt."""
        if self.do or self.temper is not Temper.DEFENSIVE or self.sight.forces.quiet > PATIENCE:
            return False
        forces = self.sight.forces
        busy = any(_shoots(each) or self.sight.opponents(each) for each in self.targets)
        return not (busy or forces.joined)

    def _close(self, then_act: bool) -> Choice:
        sight, unit, target = self.sight, self.unit, self.targets[0]
        lane = routes.lane(sight, unit, target.card.at)
        others = (each for each in lane.blockers if each is not target)
        barred = lane.bad_ground or any(self.named or each.side == unit.side for each in others)
        # A friend who is far ahead will have moved on by the time that it matters.
        distant = not lane.bad_ground and len(lane.steps) > charge_range(unit)
        if distant or (lane.steps and not barred):
            return _march(routes.beeline(unit.card, target.card.at), then_act)
        steps = routes.round_to_enemy(sight, unit, self.targets[:WEIGHED])
        return _march(
            steps or lane.steps or routes.turn_toward(unit.card, target.card.at), then_act
        )

    def _search(self) -> Square:
        forces = self.sight.forces
        across, down = SWEEP[forces.round // 6 % len(SWEEP)]
        return Square(forces.field.width * across // 4, forces.field.height * down // 4)


def _thrifty(volley: Deed, gap: int) -> bool:
    """Say whether a volley is worth its ammunition, or is the last chance to use it."""
    company, weapon, _ = volley.shots[0]
    if company.ammunition(weapon) >= PLENTY or gap <= charge_range(volley.target) + 1:
        return True
    return volley.salvos[0].chance > 2 * FLUKE


def _shoots(unit: SkirmishUnit) -> bool:
    return unit.missiles and any(bowmen(each.soldier) for each in unit.companies)


def _march(steps: Sequence[Step], then_act: bool = False) -> Choice:
    return Choice(Move(Maneuver.MARCH, steps) if steps else None, then_act)
