"""A view of a siege, as a scene to draw and as lines to read."""

from collections import Counter

from bot.core import names
from bot.core.scene.siege import Earthwork, Gauge, Harbour, SiegeScene, Stretch
from bot.core.wording import plural
from bot.rules.fortifications.walls import Front
from bot.rules.hosts.calendar import MONTH
from bot.rules.siege import blockade, bombardment, masonry, works
from bot.rules.siege.army import GATE, STRETCHES, Army, Job, place_name
from bot.rules.siege.days import span
from bot.rules.siege.state import Siege, Stage


def _tunnel(view: Siege, army: Army, job: Job, stretch: int) -> Earthwork | None:
    if stretch not in army.tunnels and not army.plan.task(job, stretch):
        return None
    tunnel = works.tunnel_at(view, army, stretch)
    return Earthwork(tunnel.feet, tunnel.needed, secret=not tunnel.found)


def _bombarded(view: Siege, place: int) -> bool:
    shooting = view.stage is Stage.BESIEGED and bool(bombardment.artillery(view))
    return shooting and view.besiegers.plan.aim == place


def _stretch(view: Siege, front: Front, place: int) -> Stretch:
    shares = tuple(hp / masonry.full(front, place) for hp in masonry.hit_points(front, place))
    if place == GATE:
        return Stretch(shares, bombarded=_bombarded(view, place))
    height = masonry.bank(front, place)
    bank = Earthwork(height, front.wall.height, place in works.sheltered(view))
    return Stretch(
        shares,
        bank if height or view.besiegers.plan.task(Job.EMBANKMENT, place) else None,
        _tunnel(view, view.besiegers, Job.MINE, place),
        _tunnel(view, view.garrison, Job.COUNTERMINE, place),
        _bombarded(view, place),
    )


def _strength(army: Army, rations: int | None = None) -> Gauge:
    units, soldiers = army.host.standing, army.host.soldiers
    notes = [plural(len(units), "unit"), *["sick"] * any(each.sick for each in units)]
    if rations is not None:
        notes.append(f"food for {plural(rations, 'day')}" if rations else "starving")
    return Gauge(army.side, f"{soldiers:,}", soldiers / max(1, army.mustered), ", ".join(notes))


def _food(view: Siege) -> Gauge:
    town = view.town
    left = (
        plural(town.food // MONTH, "month") if town.food >= 3 * MONTH else plural(town.food, "day")
    )
    cut_off = view.stage is Stage.BESIEGED and not blockade.leak(view)
    note = f"{town.population:,} people{', cut off' * cut_off}"
    return Gauge("Food", left, town.food / (town.figures.holds_out * MONTH), note)


def scene(view: Siege) -> SiegeScene:
    front, encamped = view.front, view.stage is not Stage.LIFTED
    shut = encamped and view.besiegers.worker(Job.BLOCKADE)
    engines = Counter(str(each.kind) for each in view.besiegers.host.engines if each.hp)
    return SiegeScene(
        title=view.name,
        status=view.status,
        season=view.season,
        population=view.town.figures.least,
        height=front.wall.height if front else 0,
        timber=bool(front and front.wall.wooden),
        stretches=tuple(_stretch(view, front, place) for place in STRETCHES) if front else (),
        gate=_stretch(view, front, GATE) if front else None,
        engines=tuple(engines.items()),
        gauges=(_strength(view.besiegers, view.rations), _strength(view.garrison), _food(view)),
        harbour=(Harbour.BLOCKADED if shut else Harbour.OPEN) if view.town.port else None,
        encamped=encamped,
        fallen=view.stage.taken,
        burning=view.stage in (Stage.SACKED, Stage.PUT_TO_THE_SWORD),
    )


def prospects(view: Siege) -> str:
    """Say in a line how the town might fall."""
    if view.away:
        return "The result of the assault comes back here when that battle is ended."
    if view.stage is not Stage.BESIEGED:
        return f"{view.besiegers.side} must decide its fate." * (view.stage is Stage.FALLEN)
    front, leak = view.front, blockade.leak(view)
    lines = []
    if front and (breaches := masonry.breached(front)):
        where = names.listing(map(place_name, breaches))
        lines.append(f"Open to an assault until tonight's repairs: {where}.")
    if front and (ramps := [s for s in STRETCHES if masonry.bank(front, s) >= front.wall.height]):
        lines.append(f"Troops can walk up onto {names.listing(map(place_name, ramps))}.")
    hunger = f"Cut off, it can hold out for {span(view.town.food)}."
    return " ".join([*lines, f"Food still comes in: {leak}." if leak else hunger])


def standing_orders(view: Siege, army: Army) -> list[str]:
    plan, besieging = army.plan, army.side == view.besiegers.side
    lines = []
    if plan.aim is not None and besieging:
        night = len(bombardment.night_battery(view)) * plan.by_night
        also = f", {night} of them by night too" * bool(night)
        lines.append(f"The engines bombard {place_name(plan.aim)}{also}.")
    elif not besieging and view.front:
        first = "the worst damage" if plan.aim is None else place_name(plan.aim)
        mended = bombardment.REPAIR * sum(each.power for each in army.host.standing)
        lines.append(f"The units repair up to {mended:,} hp a night, {first} first.")
    lines += ["Carcasses go over the wall."] * plan.carcasses
    for task in plan.tasks:
        dug = task.stretch if task.job in (Job.MINE, Job.COUNTERMINE) else None
        known = dug and (
            "known to the enemy" if works.tunnel_at(view, army, dug).found else "secret"
        )
        lines.append(f"{task.unit}: {task}{f', which is {known}' if known else ''}.")
    return lines


def roster(army: Army) -> list[str]:
    """List an army's units and engines."""
    host, lines = army.host, []
    for unit in host.standing:
        woes = ", sick" * unit.sick + f", {plural(unit.hungry, 'day')} unfed" * bool(unit.hungry)
        lines.append(f"{unit.name}: {unit.count:,}, power {unit.power}{woes}")
    lines += [f"{host.followers:,} camp followers"] * bool(host.followers)
    engines = Counter(str(each) for each in host.engines if each.hp)
    return lines + [f"{count} × {engine}" for engine, count in engines.items()]


def wall_sheet(front: Front) -> list[str]:
    def line(place: int) -> str:
        left = ", ".join(map(str, masonry.hit_points(front, place)))
        return f"{place_name(place).capitalize()}: {left} of {masonry.full(front, place)} hp"

    return list(map(line, masonry.PLACES))
