"""Who asks for an admin's action."""

from discord.app_commands import Range

from bot.core.discord.cogs import check_admin
from bot.core.discord.replies import Reply
from bot.core.i18n import phrase
from bot.core.words import plain
from bot.features.admin_log.model import AdminRequest
from bot.features.matches.model.stored import LONGEST_REASON
from bot.features.members.cog import person_of

Why = Range[str, 1, LONGEST_REASON]
WHY = phrase("Why. It is logged, and those whom it concerns can read it.")


def admin_request(reply: Reply, reason: str | None = None) -> AdminRequest:
    check_admin(reply.interaction)
    return AdminRequest(person_of(reply), reply.interaction.id, plain(reason or ""))
