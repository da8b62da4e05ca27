"""The exact odds of a round's attacks, worked out from the same attacks that combat rolls."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial

from bot.core.cards import Card, Face, Shape
from bot.core.checks import itemise
from bot.core.forces import Status
from bot.core.grid import Facing
from bot.core.orders import Order
from bot.core.ruleset import Odds
from bot.core.wording import plural
from bot.rules.squares.harm import aggravated
from bot.rules.squares.magic import DAMAGING, DISABLING, tags
from bot.rules.squares.orders import FLANK, SHOOT
from bot.rules.squares.steps import SHORTEST_CHARGE
from bot.rules.tactical import attacks, combat, leaders, morale, spells, verbs
from bot.rules.tactical.assault import odds as assault
from bot.rules.tactical.board import Board
from bot.rules.tactical.damage import Attack, Routine, bursts, expected
from bot.rules.tactical.formations import Formation
from bot.rules.tactical.potency import Casting
from bot.rules.tactical.units import TacticalForces, TacticalUnit

Futures = dict[tuple[int, int], float]
"""The chance of each strength that a target may have left, with the morale checks it then owes."""
Outcomes = list[tuple[float, int]]
"""The chance of each amount of damage."""


def odds(
    view: TacticalForces, unit: TacticalUnit, target: TacticalUnit, do: str | None
) -> Odds | None:
    if not (unit.fights and target.present) or unit.side == target.side:
        return None
    board = Board.around(view, unit, target)
    if slot := spells.slot_for(unit, Order(do=do) if do else None):
        return _spell(board, Casting.by(unit, slot, unit.power), target)
    if unit.artillery and do in (None, SHOOT.name) and not board.opponents(unit):
        return assault.of_artillery(board, unit, target)
    hunting = do == verbs.HUNT.name
    by_choice = (do is None or hunting) and unit.archer and not board.opponents(unit)
    if by_choice or do in (SHOOT.name, verbs.RECKLESS.name):
        return _volley(board, unit, target, do)
    if do is None or do in verbs.CLOSING:
        return _melee(board, unit, target, do)
    return None


def _volley(board: Board, unit: TacticalUnit, target: TacticalUnit, do: str | None) -> Odds | None:
    reckless = do == verbs.RECKLESS.name
    arms = [arm for arm in unit.missiles if attacks.can_shoot(board, unit, arm, target)]
    choices = [attacks.volleys(board, unit, arm, target, reckless) for arm in arms or unit.missiles]
    if not choices:
        return None
    ways = max(choices, key=lambda each: expected(each[0])) if choices[1:] else choices[0]
    routine = max(ways, key=expected) if ways[1:] and not unit.single_action else ways[0]
    wild = reckless and not unit.has("Precise Shot")
    sharing = [each for each in board.opponents(target) if each.name != unit.name] if wild else []
    basis = f"{_named(routine)} at {plural(unit.card.gap(target.card), 'square')}"
    basis += "" if arms else ", once it has a shot"
    led = combat.leaders_attacks(board, unit, routine[0], full=len(routine) > 1)
    return _weigh(board, unit, routine, led, basis, do, bystanders=len(sharing))


def _melee(board: Board, unit: TacticalUnit, target: TacticalUnit, do: str | None) -> Odds | None:
    met = any(each.name == target.name for each in board.reached(unit))
    if board.forces.phase.endswith("melee") and met:
        fresh = not (unit.unfinished and unit.unfinished.spent)
    else:
        # A movement phase comes first, in which last round's charges are forgotten.
        card = unit.card if met else _meeting(board, unit, target, do == FLANK.name)
        charged = not met and do != FLANK.name and _charges(board, unit, card, target)
        unit = unit.model_copy(update={"card": card, "charged": charged, "blunted": False})
        target, fresh = target.model_copy(update={"charged": False}), met
        unit = assault.on_arrival(board, unit, target)
    full = fresh and not unit.charged and not unit.single_action
    if not (ways := attacks.blows(board, unit, target, full)):
        return None
    routine, cleaving = combat.best_routine(unit, target, ways)
    face = attacks.face(board, unit, target)
    deed = "charging" if unit.charging else "against" if met else "on reaching"
    basis = f"{_named(routine[:1]) + ' with Cleave' if cleaving else _named(routine)}, "
    led = combat.leaders_attacks(board, unit, routine[0], full)
    frights = _pressure(board, unit, target, face)
    return _weigh(board, unit, routine, led, f"{basis}{deed} its {face}", do, frights, cleaving)


def _meeting(board: Board, unit: TacticalUnit, target: TacticalUnit, flanking: bool) -> Card:
    """Stand a card against the target's front or, for a flank attack, against its nearer side."""
    ours, theirs = unit.card, target.card
    side = -2 if theirs.bearing(ours.at)[1] > 0 else 2
    for eighths in (side, -side, 0, 4) if flanking else (4, side, -side, 0):
        card = _backed_off(ours.width, ours.depth, theirs.facing.turned(eighths), theirs.shape)
        if board.forces.field.holds((card := card.shifted(*theirs.at)).at):
            return card
    return ours


@lru_cache(maxsize=1024)
def _backed_off(width: int, depth: int, facing: Facing, other: Shape) -> Card:
    """Back a card away from the centre of another, until it is just clear."""
    card, covered = Card(0, 0, facing, width, depth), set(other.cells)
    while not covered.isdisjoint(card.cells):
        card = card.shifted(*facing.turned(4).step)
    return card


def _charges(board: Board, unit: TacticalUnit, card: Card, target: TacticalUnit) -> bool:
    ground = board.footing(unit)
    able = board.may_charge(unit) and not board.opponents(unit)
    level = target.flying or ground.elevation(target.card) <= ground.elevation(unit.card)
    room = unit.card.gap(target.card) > SHORTEST_CHARGE and ground.cost(card) == 1
    return able and level and room


def _pressure(board: Board, unit: TacticalUnit, target: TacticalUnit, face: Face) -> int:
    """Count the morale checks that a unit causes merely by being where it is."""
    flanks = face is not Face.FRONT and unit.number not in target.flanked_by
    others = (each for each in board.opponents(target) if each.name != unit.name)
    joins = any(each.card.frontage(target.card) for each in others) and not target.outnumbered
    return flanks + (joins and board.formation(target) is not Formation.HEDGEHOG)


def _named(routine: Routine) -> str:
    return routine[0].arm.name + (f", {len(routine)} attacks" if len(routine) > 1 else "")


def _hits(attack: Attack, spared: bool) -> Iterator[tuple[float, int]]:
    """Give each way to hit. A target is `spared` the criticals that fall on its leader."""
    plain, critical = attack.faces
    for chance, burst in bursts(attack):
        if plain:
            yield chance * plain / 20, burst.dealt[0]
        if critical:
            yield chance * critical / 20, 0 if spared else burst.dealt[1]


def _suffer(futures: Futures, outcomes: Outcomes, into: Futures) -> Futures:
    for (strength, frights), before in futures.items():
        for chance, damage in outcomes:
            after = (strength - damage, frights + morale.crushing(damage, strength))
            key = after if damage < strength else (0, 0)
            into[key] += before * chance
    return into


def _weigh(
    board: Board,
    unit: TacticalUnit,
    routine: Routine,
    leaders_own: Iterable[Attack],
    basis: str,
    do: str | None,
    frights: int = 0,
    cleaving: bool = False,
    bystanders: int = 0,
) -> Odds:
    target, led = routine[0].target, list(leaders_own)
    spared = combat.hunts(board, unit, target, do)
    frights += unit.ferocious and unit.number not in target.braved

    def play(
        futures: Futures, run: Sequence[Attack], ends: bool, kept: Callable[[int], int]
    ) -> Futures:
        missed: Futures = defaultdict(float)
        for attack in run:
            hits = [(chance, kept(damage)) for chance, damage in _hits(attack, spared)]
            after = _suffer(futures, hits, defaultdict(float))
            _suffer(futures, [(1 - attack.chance, 0)], missed if ends else after)
            futures = after
        return _suffer(futures, [(1, 0)], missed) if ends else futures

    def share(damage: int) -> int:
        return damage - damage // (bystanders + 1) * bystanders

    futures = play({(target.strength, frights): 1}, routine, cleaving, share)
    futures = play(futures, led, False, int) if led else futures
    basis += f", with {unit.leader.name}" if led and unit.leader else ""
    return _summed(board, target, routine[0].chance, futures, basis, partial(_sums, routine[0]))


def _sums(attack: Attack) -> tuple[str, ...]:
    check = attack.check
    terms = "".join(f" {term}" for term in check.bonus if term.value)
    needs = "always hits the rear" if attack.from_rear else f"needs {attack.lowest}"
    roll = f"d20{terms} vs AC {itemise(check.target)}: {needs}"
    return roll, attack.describe(attack.lowest)[1]


def _summed(
    board: Board,
    target: TacticalUnit,
    hit: float,
    futures: Futures,
    basis: str,
    sums: Callable[[], Iterable[str]],
) -> Odds:
    steady = target.dauntless or target.status is not Status.FIGHTING
    nerve = 1 if steady else leaders.morale_check(board, target).chance
    left = sum(strength * chance for (strength, _), chance in futures.items())
    stands = sum(chance * nerve**frights for (s, frights), chance in futures.items() if s)
    return Odds(hit, max(0, target.strength - left), max(0, 1 - stands), basis, sums)


def _spell(board: Board, casting: Casting, target: TacticalUnit) -> Odds | None:
    spell, dc = casting.spell, casting.prepared.dc
    if spell.kind not in (*DAMAGING, *DISABLING) or casting.futile(target, target.power):
        return None
    saves, basis = 0.0, casting.prepared.name
    if spell.save and casting.allows_save(target):
        saves = morale.save_check(board, target, spell.save, dc).chance
        basis += f", {spell.save.capitalize()} DC {dc}{' for half' * spell.half}"
    if casting.routs(target):
        return Odds(1 - saves, 0, 1 - saves, basis)
    amount = casting.amount(target.hit_dice)
    futures: Futures = defaultdict(float)
    for chance, share in ((1 - saves, amount), (saves, amount // 2 * spell.half)):
        dealt = aggravated(target, share, tags(spell))
        frights = int(bool(dealt and (spell.is_area or spell.lasting)))
        _suffer({(target.strength, frights): 1}, [(chance, dealt)], futures)
    return _summed(
        board, target, 1 - saves, futures, basis, lambda: [casting.describe(target.hit_dice)]
    )
