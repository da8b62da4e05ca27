"""Lists of spells, of which those that the bot knows are kept."""

import re
from functools import cache

from bot.core.names import fold
from bot.core.spell import Prepared, Spell
from bot.library.spells import spells
from bot.library.statblocks.draft import Draft
from bot.library.statblocks.text import NUMBER, bare, items, pattern, sections

_GROUP = pattern(
    r"(?i)(?<![\w(/])(?:(?P<free>constant|at.will|cantrips|0(?:th)?)"
    rf"|(?P<daily>{NUMBER}) ?/ ?(?:day|week|month|year)(?: each)?|[1-9](?:st|nd|rd|th)(?:.level)?)"
    rf"(?: ?\((?:(?P<slots>{NUMBER})(?:/day| slots?)?|(?P<endless>at.will))\))? ?[-:](?!level)"
)
_FOOTNOTE = pattern(r" (?=D [Dd]omain|Domains?\b|Bloodline|Mystery|Patron|Opposition|Prohibited)")
_METAMAGIC = re.compile(
    r"^(?:(?:empowered|enlarged|extended|heightened|maximized|quickened|silent|still|widened) )+"
)
_OTHER_NAMES = {
    "cure wounds": "cure light wounds",
    "mass cure wounds": "mass cure light wounds",
    "melf's acid arrow": "acid arrow",
    "evard's black tentacles": "black tentacles",
}
_LOOKALIKES = re.compile(
    r"bless (?:water|weapon)|daze monster|flare burst|delayed blast fireball|lesser confusion"
    r"|remove fear|symbol of (?:fear|sleep)|mass (?:cure serious wounds|daze|hold person)"
)
"""Other spells, which a line's end could cut down to the name of a known one."""


@cache
def _known() -> dict[str, Spell]:
    known = {fold(spell.name): spell for spell in spells()}
    return known | {other: known[name] for other, name in _OTHER_NAMES.items()}


def _spell(item: str) -> Spell | None:
    return _known().get(_METAMAGIC.sub("", fold(bare(item))))


def _whole(name: str) -> bool:
    return bool(_spell(name) or _LOOKALIKES.fullmatch(fold(name)))


def _uses(draft: Draft, group: re.Match[str], kept: list[str]) -> list[int | None]:
    if group["free"] or group["endless"]:
        return [None] * len(kept)
    if group["slots"]:
        share, spare = divmod(int(group["slots"]), len(kept))
        if len(kept) > 1:
            shared = ", ".join(map(bare, kept))
            draft.assumed.append(f"{group['slots']} slots are shared out among {shared}")
        return [max(1, share + (place < spare)) for place in range(len(kept))]
    counts = (re.search(rf"[(,;] ?({NUMBER}) ?[,;)]", item) for item in kept)
    return [int(count[1] if count else group["daily"] or 1) for count in counts]


def _learn(draft: Draft, item: str, uses: int | None, level: int, dc: int | None) -> None:
    if printed := re.search(rf"DC ({NUMBER})", item):
        dc = int(printed[1])
    given = {"spell": _spell(item), "uses": uses, "caster_level": level}
    new = Prepared.model_validate(given | ({"dc": dc} if dc else {}))
    if not dc and new.spell.save:
        draft.assumed.append(f"{new.name}: DC {new.dc}, the least for its level")
    if fold(bare(item)) != fold(new.name):
        draft.assumed.append(f"{bare(item)} is cast as {new.name}")
    book = {each.name: each for each in draft.figures.get("spells", [])}
    if old := book.get(new.name):
        if (old.caster_level, old.dc) != (new.caster_level, new.dc):
            draft.assumed.append(f"{old.name}: always caster level {old.caster_level}, DC {old.dc}")
        new = old.model_copy(update={"uses": old.uses and uses and min(999, old.uses + uses)})
    draft.figures["spells"] = [*(book | {new.name: new}).values()]


def read_spells(draft: Draft, text: str, level: int | None, dc: int | None = None) -> None:
    """Read lines such as "3rd (5/day)-fireball (DC 17), haste" or "1/day each: bane, sleep"."""
    left: list[str] = []
    groups = list(sections(text, _GROUP))
    for group, listed in groups:
        kept: list[str] = []
        for item in items(_FOOTNOTE.sub(",", listed), _whole):
            (kept if _spell(item) and "already cast" not in item else left).append(item)
        if kept and not level:
            level = draft.figures["hit_dice"]
            draft.assumed.append(f"caster level {level}, from its Hit Dice")
        for item, uses in zip(kept, _uses(draft, group, kept) if kept else [], strict=True):
            _learn(draft, item, uses, level or 1, dc)
    draft.skip("Spells", ", ".join(left) if groups else text)
