"""The messages that notify, which an edit of the board cannot."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.club.acts import LONGEST_REASON
from bot.present.boards import game_name, presenter, whereabouts
from bot.present.table import Table
from bot.present.waiting import cost_of_running_out, what_a_claim_does
from bot.present.words import listed, moment, quoted, say, sentences, to_board


@dataclass(frozen=True)
class Call:
    seats: tuple[int, ...] = ()
    """Whom it notifies. With none, there is nothing to tell."""
    text: str = ""


def nudge(table: Table, seat: int, link: str) -> Call:
    if seat not in table.view.waiting or not table.timer or not table.timer.deadline:
        return Call()
    game = sentences(f"**{game_name(table)}**", whereabouts(table) if table.viewer else "")
    news = say(
        "{game} is waiting for you. Your deadline: {when}.",
        game=game,
        when=moment(table.timer.deadline),
    )
    return _call(table, [seat], sentences(news, cost_of_running_out(presenter(table), seat)), link)


def time_is_up(table: Table, link: str) -> Call:
    words, late = presenter(table), table.view.waiting
    if not late:
        return Call()
    news = say(
        "{late} ran out of time in **{game}**. On the board, tap **Claim win** or **Give time**.",
        late=words.names(late),
        game=game_name(table),
    )
    others = (seat for seat in table.view.still_in if seat not in late)
    return _call(table, others, sentences(news, what_a_claim_does(words, late)), link)


def claimed(table: Table, link: str) -> Call:
    words, dropped = presenter(table), [action.seat for action in table.drop_outs]
    if not dropped:
        return Call()
    news = sentences(
        say("I have claimed **{game}** for you.", game=game_name(table)),
        words.drop_outs(),
        words.verdict() if table.view.outcome else say("The others go on."),
    )
    return _call(table, (seat for seat in table.view.still_in if seat not in dropped), news, link)


def offer(table: Table, link: str) -> Call:
    if not table.calling_off:
        return Call()
    news = say(
        "{names} offered to call off **{game}**. To agree, tap **Call it off** on the board.",
        names=presenter(table).names(table.calling_off),
        game=game_name(table),
    )
    return _call(table, (s for s in table.view.still_in if s not in table.calling_off), news, link)


def voided(table: Table, link: str) -> Call:
    if table.is_reversed:
        template = "An admin has reversed **{game}**, so it counts for no crowns and no rating."
    else:
        template = "An admin has stopped **{game}**, so it counts for nothing."
    news = sentences(
        say(template, game=game_name(table)),
        quoted(table.admins_reason, 2 * LONGEST_REASON),
        say("`/crowns history` shows what it did to your crowns.") if table.wager.stake else "",
    )
    return _call(table, table.view.seats, news, link)


def _call(table: Table, seats: Iterable[int], news: str, link: str) -> Call:
    told = tuple(seat for seat in seats if seat in table.people)
    names = listed(table.players[seat - 1].mention for seat in told)
    return Call(told, sentences(f"{names}: {news}", to_board(link)))
