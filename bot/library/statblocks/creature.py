"""What stat blocks of both games say alike: type, hit points, speed, armor and immunities."""

import re
from collections import Counter

from bot.core.errors import Refusal
from bot.core.names import listing
from bot.core.scene import Icon
from bot.core.soldier import Size, ability_modifier
from bot.library.statblocks.draft import Draft
from bot.library.statblocks.text import NUMBER, flat, pattern

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
LONE_CR = 10
RATING = rf"1/[2-8]|{NUMBER}"
_SIZES = "Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal"
_TYPES = (
    "aberration|animal|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|"
    "magical beast|monstrosity|monstrous humanoid|ooze|outsider|plant|undead|vermin"
)
IDENTITY = (
    rf"\b(?:([LNC][GNE]|N) )?({_SIZES})(?: or (?:{_SIZES}))? "
    rf"(?i:(?:swarm of \w{{4,10}} )?({_TYPES})s?\b)(?: ?\(([^()]{{0,120}})\))?"
)
"""Its groups are the alignment, size, type and subtypes."""

_ARMORS = {
    "heavy": r"(?:full|half-|field) ?plate|(?<!half )\bplate\b|splint|banded|ring mail",
    "medium": r"breastplate|chain ?mail|scale mail|\bhide\b|half plate",
    "light": r"chain shirt|leather|padded",
}
HARMS = {
    **{each: each for each in ("acid", "cold", "fire", "force", "sleep", "flanking")},
    **{each: each for each in ("bludgeoning", "piercing", "slashing")},
    "electricity": "electricity|lightning",
    "sonic": "sonic|thunder",
    "poison": "poison(?:ed)?",
    "paralysis": "paralysis|paralyzed",
    "fear": "fear|frightened",
    "mind-affecting": "mind.affecting",
    "criticals": "critical hits",
    "sneak attack": "sneak attacks?|precision damage",
}
"""The kinds of harm that the rules know, and what stat blocks call them."""


def identity(draft: Draft, head: str) -> str:
    """Read the size, type and alignment, and give the rest of the text."""
    found = pattern(IDENTITY).search(head)
    if not found:
        draft.assumed.append("a Medium humanoid, since no size and type are given")
        return head
    alignment, size, kind, subtypes = (flat(each or "").lower() for each in found.groups())
    if size not in tuple(Size):
        draft.assumed.append(f"Small, the least size here, for {size.title()}")
        size = Size.SMALL
    if kind == "humanoid" and "giant" in subtypes:
        kind = "giant"
    draft.skip("Subtypes", subtypes.replace(kind, ""))
    outlook = {"l": "lawful", "c": "chaotic"}.get(alignment[:1], "neutral")
    draft.figures |= {"size": size, "kind": kind, "background": {"alignment": outlook}}
    return f"{head[: found.start()]} {head[found.end() :]}"


def vitals(draft: Draft) -> None:
    """Read the figures without which text is no stat block."""
    ac = draft.take("AC", f"^{NUMBER}")
    health = draft.take("hp", rf"^({NUMBER})(?: each)? ?\(([^()]{{0,120}})\)")
    dice: Counter[int] = Counter()
    for count, sides in re.findall(rf"({NUMBER})d({NUMBER})", health[2] if health else ""):
        dice[int(sides)] += int(count)
    needs = {
        "name on its first line": draft.figures["name"],
        "armor class (such as “AC 15”)": ac,
        "hit points with Hit Dice (such as “hp 11 (2d8+2)”)": dice,
    }
    if not (ac and health and all(needs.values())):
        missing = listing((f"no {need}" for need, given in needs.items() if not given), "and")
        name = f"“{draft.figures['name']}”" if draft.figures["name"] else "That"
        raise Refusal(
            f"{name} is not a whole stat block: it has {missing}. Paste a Pathfinder 1e or "
            "D&D 5e block, from its name to its last line."
        )
    die = max(dice, key=dice.__getitem__)
    if len(dice) > 1:
        draft.assumed.append(f"Hit Die d{die}, the commonest of its dice")
    draft.figures |= {
        "ac": int(ac[0]),
        "hit_points": int(health[1]),
        "hit_dice": dice.total(),
        "hit_die": die,
    }


def warrior_cr(hit_dice: int) -> float:
    return min(30, max(0.5, hit_dice - 1))


def challenge(draft: Draft, rating: str | None) -> None:
    if rating:
        above, _, below = rating.partition("/")
        draft.figures["cr"] = round(int(above) / int(below or 1), 2)
    else:
        draft.figures["cr"] = cr = warrior_cr(draft.figures["hit_dice"])
        draft.assumed.append(f"CR {cr:g} from its Hit Dice, since none is given")
    if draft.figures["cr"] >= LONE_CR:
        draft.figures["count"] = 1
        draft.assumed.append(f"a usual count of 1 on squares, since its CR is {LONE_CR} or more")


def abilities(draft: Draft, scores: list[str]) -> None:
    """Take the six scores in their usual order. A dash is a score that the creature lacks."""
    if not scores:
        draft.assumed.append("ability scores of 10, since the six are not given")
    for ability, score in zip(ABILITIES, scores, strict=False):
        lacking = None if ability == "constitution" else 0
        draft.figures[ability] = int(score) if score.isdecimal() else lacking


def maneuvers(draft: Draft, bab: int) -> tuple[int, int]:
    """Work out CMB and CMD."""
    brawn, agility = (ability_modifier(draft.figures.get(each, 10)) for each in ABILITIES[:2])
    cmb = bab + brawn + Size(draft.figures.get("size", Size.MEDIUM)).modifier
    return cmb, max(0, 10 + cmb + agility)


def speeds(draft: Draft) -> None:
    feet = rf"({NUMBER}) ?(?:ft\b\.?|feet|')?"
    walk = draft.take("Speed", rf"^(?:walk )?{feet}")
    walk = draft.take("Speed", rf"\({feet} (?:in|with) armor\)") or walk
    fly, swim = (draft.take("Speed", rf"\b{way} {feet}") for way in ("fly", "swim"))
    if not (pace := walk or fly or swim):
        draft.assumed.append("speed 30 ft., since none is given")
    elif not walk:
        draft.assumed.append(f"speed {pace[1]} ft. on the ground too")
    if swim:
        draft.assumed.append("aquatic, since it has a swim speed")
    draft.figures |= {
        "speed": int(pace[1]) if pace else 30,
        "fly_speed": int(fly[1]) if fly else 0,
        "aquatic": bool(swim),
    }


def senses(draft: Draft) -> None:
    if draft.take("Senses", "darkvision|dragon senses|see in darkness|truesight"):
        draft.figures["darkvision"] = True
        draft.pop("Senses")
        draft.unused.append("Senses, except that it sees in the dark")


def armor_named(gear: str) -> str | None:
    return next((weight for weight, names in _ARMORS.items() if re.search(names, gear)), None)


def harms(draft: Draft, label: str, before: str = "") -> list[str]:
    """Take from an entry the kinds of harm that the rules know."""
    found = []
    for harm, words in HARMS.items():
        wanted = rf"{before}\b(?:{words})\b(?: effects| damage)?"
        if draft.take(label, wanted):
            found.append(harm)
            draft.take(label, wanted)  # 5e lists both poison and poisoned.
    return found


def frightful(draft: Draft) -> None:
    draft.figures["ferocious"] = True
    draft.assumed.append("frightful presence makes it ferocious: its attack forces a morale check")


def icon(draft: Draft) -> Icon:
    kind, weapons = draft.figures.get("kind", "humanoid"), draft.figures["weapons"]
    best = max(weapons, key=lambda weapon: weapon.attack[0])
    signs = {
        Icon.SKULL: kind == "undead",
        Icon.DRAGON: kind == "dragon",
        Icon.TREE: kind == "plant",
        Icon.SPIDER: kind == "vermin",
        Icon.CLAWS: kind in ("animal", "beast"),
        Icon.MONSTER: kind != "humanoid",
        Icon.MAGIC: draft.figures.get("spells"),
        Icon.GUN: "gun" in best.traits,
        Icon.CROSSBOW: "crossbow" in best.name,
        Icon.SLING: "sling" in best.name,
        Icon.BOW: best.range and "thrown" not in best.traits,
        Icon.SPEARS: "brace" in best.traits,
        Icon.AXES: "axe" in best.name,
        Icon.CLUB: "club" in best.name,
    }
    return next(filter(signs.get, signs), Icon.SWORDS)
