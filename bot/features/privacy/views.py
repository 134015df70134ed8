"""The answers to `/privacy`, and all that is known of a member as JSON."""

import gzip
import json
from collections.abc import AsyncIterator, Mapping, Sequence
from datetime import UTC, datetime

from bot.core.calendar import DAY, week_start
from bot.core.i18n import listed, phrase, plural, say
from bot.core.screen import Button, File, Press, Screen, Tone
from bot.core.words import crowns, lines, small
from bot.features.admin_log.model import AdminAction
from bot.features.crowns.model import Entry
from bot.features.matches.model.match import Match, exported
from bot.features.members.model import Member
from bot.features.preferences.model import Preferences
from bot.features.privacy.model import Deletion, MemberData
from bot.features.standings.model import THIS_SEASON
from bot.features.tournaments.model.tournament import Tournament
from bot.features.tournaments.views.record import tournament_record

DELETE, KEEP = "erase", "keep"
DELETE_PREFERENCES = "erasepreferences"
"""With no argument, it keeps them."""
LARGEST_FILE = 8_000_000
_GAMES_NAMED = 10

KEPT = phrase("Nothing was deleted.")
PREFERENCES_DELETED = phrase("Your preferences are deleted.")
TOO_LATE = phrase("It is too late to cancel: that data has been deleted.")
DELETED = phrase(
    "Your data in this server is deleted. I store your id and name again if you play here, or if "
    "someone challenges you or sends you crowns."
)


def export(data: Mapping[str, object]) -> Screen:
    file = File("chalkyard-data.json", json.dumps(data, ensure_ascii=False, indent=1).encode())
    if len(file.content) > LARGEST_FILE:
        file = File(f"{file.name}.gz", gzip.compress(file.content))
    text = say("Here is all that I store about you in this server, except hands not yet shown.")
    return Screen(text, files=(file,))


def confirm_deleting(
    deletion: Deletion, note: str = "", *, has_preferences: bool = False
) -> Screen:
    text = lines(
        note,
        say("**Delete your data in this server?** It cannot be undone."),
        say("- Your id, name, ratings, trophies and puzzle streak go."),
        say("- You leave your challenges and tournaments."),
        say("- Your `/preferences` go, in every server. A running game keeps your sleep hours.")
        if has_preferences
        else "",
        say("- You lose your {crowns}.", crowns=crowns(deletion.wealth)),
        say("- Your games and transfers stay, without your name."),
        say(
            "- I take your name out of admins' reasons and tournaments' names. I cannot find an "
            "old name, another spelling or a description of you."
        ),
        say("- I wait for the end of {games}.", games=_games(deletion.games))
        if deletion.games
        else "",
        small(
            say(
                "Messages already posted stay. I keep a code made from your id, so that you get "
                "no second starting balance. `/privacy export` gives you a copy first."
            )
        ),
    )
    delete = Press.anywhere(DELETE, deletion.digest)
    buttons = _keep(say("Cancel"), deletion), Button(say("Delete my data"), delete, Tone.DANGER)
    return Screen(text, rows=(buttons,))


def confirm_deleting_preferences() -> Screen:
    text = say(
        "**Delete your `/preferences`, in every server?** A running game keeps your sleep hours "
        "until it ends. I store nothing else about you in this server."
    )
    buttons = (
        Button(say("Cancel"), Press.anywhere(DELETE_PREFERENCES), Tone.QUIET),
        Button(say("Delete my data"), Press.anywhere(DELETE_PREFERENCES, "yes"), Tone.DANGER),
    )
    return Screen(text, rows=(buttons,))


def waiting_to_delete(deletion: Deletion) -> Screen:
    if deletion.games:
        when = say(
            "I will delete your data after the end of {games}.", games=_games(deletion.games)
        )
    else:
        when = say("I will delete your data when your last game's result is posted.")
    text = lines(when, say("Until then you can keep playing, but not start a new game."))
    return Screen(text, rows=((_keep(say("Cancel the deletion"), deletion),),))


def _keep(label: str, deletion: Deletion) -> Button:
    return Button(label, Press.anywhere(KEEP, deletion.member_id), Tone.QUIET)


def _games(numbers: Sequence[int]) -> str:
    if len(numbers) > _GAMES_NAMED:
        return plural("your {count} running game", "your {count} running games", len(numbers))
    return listed(say("game {number}", number=number) for number in numbers)


def user_json(guild_id: int, user_id: int, chosen: Preferences | None) -> dict[str, object]:
    preferences = chosen and {
        **vars(chosen),
        "dm_channel_id": chosen.dm_channel_id and str(chosen.dm_channel_id),
        "reminded_at": chosen.reminded_at and _time(chosen.reminded_at),
    }
    return {"guild": str(guild_id), "user": str(user_id), "preferences": preferences}


async def member_json(data: MemberData, matches: AsyncIterator[Match]) -> dict[str, object]:
    member, games, challenges = data.member, [], []
    async for match in matches:
        if match.started:
            games.append(_game(match, member))
        else:
            challenges.append(_challenge(match, member))
    return {
        "name": member.name,
        "username": member.username,
        "discord_locale": data.locale,
        "last_seen": _time(data.seen_at) if data.seen_at else None,
        "last_daily": data.last_daily and _date(data.last_daily * DAY),
        "deletion_asked": data.leaving,
        "hidden_by_an_admin": data.hidden,
        "challenge_pings": [
            {"by": str(by), "to": str(to), "at": _time(at)} for by, to, at in data.invitations
        ],
        "dm_channels": [str(each) for each in data.dm_channels],
        "crowns": {"spendable": data.balance.spendable, "held": data.balance.held},
        "statement": [_entry(entry) for entry in data.statement],
        "standings": [
            {"board": name, "week": _date(week_start(week)) if week else None, **vars(stats)}
            for (name, week), stats in data.stats.items()
            if week != THIS_SEASON
        ],
        "seasons": _seasons(data),
        "trophies": [{**vars(each), "at": _time(each.at)} for each in data.trophies],
        "tournaments": [_tournament(each, member) for each in data.tournaments],
        "puzzles": [each._asdict() | {"day": _date(each.day * DAY)} for each in data.puzzles],
        "practice": data.practice,
        "games": games,
        "challenges": challenges,
        "admin_acts": [_action(action) for action in data.admin_actions],
    }


def _seasons(data: MemberData) -> list[dict[str, object]]:
    """The current one has no places yet."""
    current = [
        {"season": data.season, "board": name, "place": None, **vars(stats)}
        for (name, week), stats in data.stats.items()
        if week == THIS_SEASON
    ]
    kept = [
        {"season": season, "board": board, "place": place, "score": stats.score}
        | {"wins": stats.wins, "shared": stats.shared, "losses": stats.losses}
        for season, board, place, stats in data.kept_lines
    ]
    return [*kept, *current]


def _tournament(tournament: Tournament, member: Member) -> dict[str, object]:
    player = tournament.players.get(member.id)
    own = {
        "organiser": tournament.organiser.id == member.id,
        "withdrawn": player and player.withdrawn,
    }
    return {**tournament_record(tournament), **own}


def _game(match: Match, member: Member) -> dict[str, object]:
    seats = enumerate(match.stored.seats, 1)
    number, seat = next((n, seat) for n, seat in seats if seat.member.id == member.id)
    rating = seat.rating and {"before": seat.rating.before, "after": seat.rating.after.points}
    own = {"seat": number, "result": seat.result, "crowns": seat.crowns, "rating": rating}
    kept = {"assisted": match.stored.assisted, "sleep": seat.sleep.stored}
    return {**exported(match), "at": _time(match.stored.created_at), **own, **kept}


def _challenge(match: Match, member: Member) -> dict[str, object]:
    stored = match.stored
    return {
        "id": stored.id,
        "at": _time(stored.created_at),
        "game": stored.terms.game,
        "stake": stored.terms.stake,
        "status": stored.status,
        "own": stored.challenger.id == member.id,
    }


def _entry(entry: Entry) -> dict[str, object]:
    return {
        "at": _time(entry.at),
        "reason": entry.reason,
        "crowns": entry.crowns,
        "balance": entry.balance,
        "game": entry.number,
        "other": _user(entry.other),
        **({"season": entry.season} if entry.season else {}),
        **({"tournament": entry.tournament} if entry.tournament else {}),
    }


def _action(action: AdminAction) -> dict[str, object]:
    return {
        "at": _time(action.at),
        "kind": action.kind,
        "admin": _user(action.admin),
        "reason": action.why,
        "member": _user(action.member),
        "game": action.number,
        "crowns": action.crowns,
        "settings": action.changes,
    }


def _user(member: Member | None) -> str | None:
    return str(member.user_id) if member and member.user_id else None


def _time(at: int) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat()


def _date(at: int) -> str:
    return datetime.fromtimestamp(at, UTC).date().isoformat()


REFUSALS = {
    "nothing_stored": phrase("I store no id, name or rating of yours in this server."),
    "data_changed": phrase(
        "Your data has changed since I asked, so I deleted nothing. Check again."
    ),
    "too_many_exports": phrase(
        "You can export your data {limit} times a minute. Try again <t:{at}:R>."
    ),
}
