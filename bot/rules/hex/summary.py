"""A unit at a glance, for its card."""

from bot.core.checks import total
from bot.core.scene import Stat, Summary
from bot.rules.hex import display, ratings
from bot.rules.hex.board import Board
from bot.rules.hex.figures import move_name
from bot.rules.hex.units import HexForces, HexUnit, die_name


def summary(view: HexForces, unit: HexUnit) -> Summary:
    inspired = unit.present and Board(view).inspired(unit)
    traits = [
        f"led by {unit.leader}" if unit.led and unit.leader else "",
        *display.sheet(view, unit).get("Qualities", "").split(", "),
    ]
    return Summary(
        f"{unit.count:,} {unit.troop}, {unit.group}",
        (
            Stat("BAtCh", str(total(ratings.batch(unit, inspired)))),
            Stat("AC", str(total(ratings.armour(unit)))),
            Stat("Damage", die_name(ratings.damage_die(unit))),
            Stat("Move", move_name(ratings.pace(unit))),
            Stat("Panic", str(total(ratings.panic(unit, inspired)))),
        ),
        traits=tuple(filter(None, traits)),
    )
