"""From a match to what a viewer is shown of it."""

from functools import partial

from bot.core.i18n import current_locale, in_locale, listed, say
from bot.core.screen import Screen
from bot.core.words import isolated, numbered, plain
from bot.features.boards.views.board import board
from bot.features.boards.views.challenge import Lobby, challenge
from bot.features.boards.views.match_view import MatchView, Player, TurnClock
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL, StoredMatch, TakeBack
from bot.features.members.model import Member
from bot.features.members.views import Names

_FIRST_TURNS = 2


def view_of(match: Match, seat: int = CHANNEL) -> MatchView:
    stored, viewer = match.stored, None if seat == CHANNEL else seat
    names, is_starting = _names(match), stored.turn <= _FIRST_TURNS * len(stored.seats)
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
        is_rewound=stored.is_rewound,
        is_reversed=stored.reversal is not None,
        admins_reason=stored.admins_reason,
        drop_outs=tuple(a for a in match.game.drop_outs if a.seat not in match.computers),
        void_reason=stored.void_reason,
        clock=_turn_clock(match),
        calling_off=match.calling_off,
        may_take_back=tuple(filter(match.may_take_back, match.people)),
        asking_back=next(iter(match.taking_back(TakeBack.ASKED)), None),
        allowing_back=match.taking_back(TakeBack.ALLOWED),
        took_back=match.taking_back(TakeBack.DONE),
        refused_back=match.taking_back(TakeBack.REFUSED),
        new_to_slow_games=tuple(
            seat
            for seat, each in enumerate(stored.seats, 1)
            if each.first_slow_game and not each.sleep and is_starting
        ),
        ordered=tuple(seat for seat, order in match.orders.items() if order),
        newcomers={
            seat: tuple(type(action.move) for action in match.game.actions if action.seat == seat)
            for seat, each in enumerate(stored.seats, 1)
            if each.first_game
        },
        computers=match.computers,
        level=stored.terms.level,
        tournament=stored.tournament,
        absent=match.absent,
        server=stored.guild_name,
        guild_id=stored.guild_id,
        channel_id=stored.channel_id,
    )


def screen(match: Match, seat: int = CHANNEL, pick: str = "") -> Screen:
    """The channel's is in the match's language, and a seat's in the caller's."""
    if not match.started:
        return challenge_screen(match)
    with in_locale(match.stored.language if seat == CHANNEL else current_locale.get()):
        return board(view_of(match, seat), pick)


def challenge_screen(match: Match) -> Screen:
    if match.unready:  # they confirm the game that would start
        match = match.as_it_would_start(match.stored.entrants)
    with in_locale(match.stored.language):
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
        kept_open=stored.kept_open,
        unready=tuple(player(each.member) for each in match.unready),
    )


def _turn_clock(match: Match) -> TurnClock:
    stored, terms = match.stored, match.stored.terms
    if not (countdown := stored.countdown):
        return TurnClock(terms.clock, increment=terms.increment)
    timed = match.on_the_clock if match.started else ()
    return TurnClock(
        terms.clock,
        deadline=countdown.deadline,
        late=match.late,
        next_step_at=countdown.wake_at,
        given_by=stored.time_given_by,
        may_give=match.may_give_time,
        increment=terms.increment,
        time_left=tuple(seat.time_left for seat in stored.seats),
        own_deadlines={seat: match.deadline_of(seat) for seat in timed},
        is_hard=stored.has_hard_deadline,
    )


def _names(match: Match) -> Names:
    stored = match.stored
    return Names([*(s.member for s in stored.seats), *(e.member for e in stored.entrants)])


def _player(member: Member, names: Names) -> Player:
    return Player(names.of(member), member.username, member.user_id, names.has_namesake(member))


def game_choice(stored: StoredMatch) -> str:
    """A game as the command picker shows it, in at most 100 characters."""
    members, game = [seat.member for seat in stored.seats], numbered(stored.terms.game, stored.id)
    names = listed((isolated(plain(name)) for name in map(Names(members).of, members)), "unit")
    state = say("finished") if stored.outcome else say("running")
    return f"{game} ({state}): {names}"[:100]
