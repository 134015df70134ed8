"""`/help`, `/rules`, the Rules button and a newcomer's tips."""

import re

import pytest

from tests.support.moves import LAID, open_blockade, resign, start_morra, tap_on


def tip(seen):
    tips = [line for line in seen.text.splitlines() if line.startswith("💡")]
    return tips[0] if tips else None


@pytest.mark.parametrize(("title", "game"), [("Blockade", "blockade"), ("Season Sales", "sales")])
async def test_help_starts_either_game_in_one_tap(yard, title, game):
    await yard.without_threads()
    shown = await yard.slash(yard.ann, "help")
    await yard.restart()
    challenge = await yard.tap(yard.ann, shown, f"Play {title}")
    assert not challenge.private
    await yard.tap(yard.bob, challenge, "Join")
    await yard.start(game, yard.cat, yard.dan)
    by_tap, by_command = [{**r, "id": 0, "players": []} for r in await yard.records()]
    assert by_tap == by_command
    assert "You are already" in (await yard.tap(yard.ann, shown, f"Play {title}")).text


async def test_help_is_the_ways_to_start_and_every_other_command_is_a_tap_away(yard):
    shown = await yard.slash(yard.ann, "help")
    assert (len(shown.text.split()) < 60, shown.text.split("`")[1::2]) == (
        True,
        ["/blockade", "/sales"],
    )
    more = await yard.tap(yard.ann, shown, "More commands")
    named = {name[1:] for name in (shown.text + more.text).split("`")[1::2]}
    assert named == set(yard.ann.available_commands(yard.channel)) - {"help", "rules"}

    await yard.slash(yard.eve, "admin settings", daily_amount=0, gifts=False)
    assert not re.search("daily|give`", (await yard.tap(yard.ann, shown, "More commands")).text)


@pytest.mark.parametrize("options", [{}, {"game": "blockade"}, {"game": "sales"}], ids=str)
async def test_the_rules_are_private_pages_that_turn_in_place(yard, options):
    page = await yard.slash(yard.ann, "rules", **options)
    assert page.private
    assert ("Salick Kaysen" in page.text) == (options != {"game": "sales"})
    turned = await yard.tap(yard.ann, page, page.enabled[0])
    assert (turned.id, turned.png != page.png, turned.text != page.text) == (page.id, True, True)


async def test_every_board_has_rules_which_anyone_may_open_without_disturbing_it(yard):
    blockade = await yard.start("blockade", yard.cat, yard.dan)
    await yard.tap(yard.cat, blockade, "East", "f")
    morra = await start_morra(yard)
    prompt = await yard.tap(yard.ann, morra, "Throw here")
    for member, board, words in [
        (yard.ann, yard.now(blockade), "Salick Kaysen"),
        (yard.dan, morra, "fingers"),
        (yard.ann, prompt, "fingers"),
        (yard.ann, yard.dm(yard.ann), "fingers"),
    ]:
        page = await yard.tap(member, board, "Rules")
        assert (page.private, words in page.text, yard.now(board)) == (True, True, board)
    await resign(yard, yard.cat)
    assert (await yard.tap(yard.bob, blockade, "Rules")).png


async def test_a_first_game_of_blockade_has_a_tip_at_each_new_kind_of_choice(yard):
    board = await yard.start("blockade")
    played = ["1 e", "1 a1", "2 w", "2 b1", "1 e"]
    step, ball, *later = [tip(board), *[tip(await tap_on(yard, board, a)) for a in played]]
    assert ("route" in step, "bagball" in ball) == (True, True)
    assert later == [step, ball, None, None]
    played = ["1 c1", "2 w", "2 d1", "1 e", "1 e1", "2 w", "2 f1", "1 e", "1 g1", "2 w", "2 h1"]
    assert "jump" in tip(await tap_on(yard, board, *played))


async def test_only_the_newcomer_gets_tips_and_each_game_has_its_own_first(yard):
    await open_blockade(yard)
    await resign(yard, yard.ann)
    board = await yard.start("blockade", yard.ann, yard.cat)
    assert tip(board)
    assert not tip(await tap_on(yard, board, "1 e", "1 a1", players=(yard.cat, yard.ann)))
    await resign(yard, yard.ann)
    assert not tip(await yard.start("blockade"))
    await resign(yard, yard.ann)
    assert tip(await yard.start("sales"))


async def test_a_first_game_of_morra_has_a_tip_for_things_fingers_guesses_and_directions(yard):
    board = await yard.start("sales", moves="morra")
    tips = [tip(board)]
    assert not tip(await tap_on(yard, board, *LAID[:2]))
    await tap_on(yard, board, *LAID[2:])
    dm = yard.dm(yard.ann)
    tips += [tip(dm), tip(await yard.tap(yard.ann, dm, "3 fingers"))]
    await yard.tap(yard.ann, dm, "7 total")
    await yard.type_dm(yard.bob, "4 5")
    tips.append(tip(yard.now(dm)))
    assert len(set(filter(None, tips))) == 4
    assert not tip(await yard.tap(yard.ann, dm, "East"))
