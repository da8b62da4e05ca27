"""Taking a homecoming back out of a domain that has moved on since."""

from contextlib import suppress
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
            raise Refusal(f"{now.name} has since disbanded or reorganised {names[key]}.")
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
        if all(isinstance(each, _NUMBER) and not isinstance(each, bool) for each in three):
            return now - after + before
        if all(isinstance(each, BaseModel) for each in three):
            return self._model(now, before, after)
        if all(isinstance(each, dict) for each in three):
            return self._dict(now, before, after)
        if all(isinstance(each, list | tuple) for each in three):
            return type(now)(self._list(now, before, after))
        if isinstance(before, BaseModel) and isinstance(now, BaseModel) and now != before:
            lost = getattr(before, "name", "what it lost")
            raise Refusal(f"{self.domain.name} has since replaced {lost}.")
        return now

    def _model(self, now: BaseModel, before: BaseModel, after: BaseModel) -> BaseModel:
        fields = self._dict(dict(now), dict(before), dict(after))
        with suppress(ValidationError):
            return now.model_validate(fields)
        fields |= {field: value for field, value in before if field in self.domain.fleeting}
        with refusing(f"{self.domain.name} has since used what came home"):
            return now.model_validate(fields)

    def _dict(self, *three: dict[Any, Any]) -> dict[Any, Any]:
        now, before, _ = three
        merged = {
            key: self.value(*(each.get(key, _ABSENT) for each in three)) for key in before | now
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
        return kept + lost


def _identity(item: object) -> object:
    return getattr(item, "key", None) or getattr(item, "name", None)
