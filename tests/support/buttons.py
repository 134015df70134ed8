"""Reading a message's buttons by what they do."""

from bot.core.discord.custom_ids import decode


def presses(seen):
    return [(b["custom_id"], decode(b["custom_id"])) for b in seen.buttons if not b.get("disabled")]


def game_of(seen):
    return max(press.number for _, press in presses(seen))


def offered(seen, verb):
    return next((custom_id for custom_id, press in presses(seen) if press.verb == verb), None)


def is_called(player, seen):
    """Whether the message says that it waits for them."""
    return any(f"<@{player.id}>" in line for line in seen.text.splitlines() if "▶" in line)
