"""Seasons among reversals, deletions and the rest, in a seeded order."""

from random import Random

from bot.features.standings.store.ratings import rerate_all
from tests.support.moves import win
from tests.support.seasons import end_season
from tests.support.sql import query


async def test_the_audit_passes_after_each_step_and_rerate_agrees(yard):
    dice, members = Random(1), [yard.ann, yard.bob, yard.cat, yard.dan]
    steps = [*["game"] * 4, "reversal", "hide", "delete", "end", "reset"] * 6
    await win(yard, yard.ann, yard.bob)
    for step in dice.sample(steps, len(steps)):
        one, other = dice.sample(members, 2)
        if step == "game":
            await yard.slash(yard.eve, "admin grant", member=one, amount=9)
            await yard.slash(yard.eve, "admin grant", member=other, amount=9)
            await win(yard, one, other, stake=dice.randrange(10))
        elif step == "reversal":
            await yard.slash(yard.eve, "admin void", game=dice.choice(await yard.records())["id"])
        elif step == "hide":
            await yard.slash(yard.eve, "admin hide", member=one, hidden=dice.random() < 0.5)
        elif step == "delete":
            await yard.slash(one, "crowns daily")
            await yard.tap(one, await yard.slash(one, "privacy delete"), "Delete my data")
        else:
            await end_season(yard, reset_crowns=step == "reset")
        assert not (await yard.audit()).problems, step
    before = query(yard.path, "SELECT * FROM standings")
    await yard.core.db.write(rerate_all)
    assert query(yard.path, "SELECT * FROM standings") == before
