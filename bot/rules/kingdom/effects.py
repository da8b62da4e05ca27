"""The heroes' deeds, carried out on an army."""

from bot.core.effects import Effect
from bot.core.report import Weight
from bot.rules.armies.traits import Wound
from bot.rules.kingdom import combat, losses
from bot.rules.kingdom.deployment import unit_of
from bot.rules.kingdom.fighters import BOON
from bot.rules.kingdom.play import Play
from bot.rules.kingdom.units import KingdomUnit


def affect(play: Play, unit: KingdomUnit, effect: Effect) -> None:
    match effect:
        case Effect.REINFORCE:
            _reinforce(play, unit)
        case Effect.REVEAL:
            _reveal(play, unit)
        case _ if not unit.present:
            play.tell(unit, "are no longer on the field")
        case Effect.STEADY:
            unit.grant(effect)
            unit.afraid, unit.fumbled = 0, False
            play.tell(unit, f"stand firm and in good order: +{BOON} to Morale")
        case Effect.EDGE:
            unit.grant(effect)
            play.tell(unit, f"press their advantage: +{BOON} OM")
        case Effect.SHAKE:
            _shake(play, unit)
        case Effect.HARM:
            lost = min(unit.tenth, unit.strength)
            play.tell(unit, play.exactly(f"lose {lost} hp") or "take losses")
            play.wound(unit, unit.tenth)
            losses.settle(play)
        case Effect.HEAL:
            gain = play.heal(unit, unit.tenth)
            mended = f"regain {gain} hp" if gain else "have no losses that can be mended"
            play.tell(unit, play.exactly(mended) or "tend their wounded")
        case Effect.FELL:
            _fell(play, unit)


def _shake(play: Play, unit: KingdomUnit) -> None:
    """An army that is down to its ACR checks against rout, and any other against fear."""
    if unit.strength <= unit.army.acr:
        play.tell(unit, "are shaken")
        play.hurt.add(unit.name)
    elif play.fighter(unit).immune(Wound.FEAR):
        play.tell(unit, "know no fear")
    elif combat.keeps_nerve(play, unit, losses.ROUT_DC, phases=1):
        play.tell(unit, "are shaken, but hold")
    losses.settle(play)


def _fell(play: Play, unit: KingdomUnit) -> None:
    friends = (each for each in play.forces.units if each.side == unit.side and each is not unit)
    commander = unit.army.commander
    if not commander:
        play.tell(unit, "follow no commander who could fall")
    elif any(friend.arrayed and friend.army.commander for friend in friends):
        unit.fallen, unit.army.commander = commander, None
        play.tell(unit, f"lose their commander, {commander.name}", weight=Weight.TURNING)
    else:
        unit.fumbled = True
        play.tell(unit, f"close round {commander.name}, and will not attack in the next phase")


def _reinforce(play: Play, unit: KingdomUnit) -> None:
    """Bring on the same troops, two sizes smaller or as near to that as makes an army."""
    name = play.forces.name_reinforcements(unit.army.troop)
    green: dict[str, object] = {"commander": None, "tactics": [], "extra_hp": 0, "morale": 0}
    sizes = filter(None, map(unit.army.size.shifted, (-2, -1, 0)))
    armies = (unit.army.model_copy(update=green | {"size": size}) for size in sizes)
    army = next(each for each in armies if each.acr)
    fresh = unit_of(army, name, unit.side)
    play.forces.units.append(fresh)
    play.forces.reveal(fresh)
    play.tell(fresh, f"join {unit.side}, a {army.size} army")


def _reveal(play: Play, unit: KingdomUnit) -> None:
    hidden = [u for u in play.forces.units if u.side != unit.side and u.present and u.hidden]
    for other in hidden:
        play.forces.reveal(other)
        play.tell(other, "are found out, and lose their ambush")
    if not hidden:
        play.report.add(Weight.NEWS, f"The enemies of {unit.side} have nothing hidden.")
