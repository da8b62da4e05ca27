"""How a unit was raised and where it stands, which each system keeps in its own way."""

from bot.core.forces import Unit
from bot.core.grid import Facing, Square
from bot.core.ruleset import Recruit
from bot.core.soldier import Leader, Soldier
from bot.rules.hex.units import HexUnit
from bot.rules.kingdom.units import KingdomUnit
from bot.rules.skirmish.units import SkirmishUnit
from bot.rules.squares.units import CardUnit
from bot.rules.tactical.units import TacticalUnit


def recruit_of(unit: Unit) -> Recruit:
    """Give the recruit that comes nearest to a unit. Its soldier is little more than a name."""
    if isinstance(unit, TacticalUnit | SkirmishUnit):
        soldier = Soldier(name=unit.troop, hit_dice=unit.hit_dice, size=unit.size, cr=unit.cr)
        card = unit.card
        return Recruit(
            soldier, unit.name, unit.side, unit.full_count, card.at, card.facing, unit.leader
        )
    if isinstance(unit, KingdomUnit):
        army = unit.army
        soldier = Soldier(name=army.troop, hit_dice=army.level, cr=army.cr)
        return Recruit(soldier, unit.name, unit.side, army.size.soldiers)
    assert isinstance(unit, HexUnit)
    leader = Leader(name=unit.leader, level=min(40, unit.leader_hd)) if unit.leader else None
    soldier = Soldier(name=unit.troop, hit_dice=1)
    return Recruit(soldier, unit.name, unit.side, unit.count, unit.at, None, leader)


def stand(unit: Unit, at: Square, facing: Facing | None) -> None:
    """Set a unit down without asking for room, as a reinforcement needs none."""
    if isinstance(unit, CardUnit):
        unit.card = unit.card._replace(x=at.x, y=at.y, facing=facing or unit.card.facing)
    else:
        assert isinstance(unit, HexUnit)
        unit.at = at
