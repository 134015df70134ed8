"""The messages that notify, which an edit of the board cannot."""

from bot.present.boards import game_name, presenter, whereabouts
from bot.present.table import Table
from bot.present.waiting import cost_of_running_out
from bot.present.words import listed, moment, say, sentences, to_board


def nudge(table: Table, seat: int, link: str) -> str:
    game, deadline = f"**{game_name(table)}**", table.timer and table.timer.deadline
    return sentences(
        say(
            "{name}, {game} is waiting for you. Your time runs out {when}.",
            name=table.players[seat - 1].mention,
            game=sentences(game, whereabouts(table) if table.viewer else ""),
            when=moment(deadline or 0),
        ),
        cost_of_running_out(presenter(table), seat),
        to_board(link),
    )


def time_is_up(table: Table, late: tuple[int, ...], others: tuple[int, ...], link: str) -> str:
    words = presenter(table)
    return sentences(
        say(
            "{others}: {late} ran out of time in **{game}**. Claim the win or give them time, on "
            "the board.",
            others=listed(words.called(seat) for seat in others),
            late=words.names(late),
            game=game_name(table),
        ),
        to_board(link),
    )
