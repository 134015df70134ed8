"""What people are called, so that no two in one message read alike."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.core.i18n import phrase, say
from bot.core.words import sentences
from bot.features.members.model import Member, Person
from renderers.names import in_plain_letters

_Named = Member | Person

_COMPARED = 16
"""Letters of a name. A picture may cut off the rest."""
_LONGEST_WITH_USERNAME = 20


class Names:
    """Of those who appear together. Namesakes are told apart by their usernames."""

    def __init__(self, together: Iterable[_Named | None]) -> None:
        self._usernames: dict[str, set[str]] = {}
        for each in filter(None, together):
            self._usernames.setdefault(_letters(_name(each)), set()).add(each.username)

    def has_namesake(self, who: _Named) -> bool:
        others = self._usernames.get(_letters(_name(who)), set()) - {who.username}
        return bool(who.username and others)

    def of(self, who: _Named) -> str:
        if not self.has_namesake(who):
            return _name(who)
        both = f"{who.name} ({who.username})"
        return both if len(both) <= _LONGEST_WITH_USERNAME else who.username


def _name(who: _Named) -> str:
    if isinstance(who, Person) or who.user_id:
        return who.name
    if who.is_computer:
        return sentences(say("Computer"), who.name)
    return say("Former member {number}", number=who.id)


@lru_cache(maxsize=4096)
def _letters(name: str) -> str:
    """Pictures leave out emoji, and readers overlook case, accents and punctuation."""
    plain = unicodedata.normalize("NFKD", in_plain_letters(name))
    return "".join(filter(str.isalnum, plain.casefold()))[:_COMPARED]


REFUSALS = {
    "bots_have_no_crowns": phrase("Bots have no crowns and no ratings. Name a member."),
    "not_in_server": phrase("{name} is not in this server. Name a member."),
    "you_are_leaving": phrase(
        "You have asked me to delete your data, so you can start nothing new. "
        "`/privacy delete` can cancel that."
    ),
    "other_is_leaving": phrase("{name} is taking no new games or gifts. Try someone else."),
    "other_has_left": phrase("A player of that game has left. Start a new game with `/help`."),
}
