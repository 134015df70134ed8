"""The database decides: a cache that is out of date can make no wrong move."""

import asyncio

import pytest

from bot.games import Direction
from bot.play import NotAllowed, Play
from bot.store import Store


@pytest.fixture
async def services(yard):
    stores = [await Store.open(yard.path) for _ in range(2)]
    yield [Play(store, clock=lambda: 0) for store in stores]
    for store in stores:
        await store.close()


async def test_the_same_turn_sent_to_two_services_is_made_once(yard, services):
    await yard.start("blockade")
    prompts = [(await play.matches.get(1)).stored.prompt for play in services]
    results = await asyncio.gather(
        *(
            play.turns.move(1, yard.ann.id, prompt, [step])
            for play, prompt, step in zip(services, prompts, Direction, strict=False)
        ),
        return_exceptions=True,
    )
    assert [r.reason for r in results if isinstance(r, NotAllowed)] == ["old_button"]
    one, other = [(await play.matches.get(1)).game for play in services]
    assert one == other
    assert len(one.actions) == 1
