"""The language of a user, and of a message that several share."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.core.db.sql import Sql
from bot.core.i18n import language_for
from bot.features.languages.settings import AUTO, LANGUAGE
from bot.features.members.model import Member, Person
from bot.features.servers.store import settings_of


class Known(NamedTuple):
    """What is stored of a user."""

    chosen: str | None
    locale: str | None
    is_member: bool


def known_of(sql: Sql, user_id: int | None) -> Known:
    query = (
        "SELECT (SELECT language FROM preferences WHERE user_id = ?1), max(locale), count(*) > 0"
        " FROM members WHERE user_id = ?1"
    )
    return Known(*sql.all(query, user_id)[0])


def language_of(sql: Sql, user_id: int | None) -> str:
    """For what is sent to them unasked."""
    known = known_of(sql, user_id)
    return language_for(known.chosen or known.locale)


def shared_language(sql: Sql, guild_id: int, players: Iterable[Member | Person]) -> str:
    """A player whose language is not known, such as a computer, goes along with the others."""
    if (chosen := settings_of(sql, guild_id)[LANGUAGE]) != AUTO:
        return language_for(chosen)
    servers, own = sql.value("SELECT locale FROM guilds WHERE id = ?", guild_id), set()
    for player in players:
        known = known_of(sql, player.user_id)
        if isinstance(player, Person):  # who may not be stored, and nor may their server
            known = known._replace(locale=player.locale or known.locale)
            servers = player.server_locale or servers
        if locale := known.chosen or known.locale:
            own.add(language_for(locale))
    return own.pop() if len(own) == 1 else language_for(servers)
