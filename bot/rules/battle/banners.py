"""The GM gives a side its banner."""

from bot.core import names
from bot.core.banner import Banner
from bot.core.errors import Refusal
from bot.core.game import Kind, Play, action
from bot.core.report import Weight
from bot.rules.battle.state import Battle


@action(Kind.CHANGE)
def fly(play: Play[Battle], typed: str, banner: Banner | None) -> str:
    """Raise a side's banner or, with none, take it down."""
    side = names.find(typed, play.state.armies.sides, "side", lambda each: each.name)
    if not (banner or side.banner):
        raise Refusal(f"{side.name} has no banner to remove.")
    side.banner = banner
    play.report.add(Weight.NEWS, f"{side.name} {'raises' if banner else 'lowers'} its banner.")
    return "changed a side's banner"
