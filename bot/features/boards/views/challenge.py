"""A challenge as a message."""

from dataclasses import dataclass

from bot.core.i18n import listed, phrase, say
from bot.core.screen import Button, Screen, Tone, in_rows
from bot.core.words import LEVELS, lines, moment, period, sentences, small
from bot.features.boards.model import Verb
from bot.features.boards.views.board import presenter
from bot.features.boards.views.match_view import MatchView, Player
from bot.games.levels import DEFAULT_LEVEL

_CLOSED = {
    "declined": phrase("{declined_by} declined."),
    "cancelled": phrase("{challenger} cancelled it."),
    "expired": phrase("It expired: not enough players joined."),
}
_HEADINGS = {
    None: phrase("{challenger} challenges {whom} to **{title}** ({variant})."),
    "rematch": phrase("{challenger} asks {whom} for a rematch at **{title}** ({variant})."),
    "stay_on": phrase("{challenger} won, and now challenges {whom} to **{title}** ({variant})."),
}


@dataclass(frozen=True, kw_only=True)
class Lobby:
    status: str
    sequel: str | None
    challenger: Player
    joined: tuple[Player, ...]
    """Besides the challenger."""
    invited: tuple[Player, ...]
    """Those who have yet to answer."""
    unpinged: tuple[Player, ...]
    """Those whom the challenger had pinged too recently to ping again."""
    free_seats: int
    people: int
    """How many have a seat, the challenger included."""
    declined_by: Player | None
    thread_id: int | None


def challenge(match: MatchView, lobby: Lobby) -> Screen:
    words = presenter(match)
    if lobby.status in _CLOSED:
        declined_by = lobby.declined_by.mention if lobby.declined_by else ""
        closed = say(
            _CLOSED[lobby.status], challenger=lobby.challenger.mention, declined_by=declined_by
        )
        return Screen(lines(heading(match, lobby), closed))
    stakes = words.stakes() if match.wager.stake else say("Nobody pays crowns.")
    clock = say("Each turn has {time}.", time=period(match.clock.seconds)) if match.clock else ""
    terms = lines(heading(match, lobby), words.how_to_play(), sentences(stakes, clock))
    if lobby.status != "open":
        # The terms stay in sight, for whoever doubts them later.
        return Screen(lines(terms, _accepted(match, lobby)))
    expiry = match.clock and match.clock.deadline
    closing = small(say("This challenge expires {when}.", when=moment(expiry))) if expiry else ""
    return Screen(
        lines(terms, _seats(match, lobby), _computers(match, lobby), _unpinged(lobby), closing),
        rows=in_rows(_buttons(match, lobby)),
    )


def heading(match: MatchView, lobby: Lobby) -> str:
    words = presenter(match)
    named = [each.mention for each in (*lobby.joined, *lobby.invited)]
    anyone = say("anyone else") if named else say("anyone")
    return say(
        _HEADINGS[lobby.sequel],
        challenger=lobby.challenger.mention,
        whom=listed([*named, anyone] if lobby.free_seats else named),
        title=say(words.title),
        variant=words.variant(),
    )


def _accepted(match: MatchView, lobby: Lobby) -> str:
    if lobby.thread_id:
        thread = f"<#{lobby.thread_id}>"
        return say("▶ Game {number} is played in {thread}.", number=match.number, thread=thread)
    return small(say("Accepted: this is game {number}.", number=match.number))


def _seats(match: MatchView, lobby: Lobby) -> str:
    if len(match.view.seats) == 2:
        return ""
    seated = [each.mention for each in (lobby.challenger, *lobby.joined)]
    kept = say(
        "One seat is kept for {names}. Anyone else can **Join**.",
        names=listed(each.mention for each in lobby.invited),
    )
    early = say("{challenger} may also start now.", challenger=lobby.challenger.mention)
    return sentences(
        say(
            "▶ **{taken} of {seats} seats** are taken: {names}.",
            taken=len(seated),
            seats=len(match.view.seats),
            names=listed(seated),
        ),
        kept if lobby.invited and lobby.free_seats else "",
        early if _may_start(lobby) else "",
    )


def _unpinged(lobby: Lobby) -> str:
    if not (quiet := [each.mention for each in lobby.unpinged if each in lobby.invited]):
        return ""
    return small(say("I did not ping {names} again so soon.", names=listed(quiet)))


def _may_start(lobby: Lobby) -> bool:
    return lobby.people > 1 and lobby.sequel is None


def _may_fill(match: MatchView, lobby: Lobby) -> bool:
    """Not in the place of the one opponent who was named, nor of a player of the last game."""
    return not lobby.invited or (len(match.view.seats) > 2 and lobby.sequel is None)


def _computers(match: MatchView, lobby: Lobby) -> str:
    if not _may_fill(match, lobby):
        return ""
    template = (
        phrase("{challenger} may play the computer ({level}) instead, for no crowns or rating.")
        if len(match.view.seats) == 2
        else phrase(
            "{challenger} may fill the seats with computers ({level}), for no crowns or rating."
        )
    )
    level = say(LEVELS[match.level or DEFAULT_LEVEL])
    return small(say(template, challenger=lobby.challenger.mention, level=level))


def _buttons(match: MatchView, lobby: Lobby) -> list[Button]:
    def quiet(label: str, verb: Verb) -> Button:
        return Button(label, match.press(verb), Tone.QUIET)

    # Both take a seat, and two buttons of one message cannot share an id.
    kept = "kept" if lobby.free_seats else ""
    start = say("Start with {count}", count=len(lobby.joined) + 1)
    fill = say("Play the computer") if len(match.view.seats) == 2 else say("Fill with computers")
    offered = [
        (lobby.invited, Button(say("Accept"), match.press(Verb.ACCEPT, kept), Tone.GO)),
        (lobby.free_seats, Button(say("Join"), match.press(Verb.ACCEPT), Tone.GO)),
        (_may_start(lobby), Button(start, match.press(Verb.START))),
        (_may_fill(match, lobby), Button(fill, match.press(Verb.FILL))),
        (lobby.invited, quiet(say("Decline"), Verb.DECLINE)),
        (lobby.people > 1, quiet(say("Leave"), Verb.LEAVE)),
        (True, quiet(say("Cancel"), Verb.CANCEL)),
    ]
    return [button for wanted, button in offered if wanted]
