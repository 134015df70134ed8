"""Clients and servers in other languages. simcord gives every one as en-US."""

from collections.abc import Callable, Mapping
from typing import Any

Emit = Callable[[str, Any], None]


def with_locales(emit: Emit, locales: Mapping[int, str]) -> Emit:
    """`locales` is by the id of a user or a server, and may change."""

    def emitting(event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            user_id = payload.get("member", payload)["user"]["id"]
            ids = {"locale": user_id, "guild_locale": payload.get("guild_id", 0)}
            payload |= {key: locales[int(of)] for key, of in ids.items() if int(of) in locales}
        emit(event, payload)

    return emitting
