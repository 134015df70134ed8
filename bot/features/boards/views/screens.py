"""From a match to what a viewer is shown of it."""

from functools import partial

from bot.core.i18n import say
from bot.core.screen import Screen
from bot.core.words import numbered, plain
from bot.features.boards.views.board import board
from bot.features.boards.views.challenge import Lobby, challenge
from bot.features.boards.views.match_view import MatchView, Player, TurnClock
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL, StoredMatch
from bot.features.members.model import Member
from bot.features.members.views import Names


def view_of(match: Match, seat: int = CHANNEL) -> MatchView:
    stored, viewer = match.stored, None if seat == CHANNEL else seat
    names = _names(match)
    return MatchView(
        view=match.view(viewer),
        viewer=viewer,
        players=tuple(_player(each.member, names) for each in stored.seats),
        number=stored.id,
        created_at=stored.created_at,
        prompt=stored.prompt,
        wager=match.wager,
        winnings=tuple(each.crowns or 0 for each in stored.seats) if stored.outcome else (),
        ratings=tuple(each.rating for each in stored.seats if each.rating),
        is_reversed=stored.reversal is not None,
        admins_reason=stored.admins_reason,
        drop_outs=tuple(a for a in match.game.drop_outs if a.seat not in match.computers),
        void_reason=stored.void_reason,
        clock=_turn_clock(match),
        calling_off=match.calling_off,
        ordered=tuple(seat for seat, order in match.orders.items() if order),
        newcomers={
            seat: tuple(type(action.move) for action in match.game.actions if action.seat == seat)
            for seat, each in enumerate(stored.seats, 1)
            if each.first_game
        },
        computers=match.computers,
        level=stored.terms.level,
        server=stored.guild_name,
        guild_id=stored.guild_id,
        channel_id=stored.channel_id,
    )


def screen(match: Match, seat: int = CHANNEL, pick: str = "") -> Screen:
    return board(view_of(match, seat), pick) if match.started else challenge_screen(match)


def challenge_screen(match: Match) -> Screen:
    return challenge(view_of(match), lobby(match))


def lobby(match: Match) -> Lobby:
    stored, player = match.stored, partial(_player, names=_names(match))
    joined = [each.member for each in stored.entrants if each.joined]
    joined += [each.member for each in stored.seats]
    return Lobby(
        status=stored.status,
        sequel=match.sequel,
        challenger=player(stored.challenger),
        joined=tuple(player(member) for member in joined if member != stored.challenger),
        invited=tuple(player(each.member) for each in stored.entrants if not each.joined),
        unpinged=tuple(player(each.member) for each in stored.entrants if each.quiet),
        free_seats=0 if match.started else match.free_seats,
        people=sum(not member.is_computer for member in joined),
        declined_by=player(stored.declined_by) if stored.declined_by else None,
        thread_id=stored.thread_id,
    )


def _turn_clock(match: Match) -> TurnClock:
    clock, countdown = match.stored.terms.clock, match.stored.countdown
    if countdown is None:
        return TurnClock(clock)
    given_by, may_give = match.stored.time_given_by, match.may_give_time
    return TurnClock(clock, countdown.deadline, match.late, countdown.wake_at, given_by, may_give)


def _names(match: Match) -> Names:
    stored = match.stored
    return Names([*(s.member for s in stored.seats), *(e.member for e in stored.entrants)])


def _player(member: Member, names: Names) -> Player:
    return Player(names.of(member), member.username, member.user_id, names.has_namesake(member))


def game_choice(stored: StoredMatch) -> str:
    """A game as the command picker shows it, in at most 100 characters."""
    members, game = [seat.member for seat in stored.seats], numbered(stored.terms.game, stored.id)
    names = ", ".join(plain(name) for name in map(Names(members).of, members))
    state = say("finished") if stored.outcome else say("running")
    return f"{game} ({state}): {names}"[:100]
