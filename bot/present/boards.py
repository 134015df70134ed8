"""The board of any game: as a message, a picture or text."""

from typing import Any

from bot.games import Outcome, Position
from bot.present.blockade import BlockadePresenter
from bot.present.presenter import Presenter
from bot.present.sales import SalesPresenter
from bot.present.screen import DESCRIPTION_LENGTH, Picture, Screen
from bot.present.table import Table
from bot.present.words import MARKS, escaped, lines, say, sentences, small

PRESENTERS: dict[str, type[Presenter[Any]]] = {
    "blockade": BlockadePresenter,
    "sales": SalesPresenter,
}


def presenter(table: Table, pick: str = "", *, markdown: bool = True) -> Presenter[Position]:
    return PRESENTERS[table.view.game](table, pick, markdown=markdown)


def board(table: Table, pick: str = "") -> Screen:
    words = presenter(table, pick)
    if outcome := table.view.outcome:
        return Screen(lines(_heading(words), words.story(), result(words, outcome)), picture(table))
    return Screen(
        lines(_heading(words), words.story(), f"▶ {words.ask()}", small(words.footer())),
        picture(table, pick),
        words.controls(),
    )


def picture(table: Table, pick: str = "") -> Picture:
    words = presenter(table, pick, markdown=False)
    now = words.verdict() if table.view.outcome else words.ask()
    description = sentences(f"{words.title}.", now, words.position())
    if len(description) > DESCRIPTION_LENGTH:
        description = description[: DESCRIPTION_LENGTH - 1].rpartition(" ")[0] + "…"
    return Picture(words.scene(), description)


def text_board(table: Table) -> str:
    words = presenter(table, markdown=False)
    now = result(words, table.view.outcome) if table.view.outcome else words.whose_turn()
    return lines(f"{words.title}, {words.variant()}", words.diagram(), now)


def game_name(table: Table) -> str:
    return say("{title}, game {number}", title=presenter(table).title, number=table.number)


def whereabouts(table: Table) -> str:
    """For a DM, which could be about any server."""
    channel = f"<#{table.channel_id}>"
    if not table.server:
        return say("in {channel}", channel=channel)
    return say("in {channel} on {server}", channel=channel, server=escaped(table.server))


def _heading(words: Presenter[Position]) -> str:
    table = words.table
    seats = " · ".join(
        say("{mark} you", mark=MARKS[seat])
        if seat == table.viewer
        else f"{MARKS[seat]} {words.called(seat)}"
        for seat in table.view.seats
    )
    place = whereabouts(table) if table.viewer else ""
    return f"{sentences(f'**{game_name(table)}**', place)} · {seats}"


def result(words: Presenter[Position], outcome: Outcome) -> str:
    table = words.table
    if not outcome.void:
        trophy = "🏆" if words.markdown else ""
        return lines(sentences(trophy, words.verdict()), words.ending(outcome))
    return sentences(
        say("{name} gave up before it had properly begun.", name=words.name(table.gave_up))
        if table.gave_up
        else "",
        words.verdict(),
        say("The stakes went back.") if table.wager.stake else "",
    )
