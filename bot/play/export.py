"""Every started game as a public record."""

from bot.play.match import Match


def exported(match: Match) -> dict[str, object]:
    stored = match.stored
    user_ids = [seat.member.user_id for seat in stored.seats]
    return {
        "id": stored.id,
        "guild": str(stored.guild_id),
        **match.game.record(),
        "players": [None if user_id is None else str(user_id) for user_id in user_ids],
        "stake": stored.terms.stake,
        **({} if stored.terms.cap is None else {"cap": stored.terms.cap}),
        "outcome": stored.outcome,
    }
