"""Settings, from the environment or from `.env` in the working directory."""

import os
from pathlib import Path
from typing import Annotated

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict


class BadSetting(Exception):
    """The message is a sentence for the operator. It never quotes a value."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    chalkyard_db: Path = Path("chalkyard.db")
    chalkyard_rate_limits: bool = True
    chalkyard_test_server: Annotated[int, Field(gt=0, lt=2**63)] | None = None

    @property
    def database(self) -> Path:
        return Path(os.path.expanduser(self.chalkyard_db))  # noqa: PTH111 (which raises on a bad ~)

    def token(self) -> str:
        token = self.discord_token.get_secret_value().strip().removeprefix("Bot ").strip()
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
        return Settings()
    except ValidationError as invalid:
        name = str(invalid.errors()[0]["loc"][0]).upper()
        raise BadSetting(f"{name} has a value that is not understood: see .env.example.") from None
    except UnicodeError:
        raise BadSetting(".env is not UTF-8 text: save it again as UTF-8.") from None
    except OSError as error:
        raise BadSetting(
            f".env cannot be read ({error.strerror}): check its permissions."
        ) from None
