"""Buttons already posted must keep working, so their ids are pinned here as literals."""

import re

from tests.support.moves import resign, start_morra


def ids(*messages):
    return {button["custom_id"] for message in messages for button in message.buttons}


async def test_the_ids_of_format_1(yard):
    challenge = await yard.slash(yard.ann, "blockade", opponent=yard.bob, stake=1)
    board = await yard.tap(yard.bob, challenge, "Accept")
    seen = [challenge, board, await yard.tap(yard.ann, board, "East")]
    seen += [await yard.tap(yard.ann, board, "f"), await yard.slash(yard.ann, "resign")]
    await resign(yard, yard.ann)
    seen += [await start_morra(yard, stake=5), await yard.slash(yard.ann, "resign")]
    seen += [yard.dm(yard.ann), await yard.tap(yard.ann, yard.dm(yard.ann), "3 fingers")]
    await start_morra(yard, yard.guild.create_text_channel("porch"))
    seen += [await yard.type_dm(yard.ann, "3 7"), await yard.start("sales", yard.cat, yard.dan)]
    assert ids(*seen) >= {
        *(
            "cy1:1:1767225600:1:accept:",
            "cy1:1:1767225600:1:decline:",
            "cy1:1:1767225600:1:cancel:",
        ),
        *(
            "cy1:1:1767225600:2:move:e",
            "cy1:1:1767225600:3:pick:f",
            "cy1:1:1767225600:3:move:f5",
            "cy1:1:1767225600:3:pick:",
            "cy1:1:1767225600:3:undo:",
        ),
        *(
            "cy1:1:1767225600:3:resign:void",
            "cy1:1:1767225600:3:stay:",
            "cy1:2:1767225600:10:resign:5",
        ),
        *(
            "cy1:2:1767225600:10:here:",
            "cy1:2:1767225600:10:pick:3",
            "cy1:2:1767225600:10:move:3/7",
            "cy1:3:1767225600:10:hand:3/7",
        ),
        "cy1:4:1767225600:2:order:scatter",
    }


async def test_the_ids_of_the_buttons_that_belong_to_no_game(yard):
    for amount in range(1, 12):
        await yard.slash(yard.eve, "admin grant", member=yard.member(f"m{amount}"), amount=amount)
        await yard.slash(yard.eve, "admin grant", member=yard.ann, amount=-1)
    seen = [
        await yard.slash(yard.ann, name)
        for name in ("leaderboard", "crowns history", "privacy delete")
    ]
    seen += [await yard.slash(yard.eve, "crowns history", member=yard.ann)]
    seen += [await yard.slash(yard.eve, "admin log")]
    ann = yard.ann.id
    assert {each.removeprefix("cy1:0:0:0:") for each in ids(*seen)} >= {
        *(
            f"board:crowns/all/{ann}/1001_1",
            f"board:crowns/all/{ann}/me",
            f"board:crowns/week/{ann}/",
        ),
        *("history:1", f"history:1/{ann}", "log:1"),
    }
    assert re.fullmatch("cy1:0:0:0:erase:[0-9a-f]{16}", seen[2].custom_id("Delete my data"))
    assert re.fullmatch("cy1:0:0:0:keep:[0-9]+", seen[2].custom_id("Cancel"))
    more = (await yard.slash(yard.ann, "help")).custom_id("More commands")
    assert more == "cy1:0:0:0:commands:"
