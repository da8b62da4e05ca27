"""A D&D 5e stat block, in the layout of 2014 or 2024, converted as docs/statblocks.md says."""

import re
from math import ceil

from bot.core.soldier import ability_modifier
from bot.library.statblocks import creature
from bot.library.statblocks.actions import HEADING, read_features
from bot.library.statblocks.draft import Draft, labels
from bot.library.statblocks.text import NUMBER, SIGNED, flat, pattern

_LABELS = labels(
    r"(?i:(?:Ability Score )?Mod Save)",
    AC=r"(?:Armou?r Class|AC)\b",
    Initiative="Initiative",
    hp=r"(?:Hit Points|HP)\b",
    Speed="Speed",
    Scores=r"(?=(?:STR|Str) ?(?:DEX|Dex|[0-9]{1,2} (?:\(|[-+][0-9]+ [-+])))",
    Saving_Throws="(?:Saving Throws|Saves)",
    Skills="Skills",
    Vulnerabilities="(?:Damage )?Vulnerabilit(?:y|ies)",
    Resistances="(?:Damage )?Resistances?",
    Condition_Immunities="Condition Immunities",
    Immunities="(?:Damage )?Immunities",
    Gear="Gear",
    Senses="Senses",
    Languages="Languages",
)
_RATING = pattern(
    rf"\b(?:Challenge(?: Rating)?|CR):? ?(?:({creature.RATING})|-|None)(?: ?\([^()]{{0,80}}\))?"
)
_PROFICIENCY = pattern(rf"Proficiency Bonus(?: \(PB\))?:? \+{NUMBER}")
_WEAPONS = (
    r"bludgeoning,? piercing,? (?:and )?slashing"
    r"( (?:damage )?from non-?magical (?:attacks|weapons)(?: [^;]{0,60}(silver|adamantine)\w*"
    r"(?: weapons)?)?)?"
)
_REDUCTIONS = {"Resistances": 5, "Immunities": 10}
_SAVES = {"fortitude": "constitution", "reflex": "dexterity", "will": "wisdom"}


def _abilities(draft: Draft, head: str) -> None:
    """The newer layout has a save beside each score, and the older a line of the good ones."""
    rows = [
        re.search(rf"(?i)\b{each[:3]} ?({NUMBER}) {SIGNED} ({SIGNED})", head)
        for each in creature.ABILITIES
    ]
    scores = [row[1] for row in rows if row]
    scores = scores or re.findall(rf"({NUMBER}) ?\({SIGNED}\)", flat(draft.pop("Scores")))
    creature.abilities(draft, scores if len(scores) == len(rows) else [])
    saves = draft.figures["saves"] = {}
    for save, ability in _SAVES.items():
        row = rows[creature.ABILITIES.index(ability)]
        good = draft.take("Saving Throws", rf"\b{ability[:3]}[a-z]{{0,9}} ({SIGNED})")
        usual = ability_modifier(draft.figures.get(ability, 10))
        saves[save] = int(row[2]) if row else int(good[1]) if good else usual
    draft.pop("Scores")


def _maneuvers(draft: Draft) -> None:
    figures = draft.figures
    bab = max(2, 1 + ceil(figures["cr"] / 4))
    cmb, cmd = creature.maneuvers(draft, bab)
    figures |= {"bab": bab, "cmb": cmb, "cmd": cmd}
    draft.assumed.append(
        f"converted from D&D 5e: base attack +{bab} is its proficiency bonus, which gives CMB "
        f"{cmb:+} and CMD {cmd}; Fortitude, Reflex and Will are its Con, Dex and Wis saves"
    )


def _defenses(draft: Draft) -> None:
    gear = f"{draft.peek('AC')} {draft.peek('Gear')}".lower()
    draft.figures["armor"] = creature.armor_named(gear) or "none"
    if "shield" in gear:
        draft.figures["shield"] = "heavy"
        draft.assumed.append("its shield is a heavy one")
    if not re.search("with|while|form", gear):
        draft.pop("AC")
    for label, amount in _REDUCTIONS.items():
        if found := draft.take(label, _WEAPONS):
            bypass = found[2] or ("magic" if found[1] else None)
            draft.figures |= {"damage_reduction": amount, "bypass": bypass}
            draft.assumed.append(f"DR {amount}/{bypass or '-'} for its {label.lower()} to weapons")
    for label in ("Immunities", "Condition Immunities"):
        draft.add("immunities", *creature.harms(draft, label))
    draft.add("vulnerabilities", *creature.harms(draft, "Vulnerabilities"))
    if draft.figures.get("kind") in ("undead", "construct"):
        draft.figures["constitution"] = None
        draft.assumed.append("no Constitution and no fear, like all the undead and constructs here")


def read_block(draft: Draft, text: str) -> None:
    """Read what follows the name."""
    text = _PROFICIENCY.sub("", text)
    rating, heading = _RATING.search(text), HEADING.search(text)
    end = heading.start() if heading else len(text)
    if rating and _LABELS.search(text, 0, rating.start()):
        end = min(end, rating.end())
    head = flat(creature.identity(draft, _RATING.sub("", text[:end])))
    if outlook := re.search(r"(?i)(?<!non-)\b(lawful|chaotic)\b", head):
        draft.figures["background"] = {"alignment": outlook[1].lower()}
    first = _LABELS.search(head)
    draft.enter(head[first.start() if first else 0 :], _LABELS)
    creature.vitals(draft)
    creature.challenge(draft, rating[1] if rating else None)
    _abilities(draft, head)
    _maneuvers(draft)
    _defenses(draft)
    creature.speeds(draft)
    creature.senses(draft)
    read_features(draft, text[end:])
    draft.skip_whole("Initiative", "Skills", "Gear", "Senses", "Languages")
