"""Ways for a battle to begin: empty, or from an exported file."""

from collections import Counter

from pydantic_core import to_json

from bot.core import names
from bot.core.errors import Refusal
from bot.core.exports import read_export
from bot.core.forces import EDGES
from bot.core.game import Kind, Play, action
from bot.core.grid import Square
from bot.core.model import refusing
from bot.core.report import Weight
from bot.core.viewer import GM
from bot.rules.battle.state import FORMAT, WITHOUT_UNITS, Battle
from bot.rules.battle.systems import DEFAULT_RULES, NO_UNITS, RULES, RULESETS
from bot.rules.battle.view import DRAW
from bot.rules.domain import Theatre
from bot.rules.spotlight.state import SIMULTANEOUS_LIMIT

UNNAMED_SIDES = tuple(edge.title() for edge in EDGES[:2])
_UNUSABLE = "That battle file cannot be used"


def empty(name: str | None = None, rules: str | None = None, sides: str | None = None) -> Battle:
    """Set up a battle with no units. `sides` holds their names, with commas between."""
    rules = names.find(rules or DEFAULT_RULES, RULES, "rule system")
    named = [side for side in (sides or "").split(",") if side.strip()] or UNNAMED_SIDES
    if not 2 <= len(named) <= len(EDGES):
        raise Refusal(f"Name 2 to {len(EDGES)} sides with commas between, such as: Elves, Orcs.")
    with refusing("The battle cannot start"):
        forces = None if rules == NO_UNITS else RULESETS[rules].muster(named, None)
        battle = Battle(name=name or "The Battle", forces=forces)
    audit_sides(battle)
    return battle


def imported(data: bytes) -> Battle:
    """Read a file that `Battle.export` wrote."""
    whole = read_export(data, Battle.kind, FORMAT)
    own = {key: whole.pop(key) for key in Battle.model_fields if key in whole}
    own = {key: value for key, value in own.items() if key not in Theatre.model_fields}
    unarmed = whole.get("rules") == NO_UNITS
    if unarmed:
        strays = {
            f"cannot have this “{k[:60]}”": v != WITHOUT_UNITS.get(k, ()) for k, v in whole.items()
        }
        _refuse_any("a spotlight battle ", strays)
    with refusing(_UNUSABLE):
        return _audited(Battle.model_validate(own | {"forces": None if unarmed else whole}))


def rechecked(battle: Battle) -> Battle:
    """Give a battle that was built from a file every check that an imported one gets."""
    with refusing(_UNUSABLE):
        return _audited(Battle.model_validate_json(to_json(battle)))


def _audited(battle: Battle) -> Battle:
    if battle.winner not in (None, DRAW, *battle.view(GM).camps):
        raise Refusal(f"{_UNUSABLE}: its winner is not one of its sides.")
    _audit_spotlight(battle)
    if battle.forces:
        audit_sides(battle)
        _audit_units(battle)
        battle.ruleset.audit(battle.forces)
    return battle


def audit_sides(battle: Battle) -> None:
    folded = [names.fold(side) for side in battle.sides()]
    if len({*folded, DRAW}) <= len(folded):
        raise Refusal(f"Each side needs a name of its own, and none can be called “{DRAW}”.")


def _audit_spotlight(battle: Battle) -> None:
    spotlight = battle.spotlight
    faults = {
        "the heroes' side does not exist": spotlight.side >= len(battle.view(GM).camps),
        "too many events are open": len(spotlight.open_events) > SIMULTANEOUS_LIMIT,
        "two heroes share a name": len({h.name for h in spotlight.heroes}) < len(spotlight.heroes),
        "an effect waits, but there are no armies": bool(spotlight.proposals) and not battle.forces,
        "too many effects wait": len(spotlight.proposals) > SIMULTANEOUS_LIMIT,
        "a hero is off the map": any(
            isinstance(hero.post, Square)
            and not (battle.forces and battle.forces.field.holds(hero.post))
            for hero in spotlight.heroes
        ),
    }
    _refuse_any("", faults)


def _refuse_any(subject: str, faults: dict[str, bool]) -> None:
    for fault, is_so in faults.items():
        if is_so:
            raise Refusal(f"{_UNUSABLE}: {subject}{fault}.")


def _audit_units(battle: Battle) -> None:
    armies = battle.armies
    called = Counter(names.fold(unit.name) for unit in armies.units)
    numbered = Counter(unit.number for unit in armies.units if not unit.lurking)
    for unit in armies.units:
        faults = {
            "shares its name with another unit": called[names.fold(unit.name)] > 1,
            "shares its number with another unit": numbered[unit.number] > 1,
            "has a number above last_number": (unit.number or 0) > armies.last_number,
            "is on a side that does not exist": unit.side not in battle.sides(),
            "has a strength above its max_strength": unit.strength > unit.max_strength,
            "has an unknown order": unit.order is not None
            and not any(verb.fits(unit.order) for verb in battle.ruleset.verbs(unit)),
        }
        _refuse_any(f"{unit} ", faults)


@action(Kind.OPENING)
def begin(play: Play[Battle], about: str) -> str:
    if about:
        play.report.add(Weight.NEWS, about)
    return "started the battle"
