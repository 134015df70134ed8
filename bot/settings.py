"""Settings, from the environment or from `.env` in the working directory."""

import io
import os
import re
from pathlib import Path
from typing import Annotated

from dotenv.parser import parse_stream
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.texts import encoding_of

ENV_FILE = Path(".env")
# What comes along when a token is copied from a page, a chat or an HTTP header.
_WRAPPING = r"""[\s"'`<>‘’“”\u200b\ufeff]*"""
_TOKEN = re.compile(rf"\A{_WRAPPING}(?:bot\s{_WRAPPING})?(.*?){_WRAPPING}\Z", re.I | re.S)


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
        return Path(name)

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


def load_settings() -> Settings:
    try:
        saved = ENV_FILE.read_bytes() if ENV_FILE.is_file() else b""
        encoding = encoding_of(saved)
        _check_lines(saved.decode(encoding))
        return Settings(_env_file=ENV_FILE, _env_file_encoding=encoding)
    except ValidationError as invalid:
        name = str(invalid.errors()[0]["loc"][0]).upper()
        raise BadSetting(f"{name} has a value that is not understood: see .env.example.") from None
    except UnicodeError:
        raise BadSetting(".env is not UTF-8 text: save it again as UTF-8.") from None
    except OSError as error:
        raise BadSetting(
            f".env cannot be read ({error.strerror}): check its permissions."
        ) from None


def _check_lines(text: str) -> None:
    """A line that was passed over could start the bot on a new, empty database."""
    wanted = [name for name in map(str.upper, Settings.model_fields) if not os.environ.get(name)]
    for line in parse_stream(io.StringIO(text, newline=None)):
        written = line.original.string
        named = [name for name in wanted if name in written.upper()]
        if named and (line.error or (line.key and (line.value is None or '"' in line.key))):
            blanks = written[: len(written) - len(written.lstrip())].count("\n")
            raise BadSetting(
                f"Line {line.original.line + blanks} of .env cannot be read: write it as "
                f"{named[0]}=value, with any quotes in pairs around the value."
            )
