"""Who can shoot or strike, and every modifier to their rolls."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.core.battlefield import Terrain
from bot.core.cards import Face
from bot.core.checks import Check, Modifier
from bot.core.effects import Effect
from bot.core.forces import Roll
from bot.core.soldier import Soldier, Weapon, average
from bot.rules.armies import Boon
from bot.rules.skirmish.commanders import term
from bot.rules.skirmish.companies import Company, apportion, has, weapon_of, weighted
from bot.rules.skirmish.play import Board
from bot.rules.skirmish.salvos import Deed, Salvo, Way, felt
from bot.rules.skirmish.units import SkirmishUnit
from bot.rules.squares.harm import immune, kinds_of, ordinary
from bot.rules.squares.sizes import squares

PER_SQUARE, WITH_REACH = 2, 4
POINT_BLANK = 3
FACES = {Face.FRONT: "front", Face.FLANK: "side", Face.REAR: "rear"}

_kinds = lru_cache(maxsize=1024)(kinds_of)


class Contact(NamedTuple):
    """How an army meets another in melee."""

    squares: int
    face: Face = Face.FRONT
    full: bool = True
    """Whether it has the whole turn for its attacks."""
    charging: bool = False
    parting: bool = False
    """Whether the other is breaking off."""


class Effort(NamedTuple):
    """An option such as Power Attack, and what it does to the roll and the damage."""

    name: str = ""
    attack: int = 0
    damage: int = 0


def advs(weapon: Weapon, extra: int = 0, times: int = 1) -> tuple[int, int]:
    """Give the ADV and the critical ADV, with extra damage and a charge's multiplier."""
    more = weapon.critical - 1
    adv = max(1, average(weapon.damage, times) + extra * times)
    return adv, max(1, average(weapon.damage, more) + extra * more)


def efforts(soldier: Soldier, weapon: Weapon) -> Iterator[Effort]:
    yield Effort()
    if not weapon.range and has(soldier, "Power Attack"):
        penalty = 1 + soldier.bab // 4
        yield Effort("Power Attack", -penalty, penalty * (2 + ("two-handed" in weapon.traits)))


def longest_range(weapon: Weapon) -> int:
    return squares(weapon.range) * (5 if "thrown" in weapon.traits else 10)


def longest_shot(unit: SkirmishUnit) -> int:
    return max((longest_range(w) for each in unit.companies for w in each.missiles), default=0)


def _aim(unit: SkirmishUnit, target: SkirmishUnit, parting: bool = False) -> list[Modifier]:
    return [
        Modifier(2 * (Effect.EDGE in unit.boons), "edge"),
        Modifier(-5 * unit.trapped, "trapped"),
        term(unit, Boon.BLOODIED_BUT_UNBROKEN, unit.strength * 2 <= unit.max_strength),
        term(unit, Boon.MERCILESS, target.routing or parting),
        *unit.lying("attack"),
        *unit.modifiers(Roll.ATTACK),
    ]


def armor(unit: SkirmishUnit, flat_footed: bool = False) -> list[Modifier]:
    return [
        Modifier(unit.figure(lambda each: each.soldier.ac)),
        Modifier(-unit.figure(lambda each: each.agility) if flat_footed else 0, "flat-footed"),
        Modifier(-4 * unit.routing, "routing"),
        Modifier(-2 * unit.charged, "charged"),
        term(unit, Boon.DEFENSIVE_TACTICS),
        *unit.lying("ac"),
        *unit.modifiers(Roll.DEFENSE),
    ]


class _Mark:
    """One army's attacks on another, with what all its weapons have in common."""

    def __init__(
        self, unit: SkirmishUnit, target: SkirmishUnit, aim: list[Modifier], ac: list[Modifier]
    ) -> None:
        self.target, self.aim, self.ac = target, aim, ac
        self.counts, self.miss = target.counts, unit.miss
        self.solid = [not immune(each.soldier, "criticals") for each in target.companies]
        self.ordinary = all(ordinary(each.soldier) for each in target.companies)

    def _felt(self, weapon: Weapon, damage: int) -> list[int]:
        if self.ordinary:
            return [max(0, damage)] * len(self.solid)
        return felt(self.target, damage, _kinds(weapon))

    def salvo(
        self,
        weapon: Weapon,
        soldiers: int,
        bonus: Sequence[Modifier],
        adv: tuple[int, int],
        sneak: int = 0,
        handling: float = 1,
    ) -> Salvo:
        check, extra = Check([*bonus, *self.aim], "AC", self.ac), sneak * all(self.solid)
        hit, worse = self._felt(weapon, adv[0] + extra), self._felt(weapon, sum(adv) + extra)
        more = [(b - a) * solid for a, b, solid in zip(hit, worse, self.solid, strict=True)]
        notes = f", {self.miss:.0%} miss chance" if self.miss else ""
        notes += f", {handling:.0%} Handle Animal" if handling < 1 else ""
        critical = weighted(more, self.counts)
        return Salvo(
            weapon.name,
            soldiers // weapon.rounds,
            check.chance * (1 - self.miss) * handling,
            check,
            weighted(hit, self.counts),
            critical,
            # A threat is confirmed by a second hit, so this is also the chance of a threat.
            threat=(21 - max(weapon.threat, check.lowest)) / 20 if critical else 0,
            felt=hit,
            notes=notes,
        )


def _best(routines: Iterator[list[Salvo]]) -> list[Salvo]:
    return max(routines, key=lambda each: sum(salvo.expected for salvo in each), default=[])


def contact(unit: SkirmishUnit, target: SkirmishUnit, full: bool, charging: bool) -> Contact:
    touching = min(unit.card.width, unit.card.frontage(target.card))
    return Contact(touching, target.card.face_struck_by(unit.card), full, charging)


def blows(
    board: Board, unit: SkirmishUnit, target: SkirmishUnit, met: Contact, free: list[int]
) -> Deed:
    """Have each company fight in its best way, and take those who do from the `free` soldiers."""
    heights = [board.footing(each).elevation(each.card) for each in (unit, target)]
    uphill = heights[0] > heights[1]
    aim = [
        Modifier(2 * (met.face is not Face.FRONT), FACES[met.face]),
        Modifier(2 * met.charging, "charge"),
        Modifier(int(uphill), "higher ground"),
        *_aim(unit, target, met.parting),
    ]
    mark = _Mark(unit, target, aim, armor(target, met.face is Face.REAR))
    near, far = (apportion(min(sum(free), n * met.squares), free) for n in (PER_SQUARE, WITH_REACH))
    salvos = []
    for place, company in enumerate(unit.companies):
        mount = company.soldier.mount
        towering = bool(mount and mount.size.modifier > target.size.modifier and not uphill)
        routine = _best(_routines(mark, company, met, near[place], far[place], towering))
        salvos += routine + _mounts_blow(mark, company, near[place])
        free[place] -= routine[0].actions if routine else 0
    return Deed(
        Way.HARRY if met.parting else Way.STRIKE, target, [each for each in salvos if each.actions]
    )


def _routines(
    mark: _Mark, company: Company, met: Contact, near: int, far: int, towering: bool
) -> Iterator[list[Salvo]]:
    soldier = company.soldier
    arms = [each for each in soldier.weapons if not each.range]
    sneak = average(soldier.sneak_attack) if met.face is not Face.FRONT else 0
    riding = met.charging and bool(soldier.mount)
    spirited = riding and has(soldier, "Spirited Charge")
    saddle = Modifier(int(towering), "higher ground")
    for weapon in arms:
        joining = [each for each in arms if each.follows == weapon.name and each is not weapon]
        attacks = [(each, bonus) for each in (weapon, *joining) for bonus in each.attack]
        for effort in efforts(soldier, weapon):
            yield [
                mark.salvo(
                    each,
                    far if "reach" in each.traits else near,
                    [Modifier(bonus), Modifier(effort.attack, effort.name), saddle],
                    advs(each, effort.damage, 1 + spirited + (riding and "lance" in each.traits)),
                    sneak,
                )
                for each, bonus in attacks[: None if met.full else 1]
            ]


def _mounts_blow(mark: _Mark, company: Company, riders: int) -> list[Salvo]:
    if not (mount := company.soldier.mount) or average(mount.damage) < 1:
        return []
    weapon = weapon_of(mount)
    bonus = [Modifier(weapon.attack[0])]
    return [mark.salvo(weapon, riders, bonus, advs(weapon), handling=company.handling)]


def facing(unit: SkirmishUnit, target: SkirmishUnit) -> bool:
    """Say whether a target is in an army's front half-circle."""
    return unit.card.miniature or unit.card.bearing(target.card.at)[0] >= 0


def volley(
    board: Board, unit: SkirmishUnit, target: SkirmishUnit, full: bool, gap: int, free: list[int]
) -> Deed:
    """Have every soldier with a missile that carries so far shoot, each company in its best way."""
    screened = board.screened(unit, target)
    wooded = not screened and board.footing(target).at(target.card) == Terrain.FOREST
    ac = [*armor(target), Modifier(4 * screened, "cover"), Modifier(2 * wooded, "forest")]
    aim = [term(unit, Boon.SHARPSHOOTER, screened or wooded), *_aim(unit, target)]
    mark = _Mark(unit, target, aim, ac)
    mingled = any(each.side == unit.side and each is not unit for each in board.opponents(target))
    salvos, shots = [], []
    for company, soldiers in zip(unit.companies, free, strict=True):
        usable = {
            weapon.name: weapon
            for weapon in company.missiles
            if soldiers >= weapon.rounds
            and gap <= longest_range(weapon)
            and not (screened and {"direct", "gun"}.intersection(weapon.traits))
        }
        routine = _best(
            [mark.salvo(weapon, soldiers, each, advs(weapon)) for each in rolls]
            for weapon in usable.values()
            for rolls in _shots(company, weapon, gap, full, mingled)
        )
        if routine:
            salvos += routine
            shots.append((company, usable[routine[0].name], len(routine)))
    return Deed(Way.SHOOT, target, salvos, shots)


def _shots(
    company: Company, weapon: Weapon, gap: int, full: bool, mingled: bool
) -> Iterator[list[list[Modifier]]]:
    """Give each way to shoot as the modifiers of its rolls, as far as the ammunition goes."""
    soldier, left = company.soldier, company.ammunition(weapon)
    increments = (gap - 1) // squares(weapon.range)
    aim = [
        Modifier(-increments * (1 if has(soldier, "Far Shot") else 2), "range"),
        Modifier(int(gap <= POINT_BLANK and has(soldier, "Point-Blank Shot")), "Point-Blank Shot"),
        Modifier(-4 * (mingled and not has(soldier, "Precise Shot")), "into melee"),
    ]
    full = full and weapon.rounds == 1
    yield [[Modifier(bonus), *aim] for bonus in weapon.attack[: left if full else 1]]
    if full and has(soldier, "Rapid Shot"):
        bonuses = (weapon.attack[0], *weapon.attack)[:left]
        yield [[Modifier(bonus), *aim, Modifier(-2, "Rapid Shot")] for bonus in bonuses]
