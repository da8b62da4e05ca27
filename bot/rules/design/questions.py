"""What each step asks, as menus of choices, and what an answer does to the draft."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, NamedTuple

from bot.core.errors import Refusal
from bot.core.soldier import Mount, Soldier, ability_modifier
from bot.rules.armies import BOONS, ArmySize, Boon, commander_of
from bot.rules.design import gear
from bot.rules.design.classes import CLASSES, PEOPLES, level_for
from bot.rules.design.draft import STALE, Design, Part, Stock
from bot.rules.skirmish.commanders import USES

MENU = 25
CREATURE = "creature"
CRS = (1 / 3, 1 / 2, *range(1, 20))


class Offer(NamedTuple):
    """A label says what it is a choice of, since a menu shows it in place of the question."""

    label: str
    value: Any
    about: str = ""

    @property
    def key(self) -> str:
        return str(getattr(self.value, "name", self.value))


class Question(NamedTuple):
    prompt: str
    offers: Sequence[Offer]
    chosen: Sequence[Any]
    take: Callable[[Any], None]
    several: bool = False

    def answer(self, keys: Sequence[str]) -> None:
        values = {offer.key: offer.value for offer in self.offers}
        if not values.keys() >= set(keys) or not (keys or self.several):
            raise Refusal(STALE)
        self.take([values[key] for key in keys] if self.several else values[keys[0]])


@lru_cache(maxsize=64)
def challenge(cr: float) -> Fraction:
    return Fraction(cr).limit_denominator(8)


def rung(cr: float) -> float:
    """Give the CR on offer that is nearest to a creature's."""
    return min(CRS, key=lambda each: abs(each - cr))


def scale(design: Design) -> Iterator[Question]:
    def levels(cr: float) -> str:
        return f"Level {level_for(cr, False)} recruits or level {level_for(cr, True)} professionals"

    def set_cr(cr: float) -> None:
        design.cr = cr
        for part in design.parts:
            if part.kit and part.kit.price > part.allowance(cr):
                part.kit = None

    offers = [Offer(f"CR {challenge(cr)}", cr, levels(cr)) for cr in CRS]
    yield Question("CR of one soldier", offers, [design.cr], set_cr)
    counts = sorted({design.soldiers, *(size.soldiers for size in ArmySize)})
    offers = [Offer(f"{ArmySize.holding(n).title()} army of {n:,}", n) for n in counts]
    yield Question("Size", offers, [design.soldiers], partial(setattr, design, "soldiers"))


def soldier(design: Design, part: Part, stock: Stock) -> Iterator[Question]:
    nearest = sorted(stock.troops, key=lambda t: (abs(t.cr - design.cr), t.kind == "humanoid"))

    def set_calling(calling: str) -> None:
        part.creature, part.kit = nearest[0] if calling == CREATURE else None, None
        part.calling = part.calling if calling == CREATURE else calling

    offers = [
        Offer(
            f"{Part(calling=name).method.title()} {name}",
            name,
            f"Level {level_for(design.cr, each.heroic)}, d{each.hit_die}"
            + ", casts spells" * bool(each.spells),
        )
        for name, each in CLASSES.items()
    ]
    offers.append(
        Offer("Monster or other creature", CREATURE, "As its entry in the library has it")
    )
    yield Question("Soldier", offers, [CREATURE if part.creature else part.calling], set_calling)
    if part.creature:
        listed = sorted(_with(part.creature, nearest), key=lambda each: each.name)
        offers = [Offer(t.name, t, f"CR {challenge(t.cr)}, {t.size} {t.kind}") for t in listed]
        yield Question("Creature", offers, [part.creature], partial(setattr, part, "creature"))
    else:
        offers = [Offer(f"People: {name}", name, _changes(name)) for name in PEOPLES]
        yield Question("People", offers, [part.people], partial(setattr, part, "people"))
    own = part.creature.mount if part.creature else None
    offers = [Offer(f"On its own {own.name}" if own else "On foot", None)] + [
        Offer(
            f"Mount: {each.name}",
            each,
            f"CR {challenge(each.cr)}, {each.fly_speed or each.speed} ft",
        )
        for each in _with(part.mount, stock.mounts)[: MENU - 1]
    ]
    yield Question("Mount", offers, [part.mount], partial(setattr, part, "mount"))
    if part is not design.parts[0]:
        most = min(50, design.percents[0] + part.percent - 10)
        offers = [Offer(f"{n}% of the army", n) for n in range(5, most + 1, 5)]
        yield Question("Share", offers, [part.percent], partial(setattr, part, "percent"))


def _with(chosen: Soldier | Mount | None, others: Iterable[Any]) -> list[Any]:
    """Fill a menu, keeping what is chosen in it."""
    rest = [each for each in others if not chosen or each.name != chosen.name]
    return [*[chosen] * bool(chosen), *rest][:MENU]


def _changes(people: str) -> str:
    changes = PEOPLES[people].changes.items()
    return ", ".join(
        f"{by:+} {'to its best' if on == 'best' else on.title()}" for on, by in changes
    )


def outfit(design: Design, part: Part) -> Iterator[Question]:
    calling, kit, purse = CLASSES[part.calling], part.gear(design.cr), part.allowance(design.cr)

    def buy(field: str, value: object) -> None:
        part.kit = kit.model_copy(update={field: value})

    def ask(prompt: str, field: str, about: dict[Any, str], named: Sequence[str] = ()) -> Question:
        offers = []
        for value, words in about.items():
            over = kit.model_copy(update={field: value}).price - purse
            label = f"{prompt}: {named[value] if named else value}"
            offers.append(Offer(label, value, words + f" · short by {over:,} gp" * (over > 0)))
        return Question(prompt, offers, [getattr(kit, field)], partial(buy, field))

    def arms(table: dict[str, gear.Arm]) -> dict[str, str]:
        return {name: _arm(table[name]) for name in gear.usable(calling, table)}

    def grades(weapon: bool) -> dict[int, str]:
        listed = (each for each in range(len(gear.GRADES)) if weapon or each != 1)
        return {each: f"{gear.grade_price(each, weapon):,} gp" for each in listed}

    yield ask("Weapon", "weapon", arms(gear.WEAPONS))
    yield ask("Missile", "missile", {gear.NONE: "0 gp"} | arms(gear.MISSILES))
    yield ask("Main weapon", "weapon_grade", grades(weapon=True), gear.GRADES)
    if calling.armor != "none":
        armors = {name: gear.ARMORS[name] for name in gear.wearable(calling)}
        about = {name: f"{each.price:,} gp, {each.ac:+} AC" for name, each in armors.items()}
        yield ask("Armor", "armor", about)
    if kit.armor != gear.NONE:
        yield ask("Armor grade", "armor_grade", grades(weapon=False), gear.GRADES)
    if gear.shields(calling)[1:] and "two-handed" not in gear.WEAPONS[kit.weapon].traits:
        about = {
            each: "{} gp, {:+} AC".format(*gear.SHIELDS[each]) for each in gear.shields(calling)
        }
        yield ask("Shield", "shield", about)


def _arm(arm: gear.Arm) -> str:
    parts = [f"{arm.price} gp", arm.dice, f"{arm.range} ft" * bool(arm.range), *arm.traits]
    return ", ".join(filter(None, parts + [f"{arm.rounds} rounds a shot"] * (arm.rounds > 1)))


def commander(design: Design) -> Iterator[Question]:
    leader = design.commander

    def change(field: str, value: object) -> None:
        new = leader.model_copy(update={field: value})
        if field == "level" and (leader.ranks or 0) > new.level:
            new = new.model_copy(update={"ranks": new.level})
        officer = commander_of(new.model_copy(update={"boons": ()}))
        for boon in map(Boon, new.boons):
            if not (reason := officer.bar(boon)):
                officer.boons.append(boon)
            elif field == "boons":
                raise Refusal(f"{boon.capitalize()} cannot be taken: {reason}.")
        design.commander = new.model_copy(update={"boons": tuple(b.value for b in officer.boons)})

    offers = [Offer(f"Level {n}", n) for n in range(1, 21)]
    yield Question("Level", offers, [leader.level], partial(change, "level"))
    offers = [Offer(f"Charisma {n} ({ability_modifier(n):+})", n) for n in range(6, 31)]
    yield Question("Charisma", offers, [leader.charisma], partial(change, "charisma"))
    offers = [
        Offer(f"Profession (soldier) {n}", n, f"{n // 5:+} to morale")
        for n in range(leader.level + 1)
    ]
    yield Question("Ranks", offers, [leader.ranks], partial(change, "ranks"))
    offers = [Offer("Without the Leadership feat", False), Offer("With the Leadership feat", True)]
    yield Question("Feat", offers, [leader.leadership], partial(change, "leadership"))
    offers = [Offer(each.capitalize(), each.value, _boon(each)) for each in Boon]
    yield Question("Boons", offers, leader.boons, partial(change, "boons"), several=True)


def _boon(boon: Boon) -> str:
    use, needed = USES.get(boon), BOONS[boon].leadership
    words = use.help.format(use.value) if use else "mass combat only"
    return words + f" · needs Leadership {needed}" * bool(needed)
