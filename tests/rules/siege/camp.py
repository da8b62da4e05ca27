"""Sieges set up by hand."""

from bot.core.game import Play
from bot.core.report import Report
from bot.core.soldier import Soldier, Weapon
from bot.core.viewer import GM
from bot.rules.fortifications.engines import Engine
from bot.rules.hosts.calendar import Season
from bot.rules.hosts.host import Host
from bot.rules.hosts.investment import Investment
from bot.rules.siege import days, opening, orders
from tests.loaded import Loaded

SWORD = Weapon(name="sword", attack=(3,), damage="1d8")
BOW = Weapon(name="bow", attack=(3,), damage="1d8", range=100)
FOOT = Soldier(name="Foot", hit_dice=1, ac=14, weapons=(SWORD,))
ARCHERS = Soldier(name="Archers", hit_dice=1, ac=14, weapons=(SWORD, BOW))
DWARVES = FOOT.model_copy(update={"name": "Dwarf Axes", "darkvision": True})
DEAD = Soldier(name="Skeletons", hit_dice=1, kind="undead", weapons=(SWORD,))


def host(name, troops, engines=(), followers=0):
    army = Host(name=name, followers=followers, engines=[Engine(kind=kind) for kind in engines])
    for soldier in troops:
        army.enlist(soldier, 100)
    return army


def siege(population=6000, engines=(), outside=(FOOT,), inside=(), followers=0, **given):
    """The Crown before Harrow, a small city unless the population says otherwise."""
    usual = {"port": False, "season": Season.SPRING, "dry": False, "food": None}
    hosts = host("Crown", outside, engines, followers), host("Town", inside)
    return opening.lay(Investment(*hosts, town="Harrow", population=population, **usual | given))


def do(state, action, dice=None, actor=GM):
    """Carry an action out, and give its report. The dice roll high unless others are given."""
    report = Report()
    action.resolve(Play(state, actor, dice or Loaded(then=100), report))
    return report


def order(state, what, place=None, unit=None, actor=GM):
    return do(state, orders.give(orders.Order(orders.Do(what), place, unit)), actor=actor)


def wait(state, count=1, dice=None):
    return told(do(state, days.advance(count), dice))


def told(report, viewer=GM):
    seen = (entry for entry in report.entries if viewer.sees(entry.known_to))
    return "\n".join(line for entry in seen for line in (entry.text, *entry.sums))
