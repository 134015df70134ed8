"""Mentions of channels and links to Discord, made into links to the playground's rooms."""

import json
import re
from collections.abc import Mapping
from typing import Any

from simcord.preview import Preview

Node = dict[str, Any]
"""An object in simcord's description of a page."""

_DISCORD_LINK = re.compile(r"https://discord\.com/channels/(?:@me|\d+)/(\d+)/?(\d*)")
_MENTION = re.compile(r"<#(\d{1,20})>")


def with_room_links(snapshot: Node, rooms: Mapping[int, Preview], here: Preview) -> Node:
    """`rooms` are by their channels' ids. A link to any other channel leads `here`."""

    def address(channel_id: str, message_id: str = "") -> str:
        return f"/?{message_id}#{rooms.get(int(channel_id), here).capability}"

    def mention(channel_id: str) -> list[Node]:
        if not (channel := here.env.backend.channels.get(int(channel_id))):
            return [_text("#unknown")]  # as Discord has it
        label = {"type": "mention", "kind": "channel", "id": channel_id}
        label["label"] = f"#{channel.name}"
        if channel.id not in rooms:
            return [label]
        return [{"type": "link_open", "href": address(channel_id)}, label, {"type": "link_close"}]

    def linked(token: Node) -> list[Node]:
        if token.get("type") == "mention" and token["kind"] == "channel":
            return mention(token["id"])
        if token.get("type") != "text":
            return [token]
        # simcord leaves as text the mention of a deleted thread, and any in a DM.
        first, *rest = _MENTION.split(token["content"])
        tokens = [_text(first)]
        for channel_id, after in zip(rest[::2], rest[1::2], strict=True):
            tokens += [*mention(channel_id), _text(after)]
        return tokens

    def rewrite(node: Node) -> Node:
        for key in ("href", "url"):
            if link := _DISCORD_LINK.match(node.get(key) or ""):
                node[key] = address(*link.groups())
        if node.get("children"):
            node["children"] = [new for token in node["children"] for new in linked(token)]
        if node.get("kind") == "thread_created" and node.get("channel"):
            tokens = [_text("started a thread: "), *mention(node["channel"]["id"])]
            node["text_tokens"] = [{"type": "inline", "children": tokens}]
        return node

    rewritten: Node = json.loads(json.dumps(snapshot), object_hook=rewrite)
    return rewritten


def _text(content: str) -> Node:
    return {"type": "text", "content": content}
