"""The soldiers of one kind in an army, and how a mixed army shares things out among its kinds."""

from collections.abc import Sequence
from math import floor
from typing import Annotated, Self

from pydantic import Field

from bot.core import names
from bot.core.model import Model, Name
from bot.core.soldier import Ammunition, Defense, Mount, Size, Soldier, Weapon, ability_modifier
from bot.rules.squares.harm import folded

HANDLING_DC = 10
MOST_AGILITY = {"medium": 3, "heavy": 1}
"""The most that Dexterity adds to AC in such armor."""
_ALONE = {"count": None, "comrades": (), "commander": None, "called": None}
_CONSTRUCT_HIT_POINTS = dict(zip(Size, (10, 20, 30, 40, 60, 80), strict=True))
_MOUNT_HIT_POINTS = (10, 15, 20, 30, 40, 55, 70)
"""By CR, from under 1. Past the end they rise by 15."""


class Company(Model):
    soldier: Soldier
    count: Annotated[int, Field(ge=1, le=5000)]
    """How many marched."""
    hit_points: Annotated[int, Field(ge=1, le=20_000)]
    """One soldier's, with the mount's."""
    agility: Defense = 0
    """The part of its AC that it loses when it is flat-footed."""
    shots: dict[Name, Ammunition] = {}
    """How often it has used each missile weapon."""

    @classmethod
    def of(cls, soldier: Soldier, count: int) -> Self:
        own = soldier.hit_points or _usual_hit_points(soldier)
        nimble = min(ability_modifier(soldier.dexterity), MOST_AGILITY.get(soldier.armor, 99))
        usual = max(0, nimble) + has(soldier, "Dodge")
        return cls(
            soldier=soldier.model_copy(update={"name": soldier.called or soldier.name, **_ALONE}),
            count=count,
            hit_points=own + (_hit_points(soldier.mount) if soldier.mount else 0),
            agility=usual if soldier.agility is None else soldier.agility,
        )

    @property
    def full(self) -> int:
        return self.count * self.hit_points

    @property
    def missiles(self) -> list[Weapon]:
        return [each for each in self.soldier.weapons if each.range and self.ammunition(each)]

    @property
    def handling(self) -> float:
        """The chance that a rider gets the mount to attack. A skill has no sure 1 or 20."""
        soldier = self.soldier
        trained = soldier.hit_dice + 3 + ability_modifier(soldier.charisma)
        bonus = trained if soldier.handle_animal is None else soldier.handle_animal
        return min(20, max(0, 21 + bonus - HANDLING_DC)) / 20

    def ammunition(self, weapon: Weapon) -> int:
        return max(0, weapon.ammunition - self.shots.get(weapon.name, 0))


def has(soldier: Soldier, feat: str) -> bool:
    return bool(soldier.feats) and names.fold(feat) in folded(soldier.feats)


def _usual_hit_points(soldier: Soldier) -> int:
    """For want of Constitution, the undead use Charisma, and constructs gain by their size."""
    score, bulk = soldier.constitution, 0
    if score is None:
        score = soldier.charisma if soldier.kind == "undead" else 10
        bulk = _CONSTRUCT_HIT_POINTS[soldier.size] if soldier.kind == "construct" else 0
    rolled = soldier.hit_dice * (soldier.hit_die + 1 + 2 * ability_modifier(score)) // 2
    return max(soldier.hit_dice, rolled) + bulk


def _hit_points(mount: Mount) -> int:
    row = min(int(mount.cr), len(_MOUNT_HIT_POINTS) - 1)
    return mount.hit_points or _MOUNT_HIT_POINTS[row] + 15 * (int(mount.cr) - row)


def weapon_of(mount: Mount) -> Weapon:
    usual = int(min(2 * mount.cr, mount.cr + 6))
    bonus = usual if mount.attack is None else mount.attack
    return Weapon(name=mount.name, attack=(bonus,), damage=mount.damage)


def companies_of(soldier: Soldier, count: int) -> list[Company]:
    """Divide an army among its kinds: the largest first, and of two alike the one for melee."""
    others = sum(each.count or 0 for each in soldier.comrades)
    parts = [(soldier, (soldier.count or count) - others)]
    parts += [(each, each.count or 0) for each in soldier.comrades]
    parts.sort(key=lambda part: (-part[1], bool(part[0].spells), bowmen(part[0]), -part[0].bab))
    counts = apportion(count, [part[1] for part in parts])
    return [Company.of(kind, many) for (kind, _), many in zip(parts, counts, strict=True) if many]


def bowmen(soldier: Soldier) -> bool:
    """Say whether soldiers have missiles that are better than a throw on the way in."""
    return any(each.range and "thrown" not in each.traits for each in soldier.weapons)


def apportion(amount: int, sizes: Sequence[int]) -> list[int]:
    """Share an amount out by size, rounding toward the largest and then toward the first."""
    if len(sizes) == 1:
        return [amount]
    whole = sum(sizes) or 1
    shares = [amount * size // whole for size in sizes]
    uneven = [place for place, size in enumerate(sizes) if amount * size % whole]
    for place in sorted(uneven, key=lambda each: -sizes[each])[: amount - sum(shares)]:
        shares[place] += 1
    return shares


def nearest(value: float) -> int:
    """Round a weighted figure, taking a half away from zero."""
    whole = floor(abs(value) + 0.5 + 1e-9)
    return whole if value > 0 else -whole


def weighted(values: Sequence[int], sizes: Sequence[int]) -> int:
    if len(values) == 1 or not any(sizes):
        return values[0]
    return nearest(sum(a * b for a, b in zip(values, sizes, strict=True)) / sum(sizes))
