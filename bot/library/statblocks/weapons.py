"""Attacks into weapons, with what a stat block leaves to the equipment tables."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.core.model import NAME_LIMIT
from bot.core.soldier import Poison, Trait, Weapon, ability_modifier, average
from bot.library.statblocks.draft import Draft

MOST_WEAPONS = MOST_ATTACKS = 8
SHOTS, THROWS, ROCKS = 20, 2, 10
DICE = r"[0-9]{1,3}d[1-9][0-9]{0,2}(?: ?[+-] ?[0-9]{1,3})?(?![0-9])"
DAMAGE = rf"{DICE}|[0-9]{{1,3}}(?![0-9d])"


class Sort(NamedTuple):
    words: str
    kind: str = ""
    feet: int = 0
    """The range increment, if it is shot or thrown."""
    traits: tuple[Trait, ...] = ()
    shots: int = 0
    """Left at 0, it is thrown."""


_B, _P, _S = "bludgeoning", "piercing", "slashing"
SORTS = (
    Sort("hand crossbow", _P, 30, shots=SHOTS),
    Sort("heavy crossbow", _P, 120, shots=SHOTS),
    Sort("crossbow", _P, 80, shots=SHOTS),
    Sort("composite long ?bow", _P, 110, shots=SHOTS),
    Sort("composite short ?bow", _P, 70, shots=SHOTS),
    Sort("long ?bow", _P, 100, shots=SHOTS),
    Sort("bow", _P, 60, shots=SHOTS),
    Sort("sling", _B, 50, shots=SHOTS),
    Sort("musket|rifle", _P, 40, ("gun",), SHOTS),
    Sort("pistol", _P, 20, ("gun",), SHOTS),
    Sort("rock|boulder", _B, 120),
    Sort("javelin", _P, 30),
    Sort("short ?spear|dart", _P, 20),
    Sort(r"long ?spear|\bpike", _P, 0, ("brace", "reach", "two-handed")),
    Sort("spear", _P, 20, ("brace", "two-handed")),
    Sort("trident", _P, 10, ("brace",)),
    Sort("lance", _P, 0, ("lance", "reach")),
    Sort("halberd", _S, 0, ("brace", "two-handed")),
    Sort("glaive|guisarme|bardiche", _S, 0, ("reach", "two-handed")),
    Sort("ranseur", _P, 0, ("reach", "two-handed")),
    Sort("great ?(?:axe|sword)|falchion|scythe|curve blade", _S, 0, ("two-handed",)),
    Sort("great ?club|heavy flail|maul|earth breaker", _B, 0, ("two-handed",)),
    Sort("dagger|short ?sword|rapier|pick|bite|gore|sting|horn|tusk|beak", _P, 10),
    Sort("axe|sword|scimitar|sickle|kukri|claw|talon", _S, 10),
    Sort("club|hammer|mace|flail|morningstar|staff|unarmed", _B, 10),
    Sort(r"slam|hoof|hooves|\bwing|tail|tentacle|fist", _B),
)
"""The first whose words are in a weapon's name describes it."""
_MATERIALS = {
    "magic": r"^\+[0-9]",
    "adamantine": "adamantine",
    "cold iron": "cold iron",
    "silver": "silver|mithral",
}


@dataclass
class Attack:
    """An attack as the block prints it."""

    name: str
    bonuses: list[int]
    damage: str
    ranged: bool = False
    feet: int = 0
    threat: int = 20
    critical: int = 2
    reach: bool = False
    kinds: list[str] = field(default_factory=list)
    extras: list[str] = field(default_factory=list)
    """Further dice of damage, such as a flaming sword's."""
    poison: Poison | None = None
    joins: "Attack | None" = None


def _damage(draft: Draft, attack: Attack) -> str:
    damage = attack.damage.replace(" ", "")
    if not (extra := sum(map(average, attack.extras))):
        return damage
    draft.assumed.append(f"{attack.name}: its extra dice add their average, {extra}, to the damage")
    dice, bonus = re.split(r"(?=[+-])|$", damage, maxsplit=1)
    return f"{dice}{int(bonus or 0) + extra:+}"


def _weapon(draft: Draft, attack: Attack) -> Weapon:
    name = attack.name
    sort = next((each for each in SORTS if re.search(each.words, name)), Sort(""))
    kinds = attack.kinds or [sort.kind] * bool(sort.kind)
    kinds = kinds + [kind for kind, words in _MATERIALS.items() if re.search(words, name)]
    feet, shots = 0, SHOTS
    traits: list[Trait] = [each for each in sort.traits if not attack.ranged or each == "gun"]
    if attack.ranged:
        feet = attack.feet or sort.feet or 30
        if sort.words and not sort.shots:
            traits, shots = ["thrown"], ROCKS if sort.feet > 100 else THROWS
        reach = "" if attack.feet else f"range increment {feet} ft. and "
        draft.assumed.append(f"{name}: {reach}{shots} shots")
    else:
        traits += ["reach"] * (attack.reach and "reach" not in traits)
        if traits:
            draft.assumed.append(f"{name}: {', '.join(traits)}")
    if len(attack.bonuses) > MOST_ATTACKS:
        draft.skip(name, f"attacks after the first {MOST_ATTACKS}")
    return Weapon(
        name=name,
        attack=tuple(attack.bonuses[:MOST_ATTACKS]),
        damage=_damage(draft, attack),
        threat=attack.threat,
        critical=attack.critical,
        range=feet,
        ammunition=shots,
        traits=tuple(traits),
        kinds=tuple(kinds),
        poison=attack.poison,
        follows=attack.joins.name if attack.joins else None,
    )


def _unarmed(draft: Draft) -> Attack:
    draft.assumed.append("an unarmed strike, since no melee attack was read")
    brawn = ability_modifier(draft.figures.get("strength") or 10)
    return Attack("unarmed strike", [draft.figures["bab"] + brawn], f"1d3{max(0, brawn):+}")


def arm(draft: Draft, attacks: list[Attack]) -> None:
    """Give the soldier its weapons, each with a name of its own and at least one for melee."""
    if all(each.ranged for each in attacks[:MOST_WEAPONS]):
        attacks = [_unarmed(draft), *attacks]
    draft.skip(
        f"Attacks after the first {MOST_WEAPONS}",
        ", ".join(each.name for each in attacks[MOST_WEAPONS:]),
    )
    taken: set[str] = set()
    for place, attack in enumerate(attacks[:MOST_WEAPONS], 1):
        name = attack.name.lower()[: NAME_LIMIT - 10].strip()
        offers = [name, *[f"{name} (thrown)"] * attack.ranged, f"{name} {place}"]
        attack.name = next((each for each in offers if each not in taken), name)
        taken.add(attack.name)
    draft.figures["weapons"] = [_weapon(draft, each) for each in attacks[:MOST_WEAPONS]]
