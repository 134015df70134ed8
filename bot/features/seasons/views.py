"""The question before a season ends, the answer, and the podiums."""

import re

from bot.core.i18n import phrase, plural, say
from bot.core.screen import Button, Picture, Press, Screen, Tone
from bot.core.words import (
    as_sentence,
    bold,
    crowns,
    escaped,
    isolated,
    labelled,
    lines,
    plain,
    sentences,
    small,
)
from bot.features.members.views import Names
from bot.features.seasons.model import Podium, Reset, SeasonEnd
from bot.features.standings.model import SETTLED_AFTER, Leaderboard, Standing
from bot.features.standings.views.leaderboard import score, titles
from bot.features.standings.views.trophies import MEDALS
from renderers.tournaments.scenes import Medallist, PodiumScene

END, CARRY_ON = "endseason", "keepseason"
RESET = "reset"
"""After the season's number in the argument of `END`."""
GOES_ON = phrase("Nothing changed.")

_QUOTE = "> "
_MOST_SHOWN = 9
"""On a podium, where any number can share a place."""


def confirm_end(plan: SeasonEnd, why: str) -> Screen:
    text = lines(
        say("**End season {number}?** It cannot be undone.", number=plan.number),
        say("- Its standings are kept, and the first three on each leaderboard get a trophy.")
        if plan.was_played
        else say("- Nobody has finished a rated game in it, so it has no trophies."),
        say("- The new season's leaderboards start empty. Ratings stay, and move faster at first."),
        *(_will_reset(plan.reset) if plan.reset else [say("- Crowns and running games stay.")]),
        f"{_QUOTE}{escaped(why)}" if why else "",
    )
    end = Press.anywhere(END, f"{plan.number}/{RESET if plan.reset else ''}")
    buttons = (
        Button(say("Cancel"), Press.anywhere(CARRY_ON), Tone.QUIET),
        Button(say("End season {number}", number=plan.number), end, Tone.DANGER),
    )
    return Screen(text, rows=(buttons,))


def reason_in(confirmation: str) -> str:
    """A button's id has no room for the admin's reason, so it is read back from the message."""
    quoted = confirmation.partition(f"\n{_QUOTE}")[2]
    return re.sub(r"\\(.)", r"\1", quoted.replace("\u200b", ""))


def _will_reset(reset: Reset) -> list[str]:
    return [
        say("- **Everyone goes back to {crowns}.**", crowns=crowns(reset.starting_balance)),
        plural(
            "- {count:,} running game holds crowns, and will be voided.",
            "- {count:,} running games hold crowns, and will be voided.",
            len(reset.games),
        )
        if reset.games
        else say("- No running game holds crowns. Any that does by then will be voided."),
        plural(
            "- {count:,} tournament holds crowns, and will be cancelled.",
            "- {count:,} tournaments hold crowns, and will be cancelled.",
            len(reset.tournaments),
        )
        if reset.tournaments
        else "",
    ]


def ended(end: SeasonEnd) -> str:
    return sentences(
        say(
            "Season {number} is over, and **season {new}** has begun.",
            number=end.number,
            new=end.number + 1,
        ),
        *(_has_reset(end.reset) if end.reset else []),
        say("The podium goes to the channel that played most.") if end.was_played else "",
    )


def _has_reset(reset: Reset) -> list[str]:
    voided = plural("{count:,} game was voided.", "{count:,} games were voided.", len(reset.games))
    count = len(reset.tournaments)
    cancelled = plural(
        "{count:,} tournament was cancelled.", "{count:,} tournaments were cancelled.", count
    )
    return [
        _back_to(reset.starting_balance),
        voided if reset.games else "",
        cancelled if count else "",
    ]


def _back_to(starting_balance: int) -> str:
    return say("Everyone is back to {crowns}.", crowns=crowns(starting_balance))


def podium(shown: Podium, *, is_last: bool) -> Screen:
    """The last of a season's also tells of the new one."""
    winners, more = shown.winners[:_MOST_SHOWN], len(shown.winners[_MOST_SHOWN:])
    names, title = Names(each.member for each in winners), say(titles()[shown.board.name])
    told = [(each.place, names.of(each.member), score(shown.board, each.stats)) for each in winners]
    others = say("And {count:,} more.", count=more) if more else ""
    text = lines(
        say("🏆 **Season {number} is over** · {title}", number=shown.season, title=title),
        *(f"{MEDALS[place]} {bold(name)} · {result}" for place, name, result in told),
        others,
        _what_follows(shown) if is_last else "",
    )
    description = sentences(
        say("The podium of season {number}, {title}.", number=shown.season, title=title),
        *(
            as_sentence(labelled(f"{place}. {isolated(plain(name))}", result))
            for place, name, result in told
        ),
        others,
    )
    is_unsettled = shown.board.is_of_ratings and any(each.stats.provisional for each in winners)
    key = say("? under {games} games, so listed last", games=SETTLED_AFTER) if is_unsettled else ""
    scene = PodiumScene(
        title=say("Season {number}", number=shown.season),
        subtitle=title,
        medallists=tuple(_medallist(shown.board, each, names) for each in winners),
        note=others or key,
    )
    return Screen(text, Picture(scene, description))


def _medallist(board: Leaderboard, winner: Standing, names: Names) -> Medallist:
    member, stats = winner.member, winner.stats
    if board.is_of_ratings and stats.provisional:  # the word is too long for a step
        result = say("rating {score}?", score=stats.score)
    else:
        result = score(board, stats)
    called = names.of(member), member.username, say("A member")
    return Medallist(place=winner.place, names=called, score=result)


def _what_follows(shown: Podium) -> str:
    return lines(
        sentences(
            say("**Season {number}** has begun.", number=shown.season + 1),
            "" if shown.reset_to is None else _back_to(shown.reset_to),
        ),
        small(say("`/leaderboard season:{number}` has the full standings.", number=shown.season)),
    )


REFUSALS = {
    "season_has_ended": phrase(
        "Season {number} has already ended, so nothing changed. This is season {current}."
    ),
}
