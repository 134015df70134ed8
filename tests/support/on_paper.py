"""Tournaments run on the model alone, in the steps that the service takes."""

from dataclasses import replace
from random import Random

from benchmarks.pairing import entrant, started
from bot.features.matches.model.stored import VoidReason
from bot.features.tournaments.model import rounds
from bot.features.tournaments.model.asker import may_return
from bot.features.tournaments.model.tournament import (
    PLAYERS,
    Format,
    Pairing,
    PairingGame,
    Withdrawal,
)


def won_by(seats, *winners):
    return PairingGame(1, 1, seats, winners)


def tied(seats):
    return won_by(seats, *seats)


def both_absent(seats):
    return PairingGame(1, 1, seats, (), VoidReason.ALL_LATE, absent=seats)


def missed_by(seats, player):
    return PairingGame(1, 1, seats, (), dropped_out=player, absent=(player,))


def favourite_wins(seats):
    return won_by(seats, min(seats))


def with_player(tournament, player, **changes):
    changed = replace(tournament.players[player], **changes)
    return replace(tournament, players={**tournament.players, player: changed})


def with_results(form, players, *results):
    """A round such as "1>2 3=4 5x6 7" has a win, a tie, a loss for both and a bye."""
    pairings = []
    for number, line in enumerate(results, 1):
        for slot, word in enumerate(line.split()):
            seats = tuple(int(digit) for digit in word[::2])
            winners = {">": seats[:1], "<": seats[1:], "x": ()}.get(word[1:2], seats)
            games = (won_by(seats, *winners),) if winners and len(seats) == 2 else ()
            pairings.append(Pairing(number, slot, seats, winners, games=games))
    return replace(started(form, players), round=len(results), pairings=tuple(pairings))


def decided(tournament, pairing, play):
    """`play` is given the seats of each game that is needed, and returns the game."""
    for _ in range(3):
        found = rounds.decided_by_games(tournament, pairing)
        if found := found or rounds.decided_without_play(tournament, pairing):
            return found
        pairing = replace(pairing, games=(*pairing.games, play(rounds.seats_of_next_game(pairing))))
    raise AssertionError(f"two games have not decided {pairing}")


def after_round(tournament, paired, play):
    results = [decided(tournament, each, play) for each in paired]
    for player in (player for each in results for game in each.games for player in game.absent):
        tournament = with_player(tournament, player, withdrawn=Withdrawal.ABSENT)
    pairings = (*tournament.pairings, *results)
    return replace(tournament, round=tournament.round + 1, pairings=pairings)


class Evening:
    """One tournament, played to its end.

    `steps` has each round's pairings with the tournament as it was when they were made.
    `mishaps` is the chance of each kind of absence, withdrawal and late entry.
    """

    def __init__(self, form, players, seed=0, *, rounds=None, ties=0.2, mishaps=0.0, play=None):
        self._random, self._ties, self._mishaps = Random(f"{players} {seed}"), ties, mishaps
        self.steps = []
        self.end = self._run(started(form, players, rounds), play or self._play)

    def _run(self, tournament, play):
        while tournament.round < tournament.rounds:
            if tournament.plan.format is Format.SWISS and len(tournament.active) < 2:
                break
            paired = rounds.next_round(tournament)
            self.steps.append((tournament, paired))
            if not paired:
                break
            tournament = self._come_and_go(after_round(tournament, paired, play))
        return tournament

    def _happens(self, times=1):
        return self._random.random() < self._mishaps * times

    def _play(self, seats):
        if self._happens():
            return both_absent(seats)
        if self._happens():
            return missed_by(seats, self._random.choice(seats))
        if self._random.random() < self._ties:
            return tied(seats)
        return won_by(seats, self._random.choice(seats))

    def _come_and_go(self, tournament):
        for number, player in tournament.players.items():
            is_there = player.withdrawn is not Withdrawal.DELETED
            if not player.withdrawn and self._happens():
                why = self._random.choice([Withdrawal.LEFT, Withdrawal.LEFT, Withdrawal.DELETED])
                tournament = with_player(tournament, number, withdrawn=why)
            elif is_there and self._happens(5) and may_return(tournament, player):
                tournament = with_player(tournament, number, withdrawn=None, returned=True)
        most = PLAYERS[tournament.plan.format][1]
        while tournament.takes_entries and len(tournament.players) < most and self._happens(3):
            late = len(tournament.players) + 1
            players = {**tournament.players, late: entrant(late, late)}
            tournament = replace(tournament, players=players)
        return tournament
