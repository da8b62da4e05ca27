"""What a commander can know beforehand: the exact odds of a deed, and what the captain intends."""

from bot.core import names
from bot.core.cards import Face
from bot.core.dice import Dice
from bot.core.forces import Marks
from bot.core.orders import Order
from bot.core.report import Report
from bot.core.rest import once
from bot.core.ruleset import Intent, Odds
from bot.core.viewer import Viewer
from bot.rules.skirmish import attacks, combat, morale, orders, spells
from bot.rules.skirmish.captain import Captain
from bot.rules.skirmish.play import Board, Play, Sight
from bot.rules.skirmish.round import in_turn, maneuver
from bot.rules.skirmish.salvos import Deed, Salvo, Way
from bot.rules.skirmish.spreads import Spread, spread_of
from bot.rules.skirmish.units import SkirmishForces, SkirmishUnit
from bot.rules.squares import routes
from bot.rules.squares.orders import ATTACK, CHARGE, CLOSING, FLANK, SHOOT
from bot.rules.squares.repertoire import in_range
from bot.rules.squares.steps import charge_range, square_up, trace


def odds(
    view: SkirmishForces, unit: SkirmishUnit, target: SkirmishUnit, do: str | None
) -> Odds | None:
    if not (unit.fights and target.present) or unit.side == target.side:
        return None
    near = Board.nearby(view, unit, target)
    deed, basis = _deed(once(Sight, near, unit.side), unit, target, do)
    if not deed or not any(each.actions for each in deed.salvos):
        return None
    spread = spread_of(*((each.actions, each.outcomes) for each in deed.salvos))
    return Odds(
        hit=deed.salvos[0].chance,
        damage=spread.mean_up_to(target.strength),
        rout=_breaks(target, spread),
        basis=f"{names.listing(deed.names)}{basis}",
        sums=lambda: (f"{each.roll}, {_values(deed, each)}" for each in deed.salvos),
    )


def _breaks(target: SkirmishUnit, spread: Spread) -> float:
    """Give the chance that an army fails a morale check for its losses, or is wiped out."""
    left, standing, nerve, broken = target.strength, 1.0, morale.nerve(target), 0.0
    for part in morale.THRESHOLDS:
        if left > (mark := target.max_strength // part):
            broken += spread.at_least(left - mark) * standing * (1 - nerve)
            standing *= nerve
    return broken + spread.at_least(left) * standing


def _values(deed: Deed, salvo: Salvo) -> str:
    if deed.condition:
        return f"{salvo.actions * salvo.chance:.0f} can expect to be affected"
    more = {"critical": salvo.critical, "unsuccessful": salvo.unsuccessful}
    return ", ".join([f"ADV {salvo.adv}", *(f"{k} ADV {adv}" for k, adv in more.items() if adv)])


def _deed(
    sight: Sight, unit: SkirmishUnit, target: SkirmishUnit, do: str | None
) -> tuple[Deed | None, str]:
    """Give what an order would come to, and the words for what that assumes."""
    full, gap = not unit.single_action, unit.card.gap(target.card)
    if slot := once(spells.known, unit).get(do or ""):
        if spells.futile(unit, slot, target) or slot.prepared.spell.friendly:
            return None, ""
        return spells.casting(unit, slot, target), ", once in range" * (
            not in_range(unit, slot, target)
        )
    if do is None:
        captain = Captain(sight, unit.model_copy(update={"order": None}))
        captain.targets = [target]
        chosen = (each for each in captain.deeds(full) if each.target is target)
        if (deed := next(chosen, None)) and deed.way is not Way.STRIKE:
            return deed, f" at {gap} squares"
    if do == SHOOT.name:
        reach = min(gap, attacks.longest_shot(unit) or 1)
        later = ", once it has a shot" * (reach < gap or not attacks.facing(unit, target))
        return attacks.volley(
            sight, unit, target, full, reach, unit.acting
        ), f" at {reach} squares{later}"
    if do is not None and do not in CLOSING:
        return None, ""
    found = None
    # An army may dress its line by a square, and a charge ends beside its target.
    if gap <= charge_range(unit) + 2:
        sight.lift(unit.card)
        found = _melee(sight, unit, target, do)
        sight.put(unit)  # A menu goes on to ask the same board about other armies.
    return found or _later(sight, unit, target, do)


def _melee(
    sight: Sight, unit: SkirmishUnit, target: SkirmishUnit, do: str | None
) -> tuple[Deed | None, str] | None:
    """Fight from where it stands or where a charge would take it, if either reaches the target."""
    there = unit.model_copy(update={"order": Order(do=ATTACK.name, unit=target.number)})
    there.card = combat.dressed(sight, there)
    run = None if sight.ahead(there) else routes.charge(sight, there, [target], do == FLANK.name)
    if run:
        there.card = square_up(sight, there, trace(sight, there, run).cards[-1])
    if not there.card.frontage(target.card):
        return None
    deeds = combat.melee(sight, there, not (unit.single_action or run), charging=bool(run))
    face = attacks.FACES[target.card.face_struck_by(there.card)]
    deed = next((each for each in deeds if each.target is target), None)
    return deed, f", {'charging' if run else 'at'} its {face}"


def _later(
    sight: Sight, unit: SkirmishUnit, target: SkirmishUnit, do: str | None
) -> tuple[Deed | None, str]:
    """Fight as it might once it has marched up."""
    side, charging = do == FLANK.name and not target.card.miniature, do == CHARGE.name
    touching = min(unit.card.width, target.card.depth if side else target.card.width)
    full = not (unit.single_action or charging)
    met = attacks.Contact(touching, Face.FLANK if side else Face.FRONT, full, charging)
    deed = attacks.blows(sight, unit, target, met, list(unit.acting))
    return deed, f", once it {'charges' if charging else 'reaches'} its {attacks.FACES[met.face]}"


class Rehearsal(Play):
    parting_blows = False


def plan(view: SkirmishForces, side: str) -> dict[str, Intent]:
    """Rehearse a side's moves on a copy, as if nobody else moved and no blow fell."""
    forces = view.seen_by(Viewer(side)).rehearsal()
    play, intents = Rehearsal(forces, Dice(0), Report()), {}
    for unit in in_turn(play.board.army(side)):
        name, before, tended = unit.name, unit.card, unit.tended
        unit.marks, unit.charged = Marks(), False
        if unit.routing:
            intents[name] = Intent("fight for their lives" if unit.trapped else "run")
            continue
        orders.review(play, unit)
        deeds = maneuver(play, unit)
        words = ["tend the wounded"] * (unit.tended != tended)
        if unit.card.at != before.at and not unit.charged:
            words.append(f"march to {forces.field.name_of(unit.card.at)}")
        elif unit.card != before and not unit.charged:
            words.append(f"face {unit.card.facing}")
        words += [combat.told(unit, deed) for deed in deeds]
        shot = next(
            (
                each.target.number
                for each in deeds
                if each.way is not Way.STRIKE and each.target is not unit
            ),
            None,
        )
        intents[name] = Intent(Intent.wording(words, unit.lurking), tuple(unit.marks.path), shot)
    return intents
