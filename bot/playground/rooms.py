"""A channel, a thread or a member's DMs, as a page that keeps itself up to date."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import simcord
from cachetools import LRUCache
from simcord.preview import Preview
from simcord.preview._pages import _Page

from bot.playground.links import with_room_links
from bot.playground.live import LiveEnv
from bot.playground.typed import Entry, Refused, as_action, find_command

Viewer = simcord.MemberActor | simcord.UserHandle

_REMEMBERED_SIGHTS = 64
_PLAYING = ("click", "run_command", "send_message")


@dataclass
class SharedState:
    """What the rooms share."""

    env: LiveEnv
    channel: simcord.ChannelHandle
    """The server's only one."""
    rooms: dict[int, "Room"] = field(default_factory=dict)
    """By their channels' ids."""
    action_lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    """simcord takes one action at a time, and a page whose action it refuses is stuck."""
    commands: list[Entry] = field(default_factory=list)
    """Those of each room's first member, who in the channel is the admin."""

    @property
    def version(self) -> tuple[int, int]:
        """It changes whenever what a page shows may have."""
        return len(self.env.backend.transcript), len(self.rooms)

    def threads(self) -> list[dict[str, Any]]:
        """Those that have a room: the newest first, but the archived last."""
        listed = [
            {"id": str(each.id), "name": each.name, "archived": each.thread_metadata.archived}
            for each in reversed(self.env.backend.channels.values())
            if each.thread_metadata and each.id in self.rooms
        ]
        return sorted(listed, key=lambda thread: bool(thread["archived"]))


class Room(Preview):
    # A page gives up its place when it is closed. One left in the background must keep it.
    _MAX_PAGES = 100
    _PAGE_LEASE_SECONDS = 86400.0

    def __init__(
        self, shared: SharedState, channel: simcord.ChannelHandle, viewers: Sequence[Viewer]
    ) -> None:
        super().__init__(
            shared.env,
            channel,
            tuple(viewers),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self._shared = shared
        self._versions_shown: dict[str, tuple[int, int]] = {}
        self._sights: LRUCache[tuple[str, object], Any] = LRUCache(_REMEMBERED_SIGHTS)
        """The messages that a page was given at each of its last revisions."""
        shared.rooms[channel.id] = self

    async def __aenter__(self) -> Preview:
        # This lifts the limit of one. Another room may be in the middle of an action.
        acting, self.env._preview = self.env._preview, None
        await super().__aenter__()
        self.env._preview = acting
        assert self._python
        if not self.channel.is_thread:  # which has its channel's
            self._shared.commands += self._python.command_catalog["entries"]
        return self

    def _catch_up(self, page: _Page) -> None:
        """Show what the bot has done by itself, or for someone in another room.

        Only when the page asks, so that a room that nobody looks at costs nothing.
        """
        if self._versions_shown[page.id] != self._shared.version:
            self._publish(page, reason="refresh")

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        """At the newest message. A window that asks for another member's DMs becomes them."""
        assert self._python
        self._python.target_id = self._python.window_end_id = None
        known = viewer_id in [str(viewer.id) for viewer in self.viewers]
        return super()._open_page(viewer_id if known else None, target_id)

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """With no message in focus, a page stays at the bottom as others come."""

    def _publish(self, page: _Page, **why: Any) -> None:
        self._versions_shown[page.id] = self._shared.version
        self._advance_presentation_time()
        super()._publish(page, **why)
        page.snapshot = with_room_links(page.snapshot, self._shared.rooms, self)
        self._sights[page.id, page.revision] = page.snapshot["messages"]

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        self._catch_up(page)
        return super()._page_payload(page) | {"threads": self._shared.threads()}

    async def _prepare_asset(
        self, context_id: str | None, asset_id: str, **how: Any
    ) -> tuple[str, bytes, str]:
        """simcord would decode and encode every picture again, which takes seconds for a page."""
        _, asset, content = self._authorized_asset(context_id, asset_id)
        if asset.contentType in ("image/png", "image/gif"):
            return asset.contentType, content, asset.filename
        return await super()._prepare_asset(context_id, asset_id, **how)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._shared.action_lock:
            self.env._preview = self
            page = self._get_page(context_id)
            self._catch_up(page)
            if isinstance(body, Mapping):
                if isinstance(locale := body.get("locale"), str):
                    self._shared.env.locales[page.viewer.id] = locale
                try:
                    body = {**body, **self._typed_command(page, body)}
                except Refused as why:
                    # The page keeps the text of a rejected action in its box.
                    sent = {key: body.get(key) for key in ("request_id", "sequence")}
                    return self._reject(page, "validation-failed", **sent) | {"refusal": str(why)}
                if self._means_the_same_now(page, body):
                    body["published_revision"] = page.revision
                if body.get("kind") in _PLAYING:
                    page.window_end_id = None  # or what comes of it would be out of sight
            return await super()._action(context_id, body)

    def _typed_command(self, page: _Page, action: Mapping[str, Any]) -> dict[str, Any]:
        line = str(action.get("content")).strip()
        if action.get("kind") != "send_message" or not line.startswith("/"):
            return {}
        command, text = find_command(line, self._shared.commands)
        if command not in page.command_catalog["entries"]:
            name = command["path"][0]
            if not self.channel.guild:
                raise Refused(f"/{name} does not work in DMs. Send it in #yard.")
            raise Refused(f"Only an admin can use /{name}. Change “Viewing as” to Ann.")
        backend = self.env.backend
        users = [backend.users[each] for guild in backend.guilds.values() for each in guild.members]
        mentions = {
            "user": {user.global_name or user.name: str(user.id) for user in users},
            "channel": {f"#{self._shared.channel.name}": str(self._shared.channel.id)},
        }
        return as_action(command, text, mentions)

    def _means_the_same_now(self, page: _Page, action: Mapping[str, Any]) -> bool:
        """simcord refuses whatever was done on a page that has since changed anywhere."""
        if action.get("kind") != "click":
            return True
        # A click names its button by its place, so the buttons must be those that were seen.
        target, revision = str(action.get("target_id")), action.get("published_revision")
        then = self._sights.get((page.id, revision), {}) if isinstance(revision, int) else {}
        now = page.snapshot["messages"]
        return bool(then.get(target, {}).get("components") == now.get(target, {}).get("components"))
