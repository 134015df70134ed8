"""One web server for all the rooms. simcord's preview has one for each, and no way between them."""

import secrets
from contextvars import ContextVar
from html import escape
from importlib.resources import files
from typing import Any, ClassVar

from aiohttp import web
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot.core.i18n import languages

_SCRIPTS = [
    f"/page/{name}.js"
    for name in ("rooms", "threads", "languages", "trouble", "timeline", "composer")
]
_OURS = {"/page/playground.css": "text/css"} | dict.fromkeys(_SCRIPTS, "application/javascript")
_ANY_OTHER_PATH = "/{path:(?!api/).+}"
_TITLE = "<title>SimCord Preview</title>"
_HEAD = """<title>Chalkyard playground</title>
<link rel="icon" href="/page/playground.css">
""" + "".join(f'<script type="module" src="{path}"></script>' for path in _SCRIPTS)
_STYLE = '<link rel="stylesheet" href="/page/playground.css"></head>'
_PICKER = '<label class="viewer-control">'
_THREADS = '<select id="thread-picker" aria-label="Threads" hidden></select>'
_LANGUAGES = '<select id="language-picker" aria-label="Language" title="Language">{}</select>'

_asked_for: ContextVar[Preview] = ContextVar("asked_for")


class Site(PreviewServer):
    _STATIC_FILES: ClassVar[dict[str, str]] = (
        PreviewServer._STATIC_FILES | _OURS | {_ANY_OTHER_PATH: ""}
    )

    def __init__(self, port: int) -> None:
        self._requested_port = port
        self.runner = self.port = None
        self._secret = secrets.token_urlsafe(12)
        self._rooms: dict[str, Preview] = {}
        self._links: list[str] = []

    def add(self, room: Preview, name: str, label: str = "") -> None:
        """The page sends what follows the # of its address with every request.

        A room with a `label` has a link at the top of the page.
        """
        room._server, room.capability = self, f"{self._secret}.{name}"
        self._rooms[room.capability] = room
        # Anyone on this machine can fetch the page, so its script adds the secret to the links.
        if label:
            self._links.append(f'<a data-room="{escape(name)}">{escape(label)}</a>')

    @property
    def preview(self) -> Preview:  # type: ignore[override]
        return _asked_for.get()

    async def start(self) -> None:
        if not self.runner:
            await super().start()

    def _authorized(self, request: Any, *, context: str | None = None) -> bool:
        if not (room := self._rooms.get(request.headers.get("X-Simcord-Capability"))):
            return False
        _asked_for.set(room)
        return super()._authorized(request, context=context)

    async def _index(self, request: Any) -> Any:
        page = await super()._index(request)
        rooms = f'<nav id="rooms" aria-label="Rooms">{"".join(self._links)}{_THREADS}</nav>'
        locales = _LANGUAGES.format("".join(f"<option>{each}</option>" for each in languages()))
        pickers = rooms + locales + _PICKER
        for old, new in [(_TITLE, _HEAD), ("</head>", _STYLE), (_PICKER, pickers)]:
            page.text = page.text.replace(old, new)
        return page

    async def _static(self, request: Any) -> Any:
        if "path" in request.match_info:
            raise web.HTTPFound("/")  # the browser keeps what follows the #
        if request.path not in _OURS:
            return await super()._static(request)
        text = files("bot.playground").joinpath(request.path[1:]).read_text("utf-8")
        kind = _OURS[request.path]
        return web.Response(text=text, content_type=kind, headers=self._SECURITY_HEADERS)
