"""Settings, from the environment or from `.env` in the working directory."""

import logging
import os
import re
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from io import StringIO
from pathlib import Path
from typing import Annotated, Any

from dotenv import dotenv_values
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.texts import encoding_of

log = logging.getLogger(__name__)

ENV_FILE = Path(".env")
# What comes along when a token is copied from a page, a chat or an HTTP header.
_WRAPPING = r"""[\s"'`<>‘’“”\u200b\ufeff]*"""
_TOKEN = re.compile(rf"\A{_WRAPPING}(?:bot\s{_WRAPPING})?(.*?){_WRAPPING}\Z", re.I | re.S)
# In the ways of other formats and shells too.
_NAMED = re.compile(r"""^[\s"]*(?:(?:export|set)\s+|\$env:)?["']?([\w.-]+)["']?\s*[=:]""", re.M)
_MEANT_AS_A_SETTING = re.compile(rf"{_NAMED.pattern}\s*[^\s#]")

# It warns of any line that it passes over. Those that matter get a sentence here.
logging.getLogger("dotenv").setLevel(logging.ERROR)


class BadSetting(Exception):
    """The message is a sentence for the operator. It never quotes a value."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore")

    discord_token: SecretStr = SecretStr("")
    chalkyard_db: Path = Path("chalkyard.db")
    chalkyard_rate_limits: bool = True
    chalkyard_test_server: Annotated[int, Field(gt=0, lt=2**63)] | None = None

    @field_validator("chalkyard_rate_limits", mode="before")
    @classmethod
    def _trimmed(cls, value: object) -> object:
        return value.strip() if isinstance(value, str) else value

    @property
    def database(self) -> Path:
        name = os.path.expanduser(self.chalkyard_db)  # noqa: PTH111 (which raises on a bad ~)
        if re.search(r"[\0-\x1f]", name):
            raise BadSetting(
                "CHALKYARD_DB holds a control character, as a backslash makes between double "
                "quotes: use single quotes, or none."
            )
        try:
            os.fsencode(name)
        except UnicodeError:
            raise BadSetting(
                "CHALKYARD_DB has letters that this locale lacks: set LC_ALL=C.UTF-8."
            ) from None
        # A file that was made with the spaces or quotes in its name is still the one.
        return Path(name if os.path.lexists(name) else name.strip(" \u00a0‘’“”"))

    @property
    def has_token(self) -> bool:
        return bool(self.discord_token.get_secret_value().strip())

    def token(self) -> str:
        token = _TOKEN.sub(r"\1", self.discord_token.get_secret_value())
        if not token:
            raise BadSetting(
                "DISCORD_TOKEN is not set: copy the bot's token from Discord's Developer Portal "
                "into .env or the environment."
            )
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise BadSetting(
                "DISCORD_TOKEN holds a space or a character that no token has: copy it again "
                "from Discord's Developer Portal."
            )
        return token


def load_settings(*, with_token: bool = False) -> Settings:
    """Without `with_token`, a token's line that cannot be read does not matter."""
    text = _env_file()
    for name in (*os.environ, *_NAMED.findall(text)):
        if re.match("(?i)chalkyard.", name) and name.lower() not in Settings.model_fields:
            _warn_of(name.upper())
    saved = {name.lower(): value for name, value in dotenv_values(stream=StringIO(text)).items()}
    given = {name.lower() for name, value in os.environ.items() if value}
    unset = [name for name in Settings.model_fields if name not in given]
    _check_lines(text, [n for n in unset if not saved.get(n) and (with_token or "token" not in n)])
    values: dict[str, Any] = {name: saved[name] for name in unset if saved.get(name)}
    try:
        return Settings(**values)
    except ValidationError as invalid:
        name = str(invalid.errors()[0]["loc"][0]).upper()
        raise BadSetting(f"{name} has a value that is not understood: see .env.example.") from None


@cache  # once, though a command may read the settings twice
def _warn_of(unknown: str) -> None:
    # Without their first words, which are mostly the same.
    known = {name.upper().partition("_")[2]: name.upper() for name in Settings.model_fields}
    (nearest,) = get_close_matches(unknown.removeprefix("CHALKYARD"), known, n=1, cutoff=0)
    log.warning(
        "%s is not a setting, so it is ignored. The nearest is %s.", unknown, known[nearest]
    )


def _env_file() -> str:
    try:
        saved = ENV_FILE.read_bytes() if ENV_FILE.is_file() or ENV_FILE.is_fifo() else b""
    except OSError as error:
        raise BadSetting(
            f".env cannot be read ({error.strerror}): check its permissions."
        ) from None
    with suppress(UnicodeError):
        text = saved.decode(encoding_of(saved))
        # Zeros are from UTF-16 that was added to UTF-8, and marks from files that were joined.
        if "\0" not in text:
            return re.sub(r"\r\n?", "\n", text.replace("\ufeff", ""))
    raise BadSetting(".env is not UTF-8 text: save it again as UTF-8.")


def _check_lines(text: str, unset: list[str]) -> None:
    """A line that was passed over could start the bot on a new, empty database."""
    for number, line in enumerate(text.split("\n"), 1):
        meant = _MEANT_AS_A_SETTING.match(line)
        if not meant or meant[1].lower() not in unset:
            continue
        if meant[1] not in dotenv_values(stream=StringIO(line)):
            raise BadSetting(
                f"Line {number} of .env cannot be read: write it as {meant[1].upper()}=value, "
                "with any quotes in pairs around the value."
            )
