"""A unit at a glance, for its card."""

from bot.core.scene import Attack, Stat, Summary
from bot.core.wording import bonuses
from bot.rules.squares.sizes import FEET_PER_SQUARE
from bot.rules.tactical import display, leaders
from bot.rules.tactical.arms import Arm
from bot.rules.tactical.assault import display as assault
from bot.rules.tactical.board import Board
from bot.rules.tactical.units import TacticalForces, TacticalUnit


def _attack(arm: Arm) -> Attack:
    parts = [bonuses(arm.attack), f"damage {arm.damage:+}"]
    if arm.range:
        parts.append(f"{arm.range * FEET_PER_SQUARE} ft")
    elif (arm.threat, arm.critical) != (20, 2):
        parts.append(f"{f'{arm.threat}–20/' * (arm.threat < 20)}×{arm.critical}")
    return Attack(arm.name, " · ".join(parts), bool(arm.range))


def summary(view: TacticalForces, unit: TacticalUnit) -> Summary:
    sheet = display.sheet(view, unit)
    nerve = leaders.morale_check(Board(view), unit).chance
    traits = [
        f"led by {unit.leader.name}" if unit.leader and not unit.alone else "",
        "casts spells" * ("Spells" in sheet),
        *sheet.get("Abilities", "").split("; "),
        *(str(each) for each in unit.engines if not each.design.shot),
        *unit.feats,
    ]
    return Summary(
        f"{unit.count:,} × {unit.hit_dice} HD, {unit.size}{', mounted' * unit.mounted}",
        (
            Stat("AC", str(unit.ac)),
            Stat("Power", str(unit.power)),
            Stat("Speed", str(unit.pace)),
            Stat("CMB", f"{unit.cmb:+}"),
            Stat("CMD", str(unit.cmd)),
            Stat("Morale", "100%" if unit.dauntless else f"{nerve:.0%}"),
        ),
        (*assault.on_card(unit), *map(_attack, unit.arms)),
        tuple(filter(None, traits)),
    )
