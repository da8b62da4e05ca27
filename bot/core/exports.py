"""Reading the JSON file that a game was exported as."""

import json
from typing import Any

from pydantic import TypeAdapter

from bot.core.errors import Refusal
from bot.core.model import refusing

_OBJECT = TypeAdapter(dict[str, Any])


def read_export(data: bytes, kind: str, newest_format: int) -> dict[str, Any]:
    try:
        parsed = json.loads(data)
        json.dumps(parsed, ensure_ascii=False, allow_nan=False).encode()
    except UnicodeError as error:
        raise Refusal("Some characters in that file are damaged. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal(f"That is not a JSON file from /{kind} export: {error}.") from error
    with refusing(f"That is not a file from /{kind} export"):
        whole = _OBJECT.validate_python(parsed)
    if "format" not in whole:
        raise Refusal(f"That is not a file from /{kind} export: it has no “format”.")
    if isinstance(whole["format"], int) and whole["format"] > newest_format:
        raise Refusal("A newer Bannerfall wrote that file. Ask the bot's host to update it.")
    return whole
