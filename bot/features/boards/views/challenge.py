"""A challenge as a message."""

from dataclasses import dataclass

from bot.core.i18n import agreeing, listed, phrase, say
from bot.core.screen import Button, Screen, Tone, in_rows
from bot.core.words import LEVELS, lines, moment, sentences, small
from bot.features.boards.model import Verb
from bot.features.boards.views import clock
from bot.features.boards.views.board import presenter, result
from bot.features.boards.views.match_view import MatchView, Player
from bot.features.boards.views.ratings import REVERSED
from bot.features.matches.model.countdown import KEPT_OPEN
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
_UNANSWERED = phrase("No game started: {declined_by} did not tap **I'm here** in time.")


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
    kept_open: bool
    unready: tuple[Player, ...]
    """Those whom a ready check waits for."""


def challenge(match: MatchView, lobby: Lobby) -> Screen:
    if lobby.status in _CLOSED:
        return _closed(match, lobby)
    offer = lines(heading(match, lobby), presenter(match).how_to_play(), terms(match))
    if lobby.status != "open":
        # The terms stay in sight, for whoever doubts them later.
        return Screen(lines(offer, _accepted(match, lobby)))
    if lobby.unready:
        return _ready_check(match, lobby, offer)
    return Screen(
        lines(
            offer,
            _seats(match, lobby),
            _computers(match, lobby),
            _unpinged(lobby),
            _expiry(match, lobby),
        ),
        rows=in_rows(_buttons(match, lobby)),
    )


def terms(match: MatchView) -> str:
    """The wager and the clock."""
    stakes = presenter(match).stakes() if match.wager.stake else say("Nobody pays crowns.")
    return sentences(stakes, clock.terms(match.clock) if match.clock else "")


def _closed(match: MatchView, lobby: Lobby) -> Screen:
    expired, by = lobby.status == "expired", lobby.declined_by
    why = say(
        _UNANSWERED if expired and by else _CLOSED[lobby.status],
        challenger=lobby.challenger.mention,
        declined_by=by.mention if by else "",
    )
    instead = [Button(say("Play the computer"), match.press(Verb.COMPUTER_INSTEAD))]
    return Screen(lines(heading(match, lobby), why), rows=in_rows(instead if expired else ()))


def _ready_check(match: MatchView, lobby: Lobby, offer: str) -> Screen:
    assert match.clock
    ask = agreeing(
        "▶ {names}: tap **I'm here**. The game starts when everyone has. I stop waiting {when}.",
        len(lobby.unready),
        names=listed(each.mention for each in lobby.unready),
        when=moment(match.clock.next_step_at),
    )
    held = say("No crowns are held until then.") if match.wager.stake else ""
    buttons = (
        Button(say("I'm here"), match.press(Verb.HERE), Tone.GO),
        Button(say("Leave"), match.press(Verb.LEAVE), Tone.QUIET),
        Button(say("Cancel"), match.press(Verb.CANCEL), Tone.QUIET),
    )
    return Screen(lines(offer, sentences(ask, held), _unpinged(lobby)), rows=(buttons,))


def _expiry(match: MatchView, lobby: Lobby) -> str:
    if not match.clock or not match.clock.deadline:
        return ""
    expires = say("This challenge expires {when}.", when=moment(match.clock.deadline))
    kept = say("It is kept open: I ping {name} when it can start.", name=lobby.challenger.mention)
    return small(sentences(kept if lobby.kept_open else "", expires))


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
    if not lobby.thread_id:
        return small(say("Accepted: this is game {number}.", number=match.number))
    where = {"number": match.number, "thread": f"<#{lobby.thread_id}>"}
    if not (outcome := match.view.outcome):
        return say("▶ Game {number} is played in {thread}.", **where)
    return lines(
        result(presenter(match), outcome),
        say(REVERSED) if match.is_reversed else "",
        say("Game {number} was played in {thread}.", **where),
    )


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
    awaited = lobby.unready or lobby.invited
    if not (quiet := [each.mention for each in lobby.unpinged if each in awaited]):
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
    is_short = match.clock and match.clock.seconds < KEPT_OPEN
    may_keep = is_short and not (lobby.invited or lobby.kept_open)
    offered = [
        (lobby.invited, Button(say("Accept"), match.press(Verb.ACCEPT, kept), Tone.GO)),
        (lobby.free_seats, Button(say("Join"), match.press(Verb.ACCEPT), Tone.GO)),
        (_may_start(lobby), Button(start, match.press(Verb.START))),
        (_may_fill(match, lobby), Button(fill, match.press(Verb.FILL))),
        (may_keep, quiet(say("Keep open"), Verb.KEEP_OPEN)),
        (lobby.invited, quiet(say("Decline"), Verb.DECLINE)),
        (lobby.people > 1, quiet(say("Leave"), Verb.LEAVE)),
        (True, quiet(say("Cancel"), Verb.CANCEL)),
    ]
    return [button for wanted, button in offered if wanted]
