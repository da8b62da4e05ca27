"""The base of all stored data, and its errors in plain words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Annotated, Any, Self, TypeVar, get_args, get_origin

from pydantic import AfterValidator, BaseModel, ConfigDict, TypeAdapter, ValidationError
from pydantic_core import to_json

from bot.core.errors import Refusal

NAME_LIMIT = 60
_put = object.__setattr__
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u202a-\u202e\u2060-\u2069\ufeff]")
"""What would make a name blank, backwards or another's twin. Emoji and Persian need the joiners."""
_PLAIN = {
    "int_parsing": "give a whole number",
    "bool_parsing": "give yes or no",
    "missing": "this is missing",
    "extra_forbidden": "this is not a known key",
}


class Model(BaseModel):
    """Data that is stored, exported or read from a file. A misspelt key is an error."""

    model_config = ConfigDict(extra="forbid")

    def __copy__(self) -> Self:
        """Copy the values alone. Nothing here has extras or privates, or asks which were set."""
        twin = object.__new__(type(self))
        _put(twin, "__dict__", vars(self).copy())
        _put(twin, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        _put(twin, "__pydantic_extra__", None)
        _put(twin, "__pydantic_private__", None)
        return twin

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        """Copy only what can change. Every step does this, and `copy.deepcopy` is far slower."""
        values = vars(twin := self.__copy__())
        for name in _changeable_fields(type(self)):
            if (value := values[name]) is not None:
                values[name] = _copied(value, memo)
        return twin

    def json_before(self, field: str) -> bytes:
        """Write the JSON of the other fields, and then the key of this one."""
        return b'%b,"%b":' % (to_json(self, exclude={field})[:-1], field.encode())


class Frozen(Model):
    """Data that nothing may change, because it is cached, shared between games or used as a key."""

    model_config = ConfigDict(frozen=True)


def _copied(value: Any, memo: dict[int, Any] | None) -> Any:
    if memo and id(value) in memo:
        return memo[id(value)]
    if type(value) is list:
        return [_copied(each, memo) for each in value] if value else []
    if type(value) is dict:
        return {key: _copied(each, memo) for key, each in value.items()} if value else {}
    return value.__deepcopy__(memo) if _can_change(value.__class__) else value


@cache
def _changeable_fields(model: type[Model]) -> list[str]:
    fields: dict[str, Any] = model.model_fields
    return [name for name, field in fields.items() if _can_change(field.annotation)]


@cache
def _can_change(kind: Any) -> bool:
    if isinstance(kind, type) and issubclass(kind, Model):
        return not issubclass(kind, Frozen)
    holds_others = get_origin(kind) in (list, dict) or isinstance(kind, TypeVar)
    return holds_others or any(map(_can_change, get_args(kind)))


@lru_cache(maxsize=4096)  # The same names are read in state after state.
def _one_line(text: str) -> str:
    name = " ".join(_UNSEEN.sub("", text).split()).strip("\u200c\u200d ")
    if not 1 <= len(name) <= NAME_LIMIT:
        raise ValueError(f"a name has 1 to {NAME_LIMIT} characters")
    return name


Name = Annotated[str, AfterValidator(_one_line)]
as_name = TypeAdapter(Name).validate_python


@contextmanager
def refusing(problem: str) -> Iterator[None]:
    """Turn a failed validation into a refusal that starts with `problem` and lists the causes."""
    try:
        yield
    except ValidationError as error:
        causes = []
        for cause in error.errors()[:3]:
            where = ".".join(map(str, cause["loc"]))
            what = _PLAIN.get(cause["type"]) or cause["msg"].removeprefix("Value error, ")
            causes.append(f"{where}: {what}" if where else what)
        raise Refusal(f"{problem}: {'; '.join(causes)}.") from error
