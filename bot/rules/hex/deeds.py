"""What a unit can do after it has moved: attack, or use one of its qualities."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.core import hexes
from bot.core.forces import UNIT_LIMIT
from bot.core.grid import Square
from bot.core.orders import Aim, Verb
from bot.core.report import Weight
from bot.core.ruleset import Recruit
from bot.core.wording import plural
from bot.rules.hex import combat, losses, movement
from bot.rules.hex.kinds import KINDS, derive
from bot.rules.hex.play import Play
from bot.rules.hex.qualities import Quality
from bot.rules.hex.units import CONSTRUCT, LIVING, UNDEAD, Condition, HexUnit, Trap

REMAINS_NEEDED = 10
ANIMATION_TURNS = 6


class Power(NamedTuple):
    """A deed done to another unit."""

    verb: Verb
    quality: Quality | None
    use: Callable[[Play, HexUnit, HexUnit], None]
    unfit: Callable[[HexUnit, HexUnit], str | None] = lambda unit, target: None
    """Why it would not work on a target, wherever that stands."""

    def reach(self, unit: HexUnit) -> int:
        return 1 if self.quality else unit.reach


def _heal(quality: Quality, play: Play, unit: HexUnit, friend: HexUnit) -> None:
    gain = losses.restore(friend, unit.has(quality))
    play.report.add(Weight.DETAIL, f"{unit} restore {gain} to {friend}.", unit, friend)


def _beyond_healing(nature: str, unit: HexUnit, friend: HexUnit) -> str | None:
    if friend.nature != nature:
        return f"that works only on {nature} units"
    return f"{friend} are at full strength" if friend.strength == friend.max_strength else None


def _healing(name: str, quality: Quality, nature: str) -> Power:
    verb = Verb(name, Aim.FRIEND, f"Go beside a {nature} friend and restore its pool")
    return Power(verb, quality, partial(_heal, quality), partial(_beyond_healing, nature))


def _pacing(name: str, aim: Aim, quality: Quality, condition: Condition) -> Power:
    def use(play: Play, unit: HexUnit, target: HexUnit) -> None:
        target.undergo(condition)
        text = f"{unit} {name} {target}: {condition.move:+} Move next turn."
        play.report.add(Weight.DETAIL, text, unit, target)

    def unfit(unit: HexUnit, target: HexUnit) -> str | None:
        return "nothing changes the pace of a Slow unit" if target.has(Quality.SLOW) else None

    verb = Verb(name, aim, f"Go beside a unit and give it {condition.move:+} Move each turn")
    return Power(verb, quality, use, unfit)


def can_repel(unit: HexUnit, pool: int) -> bool:
    return pool <= 2 * unit.strength


def _repel(play: Play, unit: HexUnit, foe: HexUnit) -> None:
    if not can_repel(unit, foe.strength):
        play.tell(unit, f"try to repel {foe}, who stand their ground")
        return
    pushed = movement.drive_back(play, foe, unit, unit.has(Quality.REPEL_UNDEAD))
    if pushed:
        play.tell(unit, f"drive {foe} back {plural(pushed, 'hex', 'es')}")
    else:
        play.note(unit, f"repel {foe}, who have nowhere to go")


def _beyond_repelling(unit: HexUnit, foe: HexUnit) -> str | None:
    return None if foe.nature == UNDEAD else "that works only on undead units"


ATTACK = Power(Verb("attack", Aim.ENEMY, "Get in range and keep attacking"), None, combat.attack)
HEALING = (
    _healing("heal", Quality.HEAL, LIVING),
    _healing("heal undead", Quality.HEAL_UNDEAD, UNDEAD),
    _healing("heal construct", Quality.HEAL_CONSTRUCT, CONSTRUCT),
)
IMPEDE = _pacing("impede", Aim.ENEMY, Quality.IMPEDE, Condition(name="impeded", move=-1))
SLOW = _pacing("slow", Aim.ENEMY, Quality.SLOW_QUICKEN, Condition(name="slowed", move=-1))
QUICKEN = _pacing("quicken", Aim.FRIEND, Quality.SLOW_QUICKEN, Condition(name="quickened", move=1))
REPEL = Power(
    Verb("repel", Aim.ENEMY, "Go beside the undead and drive them back"),
    Quality.REPEL_UNDEAD,
    _repel,
    _beyond_repelling,
)
POWERS = {power.verb.name: power for power in (ATTACK, *HEALING, IMPEDE, SLOW, QUICKEN, REPEL)}


class Animation(NamedTuple):
    verb: Verb
    quality: Quality
    source: str
    """The nature of the fallen whose remains it uses."""
    stuff: str
    kind: str
    called: str


ANIMATIONS = {
    name: Animation(Verb(name, Aim.NOTHING, f"Go to the nearest {rest[2]} and raise a unit"), *rest)
    for name, rest in {
        "animate dead": (Quality.ANIMATE_DEAD, LIVING, "corpses", "Skeletons", "Risen Dead"),
        "animate wreckage": (
            Quality.ANIMATE_WRECKAGE,
            CONSTRUCT,
            "wreckage",
            "Light Constructs",
            "Scrap Walkers",
        ),
    }.items()
}


def _around(at: Square) -> list[str]:
    return [str(each) for each in (at, *hexes.neighbours(at)) if each.x >= 0]


def enough(remains: dict[str, int], at: Square) -> bool:
    return sum(remains.get(name, 0) for name in _around(at)) >= REMAINS_NEEDED


def animate(animation: Animation, play: Play, unit: HexUnit) -> None:
    """Raise a unit beside this one, if there is room."""
    forces = play.forces
    risen = derive(Recruit(KINDS[animation.kind], forces.free_name(animation.called), unit.side))
    room = [at for at in hexes.neighbours(unit.at) if play.board.fits(risen, at)]
    if not room or len(forces.units) >= UNIT_LIMIT:
        play.note(unit, "have no room to raise a unit")
        return
    remains, owed = forces.remains(animation.source), REMAINS_NEEDED
    risen.at = max(room, key=lambda at: remains.get(str(at), 0))
    for name in _around(unit.at):
        lying = remains.pop(name, 0)
        if lying > owed:
            remains[name] = lying - owed
        owed = max(0, owed - lying)
    die = play.dice.roll(10)
    risen.strength = risen.max_strength = die + 10
    risen.count = risen.strength // KINDS[animation.kind].hit_dice
    risen.damage = KINDS[animation.kind].die(risen.count)
    risen.qualities.pop(Quality.LEADER_REQUIRED, None)
    risen.qualities[Quality.LEADERLESS] = 1
    unit.cooldowns[animation.quality] = ANIMATION_TURNS
    play.reveal(unit)
    play.enter(risen)
    play.tell(
        unit, f"raise {risen} from the {animation.stuff}", f"1d10 {die} +10 = {die + 10} pool"
    )
    play.meet(risen)


def set_trap(traps: list[Trap], at: Square, damage: int) -> None:
    """A side has one trap to a hex, so a new one replaces the old. No damage clears it."""
    traps[:] = [trap for trap in traps if trap.at != at]
    if damage:
        traps.append(Trap(at=at, damage=damage))


def lay_trap(at: Square, play: Play, unit: HexUnit) -> None:
    set_trap(play.forces.side(unit.side).traps, at, unit.has(Quality.BOOBYTRAP))
    play.report.confide(Weight.NEWS, f"{unit} lay a trap at {at}.", unit.side)
