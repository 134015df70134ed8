"""The list of a server's games, for `/games`."""

from collections.abc import Sequence

from bot.core.i18n import listed, say
from bot.core.paging import Page, paged
from bot.core.screen import Screen
from bot.core.words import moment, sentences
from bot.features.boards.views.board import game_name
from bot.features.boards.views.challenge import Lobby
from bot.features.boards.views.match_view import MatchView

TURN_PAGE = "games"
PAGE_LENGTH = 6
"""As many of the longest entries as a message holds."""


def entry(match: MatchView, lobby: Lobby | None, link: str, *, awaits_asker: bool) -> str:
    """Players are named by mention, whose length no nickname can change."""
    if lobby:
        players = (lobby.challenger, *lobby.joined)
        named = say("Challenge: for {names}.", names=listed(each.mention for each in lobby.invited))
        state = say("Challenge: open to join.") if lobby.free_seats else named
    else:
        players = tuple(match.players[seat - 1] for seat in match.view.still_in)
        first, *more = (match.players[seat - 1].mention for seat in match.view.waiting)
        state = say("Waiting for hands.") if more else say("Waiting for {name}.", name=first)
    if awaits_asker and match.clock and match.clock.deadline:
        state = say(
            "**Waiting for you** · time runs out {when}.", when=moment(match.clock.deadline)
        )
    name, channel = game_name(match), f"<#{match.channel_id}>"
    return sentences(
        "-",
        f"[{name}]({link})" if link else name,
        say("in {channel}:", channel=channel),
        f"{listed(each.mention for each in players)}.",
        state,
    )


def game_list(entries: Sequence[str], page: Page[int]) -> Screen:
    if not entries:
        return Screen(say("No game is running here. Start one with `/blockade` or `/sales`."))
    return paged([say("**Games in this server**"), *entries], page, TURN_PAGE)
