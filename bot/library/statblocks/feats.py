"""Feats, whose names tell a lost comma from a wrapped line."""

import re

from bot.core.model import NAME_LIMIT
from bot.core.names import fold
from bot.library.statblocks.draft import Draft
from bot.library.statblocks.text import items

MOST_FEATS = 40
_IN_PLAY = re.compile(
    "(?:great )?cleave|(?:far|point blank|precise|rapid) shot|(?:power|ride by) attack"
    "|spirited charge"
)
_OTHERS = re.compile(
    "(?:improved |greater )?(?:"
    "ability focus|acrobatic(?: steps)?|agile maneuvers|alertness|animal affinity|arcane strike"
    "|athletic|augment summoning|awesome blow|blind fight|brew potion|bull rush|channel smite"
    "|combat (?:casting|expertise|reflexes)|command undead|craft (?:rod|staff|wand|wondrous item)"
    "|critical(?: focus)?|dazzling display|deadly (?:aim|stroke)|deceitful|deflect arrows"
    "|defensive combat training|diehard|disarm|dodge|double slice|endurance|eschew materials"
    "|extra \\w+|feint|flyby attack"
    "|(?:empower|enlarge|extend|heighten|maximize|quicken|silent|still|widen) spell"
    "|grapple|great fortitude|hover|initiative|intimidating prowess|iron will|leadership"
    "|lightning reflexes|lunge|manyshot|mobility|mounted (?:archery|combat)|multiattack"
    "|natural (?:armor|attack|spell)|nimble moves|overrun|persuasive|precise shot|quick draw"
    "|rapid reload|run|scribe scroll|selective channeling|self sufficient|shatter defenses"
    "|shield (?:bash|focus)|shot on the run|skill focus|snatch|spell (?:focus|penetration)"
    "|spring attack|stand still|stealthy|step up|stunning fist|sunder|toughness|trample|trip"
    "|two weapon (?:defense|fighting|rend)|unarmed strike|vital strike|whirlwind attack|wingover"
    "|weapon (?:finesse|focus|specialization)|(?:exotic|martial) weapon proficiency)"
)


def _in_play(feat: str) -> bool:
    return bool(_IN_PLAY.fullmatch(fold(feat)))


def read_feats(draft: Draft) -> None:
    listed = items(draft.pop("Feats"), lambda name: _in_play(name) or _known(name))
    feats = [feat[:NAME_LIMIT] for feat in listed if feat != "-"]
    if len(feats) > MOST_FEATS:
        feats.sort(key=_in_play, reverse=True)
    draft.figures["feats"] = feats[:MOST_FEATS]
    idle = (feat for feat in feats if not _in_play(feat))
    draft.skip("Feats with no further effect", ", ".join(idle))


def _known(name: str) -> bool:
    return bool(_OTHERS.fullmatch(fold(name)))
