"""Trophies on a profile, in an export and after a deletion."""

import json

from bot.features.standings.model import Contest
from bot.features.standings.store.trophies import award
from tests.support.sql import query


async def with_trophies(yard, member, *places):
    """One for each of the tournaments from 1 on."""
    await yard.slash(member, "crowns balance")
    ((member_id,),) = query(yard.path, "SELECT id FROM members WHERE user_id = ?", member.id)
    for number, place in enumerate(places, 1):
        await yard.core.db.write(award, member_id, place, "sales", Contest.TOURNAMENT, number, 60)
    return member_id


async def test_a_profile_counts_every_trophy_and_names_the_newest(yard):
    assert "Trophies" not in (await yard.slash(yard.ann, "profile")).text
    for _ in range(2):
        await with_trophies(yard, yard.ann, *[1] * 40, 3, 2)
    assert (await yard.slash(yard.bob, "profile", member=yard.ann)).text.splitlines()[-5:] == [
        "🏆 **Trophies** · 🥇 40 · 🥈 1 · 🥉 1",
        "- 🥈 Tournament 42, Season Sales",
        "- 🥉 Tournament 41, Season Sales",
        "- 🥇 Tournament 40, Season Sales",
        "- and 39 more",
    ]


async def test_trophies_are_exported_and_deleted_and_the_deleted_get_none(yard):
    member_id = await with_trophies(yard, yard.ann, 2)
    (file,) = (await yard.slash(yard.ann, "privacy export")).files.values()
    at = "1970-01-01T00:01:00+00:00"
    assert json.loads(file)["trophies"] == [
        {"place": 2, "board": "sales", "contest": "tournament", "number": 1, "at": at}
    ]
    await yard.tap(yard.ann, await yard.slash(yard.ann, "privacy delete"), "Delete my data")
    await yard.core.db.write(award, member_id, 1, "sales", Contest.TOURNAMENT, 2, 60)
    assert query(yard.path, "SELECT * FROM trophies") == []
