"""The GM's last word: reinforcements, engines, the wall and the tunnels."""

from bot.core import names
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.model import refusing
from bot.core.report import Weight
from bot.core.ruleset import Recruit
from bot.core.soldier import Soldier
from bot.rules.fortifications.engines import Engine
from bot.rules.hosts.host import COMPANY_LIMIT, ENGINE_LIMIT
from bot.rules.siege import masonry, works
from bot.rules.siege.army import GATE, place_name
from bot.rules.siege.state import Siege, Stage
from bot.rules.squares.sizes import usual_count
from bot.rules.tactical.design import derive


def _within(value: int, most: int, what: str) -> int:
    if not 0 <= value <= most:
        raise Refusal(f"{what} is from 0 to {most:,} here.")
    return value


@action(Kind.CHANGE)
def set_wall(
    play: Play[Siege], place: int, hp: int | None, section: int | None, embankment: int | None
) -> str:
    """Set the hit points of a stretch or of one section of it, or the height of its embankment."""
    siege, where = play.state, place_name(place)
    siege.require(Stage.BESIEGED)
    if not (front := siege.front):
        raise Refusal(f"{siege.town.name} has no wall.")
    if hp is None and (embankment is None or section):
        raise Refusal("Give hp, or the height of an embankment.")
    if place == GATE and (section or embankment is not None):
        raise Refusal("The gate has no sections and no embankment. Give only hp.")
    if hp is not None:
        _within(hp, masonry.full(front, place), "hp")
        if section:
            masonry.set_hit_points(front, place, section - 1, hp)
        else:
            masonry.set_all(front, place, hp)
        part = f"section {section} of " * bool(section)
        play.report.add(Weight.NEWS, f"The GM sets {part}{where} to {hp:,} hp.")
    if embankment is not None:
        masonry.set_bank(front, place, _within(embankment, front.wall.height, "An embankment"))
        play.report.add(Weight.NEWS, f"The GM sets the embankment at {where} to {embankment} ft.")
    return "changed the wall"


@action(Kind.CHANGE)
def set_tunnel(play: Play[Siege], side: str, stretch: int, feet: int, found: bool | None) -> str:
    """Set the length of a mine or a countermine. At 0 feet it is gone."""
    siege = play.state
    siege.require(Stage.BESIEGED)
    if not siege.front or stretch == GATE:
        raise Refusal("A tunnel runs to a stretch of wall.")
    army = siege.army(side)
    tunnel = army.tunnels[stretch] = works.tunnel_at(siege, army, stretch)
    tunnel.feet = _within(feet, tunnel.needed, "A tunnel's length")
    tunnel.found = tunnel.found if found is None else found
    text = f"The GM sets the tunnel of {army.side} at stretch {stretch} to {feet} ft."
    play.report.confide(Weight.NEWS, text, *(siege.sides() if tunnel.found else [army.side]))
    if not feet:
        del army.tunnels[stretch]
    return "changed a tunnel"


@action(Kind.CHANGE)
def reinforce(
    play: Play[Siege], side: str, soldier: Soldier, count: int | None, copies: int
) -> str:
    play.state.require(Stage.BESIEGED)
    army = play.state.army(side)
    count = count or usual_count(soldier)
    derive(Recruit(soldier, soldier.name, army.side, count))  # It must fit on a card in an assault.
    if len(army.host.companies) + copies > COMPANY_LIMIT:
        raise Refusal(f"An army holds at most {COMPANY_LIMIT} units.")
    with refusing(f"{soldier.name} cannot be added"), play.state.counting("reinforcements"):
        units = [army.host.enlist(soldier, count).name for _ in range(copies)]
    army.mustered += count * copies
    play.report.add(Weight.NEWS, f"{names.listing(units)} join {army.side}, {count:,} to a unit.")
    if play.state.guests:
        play.report.add(Weight.NEWS, "They serve in this siege only, and do not join the campaign.")
    return "added units"


@action(Kind.CHANGE)
def equip(play: Play[Siege], side: str | None, engine: Engine, count: int) -> str:
    """Add so many engines or, with a negative count, take them away."""
    play.state.require(Stage.BESIEGED)
    army = play.state.army(side) if side else play.state.besiegers
    engines = army.host.engines
    if len(engines) + count > ENGINE_LIMIT:
        raise Refusal(f"An army holds at most {ENGINE_LIMIT} engines.")
    alike = [each for each in engines if str(each) == str(engine)]
    if not count or len(alike) < -count:
        raise Refusal(f"{army.side} has {len(alike)} × {engine}. Give a count that changes that.")
    for _ in range(count):
        engines.append(engine.model_copy())
    for each in alike[: max(0, -count)]:
        engines.remove(each)
    change = f"gains {count}" if count > 0 else f"loses {-count}"
    play.report.add(Weight.NEWS, f"{army.side} {change} × {engine}, at {engine.price:,} gp each.")
    return "changed the engines"
