"""A campaign that a test acts in, without the table."""

from bot.core.dice import Dice
from bot.core.game import Action, Kind, Play
from bot.core.report import Report
from bot.core.viewer import GM, Viewer
from bot.library.troops import troops
from bot.rules.campaign import clock, mustering, ruling, sieges, war
from bot.rules.campaign.ruling import Charter, People
from bot.rules.campaign.state import Campaign
from bot.rules.domain.marching import Guest, Homecoming, Post, Returned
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

    def march_out(self, depart, *rolls):
        """Mark a column as away, as the table would."""

        def resolve(play):
            self.column = depart(play)
            for levy in self.column.levies:
                play.state.require_home(levy.key)
                play.state.away[levy.key] = Post(game="1", place="the fray")

        self.do(Action(Kind.CHANGE, True, resolve), *rolls)
        return self.column

    def give_battle(self, army, enemy):
        battle = war.battlefield(self.state, army, enemy)
        column = self.march_out(lambda play: war.to_battle(play, army, enemy))
        placed = war.arrive(Play(battle, GM, Dice(0), Report()), column, None)
        battle.guests = [
            Guest(home="1", key=levy.key, side=side, handle=handle)
            for levy, (side, handle) in zip(column.levies, placed, strict=True)
        ]
        return battle

    def besiege(self, army, *rolls):
        return self.march_out(lambda play: sieges.to_siege(play, army), *rolls).levies[0].troops

    def come_home(self, result, **how):
        """Bring the last column back from a Battle, or with the Ending of a siege."""
        sides = {guest.key: guest.side for guest in getattr(result, "guests", ())}
        back = [
            Returned(each.key, sides.get(each.key), result, None) for each in self.column.levies
        ]

        def resolve(play):
            play.state.away = {}
            play.state.welcome(play, Homecoming("the fray", back, result))

        self.do(Action(Kind.CHANGE, True, resolve), **how)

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
