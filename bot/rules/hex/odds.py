"""The exact odds of one attack, from the modifiers and tables that resolve it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from bot.core import hexes
from bot.core.checks import Modifier, itemise, total
from bot.core.forces import Status
from bot.core.rest import once
from bot.core.ruleset import Odds
from bot.rules.hex import combat, criticals, orders, ratings
from bot.rules.hex.board import Board
from bot.rules.hex.criticals import Row, Table
from bot.rules.hex.qualities import Quality
from bot.rules.hex.units import HexForces, HexUnit, die_name

FACE = 1 / 20


def odds(view: HexForces, unit: HexUnit, target: HexUnit, do: str | None) -> Odds | None:
    if do not in (None, *orders.ATTACKS):
        return None
    board = once(Board, view)
    melee = unit.reach == 1 or do == orders.FLANK.name or hexes.distance(unit.at, target.at) == 1
    inspired = board.inspired(target)
    attack = ratings.attack(unit, target, board.inspired(unit))
    parry = ratings.parry(target, unit, inspired)
    parries = melee and view.parries and target.can_parry
    hit, critical = (1.0, 1.0) if unit.fated else (attack.chance, FACE)
    lands = 1 - parry.chance * parries
    # A fumbled parry can put the leader down before the blow lands.
    mishaps = (share for row, share in _rows(criticals.PARRY_FAILURE) if row.own_leader)
    mishap = FACE * sum(mishaps) * (parries and target.led)
    falls = [each for each in ((False, lands - mishap), (True, mishap)) if each[1]]
    die, terms = ratings.damage_die(unit), tuple(ratings.damage_bonus(unit, target))
    blows = _blows(die, terms, target.leader_hd if target.led else None, hit, critical)
    nerve, damage, rout = _Nerve(target, inspired), 0.0, 0.0
    for (loss, felled, slain), chance in blows.items():
        damage += chance * lands * min(loss, target.strength)
        for down, share in falls:
            rout += chance * share * (1 - nerve.outlasts(loss, down, felled, slain))

    def sums() -> Iterator[str]:
        yield f"d20 + {itemise(attack.bonus)} vs BAtCh {itemise(attack.target)}"
        if parries:
            yield f"parried {parry.chance:.0%} of the time"
        yield f"damage {die_name(die)}" + "".join(f" {each}" for each in terms if each.value)

    how = "in melee, past a parry" if parries else "in melee, unparried" if melee else "shooting"
    return Odds(hit * lands, damage, rout, f"{how}, with a panic counted as a rout", sums)


def _rows(table: Table) -> Iterator[tuple[Row, float]]:
    for above, (lowest, row) in zip((21, *table), table.items(), strict=False):
        yield row, (above - lowest) * FACE


@lru_cache(maxsize=1024)
def _blows(
    sides: int, bonus: tuple[Modifier, ...], leader_hd: int | None, hit: float, critical: float
) -> Mapping[tuple[int, bool, bool], float]:
    """Give the chance of each damage, with whether it fells the leader and whether it kills."""
    rows = [(row, share * critical) for row, share in _rows(criticals.ATTACK_SUCCESS)]
    blows: defaultdict[tuple[int, bool, bool], float] = defaultdict(float)
    for die in range(1, sides + 1):
        plain = total(combat.blow(die, bonus))
        for row, chance in ((combat.PLAIN_HIT, hit - critical), *rows):
            loss, felled = plain + row.extra(plain), leader_hd is not None and row.foe_leader > 0
            blows[loss, felled, felled and row.kills(leader_hd or 0, loss)] += chance / sides
    return blows


class _Nerve:
    """A unit's chances of passing the Panic checks that one attack can bring."""

    def __init__(self, unit: HexUnit, inspired: bool) -> None:
        self.unit, self.inspired, self.band = unit, inspired, ratings.band(unit)
        self._known: dict[tuple[ratings.Band, bool], float] = {}

    def outlasts(self, loss: int, down: bool, felled: bool, slain: bool) -> float:
        unit = self.unit
        if loss >= unit.strength or (slain and unit.has(Quality.LEADER_REQUIRED)):
            return 0
        chance = self._holds(0, self.band, True) if down and not unit.fighters else 1
        band = ratings.band(unit, loss)
        if band != self.band and band.panic is not None:
            chance *= self._holds(loss, band, down)
        if slain or (felled and not unit.fighters):
            chance *= self._holds(loss, band, True)
        return chance

    def _holds(self, loss: int, band: ratings.Band, down: bool) -> float:
        unit = self.unit
        if unit.panic == ratings.FEARLESS or unit.status is not Status.FIGHTING:
            return 1
        if (band, down) not in self._known:
            after = {"strength": unit.strength - loss, "leader_down": unit.leader_down or int(down)}
            rating = total(ratings.panic(unit.model_copy(update=after), self.inspired))
            self._known[band, down] = max(0, min(20, rating)) * FACE
        return self._known[band, down]
