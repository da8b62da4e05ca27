"""A battle as lines for the picture, and an army as a sheet and a card."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from bot.core.checks import Modifier, itemise, total
from bot.core.forces import Status
from bot.core.grid import Facing, Point
from bot.core.scene import Pose, Stat, Stroke, Summary, Tag, Token
from bot.core.scene.lines import Blow, LinesScene, Post
from bot.rules.armies import RESOURCES, Army, Resource, Tactic
from bot.rules.armies.traits import Figure
from bot.rules.kingdom import figures, orders
from bot.rules.kingdom.conditions import BLINDING, Light, Weather, Wind
from bot.rules.kingdom.fighters import Fighter
from bot.rules.kingdom.ploys import ALWAYS
from bot.rules.kingdom.strikes import standing
from bot.rules.kingdom.units import KingdomForces, KingdomSide, KingdomUnit, Phase, Strategy

_GLOOM = {Light.DIM: 0.5, Light.DARK: 1.0}


def _tags(unit: KingdomUnit) -> tuple[Tag, ...]:
    if not unit.present:
        return (Tag(figures.status_of(unit), alarm=unit.status is not Status.COMING),)
    alarms: dict[Any, object] = {
        "last stand": unit.doomed,
        "afraid": unit.afraid,
        "disordered": unit.fumbled,
        **dict.fromkeys(unit.festering, True),
    }
    notes: dict[Any, object] = {
        "hidden": unit.lurking,
        "unseen": unit.veiled,
        unit.strategy: unit.strategy is not Strategy.STANDARD,
        unit.tactic: unit.tactic is not Tactic.STANDARD,
        **{name: left == ALWAYS and not unit.doomed for name, left in unit.sways.items()},
        **dict.fromkeys(unit.boons, True),
        "drained": unit.drained,
        "diseased": unit.diseased,
    }
    return (
        *(Tag(str(text), alarm=True) for text, applies in alarms.items() if applies),
        *(Tag(str(text)) for text, applies in notes.items() if applies),
    )


def _now(view: KingdomForces, unit: KingdomUnit) -> Fighter:
    """Give an army in the kind of phase that the battle has reached."""
    return Fighter(view, unit, Phase(view.melees + 1 if view.melees or not view.volleys else 0))


def _ground(side: KingdomSide) -> str:
    works = [f"Defense +{sum(side.works.values())}"] * bool(side.works)
    return " · ".join([*works, *side.grounds])


def _conditions(view: KingdomForces) -> tuple[str, ...]:
    usual = (Light.NORMAL, Weather.CLEAR, Wind.CALM)
    return tuple(str(each) for each in (view.light, view.weather, view.wind) if each not in usual)


def _blows(view: KingdomForces, places: list[Point], seats: dict[str, int]) -> Iterator[Blow]:
    numbered = {unit.number: at for unit, at in zip(view.units, places, strict=True)}
    for unit, at in zip(view.units, places, strict=True):
        for each in (each for each in unit.struck if each.target in numbered):
            yield Blow(
                Stroke.VOLLEY if each.ranged else Stroke.CHARGE,
                seats[unit.side],
                (at, numbered[each.target]),
                landed=each.damage > 0,
                damage=None if view.vague else each.damage,
            )


def scene(view: KingdomForces) -> LinesScene:
    seats, filled = {side.name: seat for seat, side in enumerate(view.sides)}, Counter[str]()
    tokens, posts = [], []
    for unit in view.units:
        at = filled[unit.side] + 0.5, seats[unit.side] + 0.5
        filled[unit.side] += 1
        tokens.append(
            Token(
                unit.number,
                unit.name,
                seats[unit.side],
                unit.army.icon,
                unit.strength,
                unit.max_strength,
                Pose(at, 1, 1, Facing.NORTH) if unit.present else None,
                _tags(unit),
                leader=unit.army.commander is not None,
                loss=unit.marks.loss,
            )
        )
        shown = ""
        if unit.present and not view.vague:
            fighter = _now(view, unit)
            om, dv = (total(standing(fighter, each)) for each in (Figure.OM, Figure.DV))
            shown = f"OM {om:+} · DV {dv}"
        posts.append(Post(at, shown, unit.strategy.step))
    return LinesScene(
        view.field,
        tuple(seats),
        tuple(tokens),
        tuple(_blows(view, [post.at for post in posts], seats)),
        banners=tuple(side.banner for side in view.sides),
        posts=tuple(posts),
        phase=str(Phase(view.melees)) if view.round else "Tactics phase",
        conditions=_conditions(view),
        notes=tuple(map(_ground, view.sides)),
        walled=tuple(bool(side.works) for side in view.sides),
        gloom=_GLOOM.get(view.light, 0),
        haze=view.weather in BLINDING,
    )


def _made_of(army: Army) -> str:
    return f"{army.size.title()} army of {army.size.soldiers:,} {army.troop}"


def _resources(army: Army) -> list[str]:
    mounts = [f"{Resource.MOUNTS} ({army.mount.name})"] if army.mount else []
    counted = (
        f"{each} ×{n}" if RESOURCES[each].doses else each for each, n in army.resources.items()
    )
    return [*mounts, *counted]


def _commander(army: Army) -> str:
    if not (commander := army.commander):
        return ""
    facts = [f"Leadership {commander.score}", f"Morale {commander.morale_bonus:+}"]
    return ", ".join([commander.name, *filter(None, [commander.role]), *facts, *commander.boons])


def _signed(terms: Sequence[Modifier]) -> str:
    return "+" * (total(terms) >= 0) + itemise(terms)


def sheet(view: KingdomForces, unit: KingdomUnit) -> dict[str, str]:
    army, fighter = unit.army, _now(view, unit)
    morale = fighter.morale(0).bonus
    by_hand = (f"{name}: {trait.by_hand}" for name, trait, _ in army.traits() if trait.by_hand)
    lines = {
        "Army": f"{_made_of(army)}, ACR {army.acr}",
        "Hit points": f"{unit.strength} of {unit.max_strength}",
        "OM": _signed(standing(fighter, Figure.OM)) + ", with ranged attacks" * army.ranged,
        "DV": itemise(standing(fighter, Figure.DV)),
        "Morale": f"{army.morale:+}, and checks at {_signed(morale)}",
        "Tactic": unit.tactic,
        "Strategy": f"{unit.strategy} ({orders.effect_of(unit.strategy)})"
        * bool(unit.strategy.step),
        "Tactics known": ", ".join(army.tactics),
        "Resources": ", ".join(_resources(army)),
        "Abilities": ", ".join(figures.abilities_of(army)),
        "Immune to": ", ".join(army.immunities),
        "Commander": _commander(army),
        "Ground": ", ".join(fighter.grounds),
        "Speed": f"{float(army.speed):g} hex{'es' * (army.speed > 1)} a day",
        "Consumption": f"{float(army.consumption):g} BP a week",
        "Left to the GM": "; ".join(by_hand),
        "Status": ", ".join(tag.text for tag in _tags(unit)),
    }
    return {label: str(line) for label, line in lines.items() if line}


def summary(view: KingdomForces, unit: KingdomUnit) -> Summary:
    army, fighter = unit.army, _now(view, unit)
    led = [f"led by {army.commander.name}"] if army.commander else []
    return Summary(
        _made_of(army),
        (
            Stat("ACR", str(army.acr)),
            Stat("OM", f"{total(standing(fighter, Figure.OM)):+}"),
            Stat("DV", str(total(standing(fighter, Figure.DV)))),
            Stat("Morale", f"{total(fighter.morale(0).bonus):+}"),
            Stat("Speed", f"{float(army.speed):g}"),
        ),
        traits=tuple(
            map(str, (*led, *army.tactics, *_resources(army), *figures.abilities_of(army)))
        ),
    )
