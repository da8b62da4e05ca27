"""What a deed needs and costs, the realm's checks, and the GM's power to waive any of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Concatenate, ParamSpec

from bot.core import names
from bot.core.checks import Check, Modifier
from bot.core.errors import Refusal
from bot.core.game import Action, Kind, Play, action
from bot.core.model import refusing
from bot.core.report import Weight
from bot.core.wording import listed
from bot.rules.domain import amount
from bot.rules.realm.state import CANNOT, Realm

P = ParamSpec("P")
Turn = Play[Realm]
ALL = "all"


class Waiver(StrEnum):
    CHECK = "check"
    COST = "cost"
    REQUIREMENTS = "requirements"
    TIME = "time"


def deed(
    gm_only: bool = False, kind: Kind = Kind.CHANGE
) -> Callable[[Callable[Concatenate[Turn, P], str]], Callable[P, Action[Realm]]]:
    """Make an action of a rule. Its report ends with what it cost."""

    def wrap(rule: Callable[Concatenate[Turn, P], str]) -> Callable[P, Action[Realm]]:
        def booked(play: Turn, /, *args: P.args, **kwargs: P.kwargs) -> str:
            realm, before = play.state, play.state.treasury
            with refusing(CANNOT), realm.ledger.statement(play.report):
                label = rule(play, *args, **kwargs)
            if realm.treasury != before:
                say(play, f"The treasury holds {amount(realm.treasury)} BP.")
            return label

        return action(kind, gm_only)(booked)

    return wrap


def say(play: Turn, text: str, *sums: str, weight: Weight = Weight.NEWS) -> None:
    play.report.add(weight, text, sums=sums)


@dataclass
class Terms:
    """Gathers all that a deed lacks, so that one refusal can name it all."""

    realm: Realm
    waived: frozenset[Waiver] = frozenset()
    lacks: list[str] = field(default_factory=list)
    bills: list[tuple[Fraction, str]] = field(default_factory=list)

    @classmethod
    def of(cls, play: Turn, waive: str | None) -> "Terms":
        words = [names.find(word, [*Waiver, ALL], "waiver") for word in listed(waive)]
        waived = [each for each in Waiver if each in words or ALL in words]
        if waived and not play.actor.gm:
            raise Refusal(f"Only the owner of {play.state.name} or a GM of it can waive anything.")
        if waived:
            say(play, f"The GM waives the {names.listing(waived)}.")
        return cls(play.state, frozenset(waived))

    def need(self, met: object, lack: str) -> None:
        if not met and Waiver.REQUIREMENTS not in self.waived and lack not in self.lacks:
            self.lacks.append(lack)

    def cost(self, bp: Fraction, what: str) -> None:
        if not self.is_free:
            self.bills.append((bp, what))

    @property
    def is_free(self) -> bool:
        return Waiver.COST in self.waived

    def check(
        self, play: Turn, attribute: str, *modifiers: Modifier, die: int | None = None
    ) -> tuple[bool, list[str]]:
        """Roll Loyalty or Stability against the Control DC, and give any sum too."""
        if Waiver.CHECK in self.waived:
            return True, []
        own = Modifier(getattr(self.realm, attribute.lower()), attribute)
        roll = Check([own, *modifiers], "Control DC", [Modifier(self.realm.control_dc)])
        die = die or play.dice.roll(20)
        return roll.succeeds(die), [roll.describe(die)]

    def days(self, usual: int) -> int:
        return 0 if Waiver.TIME in self.waived else usual

    @property
    def price(self) -> Fraction:
        return sum((bp for bp, _ in self.bills), Fraction(0))

    @property
    def wanting(self) -> list[str]:
        short = self.price - self.realm.treasury
        return self.lacks + [f"the treasury is short by {amount(short)} BP"] * (short > 0)

    def require(self, refused: str) -> None:
        if self.wanting:
            raise Refusal(f"{refused}: {'; '.join(self.wanting)}. A GM can use the option “waive”.")

    def settle(self, refused: str) -> None:
        self.require(refused)
        for bp, what in self.bills:
            self.realm.book(-bp, what)
