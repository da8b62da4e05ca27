"""What a host can set, in the environment or in a .env file in the current folder."""

import re
from pathlib import Path
from typing import Annotated, TypeVar

from platformdirs import user_data_path
from pydantic import Field, PlainValidator, SecretStr, ValidationError, field_validator
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.core.errors import Refusal
from bot.store.shards import Shards

TOKEN_ADVICE = """
Open https://discord.com/developers/applications, pick or create your application,
choose Bot, then Reset Token. Put the token in the environment or in a file named .env:

    DISCORD_TOKEN=paste-it-here

To try Bannerfall without a token, run: bannerfall demo"""


def data_folder() -> Path:
    return user_data_path("bannerfall", appauthor=False)


class Storage(BaseSettings):
    """What backups and the health check need, which is no token."""

    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",  # Windows editors may begin the file with a byte order mark.
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    bannerfall_db: Path = Field(default_factory=lambda: data_folder() / "bannerfall.db")

    @field_validator("bannerfall_db")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().absolute()


class Settings(Storage):
    discord_token: SecretStr
    bannerfall_failure_pause: int = Field(default=0, ge=0, le=86_400)
    bannerfall_server_mb: int = Field(default=500, ge=1)
    bannerfall_allowance: float = Field(default=1, gt=0, allow_inf_nan=False)
    bannerfall_shards: Annotated[Shards | None, NoDecode, PlainValidator(Shards.parse)] = Field(
        default=None, validate_default=False
    )

    @field_validator("discord_token")
    @classmethod
    def _one_word(cls, token: SecretStr) -> SecretStr:
        word = token.get_secret_value().strip()
        if not re.fullmatch(r"[\w.-]+", word, re.ASCII):
            raise ValueError("a token has only letters, digits, dots, dashes and underscores")
        return SecretStr(word)


S = TypeVar("S", bound=Storage)


def load_settings() -> Settings:
    return _load(Settings)


def database_path() -> Path:
    return _load(Storage).bannerfall_db


def _load(wanted: type[S]) -> S:
    """Read the settings, or refuse with what to do about each bad one."""
    try:
        return wanted()
    except ValidationError as error:
        raise Refusal("\n".join(map(_advice, error.errors()))) from None
    except (OSError, UnicodeError):
        raise Refusal("The .env file cannot be read. Save it as plain UTF-8 text.") from None


def _advice(error: ErrorDetails) -> str:
    name = str(error["loc"][0]).upper()
    cause = error["msg"].removeprefix("Value error, ")
    problem = "is not set" if error["type"] == "missing" else f"is not valid: {cause}"
    return f"{name} {problem}." + (TOKEN_ADVICE if name == "DISCORD_TOKEN" else "")
