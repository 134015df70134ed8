"""The database decides: a cache that is out of date can make no wrong move."""

import asyncio
from random import Random

import pytest

from bot.app import NotAllowed, Play
from bot.games import Direction, Hand, Refusal, parse_action
from bot.stores import Store
from tests.support.moves import LAID, start_morra
from tests.support.purposeful import short_spree
from tests.support.sql import query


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


async def test_a_game_of_morra_with_its_hands_at_one_service_and_its_moves_at_another(
    yard, services
):
    await start_morra(yard, stake=10)
    for_hands, for_moves = services
    actions = short_spree((await for_hands.matches.get(1)).game.position, Random(1))
    for action in map(parse_action, actions):
        play = for_hands if isinstance(action.move, Hand) else for_moves
        # As a player's buttons carry it: neither service is asked.
        ((prompt,),) = query(yard.path, "SELECT prompt FROM matches")
        player = (yard.ann, yard.bob)[action.seat - 1]
        await play.turns.move(1, player.id, prompt, [action.move])

    assert await yard.actions() == LAID + actions
    assert (await yard.outcome())["reason"] == "exit"
    assert sorted(await yard.crowns(yard.ann, yard.bob)) == [990, 1010]
    with pytest.raises(Refusal, match="game_over"):
        await for_hands.turns.move(1, player.id, prompt, [Hand(1, 2)])
