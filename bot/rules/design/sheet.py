"""The finished army's one sheet, with its figures for mass combat and for a skirmish."""

from collections.abc import Sequence

from bot.core.errors import Refusal
from bot.core.ruleset import Recruit
from bot.core.soldier import Soldier
from bot.core.spell import Spell
from bot.core.wording import filled
from bot.rules.armies import ArmySize, army_of
from bot.rules.design.draft import Design, Part
from bot.rules.skirmish.companies import Company
from bot.rules.skirmish.display import company_lines, statistics
from bot.rules.skirmish.units import derive

RULES = "skirmish"
"""The system whose card shows a designed army whole."""


def mass_combat(troop: Soldier) -> dict[str, str]:
    """Any army counts as the nearest size."""
    size = ArmySize.holding(troop.count or ArmySize.MEDIUM.soldiers)
    try:
        army = army_of(troop, size)
    except Refusal:
        return {"Army": f"A {size} army of these is under CR 1/8: too few for mass combat"}
    has = [*army.resources, *["mounts"] * bool(army.mount), *army.abilities]
    lines = {
        "Army": f"{size.title()}, ACR {army.acr}, {army.max_hp} hp",
        "Figures": f"DV {army.dv}, OM {army.om:+}{', ranged' * army.ranged}, "
        f"Morale checks {army.morale_bonus:+}",
        "March": f"speed {army.speed}, consumption {float(army.consumption):g} BP a week",
        "Has": ", ".join(has),
        "Boons": ", ".join(each for each in army.boons if not army.unfit(each)),
    }
    return filled(lines)


def skirmish(troop: Soldier) -> dict[str, str]:
    return statistics(derive(Recruit(troop, troop.name, "any")))


def one_soldier(design: Design, part: Part, soldier: Soldier) -> dict[str, str]:
    lines = {
        "Scores": _scores(soldier),
        **company_lines(Company.of(soldier, design.soldiers), design.soldiers),
        "Spells": ", ".join(each.name for each in soldier.spells),
        "Gear": _outfit(design, part),
    }
    return filled(lines)


def outfits(design: Design, spells: Sequence[Spell]) -> dict[str, str]:
    return {
        f"{kind.count:,} × {kind.name}": f"{part.method}; {_scores(kind)}; {_outfit(design, part)}"
        for part, kind in zip(design.parts, design.kinds(spells), strict=True)
        if kind.count
    }


def _scores(soldier: Soldier) -> str:
    scores = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
    return ", ".join(f"{each[:3].title()} {getattr(soldier, each) or '-'}" for each in scores)


def _outfit(design: Design, part: Part) -> str:
    purse = part.allowance(design.cr)
    if part.creature:
        return f"as its entry has it (at least {part.cost(design.cr):,} of {purse:,} gp)"
    kit = part.gear(design.cr)
    return f"{kit} ({kit.price:,} of {purse:,} gp)"
