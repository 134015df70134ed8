"""Tournaments with seeded results, for the picture in docs/tournaments.md."""

from dataclasses import replace
from random import Random

from bot.core.screen import Picture
from bot.features.matches.model.stored import Terms
from bot.features.members.model import Member
from bot.features.tournaments.model.rounds import next_round, round_count
from bot.features.tournaments.model.standings import prizes
from bot.features.tournaments.model.tournament import (
    Format,
    Pairing,
    PairingGame,
    Plan,
    Player,
    State,
    Tournament,
)
from bot.features.tournaments.views.pictures import overview, podium


def held(format: Format, count: int, rounds: int, unfinished: int = 0) -> Tournament:
    """After so many rounds, of which the last has so many games still on."""
    members = [Member(n, n, f"Player {n}", "") for n in range(1, count + 1)]
    terms, dice = Terms("blockade", 1, {}, 0, None, 300), Random(count)
    plan = Plan("Friday cup", format, terms, None, 30, weekly=False, entry=10, prize=0)
    tournament = Tournament(
        id=1,
        guild_id=0,
        channel_id=0,
        organiser=members[0],
        plan=plan,
        created_at=0,
        starts_at=0,
        state=State.RUNNING,
        rounds=round_count(plan, count),
        players={each.id: Player(each, each.id) for each in members},
    )

    def played(pairing: Pairing) -> Pairing:
        if pairing.round == rounds and pairing.slot < unfinished:
            return pairing
        winners = (dice.choice(pairing.players),)
        return replace(
            pairing, winners=winners, games=(PairingGame(0, 0, pairing.players, winners),)
        )

    for number in range(1, rounds + 1):
        pairings = (*tournament.pairings, *map(played, next_round(tournament)))
        tournament = replace(tournament, round=number, pairings=pairings)
    return tournament


def tournament_pictures() -> list[Picture]:
    over = held(Format.SWISS, 12, 5)
    paid = {n: replace(over.players[n], paid=crowns) for n, crowns in prizes(over).items()}
    return [
        overview(held(Format.SWISS, 64, 5, unfinished=6), viewer=7),
        overview(held(Format.KNOCKOUT, 12, 2, unfinished=2), viewer=7),
        podium(replace(over, players={**over.players, **paid})),
    ]
