"""Taking a homecoming back out of a domain that has moved on since."""

from contextlib import suppress
from fractions import Fraction
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from bot.core.errors import Refusal
from bot.rules.domain.state import Domain

D = TypeVar("D", bound=Domain[Any])

_ABSENT: Any = object()
_NUMBER = (int, float, Fraction)


def unwound(now: D, before: D, after: D) -> D:
    """Reverse what changed from `before` to `after`, and keep whatever has changed since."""
    names, present = after.roll(), now.roll()
    for key in before.away.keys() - after.away.keys():
        if key in now.away:
            place = now.away[key].place
            raise Refusal(f"{present[key]} of {now.name} has since marched to {place}.")
        if key in names and key not in present:
            raise Refusal(f"{now.name} has since disbanded or reorganised {names[key]}.")
    state: D = _unwind(now, before, after)
    if state is before and now != after:
        raise Refusal(f"{now.name} has changed too much since its armies came home.")
    return state


def _unwind(now: Any, before: Any, after: Any) -> Any:
    if before == after:
        return now
    if now == after:
        return before
    three = (now, before, after)
    if all(isinstance(each, _NUMBER) and not isinstance(each, bool) for each in three):
        return now - after + before
    if all(isinstance(each, BaseModel) for each in three):
        return _model(now, before, after)
    if all(isinstance(each, dict) for each in three):
        return _dict(now, before, after)
    if all(isinstance(each, list | tuple) for each in three):
        return type(now)(_list(now, before, after))
    return now


def _model(now: BaseModel, before: BaseModel, after: BaseModel) -> BaseModel:
    """A figure that would go out of bounds, like a healed wound, goes back to what it was."""
    fields = _dict(dict(now), dict(before), dict(after))
    try:
        return now.model_validate(fields)
    except ValidationError as error:
        named = {cause["loc"][0] for cause in error.errors() if cause["loc"]}
    changed = {field for field, value in before if value != getattr(after, field)}
    with suppress(ValidationError):
        return now.model_validate(
            fields | {f: getattr(before, f) for f in changed & named or changed}
        )
    return before


def _dict(now: dict[Any, Any], before: dict[Any, Any], after: dict[Any, Any]) -> dict[Any, Any]:
    merged = {
        key: _unwind(*(each.get(key, _ABSENT) for each in (now, before, after)))
        for key in before | now
    }
    return {key: value for key, value in merged.items() if value is not _ABSENT}


def _list(now: Any, before: Any, after: Any) -> list[Any]:
    keyed = [{_identity(item): item for item in each} for each in (now, before, after)]
    lengths = [len(each) for each in (now, before, after)]
    if all(None not in each for each in keyed) and list(map(len, keyed)) == lengths:
        return list(_dict(*keyed).values())
    lost, kept = list(before), list(now)
    for item in after:
        if item in lost:
            lost.remove(item)
        elif item in kept:
            kept.remove(item)
    return kept + lost


def _identity(item: object) -> object:
    return getattr(item, "key", None) or getattr(item, "name", None)
