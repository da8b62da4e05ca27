"""A battle as a scene for the map, and a unit as a sheet."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core import names
from bot.core.cards import cell
from bot.core.forces import Status
from bot.core.scene import MapScene, Patch, Ranks, Stuff, Tag
from bot.core.soldier import weapons_of
from bot.core.wording import bonuses, filled, plural
from bot.rules.squares import display as cards
from bot.rules.squares.sizes import FEET_PER_SQUARE
from bot.rules.tactical import camps, leaders, spells
from bot.rules.tactical.arms import Arm, arm_of
from bot.rules.tactical.assault import display as assault
from bot.rules.tactical.board import Board
from bot.rules.tactical.formations import Formation, Stance
from bot.rules.tactical.units import TacticalForces, TacticalUnit


def _staked(view: TacticalForces, unit: TacticalUnit) -> list[str]:
    """Name the squares with its side's stakes that a unit's front touches."""
    ours = [square for row in view.stakes if row.side == unit.side for square in row.squares]
    return [str(square) for square in ours if cell(*square) in unit.card.front]


def _tags(view: TacticalForces, unit: TacticalUnit) -> tuple[Tag, ...]:
    if not unit.present:
        return (Tag(unit.status.value, alarm=True),)
    alarms = (
        (unit.routing, "trapped" if unit.trapped else "routing"),
        (unit.flanked_by, "flanked"),
        (unit.record.astray, "out of hand"),
        (unit.tangled, "tangled"),
    )
    notes = (
        (unit.hidden, "hidden" if unit.lurking else "unseen"),
        (unit.formation is not Formation.CLOSE and not unit.routing, str(unit.formation)),
        (unit.breach, "driven in"),
        (unit.stance, "braced" if unit.stance is Stance.SET else "ready"),
        (unit.digging, "digging"),
        (view.stakes and _staked(view, unit), "stakes"),
        (unit.flying, "flying"),
    )
    return (
        *[Tag(word, alarm=True) for applies, word in alarms if applies],
        *[Tag(each.name, alarm=each.harmful) for each in unit.conditions],
        *assault.tags(view, unit),
        *[Tag(word) for applies, word in notes if applies],
        *[Tag(boon.value) for boon in unit.boons],
    )


def _stakes(view: TacticalForces) -> Iterator[Patch]:
    """Give a patch for each straight row of stakes, or for each square of one that is aslant."""
    for row in view.stakes:
        squares = list(filter(view.field.holds, row.squares))
        straight = any(len(set(axis)) == 1 for axis in zip(*squares, strict=True))
        for run in [squares] if straight else [[square] for square in squares]:
            yield Patch("stakes", Stuff.STONE, (*min(run), *max(run)))


_RANKS = {
    Formation.OPEN: Ranks.OPEN,
    Formation.HEDGEHOG: Ranks.RING,
    Formation.PHALANX: Ranks.SPEARS,
    Formation.SHIELD_WALL: Ranks.SHIELDS,
    Formation.TORTOISE: Ranks.SHIELDS,
    Formation.WEDGE: Ranks.WEDGE,
}


def _ranks(unit: TacticalUnit) -> Ranks:
    return _RANKS.get(unit.formation, Ranks.CLOSE)


def scene(view: TacticalForces) -> MapScene:
    drawn = spells.with_areas(view, cards.scene(view, lambda unit: _tags(view, unit), _ranks))
    drawn = replace(drawn, works=assault.works(view)) if view.works else drawn
    return replace(drawn, areas=(*camps.patches(view), *_stakes(view), *drawn.areas))


def _weapon(arm: Arm) -> str:
    threat = "20" if arm.threat == 20 else f"{arm.threat}-20"
    parts = [
        f"{arm.name} {bonuses(arm.attack)}",
        f"damage {arm.damage:+}",
        f"critical {threat}/×{arm.critical}",
    ]
    if arm.range:
        parts += [f"range {arm.range * FEET_PER_SQUARE} ft", f"{arm.ammunition} shots left"]
    if arm.follows:
        parts.append(f"follows {arm.follows}")
    if arm.poison:
        save = f", Fortitude DC {arm.poison_dc}" if arm.poison_dc else ""
        parts.append(f"poison ({arm.poison} for {plural(arm.poison_rounds, 'round')}{save})")
    return ", ".join([*parts, *arm.traits, *arm.kinds])


def _leader(board: Board, unit: TacticalUnit) -> str:
    if not (leader := unit.leader):
        return f"acts with {unit.commander}" if unit.commander else ""
    rank = "general" if leader is leaders.general(board, unit.side) else "commander"
    text = f"{leader.name}, {rank}, Leadership Rating {leader.rating:+}"
    if unit.alone:
        return text
    arms = "; ".join(_weapon(arm_of(weapon)) for weapon in weapons_of(leader))
    return f"{text}, strength {max(1, leader.level - unit.leader_wounds)}/{leader.level}; {arms}"


def _abilities(unit: TacticalUnit) -> str:
    effort = unit.power_attack
    abilities = (
        (unit.damage_reduction, f"damage reduction {unit.damage_reduction}/{unit.bypass or '-'}"),
        (unit.regeneration, f"regeneration {unit.regeneration}"),
        (unit.sneak_attack, f"sneak attack {unit.sneak_attack:+}"),
        (effort, f"Power Attack {effort.attack:+}/{effort.damage:+}" if effort else ""),
        (unit.immunities, f"immune to {names.listing(unit.immunities)}"),
        (unit.vulnerabilities, f"vulnerable to {names.listing(unit.vulnerabilities)}"),
        (unit.ferocious, "ferocious"),
        (unit.single_action, "one action a round"),
        (unit.aquatic, "aquatic"),
        (unit.shield != "none", f"{unit.shield} shields"),
        (unit.stakes, "carries stakes"),
    )
    return "; ".join(text for applies, text in abilities if applies)


def _speed(unit: TacticalUnit) -> str:
    notes = (
        (unit.pace != unit.speed, f"{unit.pace} at present"),
        (unit.mounted, "in chariots" if unit.chariot else "mounted"),
        (unit.flying, "flying"),
    )
    return ", ".join([plural(unit.speed, "square"), *(text for applies, text in notes if applies)])


def _nerve(board: Board, unit: TacticalUnit) -> str:
    chance = leaders.morale_check(board, unit).chance
    morale = "fearless" if unit.dauntless else f"passes {chance:.0%} of morale checks"
    return f"{'a mob' if unit.mob else f'{unit.discipline:+}'}, {morale}"


def sheet(view: TacticalForces, unit: TacticalUnit) -> dict[str, str]:
    board, card = Board(view), unit.card
    width = plural(card.width, "square")
    place = f"{card.at}, facing {card.facing}, {width} wide and {card.depth} deep"
    lines = {
        "Troops": f"{unit.count} of {unit.full_count} {unit.troop}, {unit.hit_dice} HD",
        "Strength": f"{unit.strength}/{unit.max_strength}, power {unit.power}, mass {unit.mass}",
        "Status": ", ".join(tag.text for tag in _tags(view, unit)) or Status.FIGHTING.value,
        "Position": place if unit.present else "",
        "Speed": _speed(unit),
        "Defense": f"AC {unit.ac}, CMB {unit.cmb:+}, CMD {unit.cmd}",
        "Saves": f"Fort {unit.fortitude:+}, Ref {unit.reflex:+}, Will {unit.will:+}",
        "Melee": "; ".join(_weapon(arm) for arm in unit.arms if not arm.range),
        "Ranged": "; ".join(_weapon(arm) for arm in unit.arms if arm.range),
        "Discipline": _nerve(board, unit),
        "Feats": ", ".join(unit.feats),
        "Abilities": _abilities(unit),
        "Spells": spells.describe(unit),
        "Conditions": "; ".join(map(str, unit.conditions)),
        "Stakes": ", ".join(_staked(view, unit)) if unit.present else "",
        **assault.sheet(view, unit),
        "Leader": _leader(board, unit),
    }
    return filled(lines)
