"""What each side can order. One list serves the menus, autocomplete and typed commands."""

from dataclasses import dataclass
from enum import StrEnum

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.report import Weight
from bot.core.viewer import Viewer
from bot.rules.siege import blockade, bombardment, masonry, works
from bot.rules.siege.army import GATE, STRETCHES, Army, Job, Task, place_name
from bot.rules.siege.state import Siege, Stage


class Do(StrEnum):
    BOMBARD = "bombard"
    CEASE_FIRE = "cease fire"
    BY_NIGHT = "shoot by night"
    BY_DAY = "shoot by day only"
    CARCASSES = "hurl carcasses"
    NO_CARCASSES = "no carcasses"
    EMBANKMENT = "raise an embankment"
    MINE = "dig a mine"
    BLOCKADE = "blockade the port"
    REPAIR = "repair first"
    COUNTERMINE = "dig a countermine"
    RECALL = "recall a unit"


JOBS = {
    Do.EMBANKMENT: Job.EMBANKMENT,
    Do.MINE: Job.MINE,
    Do.COUNTERMINE: Job.COUNTERMINE,
    Do.BLOCKADE: Job.BLOCKADE,
}
ABOUT = {
    Do.BOMBARD: "Turn every engine on one stretch, or on the gate",
    Do.CEASE_FIRE: "Rest the engines",
    Do.BY_NIGHT: "Crews with darkvision shoot 12 more hours",
    Do.BY_DAY: "Rest the engines at night",
    Do.CARCASSES: "+10% to the garrison's risk of disease",
    Do.NO_CARCASSES: "Stop hurling carcasses",
    Do.EMBANKMENT: "2 ft a day, under fire without a shed",
    Do.MINE: "10 ft a day, in secret, to bring down a whole stretch",
    Do.BLOCKADE: "One unit shuts the port, so that the town can starve",
    Do.REPAIR: "The masons see to this place before any other",
    Do.COUNTERMINE: "Meets any mine at one stretch, and helps to hear others",
    Do.RECALL: "Take a unit off its work, which stays as it is",
}
_GARRISON = (Do.REPAIR, Do.COUNTERMINE)


@dataclass(frozen=True, slots=True)
class Order:
    do: Do
    place: int | None = None
    unit: str | None = None


def places(do: Do) -> tuple[int, ...]:
    """List where an order can be aimed. Most are aimed nowhere."""
    if do in (Do.BOMBARD, Do.REPAIR):
        return masonry.PLACES
    return tuple(STRETCHES) if do in JOBS and do is not Do.BLOCKADE else ()


def find_place(typed: str) -> int:
    numbered = {str(stretch): stretch for stretch in STRETCHES}
    place = numbered.get(typed.strip().lstrip("#"))
    return place or names.find(typed, masonry.PLACES, "part of the wall", place_name)


def obstacle(siege: Siege, army: Army, do: Do) -> str | None:
    """Say why a side cannot give an order, as a clause. None if it can."""
    plan, besieging = army.plan, army.side == siege.besiegers.side
    if do is Do.RECALL:
        return None if plan.tasks else "none of its units is at work"
    if besieging == (do in _GARRISON):
        return f"that is an order for the {'garrison' if besieging else 'besiegers'}"
    if not siege.front and (places(do) or do is Do.BY_NIGHT):
        return f"{siege.town.name} has no wall"
    if do in JOBS and not army.host.standing:
        return "it has no units"
    match do:
        case Do.BOMBARD | Do.BY_NIGHT if not bombardment.artillery(siege):
            return "it has no catapult, trebuchet or ballista"
        case Do.CEASE_FIRE if plan.aim is None:
            return "its engines are at rest already"
        case Do.BY_NIGHT | Do.BY_DAY if plan.by_night == (do is Do.BY_NIGHT):
            return "it does so already"
        case Do.BY_NIGHT if not bombardment.night_battery(siege):
            return "it has no crews with darkvision. The GM can rule otherwise with /siege edit"
        case Do.CARCASSES if plan.carcasses:
            return "it does so already"
        case Do.CARCASSES if not blockade.can_lob(siege):
            return "it has no catapult or trebuchet"
        case Do.NO_CARCASSES if not plan.carcasses:
            return "it is hurling none"
        case Do.BLOCKADE if not siege.town.port:
            return f"{siege.town.name} has no port"
    return None


def offered(siege: Siege, army: Army) -> list[Do]:
    return [do for do in Do if not obstacle(siege, army, do)]


def commanded(siege: Siege, viewer: Viewer) -> list[Army]:
    if armies := [army for army in siege.armies if viewer.commands(army.side)]:
        return armies
    raise Refusal("You have no side in this siege. Take one with /siege join.")


def _obeying(siege: Siege, viewer: Viewer, order: Order, side: str | None) -> Army:
    """Find the army that an order is for. The GM's goes to the one that could obey it."""
    armies = commanded(siege, viewer)
    if side:
        if (army := siege.army(side)) not in armies:
            raise Refusal(f"You do not command {army.side}.")
        return army
    if order.do is Do.RECALL:
        busy = [a for a in armies if names.search(order.unit or "", (t.unit for t in a.plan.tasks))]
        if len(busy) > 1:
            raise Refusal("Both armies have such a unit at work. Give a side.")
        return (busy or armies)[0]
    return armies[-1] if order.do in _GARRISON else armies[0]


def _set_to_work(siege: Siege, army: Army, order: Order) -> str:
    job, front, stretch = JOBS[order.do], siege.front, order.place
    built = front and stretch and masonry.bank(front, stretch) >= front.wall.height
    if job is Job.EMBANKMENT and built:
        raise Refusal(f"The embankment at stretch {stretch} is finished. Pick another stretch.")
    unit = (
        army.unit(order.unit)
        if order.unit
        else army.worker(job, stretch) or works.spare_hands(army)
    )
    if unit is None:
        raise Refusal(f"Every unit of {army.side} is at work. Name one to move, or recall one.")
    army.plan.assign(task := Task(job=job, stretch=stretch, unit=unit.name))
    exposed = job is Job.EMBANKMENT and stretch not in works.sheltered(siege)
    return f"{unit.name} go to {task}." + " With no shed, they will be shot at." * exposed


def _obey(siege: Siege, army: Army, order: Order) -> str:
    plan, where = army.plan, place_name(order.place or GATE)
    match order.do:
        case Do.BOMBARD | Do.REPAIR:
            plan.aim = order.place
            return f"The {'engines' if order.do is Do.BOMBARD else 'masons'} turn to {where}."
        case Do.CEASE_FIRE:
            plan.aim = None
            return "The engines rest."
        case Do.BY_NIGHT | Do.BY_DAY:
            plan.by_night = order.do is Do.BY_NIGHT
            return f"The engines will shoot {'day and night' if plan.by_night else 'only by day'}."
        case Do.CARCASSES | Do.NO_CARCASSES:
            plan.carcasses = order.do is Do.CARCASSES
            return (
                f"{'Carcasses' if plan.carcasses else 'No more carcasses'} will go over the wall."
            )
        case Do.RECALL:
            task = names.find(order.unit or "", plan.tasks, "unit at work", lambda each: each.unit)
            plan.tasks.remove(task)
            return f"{task.unit} leave {task}."
        case _:
            return _set_to_work(siege, army, order)


@action(Kind.ORDER, gm_only=False)
def give(play: Play[Siege], order: Order, side: str | None = None) -> str:
    siege, do = play.state, order.do
    siege.require(Stage.BESIEGED)
    army = _obeying(siege, play.actor, order, side)
    if why := obstacle(siege, army, do):
        raise Refusal(f"{army.side} cannot be told “{do}”: {why}.")
    if order.place not in (places(do) or (None,)):
        where = names.listing(map(place_name, places(do)), "or")
        raise Refusal(f"Say where: {where}." if where else f"“{do}” needs no place. Leave it out.")
    if do is Do.RECALL and not order.unit:
        working = names.listing((task.unit for task in army.plan.tasks), "or")
        raise Refusal(f"Say which unit: {working}.")
    if order.unit and do not in (*JOBS, Do.RECALL):
        raise Refusal(f"“{do}” needs no unit. Leave it out.")
    play.report.confide(Weight.NEWS, _obey(siege, army, order), army.side)
    army.plan.orders_given += 1
    return "gave an order"
