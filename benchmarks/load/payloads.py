"""What Discord sends, with the fields that discord.py reads."""

from itertools import count
from time import time
from typing import Any

Json = dict[str, Any]

BOT_ID = 900_000_000_000_000_000
EPHEMERAL = 64
COMMAND, PRESS = 2, 3

_DISCORDS_EPOCH = 1_420_070_400
_SOME_TIME = "2026-01-01T00:00:00+00:00"
_ALLOWED = str(2**40 - 1)
_serial = count()


def snowflake() -> int:
    return int((time() - _DISCORDS_EPOCH) * 1000) << 22 | next(_serial) % 2**22


def name_of(user_id: int) -> str:
    """Each is different, so that the renderer's caches cannot help."""
    return f"Player {user_id % 10**7:x}"


def user(user_id: int) -> Json:
    name = name_of(user_id)
    known = {"id": str(user_id), "username": name, "global_name": name, "bot": user_id == BOT_ID}
    return {**known, "discriminator": "0", "avatar": None}


def member(user_id: int) -> Json:
    return {"user": user(user_id), "roles": [], "joined_at": _SOME_TIME, "flags": 0}


def channel(guild_id: int, channel_id: int) -> Json:
    place = {"id": str(channel_id), "guild_id": str(guild_id)}
    return {**place, "type": 0, "name": "yard", "position": 0, "permission_overwrites": []}


def thread(guild_id: int, parent_id: int, thread_id: int, sent: Json) -> Json:
    kept = {"auto_archive_duration": sent["auto_archive_duration"], "archive_timestamp": _SOME_TIME}
    return {
        **channel(guild_id, thread_id),
        "type": sent["type"],
        "name": sent["name"],
        "parent_id": str(parent_id),
        "owner_id": str(BOT_ID),
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {"archived": False, **kept},
    }


def dm(channel_id: int, user_id: int) -> Json:
    return {"id": str(channel_id), "type": 1, "recipients": [user(user_id)]}


def guild(guild_id: int, channel_ids: list[int]) -> Json:
    return {
        "id": str(guild_id),
        "name": "The Yard",
        "unavailable": False,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": _ALLOWED}],
        "channels": [channel(guild_id, each) for each in channel_ids],
        "members": [member(BOT_ID)],
    }


def application() -> Json:
    flags = {"bot_public": True, "bot_require_code_grant": False, "flags": 0}
    words = {"name": "Chalkyard", "description": "", "verify_key": "", "icon": None}
    return {"id": str(BOT_ID), "owner": user(1), **flags, **words}


def message(guild_id: int, channel_id: int, message_id: int, sent: Json) -> Json:
    """A DM's `guild_id` is 0."""
    address = "https://cdn.invalid/board.png"
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        **({"guild_id": str(guild_id)} if guild_id else {}),
        "author": user(BOT_ID),
        "type": 0,
        "timestamp": _SOME_TIME,
        "content": sent.get("content") or "",
        "flags": sent.get("flags", 0),
        "components": sent.get("components", []),
        "attachments": [
            {**each, "id": str(message_id), "size": 1, "url": address, "proxy_url": address}
            for each in sent.get("attachments", [])
        ],
    }


def interaction(kind: int, guild_id: int, channel_id: int, user_id: int, data: Json) -> Json:
    number = str(snowflake())
    return {
        "id": number,
        "token": number,
        "application_id": str(BOT_ID),
        "type": kind,
        "version": 1,
        "data": data,
        "guild_id": str(guild_id),
        "channel_id": str(channel_id),
        "channel": channel(guild_id, channel_id),
        "member": {**member(user_id), "permissions": "0"},
        "app_permissions": _ALLOWED,
        "attachment_size_limit": 10 * 2**20,
    }
