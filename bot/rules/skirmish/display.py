"""A skirmish as a scene for the map, and an army as a sheet and a card."""

from collections.abc import Iterator

from bot.core import names
from bot.core.checks import total
from bot.core.forces import Status
from bot.core.scene import Attack, MapScene, Stat, Summary, Tag
from bot.core.soldier import Soldier, Weapon, average
from bot.core.wording import bonuses, filled
from bot.rules.skirmish import attacks, commanders, morale, spells
from bot.rules.skirmish.companies import Company, weapon_of
from bot.rules.skirmish.round import alertness
from bot.rules.skirmish.units import SkirmishForces, SkirmishUnit
from bot.rules.squares import display as cards
from bot.rules.squares import repertoire
from bot.rules.squares.harm import combat_maneuvers
from bot.rules.squares.sizes import FEET_PER_SQUARE


def _tags(unit: SkirmishUnit) -> tuple[Tag, ...]:
    if not unit.present:
        return (Tag(unit.status.value, alarm=True),)
    tags = [Tag("trapped" if unit.trapped else "routing", alarm=True)] * unit.routing
    for each in unit.conditions:
        tags.append(Tag(f"{each.percent}% " * (each.share < 1) + each.name, alarm=each.harmful))
    tags += [Tag("hidden" if unit.lurking else "unseen")] * unit.hidden
    return (*tags, *[Tag("flying")] * unit.flying, *(Tag(each.value) for each in unit.boons))


def scene(view: SkirmishForces) -> MapScene:
    return cards.scene(view, _tags)


def _bonuses(weapon: Weapon, change: int = 0) -> str:
    return bonuses(bonus + change for bonus in weapon.attack)


def _weapon(company: Company, weapon: Weapon, count: int) -> Iterator[str]:
    """Give a weapon's figures, and again for each option that changes them."""
    for effort in attacks.efforts(company.soldier, weapon):
        adv, critical = attacks.advs(weapon, effort.damage)
        name = f"with {effort.name}" if effort.name else weapon.name
        parts = [
            f"{name} {_bonuses(weapon, effort.attack)}",
            f"ADV {adv}",
            f"critical ADV {critical}" + f" on {weapon.threat}-20" * (weapon.threat < 20),
        ]
        if weapon.range:
            parts += [f"range {weapon.range} ft", f"{company.ammunition(weapon)} shots left"]
        if weapon.rounds > 1:
            parts.append(f"{count // weapon.rounds:,} a turn")
        yield ", ".join(parts + ["reach"] * ("reach" in weapon.traits and not effort.name))


def _abilities(soldier: Soldier) -> list[str]:
    abilities = [
        soldier.damage_reduction and f"DR {soldier.damage_reduction}/{soldier.bypass or '-'}",
        soldier.regeneration and f"regeneration {soldier.regeneration}",
        average(soldier.sneak_attack) and f"sneak attack ADV {average(soldier.sneak_attack)}",
        soldier.immunities and f"immune to {names.listing(soldier.immunities)}",
        soldier.vulnerabilities and f"vulnerable to {names.listing(soldier.vulnerabilities)}",
        soldier.darkvision and "darkvision",
        soldier.single_action and "one action a turn",
        any(each.poison for each in soldier.weapons) and "poison, for the GM to apply",
    ]
    return [str(each) for each in abilities if each]


def company_lines(company: Company, count: int) -> dict[str, str]:
    soldier, saves = company.soldier, company.soldier.saves
    cmb, cmd = combat_maneuvers(soldier)
    lines = {
        "Soldier": f"{soldier.hit_dice} HD, {company.hit_points} HP"
        + (f" with the {soldier.mount.name}" if soldier.mount else ""),
        "Defense": f"AC {soldier.ac}, flat-footed {soldier.ac - company.agility}, CMB {cmb:+}, "
        f"CMD {cmd}, Fort {saves.fortitude:+}, Ref {saves.reflex:+}, Will {saves.will:+}",
    }
    for label, ranged in ("Melee", False), ("Ranged", True):
        arms = (each for each in soldier.weapons if bool(each.range) == ranged)
        lines[label] = "; ".join(text for each in arms for text in _weapon(company, each, count))
    if soldier.mount and average(soldier.mount.damage) > 0:
        blow = next(_weapon(company, weapon_of(soldier.mount), count))
        lines["Mount"] = f"{blow}; Handle Animal succeeds {company.handling:.0%} of the time"
    return lines | {"Feats": ", ".join(soldier.feats), "Abilities": "; ".join(_abilities(soldier))}


def _nerve(unit: SkirmishUnit) -> float:
    return morale.nerve(unit.model_copy(update={"status": Status.FIGHTING}))


def statistics(unit: SkirmishUnit) -> dict[str, str]:
    """Give the figures of an army that do not depend on where it stands."""
    card, pairs = unit.card, list(zip(unit.companies, unit.counts, strict=True))
    rolled = "" if unit.initiative is None else f", rolled {unit.initiative}"
    nerve = f"{total(morale.check(unit).bonus):+}, passes {_nerve(unit):.0%} of checks"
    lines = {
        "Troops": "; ".join(f"{n:,} of {c.count:,} {c.soldier.name}" for c, n in pairs),
        "Total HP": f"{unit.strength:,}/{unit.max_strength:,}",
        "Actions": f"{unit.actions():,} a turn; {unit.actions(2):,} that take 2 rounds, "
        f"{unit.actions(3):,} that take 3",
        "Faces": "one square figure, all front"
        if card.miniature
        else f"front and back {card.width} squares, sides {card.depth}",
        "Speed": f"{unit.pace} squares ({unit.pace * FEET_PER_SQUARE} ft)"
        + ", flying" * unit.flying,
        "Initiative": f"{total(alertness(unit)):+}{rolled}",
        "Morale": "fearless" if unit.fearless else nerve,
    }
    for company, count in pairs:
        own = company_lines(company, count)
        lines |= (
            own
            if len(pairs) == 1
            else {f"{count:,} × {company.soldier.name}": " · ".join(filter(None, own.values()))}
        )
    slots = repertoire.slots(unit)
    lines["Spells"] = "; ".join(f"{s.prepared.name} ({spells.summary(s)})" for s in slots)
    lines["Conditions"] = "; ".join(map(str, unit.conditions))
    lines["Commander"] = commanders.describe(unit)
    return filled(lines)


def sheet(view: SkirmishForces, unit: SkirmishUnit) -> dict[str, str]:
    status = ", ".join(tag.text for tag in _tags(unit)) or Status.FIGHTING.value
    place = {"Position": f"{unit.card.at}, facing {unit.card.facing}"} if unit.present else {}
    return {"Status": status, **place, **statistics(unit)}


def _attack(weapon: Weapon) -> Attack:
    adv, critical = attacks.advs(weapon)
    last = f"{weapon.range} ft" if weapon.range else f"critical +{critical}"
    return Attack(weapon.name, f"{_bonuses(weapon)} · ADV {adv} · {last}", bool(weapon.range))


def summary(view: SkirmishForces, unit: SkirmishUnit) -> Summary:
    soldiers = [each.soldier for each in unit.companies]
    parts = zip(unit.counts, unit.companies, strict=True)
    traits = [f"led by {unit.leader.name}"] if unit.leader and not unit.alone else []
    traits += ["casts spells"] * bool(unit.magic.slots)
    traits += [each for soldier in soldiers for each in (*_abilities(soldier), *soldier.feats)]
    weapons = [weapon for soldier in soldiers for weapon in soldier.weapons]
    mounts = (each.mount for each in soldiers if each.mount and average(each.mount.damage) > 0)
    return Summary(
        " + ".join(f"{n:,} × {c.hit_points} HP" for n, c in parts)
        + ", mounted" * all(each.mount for each in soldiers),
        (
            Stat("AC", str(total(attacks.armor(unit)))),
            Stat("Actions", f"{unit.actions():,}"),
            Stat("Speed", str(unit.pace)),
            Stat("Front", str(unit.card.width)),
            Stat("Init", f"{total(alertness(unit)):+}"),
            Stat("Morale", f"{_nerve(unit):.0%}"),
        ),
        tuple(dict.fromkeys(map(_attack, [*weapons, *map(weapon_of, mounts)]))),
        tuple(dict.fromkeys(traits)),
    )
