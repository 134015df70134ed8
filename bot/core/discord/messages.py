"""A screen as the arguments that discord.py sends."""

import hashlib
import io
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import aiohttp
import discord

from bot.core.db.errors import Unavailable
from bot.core.discord.custom_ids import encode
from bot.core.discord.drawing import renderer
from bot.core.screen import Button, File, Rows, Screen, Tone

log = logging.getLogger(__name__)

CUT_OFF = (aiohttp.ClientError, OSError)
"""Discord may or may not have acted on the request. `OSError` covers time-outs and resets."""
FAILURES = (discord.HTTPException, discord.RateLimited, *CUT_OFF, Unavailable)
"""How posting can fail through no fault of ours."""

INVALID_FORM = 50035
OPENING_DMS_TOO_FAST = 40003

UserIds = Sequence[int | None]
"""`None` stands for a member whose data is gone."""

_ROW, _BUTTON = discord.ComponentType.action_row.value, discord.ComponentType.button.value
_STYLES = {
    Tone.MAIN: discord.ButtonStyle.primary,
    Tone.QUIET: discord.ButtonStyle.secondary,
    Tone.GO: discord.ButtonStyle.success,
    Tone.DANGER: discord.ButtonStyle.danger,
}


@dataclass(frozen=True, repr=False)
class Drawn:
    screen: Screen
    png: bytes | None = None
    silent: bool = False
    """As a new message it marks whom it mentions, and makes no phone ring."""

    def to_send(self, ping: UserIds = ()) -> dict[str, Any]:
        fields: dict[str, Any] = {"content": self.screen.text}
        if files := self._files():
            fields["files"] = files
        if self.screen.rows:
            fields["view"] = _Buttons(self.screen.rows)
        if users := [discord.Object(user_id) for user_id in ping if user_id]:
            fields["allowed_mentions"] = discord.AllowedMentions(users=users)
        if self.silent:
            fields["silent"] = True
        return fields

    def to_edit(self) -> dict[str, Any]:
        view = _Buttons(self.screen.rows) if self.screen.rows else None
        return {"content": self.screen.text, "attachments": self._files(), "view": view}

    def _files(self) -> list[discord.File]:
        files = self.screen.files
        if self.png and self.screen.picture:
            files = (File("board.png", self.png, self.screen.picture.description), *files)
        return [
            discord.File(io.BytesIO(each.content), each.name, description=each.description)
            for each in files
        ]


class _Buttons(discord.ui.View):
    """Only their payload. Presses are routed by id, so discord.py needs no object for each."""

    def __init__(self, rows: Rows) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # or it would stay in memory for ever

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": _ROW, "components": list(map(_button, row))} for row in self._rows if row]


def _button(button: Button) -> dict[str, Any]:
    return {
        "type": _BUTTON,
        "style": _STYLES[button.tone].value,
        "disabled": not button.enabled,
        "label": button.label,
        "custom_id": encode(button.press),
    }


async def draw(screen: Screen | str) -> Drawn:
    if isinstance(screen, str):
        return Drawn(Screen(screen))
    if screen.picture is None:
        return Drawn(screen)
    return Drawn(screen, await renderer.render(screen.picture.scene))


def digest(screen: Screen) -> str:
    ids = [encode(button.press) for row in screen.rows for button in row]
    return hashlib.blake2s(
        repr((screen.text, screen.picture, ids)).encode(), digest_size=12
    ).hexdigest()


def nonce_of(*which: object) -> str:
    """For some minutes Discord makes no second message with the same, so a try can be repeated."""
    return hashlib.blake2s(repr(which).encode(), digest_size=12).hexdigest()


def failure(error: BaseException) -> str:
    """For the log. An exception's own text can hold an address with a token, or what was sent."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def log_failure(what: str, error: BaseException) -> None:
    ours = isinstance(error, discord.HTTPException) and error.code == INVALID_FORM
    level = logging.ERROR if ours else logging.WARNING
    log.log(level, "%s did not get through (%s)", what, failure(error))


@contextmanager
def tolerating(what: str) -> Iterator[None]:
    """Carry on if Discord does not take a request."""
    try:
        yield
    except FAILURES as error:
        log_failure(what, error)


def may_pass(error: Exception) -> bool:
    """Whether the same request could succeed later, after one of the `FAILURES`."""
    if not isinstance(error, discord.HTTPException):
        return True
    return error.status >= 500 or error.status in (401, 429) or error.code == OPENING_DMS_TOO_FAST
