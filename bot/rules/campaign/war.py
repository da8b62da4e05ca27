"""Armies going out to a battle and coming back. Nothing else here knows what a battle is."""

import json
from math import ceil, sqrt

from bot.core import names
from bot.core.battlefield import Battlefield
from bot.core.errors import Refusal
from bot.core.game import Play
from bot.core.model import NAME_LIMIT
from bot.core.report import Weight
from bot.core.scene import Icon
from bot.core.soldier import Soldier, Weapon
from bot.core.wording import free_name
from bot.rules.battle import guests, storming
from bot.rules.battle.rounds import reassess
from bot.rules.battle.state import Battle
from bot.rules.battle.view import DRAW
from bot.rules.campaign.books import Books
from bot.rules.campaign.mustering import Draft
from bot.rules.campaign.pieces import Army, Town
from bot.rules.campaign.state import Campaign
from bot.rules.domain import Column, Homecoming, Levy
from bot.rules.fortifications.engines import Engine
from bot.rules.fortifications.walls import WIDEST_FRONT, Front, WallKind
from bot.rules.hosts import field
from bot.rules.hosts.host import COMPANY_LIMIT, Host
from bot.rules.tactical import Tactical, TacticalForces
from bot.rules.tactical.terms import Camp

RULES = "tactical"
RIOTER = Soldier(
    name="Rioters",
    icon=Icon.PITCHFORK,
    hit_dice=1,
    hit_die=6,
    cr=0.25,
    weapons=(Weapon(name="club", attack=(0,), damage="1d6"),),
)


def rioters(town: Town) -> Host:
    mob = Host(name=f"{town.name[: NAME_LIMIT - 8]} rioters")
    for size in Draft(RIOTER, min(town.rioters, 100 * COMPANY_LIMIT)).units:
        mob.enlist(RIOTER, size)
    return mob


def foe(campaign: Campaign, army: Army, typed: str) -> Army | Town:
    """Find another nation's army, or a settlement that is in revolt, where this army is."""
    enemy = names.find(typed, campaign.foes(), "army or riot", lambda each: each.name)
    if isinstance(enemy, Army) and enemy.nation == army.nation:
        raise Refusal(f"{enemy.name} also serves {army.nation}. Name another nation's army.")
    place = enemy.at if isinstance(enemy, Army) else enemy.name
    # Only the GM knows the map, and so whether armies on the road have met.
    if place != army.at and not (army.march or (isinstance(enemy, Army) and enemy.march)):
        raise Refusal(f"{army.name} is at {army.at}, not at {place}. Use /campaign march first.")
    return enemy


def _troops(party: Army | Town) -> Host:
    host = party if isinstance(party, Army) else rioters(party)
    field.require_fit(host)
    return host


def battlefield(campaign: Campaign, typed: str, enemy: str | None) -> Battle:
    """Set up an empty battle with room for an army, and for its enemy or one of the GM's."""
    army = campaign.army(typed)
    other = foe(campaign, army, enemy) if enemy else None
    hosts = [_troops(each) for each in (army, other) if each]
    ours = free_name(army.nation, [DRAW])
    theirs = other.nation if isinstance(other, Army) else hosts[1].name if other else "The Enemy"
    name, sides = f"The Battle of {army.at}"[:NAME_LIMIT], (ours, free_name(theirs, [DRAW, ours]))
    cards = max(len(field.fit(host)) for host in hosts)
    files = max(8, ceil(sqrt(3 * cards)))
    width = storming.CARD_FILES * files + 4
    if isinstance(other, Army) and other.fortified:
        wall = Front.whole(WallKind.CAMP, min(WIDEST_FRONT, width))
        return storming.lay_out(name, *sides, wall, cards)
    depth = max(20, storming.CARD_RANKS * ceil(cards / files) + 12)
    return Battle(name=name, forces=Tactical().muster(sides, Battlefield.plain(width, 2 * depth)))


def to_battle(play: Play[Campaign], typed: str, enemy: str | None) -> Column:
    campaign = play.state
    army = campaign.own_army(play.actor, typed)
    parties = [army, foe(campaign, army, enemy)] if enemy else [army]
    return Column([Levy(each.name, _troops(each).name, _troops(each)) for each in parties], RULES)


def arrive(play: Play[Battle], column: Column, typed: str | None) -> list[tuple[str, str]]:
    """Draw up an army on the side that is named or is its nation's, and its enemy on another."""
    battle, first, last = play.state, column.levies[0].troops, column.levies[-1].troops
    guests.admit(play, RULES, sum(len(levy.troops.companies) for levy in column.levies))
    forces = storming.tactical(battle)
    ours = guests.side(play, typed or (first.nation if first.nation in battle.sides() else None))
    placed = []
    others = [side for side in battle.sides() if side != ours]
    theirs = last.nation if isinstance(last, Army) and last.nation in others else others[0]
    for levy, side in zip(column.levies, (ours, theirs), strict=False):
        host: Host = levy.troops
        roll = field.deploy(forces, host, side)
        if isinstance(host, Army) and (host.wagons or host.fortified):
            forces.terms(side).camp = Camp.FORTIFIED if host.fortified else Camp.OPEN
        soldiers = sum(company.count for company in field.fit(host))
        text = f"{host.name} takes the field for {side}: {soldiers:,} in {len(roll)} units."
        play.report.add(Weight.NEWS, text, *forces.units[-len(roll) :])
        storming.equip(battle, side, [each for each in host.engines if each.design.shot])
        placed.append((side, json.dumps(roll)))
    reassess(battle, play.report)
    return placed


def come_back(books: Books, back: Homecoming, town: Town | None, armies: list[Army]) -> None:
    battle: Battle = back.theatre
    winner = None if battle.winner == DRAW else battle.winner
    forces = field.tended(storming.tactical(battle), winner, books.dice, books.report)
    rolls = {(each.key, each.side): json.loads(each.handle) for each in battle.guests}
    sides = {each.key: each.side for each in back.armies}
    captor = next((each.key for each in battle.guests if each.side == winner), None)
    saved = {side: _saved(forces, side, winner) for side in sides.values()}
    for army in armies:
        side, general = sides[army.name], army.general
        field.recover(forces, army, side, rolls[army.name, side], army.name == captor)
        _limber_up(books, army, saved[side])
        if army.general != general:
            books.tell(f"{general.name} fell. If they lived, /campaign army general restores them.")
        if forces.terms(side).plundered and army.rations:
            books.tell(f"Looters took all {army.rations:,} rations of {army.name}.")
            army.rations = 0
    if town:
        side = sides[town.name]
        roll = rolls[town.name, side]
        dead = sum(unit.record.dead for unit in forces.units if unit.number in roll.values())
        dead = -books.populate(town, -dead, "rioters killed")
        quelled = winner not in (None, side)
        town.riot = 0 if quelled else town.riot
        fate = "is put down" if quelled else "goes on"
        books.tell(f"The riot in {town.name} {fate}, with {dead:,} dead.", weight=Weight.TURNING)
        # Its own people are no prisoners of war, and never left the town.
        for army in armies:
            army.prisoners.pop(side, None)


def _saved(forces: TacticalForces, side: str, winner: str | None) -> list[Engine]:
    """List the engines that a side can take away. The beaten keep only those that have crews."""
    beaten = winner not in (None, side)
    crews = (unit for unit in forces.units if unit.side == side and (unit.strength or not beaten))
    held = [each for unit in crews for each in unit.engines]
    return [each.engine for each in (held if beaten else [*held, *forces.parked])]


def _limber_up(books: Books, army: Army, saved: list[Engine]) -> None:
    """Take an army's own artillery out of what was saved, with the damage that it has."""
    kept, lost = [], []
    for engine in army.engines:
        alike = [e for e in saved if e.model_copy(update={"damage": engine.damage}) == engine]
        if not engine.design.shot:
            kept.append(engine)
        elif alike:
            saved.remove(alike[0])
            kept.append(alike[0])
        else:
            lost.append(str(engine))
    army.engines = kept
    if lost:
        books.tell(f"{army.name} loses its {names.listing(lost)}.")
