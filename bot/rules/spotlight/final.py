"""The Final Confrontation, which decides the battle."""

from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.report import Report, Weight
from bot.rules.spotlight.entries import Tables
from bot.rules.spotlight.events import leave_unmarked
from bot.rules.spotlight.state import Final, Result, Spotlight

SHOWDOWN = "The enemy's leaders stand before you at last. Whoever wins here wins the day."
PURSUIT = "The enemy is broken, but its leaders are slipping away to fight again. Run them down."
LAST_STAND = "Your army is broken. One blow at the enemy's leaders could still turn the day."


def confront(
    spotlight: Spotlight,
    tables: Tables,
    setting: str,
    complication: str | None,
    dice: Dice,
    report: Report,
) -> None:
    if spotlight.final:
        raise Refusal("The Final Confrontation has already come. /battle undo takes it back.")
    leave_unmarked(spotlight, report)
    outcomes = [event.outcome for event in spotlight.events]
    declined = [dice.pick(tables.complications) for _ in range(outcomes.count(Result.DECLINED))]
    spotlight.final = Final(complications=declined + ([complication] if complication else []))
    report.add(Weight.TITLE, "The Final Confrontation")
    report.add(Weight.NEWS, setting)
    won, lost = outcomes.count(Result.SUCCESS), outcomes.count(Result.FAILURE)
    report.add(Weight.NEWS, f"The tide stands at {spotlight.tide:+}: {won} won, {lost} lost.")
    for each in spotlight.final.complications:
        report.add(Weight.NEWS, f"Complication: {each}")
