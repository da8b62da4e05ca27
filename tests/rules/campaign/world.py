"""A campaign that a test acts in, without the table."""

from bot.core.dice import Dice
from bot.core.game import Play
from bot.core.report import Report
from bot.core.viewer import GM, Viewer
from bot.library.troops import troops
from bot.rules.campaign import clock, mustering, ruling
from bot.rules.campaign.ruling import Charter, People
from bot.rules.campaign.state import Campaign
from bot.rules.hosts.host import Service
from tests.loaded import Loaded

TROOPS = {troop.name: troop for troop in troops()}
ANN, BOB = Viewer(user=1), Viewer(user=2)


class World:
    """Ann rules Crown, from Harrow. Dice show 1 unless a test says otherwise, so nobody rebels."""

    def __init__(self, population=10_000, treasury=100_000, people=People.CIVIC, day=0):
        self.state = Campaign(name="Test", day=day)
        self.do(ruling.found_nation("Crown", Charter("Harrow", population), people, 1, treasury))

    def do(self, action, *rolls, by=GM, then=1, seed=None):
        """Like the table, work on a copy, and keep it only if it can be stored and read back."""
        state, self.report = self.state.model_copy(deep=True), Report()
        dice = Loaded(*rolls, then=then) if seed is None else Dice(seed)
        action.resolve(Play(state, by, dice, self.report))
        self.state = Campaign.model_validate_json(state.model_dump_json())

    def advance(self, days, *rolls, **how):
        self.do(clock.advance(days), *rolls, **how)

    def muster(self, service=None, troop=None, count=None, *, town="Harrow", by=GM, **how):
        call = mustering.Muster(town, service and Service(service), TROOPS.get(troop), count, **how)
        self.do(mustering.muster(call, TROOPS), by=by)

    def rival(self, population=2_000):
        """Bob rules Marsh, from Fenby."""
        self.do(ruling.found_nation("Marsh", Charter("Fenby", population), ruler=2))

    def afield(self, troop="Archers", count=100):
        """Stand trained soldiers in the open, with no baggage."""
        self.muster("professional", troop, count, free=True, army="Host")
        self.army.at = "the moor"

    @property
    def gold(self):
        return self.state.nations[0].treasury

    @property
    def town(self):
        return self.state.towns[0]

    @property
    def army(self):
        return self.state.armies[0]

    @property
    def told(self):
        return " | ".join(text for e in self.report.entries for text in (e.text, *e.sums))
