"""A tournament as `chalkyard export --tournaments` prints it."""

from bot.features.tournaments.model.standings import standings
from bot.features.tournaments.model.tournament import Pairing, State, Tournament
from bot.features.tournaments.views.terms import title


def tournament_record(tournament: Tournament) -> dict[str, object]:
    plan, players = tournament.plan, tournament.players
    users = {n: str(p.member.user_id) if p.member.user_id else None for n, p in players.items()}

    def record(pairing: Pairing) -> dict[str, object]:
        game = pairing.games[-1] if pairing.games else None
        return {
            "players": [users[each] for each in pairing.players],
            "game": game and game.number,
            "channel": game and str(game.channel_id),
            "winners": None if pairing.winners is None else [users[n] for n in pairing.winners],
            **({"forfeit": True} if pairing.forfeit else {}),
        }

    return {
        "id": tournament.id,
        "guild": str(tournament.guild_id),
        "game": plan.terms.game,
        "format": plan.format,
        "name": title(tournament),
        "state": tournament.state,
        "entry": plan.entry,
        "prize": plan.prize,
        "players": list(users.values()),
        "rounds": [list(map(record, tournament.in_round(n + 1))) for n in range(tournament.round)],
        "standings": [
            {
                "player": users[each.player],
                "place": each.place,
                "points": each.points if each.points % 1 else int(each.points),
                "paid": players[each.player].paid or 0,
            }
            for each in (() if tournament.state is State.CANCELLED else standings(tournament))
        ],
    }
