"""The heroes' own d20s: checks, Luck and Death saves, group checks and montages."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from bot.core.checks import Modifier, itemise, total
from bot.core.errors import Refusal
from bot.core.notation import Roll
from bot.rules.spotlight.entries import Save
from bot.rules.spotlight.heroes import Attribute, Hero

LUCK_FLOOR = 5
MONTAGE_SUCCESSES = 6


class Grade(IntEnum):
    """How a check went. The value is what it counts for in a montage."""

    TERRIBLE_FAILURE = -2
    FAILURE = -1
    SUCCESS = 1
    GREAT_SUCCESS = 2

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


def grade(result: int, attribute: int, natural: int | None) -> Grade:
    """Judge a d20 that must not pass the attribute."""
    if natural == 20 or 2 * result > 3 * attribute:
        return Grade.TERRIBLE_FAILURE
    if result > attribute:
        return Grade.FAILURE
    return Grade.GREAT_SUCCESS if 2 * result <= attribute else Grade.SUCCESS


def judge(roll: Roll, under: int | None, dc: int | None) -> Grade | None:
    """Judge a roll as a check, if it was given an attribute to stay under or a DC to reach."""
    if under and dc:
        raise Refusal("A check is either under an attribute or against a DC. Give one of them.")
    if (under or dc) and roll.natural is None:
        raise Refusal("A check is made with one d20, such as d20+3 or d20 adv.")
    if dc:
        return Grade.SUCCESS if roll.total >= dc else Grade.FAILURE
    return grade(roll.total, under, roll.natural) if under else None


class Method(StrEnum):
    """How the GM resolves an event."""

    FIGHT = "fight"
    GROUP_CHECK = "group check"
    MONTAGE = "montage"
    HARD_MONTAGE = "hard montage"
    DIRE_MONTAGE = "dire montage"
    SOCIAL = "social"


MONTAGE_FAILURES = {Method.MONTAGE: 3, Method.HARD_MONTAGE: 2, Method.DIRE_MONTAGE: 1}
COUNTED = (Method.GROUP_CHECK, *MONTAGE_FAILURES)


class Tally(NamedTuple):
    text: str
    passed: bool | None


def tally(method: Method, grades: list[Grade], heroes: int) -> Tally:
    """Add up a montage, or a group check by so many heroes (0 if they have not been named)."""
    if method is Method.GROUP_CHECK:
        won, lost = sum(g > 0 for g in grades), sum(g < 0 for g in grades)
        if not heroes:
            return Tally(f"{won} of {won + lost} passed, and more than half must", None)
        needed, allowed = heroes // 2 + 1, heroes - heroes // 2
    else:
        won, lost = sum(g for g in grades if g > 0), -sum(g for g in grades if g < 0)
        needed, allowed = MONTAGE_SUCCESSES, MONTAGE_FAILURES[method]
    passed = True if won >= needed else False if lost >= allowed else None
    return Tally(f"successes {won} of {needed}, failures {lost} of {allowed}", passed)


class Saved(NamedTuple):
    passed: bool | None
    """None when that rests on a figure that the hero has not been given."""
    working: str


def name_save(save: Save, dc: int | None) -> str:
    attribute = Attribute.CON if save.death else save.attribute
    if dc:
        return f"DC {dc} {attribute.d20_save} save" if attribute else f"DC {dc} save"
    return "Death save" if save.death else f"Luck ({attribute}) save" if attribute else "Luck save"


def make_save(hero: Hero, save: Save, die: int, dc: int | None) -> Saved:
    """Judge a save, and spend the Luck. With a `dc`, it is an ordinary save of a d20 game."""
    attribute = Attribute.CON if save.death else save.attribute
    bonus = hero.modifiers.get(attribute) if attribute else None
    if dc is not None:
        if bonus is None:
            return Saved(None, f"d20 {die} vs DC {dc} takes a save bonus of {dc - die:+} or better")
        return Saved(die + bonus >= dc, f"d20 {die} {bonus:+} = {die + bonus} vs DC {dc}")
    if save.death:
        better = max((Attribute.CON, Attribute.WILL), key=lambda a: hero.modifiers.get(a, 0))
        return _under(die, [Modifier(10), Modifier(hero.modifiers.get(better, 0), better)])
    luck = hero.current_luck
    if luck is None:
        if die == 20:
            return Saved(False, "a natural 20")
        return Saved(None, f"d20 {die} takes Luck and modifier of {die} or more")
    passed, working = _under(die, [Modifier(luck, "Luck"), Modifier(bonus or 0, attribute or "")])
    if passed and luck > LUCK_FLOOR:
        hero.luck = luck - 1
        working += f", and Luck falls to {hero.luck}"
    return Saved(passed, working)


def _under(die: int, target: list[Modifier]) -> Saved:
    return Saved(grade(die, total(target), die) > 0, f"d20 {die} vs {itemise(target)}")
