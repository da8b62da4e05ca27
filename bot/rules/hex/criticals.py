"""The four columns of critical results: success and failure, for attacks and for parries."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.rules.hex import losses, movement
from bot.rules.hex.play import Play
from bot.rules.hex.units import CRITICALS_PER_WISH, Condition, Gait, HexUnit


class Row(NamedTuple):
    text: str
    own: Condition | None = None
    foe: Condition | None = None
    own_leader: int = 0
    foe_leader: int = 0
    """The die of turns for which that leader is incapacitated. A d1 is one turn."""
    deadly: bool = False
    panic: bool = False
    times: float = 1
    plus: int = 0
    reflects: int = 0
    blunts: bool = False
    drives_back: bool = False

    def extra(self, damage: int) -> int:
        return int(damage * (self.times - 1)) + self.plus

    def kills(self, leader_hd: int, damage: int) -> bool:
        return self.deadly and damage > leader_hd


def _muddle(text: str, *bars: str) -> Row:
    return Row(text, Condition.model_validate({"name": "muddled", "bars": bars}))


def _escape(move: int) -> Row:
    escape = Condition(name="way out", turns=2, move=move, only=Gait.RETREAT)
    return Row(f"a way out, with +{move} Move to retreat for two turns", escape)


def _distraction(by: int) -> Row:
    distracted = Condition(name="distracted", turns=2, batch=-by)
    return Row(f"distracted, with BAtCh {by} worse for two turns", distracted)


def _wedge(by: int) -> Row:
    wedged = Condition(name="wedged", batch=-by)
    return Row(f"a wedge makes the enemy's BAtCh {by} worse next turn", foe=wedged)


_STUCK = Row(
    "mired, and idle next turn",
    Condition(name="mired", bars=("move", "attack", "parry", "use qualities"), mires=True),
)

Table = Mapping[int, Row]
"""Each row under the lowest d20 that gives it, from the top down."""

ATTACK_SUCCESS: Table = {
    20: Row("a deadly blow at the enemy leader", foe_leader=8, deadly=True),
    19: Row("a heavy blow at the enemy leader", foe_leader=6),
    18: Row("a blow at the enemy leader", foe_leader=4),
    17: Row("a glancing blow at the enemy leader", foe_leader=1),
    16: Row("double damage", times=2),
    14: Row("half as much damage again", times=1.5),
    11: Row("1 more damage", plus=1),
    8: _wedge(2),
    5: _wedge(1),
    2: Row(
        "+2 Move in pursuit for two turns",
        Condition(name="eager", turns=2, move=2, only=Gait.PURSUIT),
    ),
    1: Row("a fine sight, and no more"),
}
ATTACK_FAILURE: Table = {
    20: Row("only their pride is hurt"),
    19: _muddle("no moving next turn", "move"),
    18: _muddle("no attacking next turn", "attack"),
    17: _muddle("no parrying next turn", "parry"),
    16: _muddle("nothing but a move next turn", "attack", "parry", "use qualities"),
    14: _STUCK,
    11: Row(
        "bogged down, with −1 Move for two turns",
        Condition(name="bogged down", turns=2, move=-1, mires=True),
    ),
    8: _distraction(1),
    5: _distraction(2),
    2: Row("a mishap for their leader", own_leader=4),
    1: Row("a grave mishap for their leader", own_leader=8, panic=True),
}
PARRY_SUCCESS: Table = {
    20: Row("the enemy's weapons are spoiled, for −1 damage", blunts=True),
    17: Row("the blow rebounds hard", reflects=4),
    13: Row("the blow rebounds", reflects=1),
    8: Row("the enemy is thrown back", drives_back=True),
    4: _escape(2),
    2: _escape(1),
    1: ATTACK_SUCCESS[1],
}
PARRY_FAILURE: Table = {
    20: ATTACK_FAILURE[20],
    17: Row("exposed, with AC 2 worse next turn", Condition(name="exposed", ac=-2)),
    13: Row(
        "reeling, with AC and BAtCh 2 worse next turn", Condition(name="reeling", ac=-2, batch=-2)
    ),
    8: _STUCK,
    4: Row(
        "in disarray, with −1 Move and AC and BAtCh 2 worse for two turns",
        Condition(name="disarray", turns=2, move=-1, ac=-2, batch=-2),
    ),
    2: Row("a knock for their leader", own_leader=1),
    1: ATTACK_FAILURE[2],
}


def draw(play: Play, unit: HexUnit, table: Table, what: str) -> Row:
    die = play.dice.roll(20)
    row = next(row for lowest, row in table.items() if die >= lowest)
    play.note(unit, f"{what}: {row.text}", f"d20 {die} on the table")
    return row


def count_success(play: Play, unit: HexUnit) -> None:
    unit.criticals += 1
    if unit.criticals % CRITICALS_PER_WISH == 0:
        play.alert(unit, "have earned a wish")


def _roll(play: Play, sides: int, what: str) -> tuple[int, str]:
    result = play.dice.roll(sides) if sides > 1 else 1
    return result, f"{f'1d{sides} ' * (sides > 1)}{result} {what}"


def carry_out(play: Play, row: Row, unit: HexUnit, foe: HexUnit, damage: int = 0) -> None:
    """Apply all of a row but its change to the damage, which the attack has already made."""
    for each, condition, die in ((unit, row.own, row.own_leader), (foe, row.foe, row.foe_leader)):
        if not each.present:
            continue
        if condition and not each.undergo(condition):
            play.note(each, "are Slow, and plod on unaffected")
        if die and each.led and row.kills(each.leader_hd, damage):
            losses.kill_leader(play, each, f"{damage} damage vs {each.leader_hd} HD")
        elif die and each.led:
            losses.incapacitate(play, each, *_roll(play, die, "turns"), check=row.panic)
    foe.blunted += row.blunts
    if row.reflects:
        loss, roll = _roll(play, row.reflects, "reflected")
        play.note(foe, f"lose {min(loss, foe.strength)} to their own blow", roll)
        losses.wound(play, foe, loss)
    if row.drives_back and movement.drive_back(play, foe, unit, 1):
        play.tell(unit, f"throw {foe} back")
