"""The database decides: a cache that is out of date can make no wrong move."""

import asyncio
from random import Random

import pytest

from bot.core.refusals import NotAllowed
from bot.features.matches.service import Matches
from bot.features.turns.service import Turns
from bot.games import Direction, Hand, Refusal, parse_action
from tests.support.moves import LAID, start_morra
from tests.support.purposeful import short_spree
from tests.support.sql import opened, query


@pytest.fixture
async def services(yard):
    cores = [await opened(yard.path) for _ in range(2)]
    yield cores
    for core in cores:
        await core.aclose()


async def test_the_same_turn_sent_to_two_services_is_made_once(yard, services):
    await yard.start("blockade")
    prompts = [(await core.get(Matches).get(1)).stored.prompt for core in services]
    results = await asyncio.gather(
        *(
            core.get(Turns).move(1, yard.ann.id, prompt, [step])
            for core, prompt, step in zip(services, prompts, Direction, strict=False)
        ),
        return_exceptions=True,
    )
    assert [r.reason for r in results if isinstance(r, NotAllowed)] == ["old_button"]
    one, other = [(await core.get(Matches).get(1)).game for core in services]
    assert one == other
    assert len(one.actions) == 1


async def test_a_game_of_morra_with_its_hands_at_one_service_and_its_moves_at_another(
    yard, services
):
    await start_morra(yard, stake=10)
    for_hands, for_moves = services
    actions = short_spree((await for_hands.get(Matches).get(1)).game.position, Random(1))
    for action in map(parse_action, actions):
        core = for_hands if isinstance(action.move, Hand) else for_moves
        # As a player's buttons carry it: neither service is asked.
        ((prompt,),) = query(yard.path, "SELECT prompt FROM matches")
        player = (yard.ann, yard.bob)[action.seat - 1]
        await core.get(Turns).move(1, player.id, prompt, [action.move])

    assert await yard.actions() == LAID + actions
    assert (await yard.outcome())["reason"] == "exit"
    assert sorted(await yard.crowns(yard.ann, yard.bob)) == [990, 1010]
    with pytest.raises(Refusal, match="game_over"):
        await for_hands.get(Turns).move(1, player.id, prompt, [Hand(1, 2)])
