"""Showing and changing a battle's settings."""

from dataclasses import dataclass

from bot.core.errors import Refusal
from bot.core.game import Action
from bot.rules import party
from bot.rules.battle import procedures, secrets, story
from bot.rules.battle.state import Battle
from bot.table import post
from cogs.ui import board, text
from cogs.ui.call import BattleSitting, Call
from cogs.ui.panel import Panel


@dataclass(frozen=True)
class Wanted:
    events: int | None = None
    d20: bool | None = None
    heroes: str | None = None
    pace: str | None = None
    fog: bool | None = None
    words: bool | None = None
    post: bool | None = None
    deadline: int | None = None

    @property
    def actions(self) -> list[Action[Battle]]:
        actions = []
        if self.events or self.heroes or self.d20 is not None:
            actions.append(story.settings(self.events, self.d20, self.heroes))
        if self.pace:
            actions.append(procedures.carry_out("pace", value=self.pace))
        if self.fog is not None or self.words is not None:
            actions.append(secrets.settings(self.fog, self.words))
        return actions


async def settings(call: Call, wanted: Wanted) -> None:
    if wanted == Wanted():
        await call.show(Panel(text.escape(_described(await call.sit()))))
        return
    if wanted.d20 is not None and wanted == Wanted(d20=wanted.d20) and not await call.open_battle():
        await call.acknowledge(private=True)
        await call.change_party(party.prefer_d20(call.visit.user, wanted.d20))
        await call.show(Panel(f"Your battles will use {'d20' if wanted.d20 else 'Luck'} saves."))
        return
    by_post = wanted.post is not None or wanted.deadline is not None
    if by_post and not (await call.sit()).own.forces:
        raise Refusal("A spotlight battle has no orders to wait for, so it is not played by post.")
    if wanted.actions:
        outcome = await call.act(Action.together(wanted.actions, "changed the settings"))
    if by_post:
        how = post.configure(wanted.post, wanted.deadline, call.table.now())
        outcome = await call.table.reseat(await call.admit(gm_only=False), how)
    if wanted.d20 is not None:
        await call.change_party(party.prefer_d20(call.visit.user, wanted.d20))
    await board.post(call, outcome)


def _described(sitting: BattleSitting) -> str:
    view, seating = sitting.own, sitting.record.seating
    lines = [story.describe_settings(view)]
    if view.forces:
        on = {
            "Fog of war": view.forces.fog,
            "Enemy strength as words": view.forces.vague,
            "Play-by-post": seating.by_post,
        }
        lines += [f"{name}: {'on' if is_on else 'off'}." for name, is_on in on.items()]
        lines += [f"Deadline: {seating.hours} h."] if seating.hours else []
    return "\n".join(lines)
