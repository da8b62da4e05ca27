"""The traits and actions of a D&D 5e block."""

import re

from bot.library.statblocks import creature
from bot.library.statblocks.casting import read_spells
from bot.library.statblocks.draft import Draft
from bot.library.statblocks.text import NUMBER, bare, flat, pattern, sections
from bot.library.statblocks.weapons import DAMAGE, DICE, MOST_WEAPONS, Attack, arm

HEADING = pattern(
    r"\b(?:(?:Bonus |Legendary |Lair |Mythic )?Actions|Traits|Reactions"
    r"|(?:BONUS |LEGENDARY |LAIR |MYTHIC )?ACTIONS|TRAITS|REACTIONS)(?= [A-Z]|$)"
)
_WORD = r"[A-Z][\w'-]{0,20}"
_LINK = r"(?:(?:of|the|and|with|in|to) ){0,2}"
_FEATURE = pattern(
    # Only after a full stop is it safe to take a name that runs over a line's end.
    rf"(?:(?:^|(?<=\. ))({_WORD}(?: {_LINK}{_WORD}){{0,4}})"
    rf"|(?<=\n)({_WORD}(?:\x20{_LINK}{_WORD}){{0,4}}))"
    r"((?: \([^()]{0,80}\))?)(?:\.|:(?= (?:Melee|Ranged)))(?= )"
)
_ROLL = re.compile(
    r"(Melee or Ranged|Melee|Ranged)(?: Weapon| Spell)?(?: Attack)?(?: Roll)?: ?"
    rf"([+-]{NUMBER})(.{{0,200}}?)Hit: ?(?:{NUMBER} ?\(({DICE})\)|({DAMAGE})) (\w+) damage"
)
_EXTRA = re.compile(rf",? plus {NUMBER} ?\(({DICE})\) \w+ damage(?! if)")
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_COUNT = re.compile(rf"(\bor\b[a-z ]{{0,40}}?)?\b({'|'.join(_COUNTS)})\b")


def _attacks(draft: Draft, name: str, roll: re.Match[str]) -> list[Attack]:
    """An attack that is "melee or ranged" is two weapons."""
    manner, bonus, distances, dice, fixed, harm = roll.groups()
    kinds = [kind for kind, words in creature.HARMS.items() if re.fullmatch(words, harm.lower())]
    rest = roll.string[roll.end() :]
    extra = _EXTRA.match(rest)
    draft.skip(name, rest[extra.end() if extra else 0 :])
    reach, feet = (re.search(rf"{word} ({NUMBER})", distances) for word in ("reach", "ranged?"))
    return [
        Attack(
            name,
            [int(bonus)],
            dice or fixed,
            ranged=way == "Ranged",
            feet=int(feet[1]) if feet else 0,
            reach=bool(reach and int(reach[1]) >= 10),
            kinds=kinds or [harm.lower()[:20]],
            extras=[extra[1]] if extra else [],
        )
        for way in manner.split(" or ")
    ]


def _multiply(draft: Draft, attacks: list[Attack], text: str) -> None:
    """Read "two Claw attacks", "two melee attacks" or "three attacks: one with its bite and…"."""
    counted: set[int] = set()
    lead = None
    wording = re.sub(r"\balso makes? an?\b", "also make one", text.lower().partition("replace")[0])
    for count, rest in sections(wording, _COUNT):
        clause = rest.partition(". ")[0]  # A count does not reach into the next sentence.
        if clause.endswith(":"):
            lead = None
            continue
        named = [each for each in attacks if each.name.lower().removesuffix("s") in clause]
        meant = [a for a in named or attacks if ("melee" if a.ranged else "ranged") not in clause]
        lead = None if count[1] else lead
        for attack in meant if named or clause.startswith(("attack", "melee", "ranged")) else ():
            if id(attack) not in counted:
                counted.add(id(attack))
                attack.bonuses = attack.bonuses * (_COUNTS.index(count[2]) + 1)
                attack.joins = lead if named and not attack.ranged else None
        lead = lead or next((each for each in named if not each.ranged), None)
    if not counted:
        draft.skip("Multiattack", text)
        return
    routines: dict[int, list[str]] = {}
    for each in attacks:
        if id(each) in counted:
            made = f"{each.name.lower()} ×{len(each.bonuses)}"
            routines.setdefault(id(each.joins or each), []).append(made)
    choices = " or ".join(", ".join(routine) for routine in routines.values())
    draft.assumed.append(f"Multiattack is read as {choices}")


def _trait(draft: Draft, name: str, text: str) -> bool:
    """Use a trait or an action that is no attack, and say whether it could be."""
    if "Spellcasting" in name:
        level = re.search(rf"({NUMBER})(?:st|nd|rd|th).level spellcaster", flat(text))
        dc = re.search(rf"DC ({NUMBER})", flat(text))
        read_spells(draft, text, int(level[1]) if level else None, int(dc[1]) if dc else None)
    elif name == "Regeneration" and (healing := re.search(rf"regains\s({NUMBER})", text)):
        draft.figures["regeneration"] = int(healing[1])
        draft.skip("What stops its regeneration", text.partition(".")[2])
    elif name == "Sneak Attack" and (sneak := re.search(DICE, flat(text))):
        draft.figures["sneak_attack"] = sneak[0]
    elif name == "Frightful Presence":
        creature.frightful(draft)
    else:
        return False
    return True


def read_features(draft: Draft, body: str) -> None:
    attacks: list[Attack] = []
    multiattack, left = "", []
    for heading, section in sections(body.strip(), re.compile(f"{HEADING.pattern}|^")):
        usual = heading[0].lower() in ("", "traits", "actions")
        first = _FEATURE.search(section)
        draft.skip("", section[: first.start() if first else None])
        for found, text in sections(section, _FEATURE):
            title = flat((found[1] or found[2]) + found[3])
            name, roll = bare(title), _ROLL.match(flat(text))
            if usual and roll and not re.search("Recharge|/Day", title):
                attacks += _attacks(draft, name, roll)
            elif name == "Multiattack":
                multiattack = flat(text)
            elif not _trait(draft, name, text):
                left.append(title)
    draft.skip("Traits and actions", ", ".join(left))
    attacks.sort(key=lambda attack: attack.ranged)
    _multiply(draft, attacks[:MOST_WEAPONS], multiattack)
    arm(draft, attacks)
