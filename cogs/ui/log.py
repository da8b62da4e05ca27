"""The log of a game's steps, and the itemised rolls of any one of them."""

from bot.store.records import Standing, Step
from cogs.ui import text
from cogs.ui.call import Call
from cogs.ui.controls import control, option, paged, picked
from cogs.ui.panel import Panel

STEPS_ON_A_PAGE = 10


@control("log")
async def show_log(call: Call, before: str = "", since: str = "") -> None:
    sitting = await call.sit_anywhere()
    steps = await call.table.log(sitting, int(before) if before else None, STEPS_ON_A_PAGE + 1)
    steps = [step for step in steps if step.id > int(since or 0)]
    shown: list[Step] = []
    body = ""
    for step in steps[:STEPS_ON_A_PAGE]:
        longer = f"{_told(step)}\n\n{body}"
        if len(longer) > text.PAGE:
            break
        shown.append(step)
        body = longer
    heading = "Since you last looked" if since else f"Log of {text.escape(sitting.name)}"
    panel = Panel(f"## {heading}\n{body.strip() or 'Nothing has happened.'}")
    if rolled := [step for step in shown if step.kind.undoable and step.story]:
        options = [option(s.label.capitalize(), s.id, s.story[0].text) for s in rolled]
        panel.row(pick_details.menu(sitting, "Details of a step", options))
    older = (
        [show_log.button(sitting, "Older", shown[-1].id, since)] if len(shown) < len(steps) else []
    )
    latest = [show_log.button(sitting, "Latest", "", since)] if before else []
    await call.show(panel.row(*older, *latest))


@control("catch-up")
async def catch_up(call: Call) -> None:
    await show_log(call, "", str(await call.table.catch_up(await call.sit_anywhere())))


def _told(step: Step) -> str:
    label = text.escape(step.label)
    if step.standing is not Standing.DONE:
        return f"{text.mention(step.actor)} ~~{label}~~ (undone)"
    return f"{text.mention(step.actor)} {label}\n{text.story(step.story, size=1200)}".strip()


@control("pick-details")
async def pick_details(call: Call) -> None:
    await details(call, picked(call, pick_details)[0])


@control("details")
async def details(call: Call, step: str, page: str = "0") -> None:
    sitting = await call.sit_anywhere()
    lines = text.lines(await call.table.report(sitting, int(step)), sums=True)
    panel = paged(details, sitting, "## Details", lines or ["You saw nothing."], page, step)
    await call.show(panel.row(show_log.button(sitting, "Log")))
