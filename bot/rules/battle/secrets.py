"""The fog of war, reinforcements, and strength that is known only as a word."""

from collections import defaultdict
from itertools import product
from math import dist

from bot.core import names
from bot.core.errors import Refusal
from bot.core.forces import Status
from bot.core.game import Kind, Play, action
from bot.core.grid import Point
from bot.core.report import Report, Weight
from bot.core.scene import Token
from bot.rules.battle.state import Battle


@action(Kind.CHANGE)
def settings(play: Play[Battle], fog: bool | None, words: bool | None) -> str:
    battle = play.state
    if fog is not None:
        if fog and battle.armies.round:
            raise Refusal("The armies have seen each other. Fog is set before the first round.")
        set_fog(battle, fog)
        told = "Units are unseen until an enemy comes near." if fog else "The fog of war lifts."
        play.report.add(Weight.NEWS, told)
    if words is not None:
        battle.armies.vague = words
        how = "only as a word" if words else "exactly"
        play.report.add(Weight.NEWS, f"Each side knows the strength of its enemies {how}.")
    return "changed the settings"


def set_fog(battle: Battle, fog: bool) -> None:
    battle.armies.fog = fog
    for unit in battle.armies.units:
        unit.veiled = fog and not unit.lurking


def end_round(battle: Battle, report: Report) -> None:
    _arrive(battle, report)
    _spot(battle, report)


def _arrive(battle: Battle, report: Report) -> None:
    armies = battle.armies
    due = [
        u for u in armies.units if u.status is Status.COMING and (u.arrives or 0) <= armies.round
    ]
    arrived = []
    for unit in due:
        try:
            battle.ruleset.arrive(armies, unit)
        except Refusal:
            unit.status = Status.COMING
            report.add(Weight.NEWS, f"{unit} have no room to come onto the field yet.", unit)
        else:
            armies.reveal(unit)
            unit.veiled = armies.fog
            if unit.veiled:
                report.add(Weight.NEWS, f"{unit} take the field, unseen.", unit)
            else:
                arrived.append(str(unit))
    if arrived:
        report.add(Weight.TURNING, f"Reinforcements! {names.listing(arrived)} take the field.")


def _spot(battle: Battle, report: Report) -> None:
    """Lift the veil for good from each unit that an enemy has come near."""
    veiled = {unit.name: unit for unit in battle.armies.units if unit.veiled}
    if not veiled:
        return
    sight = battle.ruleset.sight
    placed = [(t, t.pose.centre) for t in battle.ruleset.scene(battle.armies).tokens if t.pose]
    blocks: defaultdict[tuple[int, ...], list[tuple[Token, Point]]] = defaultdict(list)
    for token, at in placed:
        blocks[int(at[0] // sight), int(at[1] // sight)].append((token, at))
    spotted = []
    for token, at in placed:
        around = product(*(range(int(each // sight) - 1, int(each // sight) + 2) for each in at))
        near = (pair for block in around for pair in blocks[block])
        if token.name in veiled and any(
            other.side != token.side and dist(at, there) <= sight for other, there in near
        ):
            battle.armies.reveal(veiled[token.name])
            spotted.append(str(veiled[token.name]))
    if spotted:
        # Only the first sighting stops play, or a march through fog would take a press a round.
        first = len(veiled) == sum(not unit.lurking for unit in battle.armies.units)
        weight = Weight.TURNING if first else Weight.NEWS
        report.add(weight, f"Out of the fog come {names.listing(spotted)}.")


def keep_figures_back(battle: Battle, report: Report) -> None:
    """Leave the rolls to the GM where strength is a word, since a unit's damage tells its size."""
    if battle.armies.vague:
        report.entries[:] = [
            entry._replace(known_to=())
            if entry.weight is Weight.DETAIL
            else entry._replace(sums=())
            for entry in report.entries
        ]
