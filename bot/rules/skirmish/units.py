"""The state of a skirmish: its armies, each made of one or more companies."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from bot.core.checks import Modifier
from bot.core.forces import Marks, Side, Status
from bot.core.ruleset import Recruit
from bot.core.soldier import MOST_KINDS, Bonus
from bot.core.spell import Prepared
from bot.rules.skirmish.companies import Company, apportion, companies_of, nearest, weighted
from bot.rules.skirmish.conditions import Affliction
from bot.rules.squares.conditions import MOST_CONDITIONS
from bot.rules.squares.magic import Magic
from bot.rules.squares.sizes import card_for, squares, usual_count
from bot.rules.squares.units import CardForces, CardUnit


class SkirmishUnit(CardUnit):
    """Its strength is its total army HP."""

    companies: Annotated[list[Company], Field(min_length=1, max_length=MOST_KINDS)]
    division: Annotated[list[Annotated[int, Field(ge=0)]], Field(max_length=MOST_KINDS)] = []
    """What each company of a mixed army had left after its last losses."""
    morale: Annotated[int, Field(ge=-4, le=4)] = 0
    initiative: Bonus | None = None
    precedence: Annotated[int, Field(ge=0, le=20)] = 0
    """A second die, to settle a tie in initiative."""
    conditions: Annotated[list[Affliction], Field(max_length=MOST_CONDITIONS)] = []
    tended: bool = False
    """Whether its commander has used triage."""

    @property
    def pools(self) -> list[int]:
        """Each company's HP. A total that was set from outside is spread evenly."""
        if len(self.companies) == 1:
            return [self.strength]
        if len(self.division) == len(self.companies) and sum(self.division) == self.strength:
            return self.division
        return apportion(self.strength, [each.full for each in self.companies])

    @property
    def counts(self) -> list[int]:
        """The soldiers left in each company."""
        pairs = zip(self.pools, self.companies, strict=True)
        return [-(-pool // company.hit_points) for pool, company in pairs]

    @property
    def count(self) -> int:
        return sum(self.counts)

    @property
    def full_count(self) -> int:
        return sum(each.count for each in self.companies)

    @property
    def cr(self) -> float:
        return self.companies[0].soldier.cr

    @property
    def acting(self) -> list[int]:
        """The soldiers of each company who can act."""
        counts = self.counts
        if not self.conditions:
            return counts
        idle = min(1, sum(each.share for each in self.conditions if each.helpless))
        return apportion(sum(counts) - nearest(idle * sum(counts)), counts)

    def actions(self, rounds: int = 1) -> int:
        """Count the actions of this length that it can take in a turn."""
        return sum(self.acting) // rounds

    @property
    def stride(self) -> int:
        """Its speed, which is no longer held down by a slower kind that has been wiped out."""
        if len(self.companies) == 1 or not (self.speed and self.strength) or all(self.pools):
            return self.speed
        left = [each for each, pool in zip(self.companies, self.pools, strict=True) if pool]
        return self.speed + _slowest(left, self.flying) - _slowest(self.companies, self.flying)

    @property
    def pace(self) -> int:
        """That of its slowest soldier. Those who cannot act at all are carried."""
        speed = self.stride
        if not self.conditions:
            return speed
        if not self.actions() or any(each.rooted for each in self.conditions):
            return 0
        slowed = any(each.slowed for each in self.conditions)
        return max(1, speed // 2) if slowed and speed else speed

    @property
    def miss(self) -> float:
        return min(1, sum(each.miss * each.share for each in self.conditions) / 100)

    @property
    def fearless(self) -> bool:
        soldiers = (each.soldier for each in self.companies)
        return all(each.fearless or "fear" in each.immunities for each in soldiers)

    @property
    def missiles(self) -> bool:
        pairs = zip(self.companies, self.pools, strict=True)
        return any(pool and company.missiles for company, pool in pairs)

    def figure(self, of: Callable[[Company], int]) -> int:
        """Weigh one of its companies' figures by the soldiers that each has left."""
        values = [of(each) for each in self.companies]
        return values[0] if len(values) == 1 else weighted(values, self.counts)

    def lying(self, figure: Literal["attack", "ac", "saves"]) -> list[Modifier]:
        """List what its conditions do to a figure, each weighted by its share."""
        return [Modifier(nearest(getattr(c, figure) * c.share), c.name) for c in self.conditions]

    def suffer(self, condition: Affliction) -> None:
        """Take on a condition, which joins any of the same name."""
        same = sum(each.share for each in self.conditions if each.name == condition.name)
        joint = condition.model_copy(update={"share": min(1.0, condition.share + same)})
        others = [each for each in self.conditions if each.name != condition.name]
        self.conditions = [*others, joint][-MOST_CONDITIONS:]

    def lose(self, damage: int, weights: Sequence[int] = ()) -> int:
        """Take damage, shared out by these weights or else by numbers. Give what was taken."""
        left, lost = list(self.pools), min(damage, self.strength)
        while owed := lost - self.strength + sum(left):
            live = [w * bool(pool) for w, pool in zip(weights, left, strict=False)]
            live = (
                live if any(live) else [n * bool(p) for n, p in zip(self.counts, left, strict=True)]
            )
            left = [max(0, a - b) for a, b in zip(left, apportion(owed, live), strict=True)]
        self._divide(left)
        self.marks.loss += lost
        return lost

    def regain(self, healing: int) -> int:
        wounds = [max(0, c.full - pool) for c, pool in zip(self.companies, self.pools, strict=True)]
        gain = min(healing, sum(wounds))
        self._divide([a + b for a, b in zip(self.pools, apportion(gain, wounds), strict=True)])
        return gain

    def _divide(self, pools: list[int]) -> None:
        self.strength, self.division = sum(pools), pools if len(pools) > 1 else []

    def afresh(self, counts: Sequence[int]) -> "SkirmishUnit":
        """Give so many of each company, rested and unhurt, not yet placed or numbered."""
        fresh = self.model_copy(deep=True)
        fresh.become(Status.FIGHTING)
        fresh.speed = self.speed if all(counts) else min(100, self.stride)
        pairs = zip(fresh.companies, counts, strict=True)
        fresh.companies = [c.model_copy(update={"count": n, "shots": {}}) for c, n in pairs if n]
        fresh.strength = fresh.max_strength = sum(each.full for each in fresh.companies)
        fresh.card = card_for(sum(counts), self.size, self.mounted, self.chariot)
        fresh.number = fresh.order = fresh.issued = fresh.initiative = fresh.arrives = None
        fresh.division, fresh.conditions, fresh.boons, fresh.circumstances = [], [], [], []
        fresh.marks, fresh.supplied, fresh.tended, fresh.veiled = Marks(), {}, False, False
        gone = _brought(self.companies) - _brought(fresh.companies)
        fresh.magic.slots = [
            s for s in fresh.magic.slots if s.leader or s.prepared.name not in gone
        ]
        fresh.magic.rest()
        return fresh


def _slowest(companies: Sequence[Company], flying: bool) -> int:
    bodies = (each.soldier.mount or each.soldier for each in companies)
    return squares(min(each.fly_speed if flying else each.speed for each in bodies))


def _brought(companies: Sequence[Company]) -> set[str]:
    return {spell.name for company in companies for spell in company.soldier.spells}


class SkirmishForces(CardForces[SkirmishUnit, Side]):
    rules: Literal["skirmish"] = "skirmish"


def derive(recruit: Recruit) -> SkirmishUnit:
    """Make an army, not yet placed. It has the size of its largest bodies, mounts included."""
    soldier, leader = recruit.soldier, recruit.leader or recruit.soldier.commander
    count = usual_count(soldier) if recruit.count is None else recruit.count
    kinds = (soldier, *soldier.comrades)
    size = max(((each.mount or each).size for each in kinds), key=lambda each: each.modifier)
    mounted = any(each.mount for each in kinds)
    chariot = any(each.mount and each.mount.chariot for each in kinds)
    card = card_for(count, size, mounted, chariot)
    companies = companies_of(soldier, count)
    soldiers = [each.soldier for each in companies]
    flying = all((each.mount or each).fly_speed for each in soldiers)
    # A spell that two kinds know is cast as the more numerous casts it.
    spells: dict[str, Prepared] = {}
    for spell in (spell for each in soldiers for spell in each.spells):
        spells.setdefault(spell.name, spell)
    return SkirmishUnit(
        name=recruit.name,
        side=recruit.side,
        strength=sum(each.full for each in companies),
        max_strength=sum(each.full for each in companies),
        troop=soldier.name,
        icon=soldier.icon,
        card=card,
        hit_dice=soldier.hit_dice,
        size=size,
        mounted=mounted,
        chariot=chariot,
        speed=_slowest(companies, flying),
        flying=flying,
        aquatic=all(each.aquatic for each in soldiers),
        single_action=any(each.single_action for each in soldiers),
        leader=leader,
        alone=bool(leader and leader.name == soldier.name and count == 1),
        magic=Magic.of(list(spells.values()), leader),
        companies=companies,
    )
