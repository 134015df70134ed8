"""All that is known of a member, as JSON."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime

from bot.core.calendar import DAY, week_start
from bot.features.admin.model import AdminAction
from bot.features.crowns.model import Entry
from bot.features.matches.model.match import Match, exported
from bot.features.members.model import Member
from bot.features.privacy.model import MemberData


async def member_json(
    guild_id: int, data: MemberData, matches: AsyncIterator[Match]
) -> dict[str, object]:
    member, games, challenges = data.member, [], []
    async for match in matches:
        if match.started:
            games.append(_game(match, member))
        else:
            challenges.append(_challenge(match, member))
    return {
        "guild": str(guild_id),
        "user": str(member.user_id),
        "name": member.name,
        "username": member.username,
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
        ],
        "games": games,
        "challenges": challenges,
        "admin_acts": [_action(action) for action in data.admin_actions],
    }


def _game(match: Match, member: Member) -> dict[str, object]:
    seats = enumerate(match.stored.seats, 1)
    number, seat = next((n, seat) for n, seat in seats if seat.member.id == member.id)
    rating = seat.rating and {"before": seat.rating.before, "after": seat.rating.after.points}
    own = {"seat": number, "result": seat.result, "crowns": seat.crowns, "rating": rating}
    return {**exported(match), "at": _time(match.stored.created_at), **own}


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
