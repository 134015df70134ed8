"""A server's tournaments in virtual time, with kills, restarts and failing requests."""

import os
from collections import Counter

import pytest

from tests.support.entrants import Entrants

pytestmark = pytest.mark.slow

SEED = int(os.environ.get("SEED", "1"))
STEPS = int(os.environ.get("STEPS", "200"))
FORMATS = ("swiss", "knockout", "round-robin")
KINDS = [
    *(f"{game} {form} paid" for game in ("blockade", "sales") for form in FORMATS),
    *("absent", "left", "deleted", "late entry", "next weekly one"),
    *("game: by_admin", "game: nowhere_to_play", "reversed and played again"),
    *("by_admin", "too_few_joined", "crowns_reset", "season's podium"),
    *("kill", "restart", "time-out across downtime", "message deleted"),
]


def met(witness):
    kinds = Counter()
    for each in witness.tournaments.values():
        if any(player.paid for player in each.players.values()):
            kinds[f"{each.plan.terms.game} {each.plan.format} paid"] += 1
        kinds.update(str(player.withdrawn) for player in each.players.values() if player.withdrawn)
        kinds[str(each.cut_short or each.state)] += 1
        replayed = (game for pairing in each.pairings for game in pairing.games[:-1])
        kinds["reversed and played again"] += sum(game.set_aside for game in replayed)
    query = "SELECT count(*) FROM tournaments WHERE request_id IS NULL"
    kinds["next weekly one"] = witness.sql.value(query)
    return kinds + witness.met


async def test_whatever_befalls_them_all_tournaments_end_and_pay_once(hall):
    hall.yard.lost_answers = None
    entrants, witness, steps = Entrants(hall, SEED), hall.witness, 0
    try:
        while (missing := set(KINDS) - set(met(witness))) or steps < STEPS:
            assert steps < STEPS + 600, f"never happened: {missing}"
            await entrants.step()
            steps += 1
        await entrants.go_away()
        await hall.close()
    except AssertionError:
        print(*entrants.diary, sep="\n")
        raise
    sizes = f"{steps} steps, {len(witness.tournaments)} tournaments, {len(witness.matches)} games"
    print(f"\n{sizes}: {dict(sorted(met(witness).items()))}")
