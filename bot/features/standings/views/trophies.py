"""Trophies, as a profile lists them."""

from collections import Counter
from collections.abc import Sequence

from bot.core.i18n import number, phrase, say
from bot.features.standings.model import Contest, Trophy
from bot.features.standings.views.leaderboard import titles

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_NAMED = 3
_CONTESTS = {
    Contest.SEASON: phrase("- {medal} Season {number}, {title}"),
    Contest.TOURNAMENT: phrase("- {medal} Tournament {number}, {title}"),
}


def trophy_lines(trophies: Sequence[Trophy]) -> list[str]:
    """They are all counted, and the newest few are named."""
    if not trophies:
        return []
    counts = sorted(Counter(each.place for each in trophies).items())
    totals = (f"{MEDALS[place]} {number(count)}" for place, count in counts)
    older = len(trophies[_NAMED:])
    return [
        " · ".join([say("🏆 **Trophies**"), *totals]),
        *map(_named, trophies[:_NAMED]),
        say("- and {count:,} more", count=older) if older else "",
    ]


def _named(trophy: Trophy) -> str:
    medal, title = MEDALS[trophy.place], say(titles()[trophy.board])
    return say(_CONTESTS[trophy.contest], medal=medal, number=trophy.number, title=title)
