"""A leaderboard as a picture, with its description and the buttons that turn it."""

from bot.core.calendar import week_start
from bot.core.i18n import listed, number, phrase, plural, say
from bot.core.screen import Button, Picture, Press, Screen, Tone, in_groups
from bot.core.words import (
    TITLES,
    bold,
    crowns,
    isolated,
    lines,
    losses,
    members,
    moment,
    plain,
    sentences,
    signed,
    small,
    wins,
)
from bot.features.members.model import Person
from bot.features.members.views import Names
from bot.features.standings.model import (
    CROWNS,
    SEASON_WEALTH,
    SETTLED_AFTER,
    THIS_SEASON,
    WEALTH,
    Bookmark,
    Leaderboard,
    LeaderboardPage,
    PlayerStats,
    Standing,
)
from renderers import LeaderboardScene, Rung

TURN_PAGE = "board"
ALL, WEEK, SEASON = "all", "week", "season"
PERIODS = {ALL: phrase("All time"), WEEK: phrase("This week"), SEASON: phrase("This season")}
PAGE_LENGTH = 10
OWN_PAGE = "me"
_LONGEST_NAME = 20
"""In a description, where Discord's limit must hold a whole page."""


def titles() -> dict[str, str]:
    return {**TITLES, CROWNS: phrase("Crowns")}


def leaderboard(shown: LeaderboardPage, asker: Person) -> Screen:
    board = shown.board
    heading = say(
        "**{title}** · {period} · {members}",
        title=say(titles()[board.name]),
        period=_period_name(shown),
        members=members(shown.size),
    )
    names = Names(each.member for each in (*shown.lines, shown.own) if each)
    text = lines(heading, _own_place(shown, names), small(_how_it_counts(shown)))
    picture = Picture(_scene(shown, names), _description(shown, names))
    return Screen(text, picture, in_groups(_turns(shown, asker), _others(shown, asker)))


def record(stats: PlayerStats) -> str:
    counts = {"wins": wins(stats.wins), "losses": losses(stats.losses), "shared": stats.shared}
    if stats.shared:
        return say("{wins}, {shared:,} shared, {losses}", **counts)
    return say("{wins}, {losses}", **counts)


def period_of_season(number: int) -> str:
    return f"{SEASON}_{number}"


def _period(shown: LeaderboardPage) -> str:
    """As buttons carry it. They stay with their season when it ends."""
    if shown.board.week == THIS_SEASON:
        return period_of_season(shown.season.number)
    return WEEK if shown.board.is_weekly else ALL


def _period_name(shown: LeaderboardPage) -> str:
    if shown.board.week == THIS_SEASON:
        return say("Season {number}", number=shown.season.number)
    return say(PERIODS[_period(shown)])


def score(board: Leaderboard, stats: PlayerStats) -> str:
    if board.name == CROWNS and board.is_weekly:
        return plural("{gain} crowns", "{gain} crowns", abs(stats.score), gain=signed(stats.score))
    if board.name == CROWNS:
        return crowns(stats.score)
    if board.is_weekly:
        return say("rating {gain}", gain=signed(stats.score))
    template = (
        phrase("rating {score} (provisional)") if stats.provisional else phrase("rating {score}")
    )
    return say(template, score=stats.score)


def _own_place(shown: LeaderboardPage, names: Names) -> str:
    if not (own := shown.own):
        return ""
    return say(
        "{name} is **#{place:,}**: {score}.",
        name=bold(names.of(own.member)),
        place=own.place,
        score=_summary(shown.board, own.stats),
    )


def no_place(shown: LeaderboardPage) -> str:
    """For the asker alone."""
    board, title = shown.board, say(titles()[shown.board.name])
    if shown.asker_is_hidden:
        return say("An admin has hidden you from the leaderboards.")
    if shown.season.ended_at is not None:
        return say("You have no place here in season {number}.", number=shown.season.number)
    if board == WEALTH:
        how = say("Play to get one.")
    elif board == SEASON_WEALTH:
        how = say("Finish a game against a member this season.")
    elif board.week == THIS_SEASON:
        how = say("Finish a game of {title} against a member this season.", title=title)
    elif board.name == CROWNS:
        how = say("This lists who played for crowns this week.")
    elif board.is_weekly:
        how = say("Finish a game of {title} against a member this week.", title=title)
    else:
        how = say("Finish a game of {title} against a member.", title=title)
    return sentences(say("You have no place here yet."), how)


def _summary(board: Leaderboard, stats: PlayerStats) -> str:
    return (
        listed((score(board, stats), record(stats)), "unit") if stats.games else score(board, stats)
    )


def _how_it_counts(shown: LeaderboardPage) -> str:
    board, ended_at = shown.board, shown.season.ended_at
    if ended_at is not None:
        return say("This season ended {when}.", when=moment(ended_at))
    if board.week == THIS_SEASON:
        return say("This lists who has played this season.")
    if board == WEALTH:
        return say("Crowns held for games count too.")
    if not board.is_weekly:
        return say("Beat stronger players to gain more.")
    ends = say("A new week starts {when}.", when=moment(week_start(board.week + 1)))
    if board.name == CROWNS:
        return sentences(say("Crowns won since Monday."), ends)
    return sentences(say("Rating gained since Monday."), ends)


def _apart(shown: LeaderboardPage) -> Standing | None:
    return None if shown.own in shown.lines else shown.own


def _scene(shown: LeaderboardPage, names: Names) -> LeaderboardScene:
    board, apart = shown.board, _apart(shown)
    rungs = tuple(_rung(board, each, names, own=each == shown.own) for each in shown.lines)
    own = _rung(board, apart, names, own=True) if apart else None
    listed_stats = [each.stats for each in (*shown.lines, *filter(None, [apart]))]
    key = [
        say("? under {games} games, so listed last", games=SETTLED_AFTER)
        if board.is_of_ratings and any(stats.provisional for stats in listed_stats)
        else "",
        say("(+1) a shared win") if any(stats.shared for stats in listed_stats) else "",
    ]
    return LeaderboardScene(
        title=say(titles()[board.name]),
        period=_period_name(shown),
        record_heading=say("won – lost") if any(stats.games for stats in listed_stats) else "",
        score_heading=say("crowns") if board.name == CROWNS else say("rating"),
        thousands_separator=number(1_000_000)[1],
        rungs=rungs,
        apart=own,
        note=" · ".join(filter(None, key)),
        empty=say("Nobody was here.")
        if shown.season.ended_at
        else say("Nobody is here yet. Be the first!"),
    )


def _rung(board: Leaderboard, standing: Standing, names: Names, *, own: bool) -> Rung:
    stats, member = standing.stats, standing.member
    won = f"{stats.wins} (+{stats.shared})" if stats.shared else str(stats.wins)
    if board.is_weekly:
        shown = signed(stats.score)
    else:
        shown = number(stats.score) if board.name == CROWNS else str(stats.score)
    return Rung(
        place=standing.place,
        names=(names.of(member), member.username, say("A member")),
        record=f"{won} – {stats.losses}" if stats.games else "",
        score=shown,
        provisional=board.is_of_ratings and stats.provisional,
        own=own,
    )


def _description(shown: LeaderboardPage, names: Names) -> str:
    board = shown.board

    def told(each: Standing) -> str:
        return say(
            "{place:,}. {name}{you}: {score}.",
            place=each.place,
            name=isolated(plain(names.of(each.member))[:_LONGEST_NAME]),
            you=say(" (you)") if each == shown.own else "",
            score=_summary(board, each.stats),
        )

    title = say(
        "{title}, {period}.",
        title=say(titles()[board.name]),
        period=_period_name(shown),
    )
    standings = (*shown.lines, *filter(None, [_apart(shown)]))
    nobody = say("Nobody was here.") if shown.season.ended_at else say("Nobody is here yet.")
    return sentences(title, *map(told, standings), "" if standings else nobody)


def _press(name: str, period: str, asker: Person, start: Bookmark | str = "") -> Press:
    where = "_".join(map(str, start)) if isinstance(start, Bookmark) else start
    return Press.anywhere(TURN_PAGE, f"{name}/{period}/{asker.user_id}/{where}")


def _turns(shown: LeaderboardPage, asker: Person) -> list[Button]:
    targets = {
        say("Top"): "" if shown.previous else None,
        say("Back"): shown.previous,
        say("More"): shown.next,
        say("My place"): None if shown.own in shown.lines else OWN_PAGE,
    }
    return [
        Button(label, _press(shown.board.name, _period(shown), asker, start))
        for label, start in targets.items()
        if start is not None
    ]


def _others(shown: LeaderboardPage, asker: Person) -> list[Button]:
    board, period, season = shown.board, _period(shown), shown.season
    # Until a season has ended, this one is all time.
    no_season = season.ended_at is None and (season.number == 1 or board.week == THIS_SEASON)
    left_out = (period, SEASON) if no_season else (period,)
    targets = {title: (name, period) for name, title in titles().items() if name != board.name}
    targets |= {
        title: (board.name, each) for each, title in PERIODS.items() if each not in left_out
    }
    return [Button(say(label), _press(*to, asker), Tone.QUIET) for label, to in targets.items()]


REFUSALS = {"no_such_season": phrase("There is no season {number}. This is season {current}.")}
