"""Settings, from the environment or from `.env` in the working directory."""

import json
import logging
import os
import re
from contextlib import suppress
from functools import cache
from io import StringIO
from pathlib import Path
from typing import Annotated, NamedTuple
from urllib.parse import urlsplit

from dotenv import dotenv_values
from pydantic import BaseModel, Field, SecretStr, ValidationError, field_validator

log = logging.getLogger(__name__)

ENV_FILE = Path(".env")
# What comes along when a value, or a token above all, is copied from a page or a chat.
_SPARE = " \t\r\n\u00a0\u200b\ufeff‘’“”"
_WRAPPING = _SPARE + "\"'`<>"
_NAMED = re.compile(r"""[\s"]*(?:export\s+|set\s+|\$env:)?["']?([\w-]+)["']?\s*[=:]\s*([^\s#]?)""")
"""A line's name, in the ways of other formats and shells too, and the start of any value."""
_OFF, _USUAL = ("off", "no", "none", "false", "0"), ("", "on", "yes", "true", "1")
"""Words that nobody means as a folder's name."""

# It warns of any line that it passes over. Those that matter get a sentence here.
logging.getLogger("dotenv").setLevel(logging.ERROR)


class BadSetting(Exception):
    """The message is a sentence for the operator. It never quotes a value."""


class Address(NamedTuple):
    host: str
    port: int


class Settings(BaseModel):
    discord_token: SecretStr = SecretStr("")
    chalkyard_db: Path = Path("chalkyard.db")
    chalkyard_rate_limits: bool = True
    chalkyard_test_server: Annotated[int, Field(gt=0, lt=2**63)] | None = None
    chalkyard_backups: str = ""
    chalkyard_backups_kept: Annotated[int, Field(gt=0)] = 7
    chalkyard_metrics: Address | None = None

    @field_validator("chalkyard_metrics", mode="before")
    @classmethod
    def _address(cls, given: str) -> Address | None:
        if given.lower() in _OFF:
            return None
        parts = urlsplit(f"//127.0.0.1:{given}" if given.isdecimal() else f"//{given}")
        if not (parts.hostname and parts.port) or parts.path:
            raise ValueError
        return Address(parts.hostname, parts.port)

    @property
    def database(self) -> Path:
        return _path("CHALKYARD_DB", str(self.chalkyard_db))

    @property
    def backups(self) -> Path | None:
        """The folder for the daily ones."""
        if self.chalkyard_backups.lower() in _OFF:
            return None
        if self.chalkyard_backups.lower() in _USUAL:
            return self.database.parent / "backups"
        return _path("CHALKYARD_BACKUPS", self.chalkyard_backups)

    def source(self, name: str) -> str:
        """Where a setting's value came from."""
        if name not in self.model_fields_set:
            return "the default"
        in_the_environment = any(value and key.lower() == name for key, value in os.environ.items())
        return "from the environment" if in_the_environment else f"from {ENV_FILE}"

    @property
    def has_token(self) -> bool:
        return bool(self.discord_token)

    def token(self) -> str:
        token = self.discord_token.get_secret_value().strip(_WRAPPING)
        if not (token := re.sub(r"(?i)^bot\s", "", token).strip(_WRAPPING)):
            raise BadSetting(
                "DISCORD_TOKEN is not set: copy the bot's token from Discord's Developer Portal "
                "into .env or the environment."
            )
        if not re.fullmatch("[!-~]+", token):
            raise BadSetting(
                "DISCORD_TOKEN holds a space or a character that no token has: copy it again "
                "from Discord's Developer Portal."
            )
        return token


def load_settings(*, with_token: bool = False) -> Settings:
    """Without `with_token`, a token's line that cannot be read does not matter."""
    text = _env_file()
    pairs = [*_parsed(text).items(), *os.environ.items()]
    # A database that was made with spaces or quotes in its name is still the one.
    given = {k.lower(): v if os.path.lexists(v) else v.strip(_SPARE) for k, v in pairs if v}
    for name in os.environ:
        _warn_if_unknown(name.lower())
    for number, line in enumerate(text.splitlines(), 1):
        if not (named := _NAMED.match(line)):
            continue
        _warn_if_unknown(name := named[1].lower())
        # A line that was passed over could start the bot on a new, empty database.
        is_missing = named[2] and name in Settings.model_fields and name not in given
        if is_missing and (with_token or "token" not in name) and named[1] not in _parsed(line):
            raise BadSetting(
                f"Line {number} of .env cannot be read: write it as {name.upper()}=value, "
                "with any quotes in pairs around the value."
            )
    try:
        return Settings.model_validate(given)
    except ValidationError as invalid:
        name = str(invalid.errors()[0]["loc"][0]).upper()
        raise BadSetting(f"{name} has a value that is not understood: see .env.example.") from None


def _path(setting: str, given: str) -> Path:
    name = os.path.expanduser(given)  # noqa: PTH111 (which raises on a bad ~)
    if re.search(r"[\0-\x1f]", name):
        raise BadSetting(
            f"{setting} holds a control character, as a backslash makes between double "
            "quotes: use single quotes, or none."
        )
    try:
        os.fsencode(name)
    except UnicodeError:
        raise BadSetting(
            f"{setting} has letters that this locale lacks: set LC_ALL=C.UTF-8."
        ) from None
    return Path(name)


def _parsed(text: str) -> dict[str, str | None]:
    return dotenv_values(stream=StringIO(text))


@cache  # once, though a command may read the settings twice
def _warn_if_unknown(name: str) -> None:
    if re.match("chalkyard.", name) and name not in Settings.model_fields:
        log.warning("%s is not a setting, so it is ignored: see .env.example.", name.upper())


def _env_file() -> str:
    try:
        saved = ENV_FILE.read_bytes() if ENV_FILE.is_file() or ENV_FILE.is_fifo() else b""
    except OSError as error:
        raise BadSetting(
            f".env cannot be read ({error.strerror}): check its permissions."
        ) from None
    with suppress(UnicodeError):
        text = saved.decode(json.detect_encoding(saved))
        # Zeros are from UTF-16 that was added to UTF-8, and marks from files that were joined.
        if "\0" not in text:
            return text.replace("\ufeff", "")
    raise BadSetting(".env is not UTF-8 text: save it again as UTF-8.")
