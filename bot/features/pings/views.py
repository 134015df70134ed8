"""The messages that notify, which an edit of the board cannot."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.words import crowns, listed, moment, quoted, say, sentences, to_board
from bot.features.admin.model import LONGEST_REASON
from bot.features.boards.views.board import game_name, presenter, whereabouts
from bot.features.boards.views.clock import cost_of_running_out, what_the_others_can_do
from bot.features.boards.views.match_view import Table
from bot.games import Ending


@dataclass(frozen=True)
class Call:
    seats: tuple[int, ...] = ()
    """Whom it notifies. With none, it is not worth a new message."""
    text: str = ""
    """With none, a message that was sent for it is no longer true."""


def nudge(table: Table, seat: int, link: str) -> Call:
    timer, words = table.timer, presenter(table)
    if seat not in table.view.waiting or not timer or not timer.deadline:
        return Call()
    if timer.late:
        template = "Your time in {game} ran out {when}, but you may still move."
    elif timer.given_by:
        template = "{giver} gave you more time in {game}. It runs out {when}."
    else:
        template = "{game} is waiting for you. Your time runs out {when}."
    news = say(
        template,
        game=sentences(f"**{game_name(table)}**", whereabouts(table) if table.viewer else ""),
        giver=words.name(timer.given_by) if timer.given_by else "",
        when=moment(timer.deadline),
    )
    return _call(table, [seat], sentences(news, cost_of_running_out(words, seat)), link)


def time_is_up(table: Table, _: int, link: str) -> Call:
    words, late = presenter(table), table.timer.late if table.timer else ()
    if not late:
        return Call()
    news = _ran_out(table, late)
    others = (seat for seat in table.view.still_in if seat not in late)
    return _call(table, others, sentences(news, what_the_others_can_do(words)), link)


def claimed(table: Table, _: int, link: str) -> Call:
    dropped = tuple(a.seat for a in table.drop_outs if a.seat and a.move is Ending.TIMEOUT)
    late = table.view.still_in if table.void_reason == "all_late" else dropped
    if not late:
        return Call()
    end = presenter(table).verdict() if table.view.outcome else say("The others go on.")
    told = (seat for seat in table.view.still_in if seat not in dropped)
    return _call(table, told, sentences(_ran_out(table, late), end), link)


def _ran_out(table: Table, seats: tuple[int, ...]) -> str:
    names = presenter(table).names(seats)
    return say("{names} ran out of time in **{game}**.", names=names, game=game_name(table))


def timed_out(table: Table, seat: int, link: str) -> Call:
    """It is never edited, so until the end it has no link or figure, which could change."""
    outcome = table.view.outcome
    lost = -table.winnings[seat - 1] if outcome else 0
    news = sentences(
        say("You ran out of time in **{game}**.", game=game_name(table)),
        presenter(table).verdict() if outcome else say("You are out of it."),
        say("You lost **{crowns}**.", crowns=crowns(lost)) if lost else "",
    )
    return _call(table, [seat], news, link if outcome else "")


def offer(table: Table, seat: int, link: str) -> Call:
    """`seat` made it. Before format 5 none was stored, so nothing sure can be said."""
    game, offering = game_name(table), table.calling_off
    if seat not in table.view.seats:
        return Call()
    if seat not in offering:
        return Call(text=say("An offer to stop **{game}** has ended.", game=game))
    news = sentences(
        say(
            "{names} offered to stop **{game}**.", names=presenter(table).names(offering), game=game
        ),
        say("Nobody would win or pay. To agree, tap **Call it off** on the board."),
    )
    return _call(table, (s for s in table.view.still_in if s not in offering), news, link)


def voided(table: Table, _: int, link: str) -> Call:
    if table.is_reversed:
        template = "An admin has reversed **{game}**, so it counts for no crowns and no rating."
    else:
        template = "An admin has stopped **{game}**. Nobody wins or pays."
    news = sentences(
        say(template, game=game_name(table)),
        quoted(table.admins_reason, 2 * LONGEST_REASON),
        say("`/crowns history` shows your crowns.") if table.wager.stake else "",
    )
    return _call(table, table.view.seats, news, link)


def _call(table: Table, seats: Iterable[int], news: str, link: str) -> Call:
    if not (told := tuple(seat for seat in seats if seat in table.people)):
        return Call()
    names = listed(table.players[seat - 1].mention for seat in told)
    return Call(told, sentences(f"{names}: {news}", to_board(link)))
