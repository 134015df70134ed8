"""What Discord does with a message in an archived thread, where simcord takes anything."""

import re

from simcord.backend.errors import BackendError


def heed_archiving(backend, method, path):
    found = re.match(r"/channels/(\d+)/messages", path)
    channel = found and backend.channels.get(int(found[1]))
    if not channel or not channel.is_thread or not channel.thread_metadata.archived:
        return
    if method != "POST":
        raise BackendError(400, 50083, "Thread is archived")
    if channel.thread_metadata.locked:
        raise BackendError(403, 160005, "Thread is locked")
    backend.edit_channel(channel.id, {}, thread_metadata={"archived": False})
