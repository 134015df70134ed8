"""A match that has not been used lately is kept as bytes, and after that replayed."""

import pytest

from bot.features.matches.model.match import Match
from bot.features.matches.store import cache
from tests.support.moves import start_morra, tap_on, tap_out


@pytest.mark.parametrize(("as_bytes", "is_replayed"), [(8, False), (1, True)])
async def test_games_that_take_turns_in_memory_go_on_where_they_were(
    yard, monkeypatch, as_bytes, is_replayed
):
    monkeypatch.setattr(cache, "AS_OBJECTS", 1)
    monkeypatch.setattr(cache, "AS_BYTES", as_bytes)
    await yard.restart()
    others = yard.cat, yard.dan
    morra = await start_morra(yard)
    pitch = await yard.start("blockade", *others)
    await yard.start("sales", yard.member("eve"), yard.member("fay"))
    replayed, replay = [], Match.replayed
    monkeypatch.setattr(Match, "replayed", lambda stored: replayed.append(1) or replay(stored))

    await tap_out(yard, ["1 3/7"], yard.dm)
    await tap_on(yard, pitch, "1 e", "1 c1", players=others)
    await tap_out(yard, ["2 4/5"], yard.dm)

    assert "**ann** showed 3 and guessed 7. **bob** showed 4" in yard.now(morra).text
    assert "**cat** stepped east" in yard.now(pitch).text
    assert bool(replayed) is is_replayed
