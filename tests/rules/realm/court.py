"""A realm to try the rules on, with dice that show what the test says."""

from bot.core.dice import Dice
from bot.core.game import Play
from bot.core.report import Report
from bot.core.viewer import GM
from bot.library.troops import troops
from bot.rules.realm import estate, officers, raising, upkeep
from bot.rules.realm.troops import Wanted


class Court:
    def __init__(self, buildings="", corps=3, **figures):
        usual = {"population": 50_000, "treasury": 1000, "loyalty": 20}
        self.realm = estate.found("Varn", usual | figures, buildings)
        self.dice = Dice(1)
        for number in range(corps):
            self.do(officers.add(f"Officer {number + 1}", {}))

    def do(self, action, die=20, actor=GM):
        """Act on a copy, as the table does, and give the report as text."""
        state = type(self.realm).model_validate_json(self.realm.model_dump_json())
        self.dice.supplied[20] = die
        report = Report()
        getattr(action, "resolve", action)(Play(state, actor, self.dice, report))
        self.realm = state
        return "\n".join(line for entry in report.entries for line in (entry.text, *entry.sums))

    def enter(self, troop="warrior 4", size="medium", name="Guard", **more):
        return self.do(raising.enter(wanted(troop, size, name), **more))

    def weeks(self, number, die=20):
        """Let weeks pass, and give what they cost."""
        before = self.realm.treasury
        self.told = self.do(upkeep.advance(7 * number), die)
        return before - self.realm.treasury

    @property
    def guard(self):
        return self.realm.regiment("Guard")


def wanted(troop="warrior 4", size="medium", name="Guard"):
    return Wanted(troop, troops(), size, name)
