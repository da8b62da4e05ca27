"""A round: side by side, each unit moves and then attacks or uses one quality."""

from bot.core import names
from bot.core.orders import Order
from bot.core.report import Weight
from bot.rules.hex import deeds, losses, movement, orders, wishes
from bot.rules.hex.board import Sight
from bot.rules.hex.captain import Captain
from bot.rules.hex.movement import March
from bot.rules.hex.play import Play
from bot.rules.hex.qualities import Quality
from bot.rules.hex.units import Gait, HexForces, HexSide, HexUnit

_ONCE = {*deeds.ANIMATIONS, *orders.TRAPPING, deeds.REPEL.verb.name}
"""The orders that are finished by doing the deed one time."""


def play_round(play: Play) -> None:
    forces = play.forces
    if not all(side.initiative for side in forces.sides):
        _roll_initiative(play)
    for unit in forces.units:
        if unit.present and unit.hidden:
            play.meet(unit)
    # A wish earned during this round waits, so that a player can be the one to make it.
    wishers = {unit.name for unit in forces.units if unit.wishes and not unit.order}
    for side in sorted(forces.sides, key=lambda side: side.initiative):
        sight = Sight(play.board, side.name)
        for unit in in_turn(forces, side.name):
            if unit.present and unit.name in wishers and (wish := wishes.wanted(unit)):
                wishes.make(play, unit, wish)
            if unit.present:
                take_turn(play, sight, unit)
    for unit in forces.units:
        orders.review(play, unit)


def in_turn(forces: HexForces, side: str) -> list[HexUnit]:
    """List a side's units with the front rank first, which makes room for the rest."""
    east, south = forces.edge(side).step
    army = (unit for unit in forces.units if unit.side == side and unit.present)
    return sorted(army, key=lambda unit: unit.at.x * east + unit.at.y * south)


def _roll_initiative(play: Play) -> None:
    sides = play.forces.sides
    rolls: dict[str, list[int]] = {side.name: [] for side in sides}

    def tied(side: HexSide) -> bool:
        return list(rolls.values()).count(rolls[side.name]) > 1

    while level := list(filter(tied, sides)):
        for side in level:
            rolls[side.name].append(play.dice.roll(20))
    ranked = sorted(sides, key=lambda side: rolls[side.name], reverse=True)
    for place, side in enumerate(ranked, 1):
        side.initiative = place
    sums = tuple(f"{name}: d20 {', then '.join(map(str, dice))}" for name, dice in rolls.items())
    text = f"The order of play is {names.listing((side.name for side in ranked), 'then')}."
    play.report.add(Weight.NEWS, text, sums=sums)


def take_turn(play: Play, sight: Sight, unit: HexUnit) -> None:
    begin_turn(play, unit)
    leader_was_down = unit.leader_down
    if unit.panicked:
        unit.gaits = []
        losses.endure_panic(play, unit)
    else:
        orders.review(play, unit)
        captain = Captain(sight, unit)
        move(play, captain, unit)
        _act(play, captain, unit)
    if leader_was_down and unit.leader_down == leader_was_down:
        unit.leader_down -= 1


def begin_turn(play: Play, unit: HexUnit) -> None:
    """Start a unit's turn, which lasts through the enemy's until its own comes round again."""
    unit.parried = False
    if unit.conditions or unit.coming:
        renewed = {each.name for each in unit.coming}
        lasting = (c for c in unit.conditions if c.turns > 1 and c.name not in renewed)
        aged = [each.model_copy(update={"turns": each.turns - 1}) for each in lasting]
        unit.conditions, unit.coming = aged + unit.coming, []
    if unit.cooldowns:
        unit.cooldowns = {each: left - 1 for each, left in unit.cooldowns.items() if left > 1}
    if gain := losses.restore(unit, unit.has(Quality.REGEN)):
        play.note(unit, f"regenerate {gain}")


def move(play: Play, captain: Captain, unit: HexUnit) -> None:
    march, start, order = captain.march(), unit.at, unit.order
    path = movement.stretch(captain.sight, unit, march) if march else []
    setback = march and order and not path and _setback(captain.sight, unit, order, march)
    if march and movement.walk(play, unit, path):
        unit.gaits = [Gait.MOVE, *march.gaits]
        how = "force the march" if Gait.FORCED in march.gaits else "move"
        play.note(unit, f"{how} from {start} to {unit.at}")
    else:
        unit.gaits = []
    if order and setback:
        orders.finish(play, unit, f"drop the order to {order.do}, since {setback}")
    elif order and order.words and path and unit.present:
        orders.finish(play, unit, f"stand at {unit.at}")


def _setback(sight: Sight, unit: HexUnit, order: Order, march: March) -> str | None:
    """Say why a unit that gets nowhere this turn should not try again."""
    if not march.path:
        return "there is no way through"
    if order.words and (other := sight.at(march.path[-1])):
        return f"{other} stand at {other.at}"
    # A place in the front rank is worth waiting for.
    fighting = order.unit or order.do == orders.ADVANCE.name
    queueing = fighting and all(map(sight.at, march.path))
    return "friends bar the way" if not queueing and movement.barred(sight, unit, march) else None


def _act(play: Play, captain: Captain, unit: HexUnit) -> None:
    deed = captain.deed()
    # The last deed is there for all to see in the unit's state, so a trap is left out of it.
    unit.last_deed = deed.name if deed and deed.target else ""
    if deed:
        deed.do(play, unit)
        if unit.order and unit.order.do in _ONCE and deed.name != deeds.ATTACK.verb.name:
            orders.finish(play, unit, "have done as they were told")
