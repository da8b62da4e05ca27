"""A side's own picture."""

from typing import Annotated

from pydantic import ConfigDict, Field, field_validator

from bot.core.model import Frozen

BANNER_LIMIT = 64 * 1024


class Banner(Frozen):
    """Like a field's picture it is called `jpeg`, which has the store keep it only once."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    jpeg: Annotated[bytes, Field(max_length=BANNER_LIMIT, repr=False)]

    @field_validator("jpeg")
    @classmethod
    def _is_a_jpeg(cls, data: bytes) -> bytes:
        if not data.startswith(b"\xff\xd8\xff"):
            raise ValueError("the banner is not a JPEG")
        return data
