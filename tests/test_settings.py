from pathlib import Path

import pytest

from bot.core.errors import Refusal
from bot.settings import Settings, data_folder, load_settings


@pytest.fixture(autouse=True)
def dotenv(tmp_path, monkeypatch):
    """The .env file of an empty folder, with no setting in the environment."""
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path / ".env"


def test_a_token_is_enough_and_is_never_printed(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", " abc.d-e_f\n")
    settings = load_settings()
    assert settings.discord_token.get_secret_value() == "abc.d-e_f"
    assert settings.bannerfall_db == data_folder() / "bannerfall.db"
    assert "abc" not in repr(settings)


def test_the_environment_overrides_the_file(dotenv, monkeypatch):
    dotenv.write_text("DISCORD_TOKEN=file\nBANNERFALL_DB=war.db\nOTHER=1\n", encoding="utf-8-sig")
    assert load_settings().discord_token.get_secret_value() == "file"
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    settings = load_settings()
    assert settings.discord_token.get_secret_value() == "environment"
    assert settings.bannerfall_db == dotenv.with_name("war.db")


def test_a_tilde_is_the_home_folder(dotenv):
    dotenv.write_text("DISCORD_TOKEN=abc\nBANNERFALL_DB=~/war.db\n")
    assert load_settings().bannerfall_db == Path.home() / "war.db"


def test_the_example_file_lacks_only_the_token(dotenv):
    dotenv.write_bytes((Path(__file__).parents[1] / ".env.example").read_bytes())
    with pytest.raises(Refusal, match=r"^DISCORD_TOKEN is not set") as refusal:
        load_settings()
    assert "BANNERFALL_" not in str(refusal.value)


@pytest.mark.parametrize("token", ["Bot secret", "“secret”", "<secret>"])
def test_a_badly_pasted_token_is_refused_without_being_shown(monkeypatch, token):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    with pytest.raises(Refusal, match=r"(?s)DISCORD_TOKEN is not valid.*Reset Token") as refusal:
        load_settings()
    assert "secret" not in str(refusal.value)


def test_every_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("BANNERFALL_FAILURE_PAUSE", "soon")
    with pytest.raises(Refusal, match=r"(?s)DISCORD_TOKEN.*BANNERFALL_FAILURE_PAUSE.*integer"):
        load_settings()


def test_a_file_in_the_wrong_encoding_is_refused(dotenv):
    dotenv.write_text("DISCORD_TOKEN=abc\n", encoding="utf-16")
    with pytest.raises(Refusal, match="UTF-8"):
        load_settings()
