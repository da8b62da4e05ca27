"""Whole battles played on the rules alone, the way the board leads a table through them."""

from bot.core.dice import Dice
from bot.core.game import Play
from bot.core.report import Report
from bot.core.viewer import GM
from bot.library.tables import tables
from bot.rules.battle import effects, rounds, story


def do(battle, action, dice, actor=GM):
    report = Report()
    action.resolve(Play(battle, actor, dice, report))
    return report.entries


def fight(battle, seed):
    """Press Next to the end, and count the presses."""
    dice, presses = Dice(seed), 0
    while not battle.winner:
        do(battle, rounds.advance(), dice)
        presses += 1
    return presses


def fight_with_heroes(battle, seed, result="success", events=6, without=None):
    """Follow each stretch of fighting with an event, and let the armies decide the battle."""
    dice, deck = Dice(seed), tables()
    while True:
        do(battle, rounds.advance(), dice)
        if battle.winner:
            return battle.winner
        if len(battle.spotlight.events) >= events:
            effects.lapse(battle)
            continue
        do(battle, story.event(deck), dice)
        do(battle, story.outcome(result), dice)
        for proposal in battle.spotlight.proposals[:1]:
            left = [effect for effect in proposal.consequence.do if effect is not without]
            proposal.consequence = proposal.consequence.model_copy(update={"do": left})
            do(battle, effects.accept(), dice)
        if battle.winner:
            return battle.winner
