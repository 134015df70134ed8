"""Stored data as JSON: a game's public record, and all that is known of a member."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime

from bot.core.calendar import DAY, week_start
from bot.features.admin.model import AdminAction
from bot.features.crowns.model import Entry
from bot.features.matches.model.match import Match
from bot.features.members.model import Member
from bot.features.privacy.store.member_data import MemberData


def exported(match: Match) -> dict[str, object]:
    stored = match.stored
    user_ids = [seat.member.user_id or seat.member.bot_id for seat in stored.seats]
    return {
        "id": stored.id,
        "guild": str(stored.guild_id),
        **match.game.record(),
        "players": [None if user_id is None else str(user_id) for user_id in user_ids],
        "stake": stored.terms.stake,
        **({} if stored.terms.cap is None else {"cap": stored.terms.cap}),
        **({} if stored.terms.level is None else {"level": stored.terms.level}),
        "outcome": stored.outcome,
        **({} if stored.reversal is None else {"reversed": True}),
    }


async def member_data(
    guild_id: int, dossier: MemberData, matches: AsyncIterator[Match]
) -> dict[str, object]:
    member, games, challenges = dossier.member, [], []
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
        "last_seen": _time(dossier.seen_at) if dossier.seen_at else None,
        "last_daily": dossier.last_daily and _date(dossier.last_daily * DAY),
        "deletion_asked": dossier.leaving,
        "hidden_by_an_admin": dossier.hidden,
        "challenge_pings": [
            {"by": str(by), "to": str(to), "at": _time(at)} for by, to, at in dossier.invitations
        ],
        "dm_channels": [str(each) for each in dossier.dm_channels],
        "crowns": {"spendable": dossier.balance.spendable, "held": dossier.balance.held},
        "statement": [_entry(entry) for entry in dossier.statement],
        "standings": [
            {"board": name, "week": _date(week_start(week)) if week else None, **vars(stats)}
            for (name, week), stats in dossier.forms.items()
        ],
        "games": games,
        "challenges": challenges,
        "admin_acts": [_act(act) for act in dossier.acts],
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


def _act(act: AdminAction) -> dict[str, object]:
    return {
        "at": _time(act.at),
        "kind": act.kind,
        "admin": _user(act.admin),
        "reason": act.why,
        "member": _user(act.member),
        "game": act.number,
        "crowns": act.crowns,
        "settings": act.changes,
    }


def _user(member: Member | None) -> str | None:
    return str(member.user_id) if member and member.user_id else None


def _time(at: int) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat()


def _date(at: int) -> str:
    return datetime.fromtimestamp(at, UTC).date().isoformat()
