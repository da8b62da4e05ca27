"""The base of all stored data, and its errors in plain words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from bot.core.errors import Refusal

NAME_LIMIT = 60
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


class Frozen(Model):
    """Data that nothing may change, because it is cached, shared between games or used as a key."""

    model_config = ConfigDict(frozen=True)


def _one_line(text: str) -> str:
    name = " ".join(_UNSEEN.sub("", text).split()).strip("\u200c\u200d ")
    if not 1 <= len(name) <= NAME_LIMIT:
        raise ValueError(f"a name has 1 to {NAME_LIMIT} characters")
    return name


Name = Annotated[str, AfterValidator(_one_line)]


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
