"""What a weapon does in d20 terms, and what a body is proof against."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

from bot.core import names
from bot.core.soldier import Soldier, Weapon, ability_modifier

CHARIOT_CMD = 10
ENERGY = frozenset({"acid", "cold", "electricity", "fire", "force", "sonic"})
KINDS_BY_NAME = {
    "piercing": "bite bow dagger gore javelin lance pick pike rapier short-sword spear sting",
    "slashing": "axe claw falchion glaive halberd scimitar scythe sickle sword talon",
    "bludgeoning": "club flail hammer mace maul morningstar rock slam sling staff tail",
}
"""Words that tell what a weapon does. The first kind that has one of them counts."""


class Body(Protocol):
    """A soldier, or a unit that keeps one soldier's figures."""

    @property
    def kind(self) -> str: ...
    @property
    def constitution(self) -> int | None: ...
    @property
    def fearless(self) -> bool: ...
    @property
    def immunities(self) -> tuple[str, ...]: ...
    @property
    def vulnerabilities(self) -> tuple[str, ...]: ...
    @property
    def damage_reduction(self) -> int: ...
    @property
    def bypass(self) -> str | None: ...


@lru_cache(maxsize=1024)
def folded(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(names.fold(word).replace("critical hits", "criticals") for word in words)


def kinds_of(weapon: Weapon) -> tuple[str, ...]:
    if weapon.kinds:
        return tuple(map(str.lower, weapon.kinds))
    name = names.fold(weapon.name).replace("short sword", "short-sword")
    told = [kind for kind, words in KINDS_BY_NAME.items() if any(w in name for w in words.split())]
    return (*told[:1], "magic") if name.startswith("+") else tuple(told[:1])


def immune(body: Body, kind: str) -> bool:
    lifeless = kind == "poison" and body.constitution is None
    return lifeless or (bool(body.immunities) and names.fold(kind) in folded(body.immunities))


def ordinary(body: Body) -> bool:
    """Say whether a body takes every kind of damage as it comes."""
    proofs = body.immunities or body.vulnerabilities or body.damage_reduction
    return not proofs and body.constitution is not None


def harmless(body: Body, kinds: Sequence[str]) -> bool:
    """Say whether a body is immune to everything that a weapon does."""
    if not body.immunities and body.constitution is not None:
        return False
    real = [kind for kind in kinds if kind != "magic"]
    return bool(real) and all(immune(body, kind) for kind in real)


def reduction(body: Body, kinds: Sequence[str]) -> int:
    """Give the damage reduction that counts against these kinds of harm."""
    if not body.damage_reduction or (kinds and ENERGY.issuperset(kinds)):
        return 0
    bypassed = body.bypass and names.fold(body.bypass) in map(names.fold, kinds)
    return 0 if bypassed else body.damage_reduction


def aggravated(body: Body, damage: int, kinds: Sequence[str]) -> int:
    """Add half for a vulnerability."""
    weak = body.vulnerabilities and any(
        names.fold(k) in folded(body.vulnerabilities) for k in kinds
    )
    return damage * 3 // 2 if weak else damage


def combat_maneuvers(soldier: Soldier) -> tuple[int, int]:
    """Give CMB and CMD, in which a mount's Strength and size stand in for the rider's."""
    if not (mount := soldier.mount):
        return soldier.cmb, soldier.cmd
    brawn = ability_modifier(mount.strength) + mount.size.modifier
    cmb = soldier.bab + brawn * (2 if mount.chariot else 1)
    return cmb, max(0, soldier.cmd + cmb - soldier.cmb + CHARIOT_CMD * mount.chariot)
