"""A Pathfinder 1e stat block."""

import re

from bot.library.statblocks import creature
from bot.library.statblocks.casting import read_spells
from bot.library.statblocks.draft import Draft, labels
from bot.library.statblocks.feats import read_feats
from bot.library.statblocks.offense import read_attacks
from bot.library.statblocks.text import NUMBER, SIGNED, flat, pattern, sections
from bot.library.statblocks.weapons import DICE

_FIGURE = r"(?=:? ?[-+0-9])"
_ABOVE = labels(
    r"(?:DEFEN[SC]E|OFFEN[SC]E|STATISTICS|Defen[sc]e|Offen[sc]e|Statistics)[Ss]?\b",
    XP=f"XP{_FIGURE}",
    Init=f"Init(?:iative)?{_FIGURE}",
    Senses="Senses",
    Aura="Aura",
    AC=f"AC{_FIGURE}",
    hp=f"(?:hp|HP){_FIGURE}",
    Fort=f"Fort(?:itude)?{_FIGURE}",
    Ref=f"Ref(?:lex)?{_FIGURE}",
    Will=f"Will{_FIGURE}",
    Defensive_Abilities="Defensive Abilit(?:y|ies)",
    DR=f"DR{_FIGURE}",
    Immune="Immun(?:e|ities)",
    Resist=r"Resist\b",
    SR=f"SR{_FIGURE}",
    Weaknesses="Weakness(?:es)?",
    Speed="(?:Speed|Spd)",
    Melee="Melee",
    Ranged="Ranged",
    Space="Space",
    Reach="Reach",
    Special_Attacks="Special Attacks?",
)
_BELOW = labels(
    r"STATISTICS\b",
    Base_Atk="(?:Base At(?:k|tack)|BAB)",
    CMB="CMB",
    CMD="CMD",
    Feats="Feats",
    Skills="Skills",
    Languages="Languages?",
    SQ="(?:SQ|Special Qualities)",
    Combat_Gear="Combat Gear",
    Gear="(?:Other )?Gear",
)
_SCORES = pattern(
    "[,;]? ?".join(rf"(?i:{each[:3]}):? ?({NUMBER}|-{{1,2}})" for each in creature.ABILITIES)
)
_BASE_ATTACK = pattern(r"Base At(?:k|tack)\b|BAB\b")
_TACTICS = pattern(r"\b(?:TACTICS|Tactics|Before Combat|During Combat|Morale|Base Statistics)\b")
_LORE = pattern(r"ECOLOGY|Ecology|Environment|SPECIAL ABILITIES|Special Abilities|DESCRIPTION")
_MAGIC = pattern(
    r"(?:\b[A-Z][a-z]{2,15} )?"
    r"(?:Spell-[Ll]ike Abilit(?:y|ies)|(?:Spells|Extracts) (?:Prepared|Known))"
    rf"(?: ?\((?:(?:CL|caster level) ?({NUMBER}))?[^()]{{0,100}}\))?"
)
_ABILITY = re.compile(r"((?:[A-Z][\w'-]{0,20} (?:of |the )?){1,4})\((?:Ex|Su|Sp)\)")
_MINDLESS = ("mind-affecting", "poison", "sleep", "paralysis")
_SHAPELESS = ("criticals", "flanking")
_DEFENSES = {
    "(?:undead|construct|plant) traits": _MINDLESS,
    "ooze traits": (*_MINDLESS, *_SHAPELESS),
    "elemental traits": ("poison", "sleep", "paralysis", *_SHAPELESS),
    "swarm traits": _SHAPELESS,
    "amorphous": ("criticals",),
    "all-around vision|improved uncanny dodge": ("flanking",),
}
"""The immunities that each stands for."""


def _cut(text: str, start: re.Pattern[str]) -> tuple[str, str]:
    found = start.search(text)
    return (text[: found.start()], text[found.start() :]) if found else (text, "")


def _armor(draft: Draft) -> None:
    gear, parts = f"{draft.peek('Combat Gear')} {draft.peek('Gear')}".lower(), flat(draft.pop("AC"))
    if worn := re.search(rf"\+({NUMBER}) armor", parts):
        bonus, slowed = int(worn[1]), re.search("base|armor", draft.peek("Speed"))
        likely = "heavy" if bonus > 6 else "medium" if bonus > 4 or slowed else "light"
        draft.figures["armor"] = creature.armor_named(gear) or likely
        if not creature.armor_named(gear):
            draft.assumed.append(f"{likely} armor, from its +{bonus} armor bonus")
    if held := re.search(rf"\+({NUMBER}) shield", parts):
        named = re.search(r"(light|heavy|tower) (?:\w+ )?shield", gear)
        draft.figures["shield"] = shield = (
            named[1] if named else "light" if held[1] == "1" else "heavy"
        )
        if not named:
            draft.assumed.append(f"a {shield} shield, from its +{held[1]} shield bonus")
    if "touch" in parts:
        draft.unused.append("Touch and flat-footed AC")


def _defenses(draft: Draft) -> None:
    saves = {"fortitude": "Fort", "reflex": "Ref", "will": "Will"}
    draft.figures["saves"] = {
        save: draft.number(label, label, SIGNED, 0) for save, label in saves.items()
    }
    if healing := draft.take("hp", rf"regeneration ({NUMBER})(?: ?\(([^()]{{0,100}})\))?"):
        draft.figures["regeneration"] = int(healing[1])
        draft.skip("What stops its regeneration", healing[2] or "")
    if hide := draft.take("DR", rf"^({NUMBER}) ?/ ?(cold iron|[a-z]{{1,20}}|-)"):
        bypass = None if hide[2] == "-" else hide[2].lower()
        draft.figures |= {"damage_reduction": int(hide[1]), "bypass": bypass}
        if more := draft.take("DR", r"^(?:and|or) (?:cold iron|[a-z]{1,20})"):
            draft.assumed.append(f"DR {hide[0]} for DR {hide[0]} {more[0]}")
    for words, immunities in _DEFENSES.items():
        if draft.take("Immune", words) or draft.take("Defensive Abilities", words):
            draft.add("immunities", *immunities)
    draft.add("immunities", *creature.harms(draft, "Immune"))
    if draft.take("Weaknesses", r"vulnerab(?:le|ility|ilities)(?: to)?"):
        draft.add("vulnerabilities", *creature.harms(draft, "Weaknesses"))


def _maneuvers(draft: Draft) -> None:
    figures = draft.figures
    bab = draft.number("Base Atk", "Base Atk", SIGNED, figures["hit_dice"] * 3 // 4)
    cmb, cmd = creature.maneuvers(draft, bab)
    figures["bab"] = bab
    figures["cmb"] = draft.number("CMB", "CMB", SIGNED, cmb)
    figures["cmd"] = draft.number("CMD", "CMD", NUMBER, cmd)


def _specials(draft: Draft, lore: str) -> None:
    if sneak := draft.take("Special Attacks", rf"sneak attack \(?\+?({DICE})\)?"):
        draft.figures["sneak_attack"] = sneak[1]
    if draft.take("Aura", r"frightful presence(?: ?\([^()]{0,60}\))?"):
        creature.frightful(draft)
    draft.figures["single_action"] = bool(draft.take("SQ", "staggered"))
    described = (re.sub("Special Abilities ", "", each).strip() for each in _ABILITY.findall(lore))
    if lore:
        draft.unused.append("The ecology and descriptions after its figures")
        draft.skip("Special abilities", ", ".join(described).replace("SPECIAL ABILITIES ", ""))


def _file(draft: Draft, text: str) -> tuple[str, str]:
    """Fill the entries, and give the spell lists and the text after the figures."""
    # Tactics can repeat any figure, so the real scores are the last before the base attack.
    above, below = _cut(text, _BASE_ATTACK)
    scores = [*_SCORES.finditer(above)][-1:]
    if scores:
        above, below = text[: scores[0].start()], text[scores[0].end() :]
    creature.abilities(draft, list(scores[0].groups()) if scores else [])
    (above, tactics), (below, lore) = _cut(above, _TACTICS), _cut(below, _LORE)
    above, magic = _cut(above, _MAGIC)
    head, above = _cut(creature.identity(draft, above), _ABOVE)
    draft.enter(above, _ABOVE)
    draft.enter(below, _BELOW)
    if calling := re.search(r"\b(barbarian|fighter) [0-9]", flat(f"{head} {draft.peek('XP')}")):
        draft.figures.setdefault("background", {})["calling"] = calling[1]
    draft.skip("", f"{head} {draft.peek('XP').lstrip('0123456789,')}")
    if "Base Statistics" in flat(tactics):
        draft.assumed.append("the main figures, not those under Base Statistics")
    if tactics:
        draft.unused.append("Tactics")
    return re.sub(r"(?i)statistics\s?$", "", magic), flat(lore)


def read_block(draft: Draft, text: str) -> None:
    """Read what follows the name."""
    rating = pattern(rf"\(?CR:? ?({creature.RATING}|-)\)?").match(text)
    magic, lore = _file(draft, text[rating.end() if rating else 0 :])
    creature.vitals(draft)
    creature.challenge(draft, rating[1].strip("-") if rating else None)
    _armor(draft)
    _defenses(draft)
    creature.speeds(draft)
    creature.senses(draft)
    _maneuvers(draft)
    read_attacks(draft, lore)
    read_feats(draft)
    _specials(draft, lore)
    for heading, listed in sections(magic, _MAGIC):
        read_spells(draft, listed, int(heading[1] or 0))
    draft.skip_whole("XP", "Init", "Senses", "Space", "Skills", "Languages", "Combat Gear", "Gear")
