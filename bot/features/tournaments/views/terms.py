"""What a tournament is called, and on what terms it is played."""

from bot.core.calendar import HOUR
from bot.core.i18n import listed, number, phrase, plural, say
from bot.core.words import (
    TITLES,
    clipped,
    crowns,
    isolated,
    labelled,
    lines,
    percent,
    plain,
    sentences,
)
from bot.features.boards.views import clock
from bot.features.boards.views.board import presenter
from bot.features.boards.views.match_view import MatchView, TurnClock
from bot.features.matches.model.countdown import SLOW_CLOCK
from bot.features.tournaments.model.standings import FEWEST_TO_SHARE, SHARES, shares
from bot.features.tournaments.model.tournament import LONGEST_NAME, Format, State, Tournament
from bot.games import new_game

FORMATS = {
    Format.SWISS: phrase("Swiss"),
    Format.KNOCKOUT: phrase("Knockout"),
    Format.ROUND_ROBIN: phrase("Round robin"),
}
_HOW = {
    Format.SWISS: phrase("**Swiss**: everyone plays every round, against someone on equal points."),
    Format.KNOCKOUT: phrase("**Knockout**: the winner of each game goes on to the next round."),
    Format.ROUND_ROBIN: phrase("**Round robin**: everyone plays everyone once."),
}
TIE_BREAKS = {
    Format.SWISS: phrase(
        "A win or a bye is 1 point, a tie ½. Equal points go by Buchholz (Bh: your opponents' "
        "points), then Sonneborn–Berger (SB: the points of those you beat)."
    ),
    Format.KNOCKOUT: phrase("A tied game is played again. If that ties too, the higher seed wins."),
    Format.ROUND_ROBIN: phrase(
        "A win or a bye is 1 point, a tie ½. Equal points go by the games between those tied (Vs), "
        "then Sonneborn–Berger (SB: the points of those you beat)."
    ),
}
_FRACTIONS = {0: "", 0.25: "¼", 0.5: "½", 0.75: "¾"}


def title(tournament: Tournament) -> str:
    """As plain text."""
    return tournament.plan.name or kind(tournament)


def heading(tournament: Tournament) -> str:
    name = clipped(title(tournament), 2 * LONGEST_NAME)
    return say("**{name}** (tournament {number})", name=name, number=tournament.id)


def choice(tournament: Tournament) -> str:
    """As the command picker shows it."""
    state = {
        State.OPEN: phrase("open"),
        State.RUNNING: phrase("running"),
        State.FINISHED: phrase("finished"),
        State.CANCELLED: phrase("cancelled"),
    }[tournament.state]
    return f"{tournament.id}: {isolated(plain(title(tournament)))} ({say(state)})"[:100]


def kind(tournament: Tournament) -> str:
    plan = tournament.plan
    return f"{say(TITLES[plan.terms.game])} · {say(FORMATS[plan.format])}"


def score(points: float) -> str:
    whole, part = divmod(points, 1)
    return f"{number(int(whole)) if whole or not part else ''}{_FRACTIONS[part]}"


def points(count: float) -> str:
    form = 2 if count % 1 else int(count)  # a fraction reads as two does
    return plural("{score} point", "{score} points", form, score=score(count))


def terms(tournament: Tournament) -> str:
    """All that a member should know before they join."""
    plan, of_games = tournament.plan, tournament.plan.terms
    words = presenter(MatchView.nameless(new_game(of_games.game, of_games.options)))
    rounds = say("Up to {count} rounds.", count=plan.rounds) if plan.rounds else ""
    if of_games.clock < HOUR:
        first_move = say("Make your first move within 3 minutes, or you are out.")
    else:
        first_move = say("Make your first move in time, or you are out.")
    no_sleep = say("Sleep does not stop it.") if HOUR <= of_games.clock < SLOW_CLOCK else ""
    return lines(
        labelled(f"**{say(words.title)}**", words.variant()),
        sentences(say(_HOW[plan.format]), rounds),
        sentences(
            f"⏳ {clock.terms(TurnClock(of_games.clock, increment=of_games.increment))}",
            no_sleep,
            first_move,
        ),
        _crowns(tournament),
    )


def _crowns(tournament: Tournament) -> str:
    plan = tournament.plan
    if not plan.entry and not plan.prize:
        return ""
    return sentences(
        "👑",
        say("Entry: **{entry}**.", entry=crowns(plan.entry))
        if plan.entry
        else say("Entry is free."),
        say("An admin adds **{prize}**.", prize=crowns(plan.prize)) if plan.prize else "",
        say(
            "The first three get {shares} of the pot. With fewer than {count} players, the winner "
            "gets all.",
            shares=listed(map(percent, SHARES)),
            count=FEWEST_TO_SHARE,
        ),
    )


def pot(tournament: Tournament) -> str:
    if not tournament.pot:
        return ""
    if len(percents := shares(len(tournament.players))) == 1:
        return say("👑 The winner gets **{pot}**.", pot=crowns(tournament.pot))
    split = listed(map(percent, percents))
    return say(
        "👑 The first three share **{pot}**: {split}.", pot=crowns(tournament.pot), split=split
    )
