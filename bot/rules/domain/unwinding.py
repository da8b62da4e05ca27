"""Taking a homecoming back out of a domain that has moved on since."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from bot.core.errors import Refusal
from bot.core.model import refusing
from bot.rules.domain.state import Domain

D = TypeVar("D", bound=Domain[Any])

_ABSENT: Any = object()
_NUMBER = (int, float, Fraction)


def unwound(now: D, before: D, after: D) -> D:
    """Reverse what changed from `before` to `after`, and keep whatever has changed since."""
    if not now.unwinds:
        raise Refusal(f"{now.name} has been played on since.")
    names, present = after.roll(), now.roll()
    for key in before.away.keys() - after.away.keys():
        if key in now.away:
            place = now.away[key].place
            raise Refusal(f"{present[key]} of {now.name} has since marched to {place}.")
        if key in names and key not in present:
            raise Refusal(f"{now.name} has since lost, disbanded or reorganised {names[key]}.")
    state: D = _Unwinding(now).value(now, before, after)
    return state


@dataclass(frozen=True, slots=True)
class _Unwinding:
    domain: Domain[Any]

    def value(self, now: Any, before: Any, after: Any) -> Any:
        if before == after:
            return now
        if now == after:
            return before
        three = (now, before, after)
        counts = [0 if each is _ABSENT else each for each in three]
        if all(isinstance(each, _NUMBER) and not isinstance(each, bool) for each in counts):
            # A stock, such as of potions, is not listed once it has run out.
            left = counts[0] - counts[2] + counts[1]
            return _ABSENT if _ABSENT in three and left <= 0 else left
        if all(isinstance(each, BaseModel) for each in three):
            return self._model(now, before, after)
        if all(isinstance(each, dict) for each in three):
            return self._dict(now, before, after)
        if all(isinstance(each, list | tuple) for each in three):
            return type(now)(self._list(now, before, after))
        if isinstance(before, BaseModel) and isinstance(now, BaseModel) and now != before:
            lost = getattr(before, "name", "what it lost")
            raise Refusal(f"{self.domain.name} has since replaced {lost}.")
        if now is before is _ABSENT:
            self._require_unspent(after)
        return now

    def _require_unspent(self, gained: object) -> None:
        if name := getattr(gained, "name", None):
            raise Refusal(f"{self.domain.name} has since used what came home: {name}.")

    def _model(self, now: BaseModel, before: BaseModel, after: BaseModel) -> BaseModel:
        fields = self._dict(dict(now), dict(before), dict(after))
        try:
            return now.model_validate(fields)
        except ValidationError as error:
            unfit = self.domain.fleeting & {at for each in error.errors() for at in each["loc"][:1]}
        fields |= {field: getattr(before, field) for field in unfit}
        with refusing(f"{self.domain.name} has since used what came home"):
            return now.model_validate(fields)

    def _dict(self, *three: dict[Any, Any]) -> dict[Any, Any]:
        now, before, after = three
        merged = {
            key: self.value(*(each.get(key, _ABSENT) for each in three))
            for key in before | now | after
        }
        return {key: value for key, value in merged.items() if value is not _ABSENT}

    def _list(self, now: Any, before: Any, after: Any) -> list[Any]:
        keyed = [{_identity(item): item for item in each} for each in (now, before, after)]
        lengths = [len(each) for each in (now, before, after)]
        if all(None not in each for each in keyed) and list(map(len, keyed)) == lengths:
            return list(self._dict(*keyed).values())
        lost, kept = list(before), list(now)
        for item in after:
            if item in lost:
                lost.remove(item)
            elif item in kept:
                kept.remove(item)
            else:
                self._require_unspent(item)
        return lost + kept


def _identity(item: object) -> object:
    return getattr(item, "key", None) or getattr(item, "name", None)
