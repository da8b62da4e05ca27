"""The Melee and Ranged lines of a Pathfinder block."""

import re

from bot.core.soldier import Poison
from bot.library.statblocks.draft import Draft
from bot.library.statblocks.text import NUMBER, flat, split
from bot.library.statblocks.weapons import DAMAGE, DICE, Attack, arm

SURE_HIT = 10
"""The bonus given to a swarm or a troop, which hits without a roll."""
_ATTACK = re.compile(
    r"(?:(?P<count>[1-9][0-9]?) )?(?P<name>(?:\+[0-9] )?[^\W\d].{0,90}?)"
    rf"(?: ?(?P<bonuses>[+-]{NUMBER}(?: ?/ ?[+-]{NUMBER}){{0,20}}))?"
    r"(?P<manner>(?: (?:melee|ranged|incorporeal|touch)){0,3})"
    rf" ?\((?P<damage>{DAMAGE})(?! (?:Str|Dex|Con|Int|Wis|Cha))(?P<rest>.{{0,200}})\)\.?"
)
_THREAT = re.compile(r"[/,;] ?(1[0-9]) ?- ?20")
_MULTIPLIER = re.compile(r"[/,;]? ?(?<![a-z])[xX] ?([2-6])")
_EXTRA = re.compile(
    rf"(?:plus|and|\+) ?({DICE}) (?:acid|cold|electricity|fire|sonic)(?: damage)?", re.IGNORECASE
)
_POISON = re.compile(
    rf"Poison \((?:Ex|Su)\).{{0,120}}?DC ({NUMBER}).{{0,60}}?for ({NUMBER}) rounds"
    rf".{{0,20}}?effect ({DAMAGE})"
)
_NEXT_ATTACK = r"[,;] ?(?:and )?|(?<=\)) (?:and |(?=\w|\+[0-9] [a-zA-Z]))"
"""The last of these stands where a comma was lost."""


def _attack(draft: Draft, printed: re.Match[str], ranged: bool, lore: str) -> Attack:
    name, rest = printed["name"].strip(), printed["rest"]
    bonuses = [int(each) for each in re.findall(r"[+-][0-9]+", printed["bonuses"] or "")]
    if not bonuses:
        bonuses = [SURE_HIT]
        draft.assumed.append(f"{name}: attack +{SURE_HIT}, since it prints no roll")
    if "touch" in name + printed["manner"]:
        draft.assumed.append(f"{name}: rolled against full AC, since units have no touch AC")
    count = int(printed["count"] or 1) if len(bonuses) == 1 else 1
    attack = Attack(name, bonuses * count, printed["damage"], ranged, extras=_EXTRA.findall(rest))
    if threat := _THREAT.search(rest):
        attack.threat = int(threat[1])
    if multiplier := _MULTIPLIER.search(rest):
        attack.critical = int(multiplier[1])
    for understood in (_THREAT, _MULTIPLIER, _EXTRA):
        rest = understood.sub("", rest)
    if "poison" in rest and (venom := _POISON.search(lore)):
        attack.poison = Poison(damage=venom[3], rounds=int(venom[2]), dc=int(venom[1]))
        draft.assumed.append(f"{name}: its poison deals {venom[3]} as ordinary damage")
        rest = rest.replace("poison", "")
    draft.skip(name, re.sub(r"^\W*plus\b", "", rest))
    return attack


def _attacks(draft: Draft, label: str, lore: str) -> list[Attack]:
    """Attacks joined by a comma or "and" are one full attack, and "or" starts another."""
    attacks: list[Attack] = []
    for routine in split(flat(draft.pop(label)), r"[,;]? or "):
        lead = None
        for part in split(routine, _NEXT_ATTACK):
            if not (printed := _ATTACK.fullmatch(part)):
                draft.skip(label, part)
                continue
            attack = _attack(draft, printed, label == "Ranged", lore)
            attack.joins = None if attack.ranged else lead
            lead = lead or attack
            attacks.append(attack)
    return attacks


def read_attacks(draft: Draft, lore: str) -> None:
    """`lore` is the text after the figures, where a poison is described."""
    melee, ranged = _attacks(draft, "Melee", lore), _attacks(draft, "Ranged", lore)
    if reach := draft.take("Reach", rf"^({NUMBER}) ?(?:ft\.?|feet)(?: ?\(([^()]{{0,100}})\))?"):
        singled = [word.removesuffix("s") for word in re.findall(r"\w+", reach[2] or "")]
        for attack in melee:
            longer = attack.name.split()[-1].removesuffix("s") in singled
            attack.reach = longer or int(reach[1]) >= 10
    if throw := draft.take("Special Attacks", rf"rock throwing \(({NUMBER}) ?ft\.?\)"):
        for attack in ranged:
            attack.feet = int(throw[1]) if "rock" in attack.name else 0
    arm(draft, melee + ranged)
