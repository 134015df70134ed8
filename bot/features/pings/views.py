"""The messages that notify, which an edit of the board cannot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.core.i18n import agreeing, listed, phrase, plural, say
from bot.core.words import (
    LONGEST_TEXT,
    crowns,
    labelled,
    lines,
    moment,
    quoted,
    sentences,
    to_board,
)
from bot.features.boards.views.board import game_name, presenter, whereabouts
from bot.features.boards.views.clock import cost_of_running_out, what_the_others_can_do
from bot.features.boards.views.match_view import MatchView
from bot.features.matches.model.stored import LONGEST_REASON
from bot.games import Ending


@dataclass(frozen=True)
class PingText:
    seats: tuple[int, ...] = ()
    """Whom it notifies. With none, it is not worth a new message."""
    text: str = ""
    """With none, a message that was sent for it is no longer true."""


def nudge(match: MatchView, seat: int, link: str, *, again: bool = False) -> PingText:
    clock, words = match.clock, presenter(match)
    if not clock or seat not in clock.own_deadlines or (clock.is_hard and clock.late):
        return PingText()
    if clock.late:
        template = phrase("Your time in {game} ran out {when}, but you may still move.")
    elif again:
        template = phrase("{game} is still waiting for you. Your time runs out {when}.")
    elif clock.given_by:
        template = phrase("{giver} gave you more time in {game}. It runs out {when}.")
    else:
        template = phrase("{game} is waiting for you. Your time runs out {when}.")
    news = say(
        template,
        game=sentences(f"**{game_name(match)}**", whereabouts(match) if match.viewer else ""),
        giver=words.name(clock.given_by) if clock.given_by else "",
        when=moment(clock.own_deadlines[seat]),
    )
    return _call(match, [seat], sentences(news, cost_of_running_out(words, seat)), link)


def reminder(match: MatchView, seat: int, link: str) -> PingText:
    return nudge(match, seat, link, again=True)


def slow_games(games: Sequence[tuple[MatchView, int, str]]) -> str:
    """One DM for all that wait for a member. Each comes with its deadline and its link."""
    heading = plural(
        "⏳ {count} game is waiting for you:", "⏳ {count} games are waiting for you:", len(games)
    )
    listing = [
        say(
            "- {game} {where}: your time runs out {when}.",
            game=_linked(game_name(match), link),
            where=whereabouts(match),
            when=moment(deadline),
        )
        for match, deadline, link in sorted(games, key=lambda game: game[1])
    ]
    more = ""
    while len(lines(heading, *listing)) > LONGEST_TEXT:
        listing.pop()
        more = say("`/games` in each server has the rest.")
    return lines(heading, *listing, more)


def _linked(text: str, link: str) -> str:
    return f"[{text}]({link})" if link else text


def time_is_up(match: MatchView, _: int, link: str) -> PingText:
    words, late = presenter(match), match.clock.late if match.clock else ()
    if not late:
        return PingText()
    news = _ran_out(match, late)
    others = (seat for seat in match.view.still_in if seat not in late)
    return _call(match, others, sentences(news, what_the_others_can_do(words)), link)


def claimed(match: MatchView, _: int, link: str) -> PingText:
    dropped = tuple(a.seat for a in match.drop_outs if a.seat and a.move is Ending.TIMEOUT)
    late = match.view.still_in if match.void_reason == "all_late" else dropped
    if not late:
        return PingText()
    end = presenter(match).verdict() if match.view.outcome else say("The others go on.")
    told = (seat for seat in match.view.still_in if seat not in dropped)
    return _call(match, told, sentences(_ran_out(match, late), end), link)


def _ran_out(match: MatchView, seats: tuple[int, ...]) -> str:
    names = presenter(match).names(seats)
    return agreeing(
        "{names} ran out of time in **{game}**.", len(seats), names=names, game=game_name(match)
    )


def timed_out(match: MatchView, seat: int, link: str) -> PingText:
    """It is never edited, so until the end it has no link or figure, which could change."""
    outcome = match.view.outcome
    lost = -match.winnings[seat - 1] if outcome else 0
    news = sentences(
        say("You ran out of time in **{game}**.", game=game_name(match)),
        presenter(match).verdict() if outcome else say("You are out of it."),
        say("You lost **{crowns}**.", crowns=crowns(lost)) if lost else "",
        say("You made no move, so you are withdrawn: see `/tournament show`.")
        if seat in match.absent
        else "",
    )
    return _call(match, [seat], news, link if outcome else "")


def offer(match: MatchView, seat: int, link: str) -> PingText:
    """`seat` made it. Before format 5 none was stored, so nothing sure can be said."""
    game, offering = game_name(match), match.calling_off
    if seat not in match.view.seats:
        return PingText()
    if seat not in offering:
        return PingText(text=say("An offer to stop **{game}** has ended.", game=game))
    news = sentences(
        agreeing(
            "{names} offered to stop **{game}**.",
            len(offering),
            names=presenter(match).names(offering),
            game=game,
        ),
        say("Nobody would win or pay. To agree, tap **Call it off** on the board."),
    )
    return _call(match, (s for s in match.view.still_in if s not in offering), news, link)


def voided(match: MatchView, _: int, link: str) -> PingText:
    if match.is_reversed:
        template = phrase(
            "An admin has reversed **{game}**, so it counts for no crowns and no rating."
        )
    elif match.void_reason == "crowns_reset":
        template = phrase("**{game}** is void, since an admin reset the crowns for a new season.")
    else:
        template = phrase("An admin has stopped **{game}**. Nobody wins or pays.")
    news = sentences(
        say(template, game=game_name(match)),
        quoted(match.admins_reason, 2 * LONGEST_REASON),
        say("`/crowns history` shows your crowns.") if match.wager.stake else "",
    )
    return _call(match, match.view.seats, news, link)


def _call(match: MatchView, seats: Iterable[int], news: str, link: str) -> PingText:
    told = tuple(seat for seat in seats if seat in match.people)
    return PingText(told, sentences(news, to_board(link))) if told else PingText()


def addressed(match: MatchView, seats: Iterable[int], news: str) -> str:
    names = listed(match.players[seat - 1].mention for seat in seats)
    return labelled(names, news)
