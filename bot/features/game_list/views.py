"""The list of a server's games, for `/games`."""

from collections.abc import Sequence

from bot.core.i18n import listed, say
from bot.core.paging import Page, paged
from bot.core.screen import Screen
from bot.core.words import as_sentence, moment, sentences
from bot.features.boards.views.board import game_name
from bot.features.boards.views.challenge import Lobby
from bot.features.boards.views.match_view import MatchView

TURN_PAGE = "games"
PAGE_LENGTH = 6
"""As many of the longest entries as a message holds."""


def entry(
    match: MatchView, lobby: Lobby | None, link: str, deadline: int, *, awaits_asker: bool
) -> str:
    """Players are named by mention, whose length no nickname can change."""
    if lobby:
        players = (lobby.challenger, *lobby.joined)
        named = say("Challenge: for {names}.", names=listed(each.mention for each in lobby.invited))
        state = say("Challenge: open to join.") if lobby.free_seats else named
        state = say("Challenge: about to start.") if lobby.unready else state
        until = say("It expires {when}.", when=moment(deadline))
    else:
        players = tuple(match.players[seat - 1] for seat in match.view.still_in)
        first, *more = (match.players[seat - 1].mention for seat in match.view.waiting)
        state = say("Waiting for hands.") if more else say("Waiting for {name}.", name=first)
        if match.asking_back:
            state = say(
                "{name} asks to take back.", name=match.players[match.asking_back - 1].mention
            )
        until = "" if match.is_thinking else say("Time runs out {when}.", when=moment(deadline))
    if awaits_asker:
        state, until = say("**Waiting for you** · time runs out {when}.", when=moment(deadline)), ""
    name, channel = game_name(match), f"<#{match.channel_id}>"
    return sentences(
        "-",
        f"[{name}]({link})" if link else name,
        say("in {channel}:", channel=channel),
        as_sentence(listed(each.mention for each in players)),
        state,
        until,
    )


def game_list(entries: Sequence[str], page: Page[int]) -> Screen:
    if not entries:
        return Screen(say("No game is running here. Start one with `/blockade` or `/sales`."))
    return paged([say("**Games in this server**"), *entries], page, TURN_PAGE)
