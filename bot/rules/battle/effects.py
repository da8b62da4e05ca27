"""An event's outcome, carried over to the armies once the GM accepts it."""

from bot.core import names
from bot.core.effects import Effect
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.report import Weight
from bot.core.scene import Token
from bot.core.viewer import PUBLIC
from bot.rules.battle.heroes import candidates, whereabouts
from bot.rules.battle.rounds import reassess
from bot.rules.battle.state import Battle
from bot.rules.battle.view import BattleView
from bot.rules.spotlight import Spotlight
from bot.rules.spotlight.entries import Consequence
from bot.rules.spotlight.heroes import Hero
from bot.rules.spotlight.state import Event, Proposal, Result

_OFFERS = {
    Effect.STEADY: "rally, with +2 on morale until the next event",
    Effect.SHAKE: "check morale now",
    Effect.HARM: "lose a tenth of their full strength",
    Effect.HEAL: "regain a tenth of their full strength",
    Effect.FELL: "lose their leader, unless their side has no other",
    Effect.EDGE: "have +2 to attack until the next event",
    Effect.REINFORCE: "are joined by fresh troops",
    Effect.REVEAL: "learn of any hidden enemies",
}


def ranked(view: BattleView, consequence: Consequence, hero: Hero | None = None) -> list[Token]:
    tokens, side = view.ruleset.scene(view.armies).tokens, view.spotlight.side
    return candidates(consequence, side, whereabouts(hero, side, tokens), tokens)


def describe(view: BattleView, proposal: Proposal) -> str:
    unit = view.armies.numbered(proposal.unit) or f"Unit {proposal.unit}"
    return f"{unit} {names.listing(_OFFERS[effect] for effect in proposal.consequence.do)}."


def propose(battle: Battle, event: Event) -> None:
    """Offer the outcome's effect on the unit nearest the event's heroes."""
    if battle.winner or event.outcome is Result.DECLINED:
        return
    consequence = event.success if event.outcome is Result.SUCCESS else event.failure
    heroes = sorted(battle.spotlight.heroes, key=lambda hero: hero.name not in event.heroes)
    for token in ranked(battle.view(PUBLIC), consequence, next(iter(heroes), None))[:1]:
        assert token.number
        battle.spotlight.proposals.append(Proposal(consequence=consequence, unit=token.number))


def lapse(battle: Battle) -> None:
    """End what lasts only until the next event."""
    battle.spotlight.proposals = []
    for unit in battle.forces.units if battle.forces else ():
        unit.boons = []


@action(Kind.SEQUEL)
def accept(play: Play[Battle], other_unit: str | None = None) -> str:
    battle = play.state
    proposal = _take(battle)
    shown = battle.view(PUBLIC).unit(other_unit or str(proposal.unit))
    unit = next(unit for unit in battle.armies.units if unit.number == shown.number)
    if not unit.present:
        raise Refusal(f"{unit} has left the field. Pick another unit, or skip the effect.")
    for effect in proposal.consequence.do:
        if unit.present:
            battle.ruleset.affect(battle.armies, play.dice, play.report, unit, effect)
    if battle.armies.vague:
        told = play.report.entries
        told[:] = [
            e if e.weight is Weight.TURNING else e._replace(known_to=(unit.side,)) for e in told
        ]
        taken = proposal.model_copy(update={"unit": unit.number})
        play.report.add(Weight.NEWS, describe(battle.view(PUBLIC), taken))
    reassess(battle, play.report)
    return "applied an event's effect"


@action(Kind.SEQUEL)
def skip(play: Play[Battle]) -> str:
    _take(play.state)
    play.report.add(Weight.NEWS, "The armies fight on as they were.")
    return "skipped an event's effect"


def waiting(spotlight: Spotlight) -> Proposal:
    if not spotlight.proposals:
        raise Refusal("No effect is waiting. /battle show posts the board as it stands.")
    return spotlight.proposals[0]


def _take(battle: Battle) -> Proposal:
    battle.spotlight.proposals.remove(proposal := waiting(battle.spotlight))
    return proposal
