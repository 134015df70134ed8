"""The board of any game: as a message, a picture or text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.core.screen import (
    DESCRIPTION_LENGTH,
    Button,
    Picture,
    Press,
    Screen,
    Tone,
    Verb,
    in_groups,
    in_rows,
    over_a_fixed_row,
    within_limit,
)
from bot.core.words import MARKS, around, crowns, escaped, lines, plain, say, sentences
from bot.features.blockade.spec import BlockadePresenter
from bot.features.boards.views import clock as waiting
from bot.features.boards.views import computer
from bot.features.boards.views.match_view import Table
from bot.features.boards.views.presenter import Presenter
from bot.features.boards.views.ratings import REVERSED, rating_changes
from bot.features.sales.spec import SalesPresenter
from bot.games import Outcome, Position

PRESENTERS: dict[str, type[Presenter[Any]]] = {
    "blockade": BlockadePresenter,
    "sales": SalesPresenter,
}
_LONGEST_CHOICE = 100
_VOID_REASONS = {
    "called_off": "Nobody wins: the players agreed to stop.",
    "all_late": "Nobody wins: everyone ran out of time.",
    "nowhere_to_play": "Nobody wins: I can no longer post in the game's channel.",
    "by_admin": "Nobody wins: an admin stopped the game.",
}


def presenter(table: Table, pick: str = "", *, markdown: bool = True) -> Presenter[Position]:
    return PRESENTERS[table.view.game](table, pick, markdown=markdown)


def board(table: Table, pick: str = "") -> Screen:
    words = presenter(table, pick)
    rules = Button(say("Rules"), Press.anywhere(Verb.OPEN_RULES, words.rules_page()), Tone.QUIET)
    if outcome := table.view.outcome:
        end = lines(result(words, outcome), rating_changes(words), computer.unrated(words, outcome))
        text = around(heading(words), "" if outcome.void else words.story(), end)
        rows = in_groups(_sequels(words, outcome), [words.aside(say("Replay"), Verb.REPLAY), rules])
        return Screen(lines(text, _to_channel(table)), picture(table), rows)
    if table.viewer and table.viewer not in table.view.still_in:
        # It does not follow the game, so that nothing more is sent to a player who is out.
        out = say("You are out of this game. The others go on.")
        return Screen(lines(heading(words), out, _to_channel(table)))
    # A hand that has been thrown is still repeated back to its player.
    asking = not table.is_thinking or table.viewer in table.view.sealed
    now = lines(
        f"▶ {words.ask()}" if asking else f"💭 {computer.thinking(words)}",
        words.warning() if asking else "",
        _tip(words),
        waiting.clock_line(words),
        waiting.offer_line(words),
    )
    story, own = lines(computer.introduction(words), words.story()), words.controls()
    # They keep their places while the computer thinks, so that nothing shifts under a thumb.
    choices = [replace(each, enabled=False) if table.is_thinking else each for each in own.choices]
    asides = [*computer.hint_buttons(words), *own.asides]
    resign = [words.aside(label, Verb.ASK_TO_RESIGN)] if (label := words.resign_label()) else []
    rows = over_a_fixed_row(
        [*in_rows(choices, own.abreast), waiting.claims(words), asides],
        [*resign, rules, words.aside(say("Call it off"), Verb.CALL_OFF)],
    )
    return Screen(around(heading(words), story, now), picture(table, pick), rows)


def _to_channel(table: Table) -> str:
    link = f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"
    return say("[Go to the channel]({link})", link=link) if table.viewer else ""


def _tip(words: Presenter[Position]) -> str:
    table = words.table
    learning = (s for s in table.view.waiting if s in table.newcomers and table.viewer in (None, s))
    tip = next(filter(None, (words.tip(seat, table.newcomers[seat]) for seat in learning)), "")
    return say("💡 Tip: {tip}", tip=tip) if tip else ""


def _sequels(words: Presenter[Position], outcome: Outcome) -> list[Button]:
    rematch = words.button(say("Rematch"), Verb.REMATCH)
    if words.table.computers:
        return [rematch, *computer.next_level(words, outcome)]
    if words.view.winner_stays_on and not (outcome.void or words.table.is_reversed):
        return [rematch, words.button(say("Winner stays on"), Verb.STAY_ON)]
    return [rematch]


def picture(table: Table, pick: str = "") -> Picture:
    words = presenter(table, pick, markdown=False)
    return Picture(words.scene(), description(words))


def description(words: Presenter[Position], opening: str = "") -> str:
    """Within Discord's limit, it gives up details, then long names and the `opening`."""
    table, outcome = words.table, words.view.outcome

    def needed() -> str:
        now = words.verdict() if outcome else words.now()
        return sentences(f"{words.title}.", now, words.position())

    if len(told := sentences(opening, needed())) > DESCRIPTION_LENGTH:
        words = presenter(table.with_short_names(), words.pick, markdown=False)
        told = within_limit(needed())
    ending = words.ending(outcome) if outcome and not outcome.void else ""
    ending = REVERSED if table.is_reversed else ending
    stake = say("The stake is {stake}.", stake=crowns(table.wager.stake))
    for detail in (ending, stake if table.wager.stake else "", *words.details()):
        longer = sentences(told, *detail.splitlines())
        if len(longer) <= DESCRIPTION_LENGTH:
            told = longer
    return told


def text_board(table: Table) -> str:
    words = presenter(table, markdown=False)
    now = result(words, table.view.outcome) if table.view.outcome else words.whose_turn()
    return lines(f"{words.title}, {words.variant()}", words.diagram(), now)


def game_name(table: Table) -> str:
    return numbered(table.view.game, table.number)


def numbered(game: str, number: int) -> str:
    return say("{title}, game {number}", title=PRESENTERS[game].title, number=number)


def game_suggestion(game: str, number: int, names: Sequence[str], *, over: bool) -> str:
    """For the command picker."""
    state = say("finished") if over else say("running")
    return f"{numbered(game, number)} ({state}): {', '.join(map(plain, names))}"[:_LONGEST_CHOICE]


def whereabouts(table: Table) -> str:
    """For a DM, which could be about any server."""
    channel = f"<#{table.channel_id}>"
    if not table.server:
        return say("in {channel}", channel=channel)
    return say("in {channel} on {server}", channel=channel, server=escaped(table.server))


def heading(words: Presenter[Position]) -> str:
    table = words.table
    seats = " · ".join(
        say("{mark} you", mark=MARKS[seat])
        if seat == table.viewer
        else f"{MARKS[seat]} {words.called(seat)}"
        for seat in table.view.seats
        if table.view.outcome or seat in table.view.still_in
    )
    place = whereabouts(table) if table.viewer else ""
    level = say("({level})", level=say(table.level)) if table.level else ""
    return f"{sentences(f'**{game_name(table)}**', level, place)} · {seats}"


def result(words: Presenter[Position], outcome: Outcome) -> str:
    table = words.table
    if not outcome.void:
        trophy = "🏆" if words.markdown else ""
        return lines(sentences(trophy, words.verdict()), words.ending(outcome))
    why = say(words.ended_too_early) if table.drop_outs else words.verdict()
    return sentences(
        words.drop_outs(),
        say(_VOID_REASONS[table.void_reason]) if table.void_reason else why,
        say("Nobody pays.") if table.wager.stake else "",
    )
