"""The board of any game: as a message, a picture or text."""

from dataclasses import replace

from bot.core.i18n import phrase, say
from bot.core.screen import (
    DESCRIPTION_LENGTH,
    Button,
    Picture,
    Press,
    Screen,
    Tone,
    in_groups,
    in_rows,
    over_a_fixed_row,
    within_limit,
)
from bot.core.words import (
    LEVELS,
    MARKS,
    around,
    as_sentence,
    crowns,
    escaped,
    lines,
    numbered,
    sentences,
)
from bot.features.boards.model import Verb
from bot.features.boards.views import clock, computer, take_back
from bot.features.boards.views.game_spec import GAMES, judge_of
from bot.features.boards.views.match_view import MatchView
from bot.features.boards.views.presenter import Presenter
from bot.features.boards.views.ratings import REVERSED, rating_changes
from bot.games import Outcome, Position

_VOID_REASONS = {
    "called_off": phrase("Nobody wins: the players agreed to stop."),
    "all_late": phrase("Nobody wins: everyone ran out of time."),
    "nowhere_to_play": phrase("Nobody wins: I can no longer post in the game's channel."),
    "by_admin": phrase("Nobody wins: an admin stopped the game."),
    "crowns_reset": phrase("Nobody wins: an admin reset the crowns for a new season."),
    "tournament_cancelled": phrase("Nobody wins: the tournament was cancelled."),
    "player_deleted": phrase(
        "Nobody wins: I was restored from a backup, and a player has since deleted their data."
    ),
}
_REWOUND = phrase(
    "⏪ I was restored from a backup, so this game is back at this turn, with a fresh clock."
)


def presenter(match: MatchView, pick: str = "", *, markdown: bool = True) -> Presenter[Position]:
    return GAMES[match.view.game].presenter(match, pick, markdown=markdown)


def board(match: MatchView, pick: str = "") -> Screen:
    words = presenter(match, pick)
    rules = Button(say("Rules"), Press.anywhere(Verb.OPEN_RULES, words.rules_page()), Tone.QUIET)
    if outcome := match.view.outcome:
        end = lines(result(words, outcome), rating_changes(words), computer.unrated(words, outcome))
        text = around(heading(words), "" if outcome.void else words.story(), end)
        review = [words.aside(say("Review"), Verb.REVIEW)] if judge_of(match.view) else []
        asides = [*review, words.aside(say("Replay"), Verb.REPLAY), rules]
        rows = in_groups(_sequels(words, outcome), asides)
        return Screen(lines(text, _to_standings(match) or _to_channel(match)), picture(match), rows)
    if match.viewer and match.viewer not in match.view.still_in:
        # It does not follow the game, so that nothing more is sent to a player who is out.
        out = say("You are out of this game. The others go on.")
        return Screen(lines(heading(words), out, _to_channel(match)))
    # A hand that has been thrown is still repeated back to its player.
    asking = not match.is_thinking or match.viewer in match.view.sealed
    now = lines(
        f"▶ {words.ask()}" if asking else f"💭 {computer.thinking(words)}",
        words.warning() if asking else "",
        _tip(words),
        clock.clock_line(words),
        clock.first_move_warning(words),
        clock.sleep_tip(words),
        clock.offer_line(words),
        take_back.request_line(words),
    )
    rewound = say(_REWOUND) if match.is_rewound else ""
    story, own = lines(rewound, computer.introduction(words), words.story()), words.controls()
    # They keep their places while the computer thinks, so that nothing shifts under a thumb.
    choices = [replace(each, enabled=False) if match.is_thinking else each for each in own.choices]
    asides = [*computer.hint_buttons(words), *own.asides]
    resign = [words.aside(label, Verb.ASK_TO_RESIGN)] if (label := words.resign_label()) else []
    call_off = [] if match.tournament else [words.aside(say("Call it off"), Verb.CALL_OFF)]
    rows = over_a_fixed_row(
        [*in_rows(choices, own.abreast), clock.claims(words), asides],
        [*resign, rules, *call_off, *take_back.buttons(words)],
    )
    return Screen(around(heading(words), story, now), picture(match, pick), rows)


def _to_channel(match: MatchView) -> str:
    link = f"https://discord.com/channels/{match.guild_id}/{match.channel_id}"
    return say("[Go to the channel]({link})", link=link) if match.viewer else ""


def _to_standings(match: MatchView) -> str:
    if not match.tournament:
        return ""
    template = phrase("The standings are in <#{channel}>. I ping you if you have another game.")
    return say(template, channel=match.tournament.channel_id)


def _tip(words: Presenter[Position]) -> str:
    match = words.match
    learning = (s for s in match.view.waiting if s in match.newcomers and match.viewer in (None, s))
    tip = next(filter(None, (words.tip(seat, match.newcomers[seat]) for seat in learning)), "")
    return say("💡 Tip: {tip}", tip=tip) if tip else ""


def _sequels(words: Presenter[Position], outcome: Outcome) -> list[Button]:
    if words.match.tournament:
        return []
    rematch = words.button(say("Rematch"), Verb.REMATCH)
    if words.match.computers:
        return [rematch, *computer.next_level(words, outcome)]
    if words.view.winner_stays_on and not (outcome.void or words.match.is_reversed):
        return [rematch, words.button(say("Winner stays on"), Verb.STAY_ON)]
    return [rematch]


def picture(match: MatchView, pick: str = "") -> Picture:
    words = presenter(match, pick, markdown=False)
    return Picture(words.scene(), description(words))


def description(words: Presenter[Position], opening: str = "") -> str:
    """Within Discord's limit, it gives up details, then long names and the `opening`."""
    match, outcome = words.match, words.view.outcome

    def needed() -> str:
        now = words.verdict() if outcome else words.now()
        return sentences(as_sentence(say(words.title)), now, words.position())

    if len(told := sentences(opening, needed())) > DESCRIPTION_LENGTH:
        words = presenter(match.with_short_names(), words.pick, markdown=False)
        told = within_limit(needed())
    ending = words.ending(outcome) if outcome and not outcome.void else ""
    ending = say(REVERSED) if match.is_reversed else ending
    stake = say("The stake is {stake}.", stake=crowns(match.wager.stake))
    for detail in (ending, stake if match.wager.stake else "", *words.details()):
        longer = sentences(told, *detail.splitlines())
        if len(longer) <= DESCRIPTION_LENGTH:
            told = longer
    return told


def text_board(match: MatchView) -> str:
    words = presenter(match, markdown=False)
    now = result(words, match.view.outcome) if match.view.outcome else words.whose_turn()
    return lines(f"{say(words.title)}, {words.variant()}", words.diagram(), now)


def game_name(match: MatchView) -> str:
    return numbered(match.view.game, match.number)


def standing(match: MatchView) -> str:
    """Whose turn it is, or how it ended."""
    words = presenter(match)
    return words.verdict() if match.view.outcome else words.whose_turn()


def whereabouts(match: MatchView) -> str:
    """For a DM, which could be about any server."""
    channel = f"<#{match.channel_id}>"
    if not match.server:
        return say("in {channel}", channel=channel)
    return say("in {channel} on {server}", channel=channel, server=escaped(match.server))


def heading(words: Presenter[Position]) -> str:
    match = words.match
    seats = " · ".join(
        say("{mark} you", mark=MARKS[seat])
        if seat == match.viewer
        else f"{MARKS[seat]} {words.called(seat)}"
        for seat in match.view.seats
        if match.view.outcome or seat in match.view.still_in
    )
    place = whereabouts(match) if match.viewer else ""
    level = say("({level})", level=say(LEVELS[match.level])) if match.level else ""
    return f"{sentences(f'**{game_name(match)}**', level, _round(match), place)} · {seats}"


def _round(match: MatchView) -> str:
    played_in = match.tournament
    return say("(tournament {number}, round {round})", **vars(played_in)) if played_in else ""


def result(words: Presenter[Position], outcome: Outcome) -> str:
    match = words.match
    if not outcome.void:
        trophy = "🏆" if words.markdown else ""
        return lines(sentences(trophy, words.verdict()), words.ending(outcome))
    why = say(words.ended_too_early) if match.drop_outs else words.verdict()
    if match.forfeited_to:
        why = sentences(words.verdict(), say("The game is not rated."))
    return sentences(
        words.drop_outs(),
        say(_VOID_REASONS[match.void_reason]) if match.void_reason else why,
        say("Nobody pays.") if match.wager.stake else "",
    )


REFUSALS = {
    "old_board": phrase("That is an old board, so it made no move. `/board` shows the new one."),
}
