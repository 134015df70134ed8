"""Members whose names read alike, or change."""

import pytest

from bot.features.matches.store.writing import THROWING_SECONDS
from tests.support.moves import open_blockade, resign, start_morra, tap_on, type_out, win
from tests.support.standings import entries, standings, statement


def rename(yard, member, nick):
    yard.env.backend.edit_member(yard.guild.id, member.id, {"nick": nick})


@pytest.mark.parametrize(
    "nicks",
    [("Kim", "Kim"), ("Lee 🔥", "Lee 🌊"), ("zoe", "Zoë"), ("🅱en", "Ben"), ("Al 🇫🇷", "Al 🇩🇪")],
)
async def test_namesakes_are_told_apart_wherever_both_appear(yard, nicks):
    first, second = yard.member("one", nick=nicks[0]), yard.member("two", nick=nicks[1])
    one, two = f"{nicks[0]} (one)", f"{nicks[1]} (two)"
    board = await yard.start("blockade", first, second, stake=1)
    assert f"{first.mention} (one)" in board.text
    await tap_on(yard, board, "1 e", "1 a1", "2 w", "2 b1", players=(first, second))
    await resign(yard, second)
    end = yard.now(board)
    assert f"{two} pays {one}" in end.text.replace("**", "").replace("\\", "")
    gift = await yard.slash(first, "crowns give", member=second, amount=1)
    for member in (first, second):
        await yard.slash(yard.eve, "admin grant", member=member, amount=1)
    for text in (
        end.description,
        gift.text,
        (await yard.slash(first, "profile", member=second)).text,
        str(await standings(yard, yard.ann, "blockade")),
        str(entries(await yard.slash(yard.eve, "admin log"))),
    ):
        assert ("(one" in text, "(two" in text) == (True, True), text
    against = [line for line in await statement(yard, first) if "against" in line]
    assert against
    assert all("(two" in line for line in against)


async def test_namesakes_are_drawn_apart(yard):
    async def picture(*usernames):
        first, second = (yard.member(each, nick="Kim") for each in usernames)
        return (await yard.start("blockade", first, second)).png

    assert await picture("one", "two") != await picture("three", "four")


async def test_names_that_differ_only_past_what_fits_are_told_apart(yard):
    first, second = (yard.member(f"twin{n}", nick=f"{'W' * 31}{n}") for n in (1, 2))
    end = await win(yard, first, second, stake=1)
    assert "**twin1** wins" in end.text


async def test_a_name_with_no_namesake_is_left_alone(yard):
    yard.member("other", nick="Kim")
    assert "**Kim** wins" in (await win(yard, yard.member("one", nick="Kim"), yard.bob)).text


@pytest.mark.parametrize("how", ["tapped", "typed"])
async def test_a_new_name_shows_from_its_owners_next_move(yard, how):
    board = await open_blockade(yard)
    rename(yard, yard.ann, "Annika")
    await (tap_on(yard, board, "1 e") if how == "tapped" else type_out(yard, "1 e"))
    assert "**Annika** stepped east" in yard.now(board).text
    assert "Annika" in yard.now(board).description


async def test_a_move_in_a_dm_does_not_turn_a_nickname_into_a_username(yard):
    zoe = yard.member("zoe_the_user", nick="Zoë")
    board = await start_morra(yard, players=(zoe, yard.bob))
    await yard.tap(zoe, yard.dm(zoe), "3 fingers", "7 total")
    await yard.wait(THROWING_SECONDS)
    assert "**Zoë** has thrown" in yard.now(board).text
