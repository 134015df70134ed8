"""Reading standings and statements as a member sees them."""

import re

DAY = 86400


def lines_of(leaderboard):
    """From the picture's description."""
    _, *found = re.split(r"\. (?=[\d,]+\. )", leaderboard.description.removesuffix("."))
    return found


async def standings(yard, asker, board="sales", **options):
    return lines_of(await yard.slash(asker, "leaderboard", board=board, **options))


def entries(seen):
    """The lines of a statement or of the admin log, without their times and marks."""
    found = [line for line in seen.text.splitlines() if line.startswith("- ")]
    return [re.sub(r"^- (<t:\d+:R> )?|\*\*| · <t:\d+:R>", "", line) for line in found]


async def statement(yard, member):
    return entries(await yard.slash(member, "crowns history"))


def ratings_on(board):
    """Without the word for a provisional one."""
    (line,) = (line for line in board.text.splitlines() if line.startswith("Ratings: "))
    return (
        line.removeprefix("Ratings: ").replace("**", "").replace(", provisional", "").split(" · ")
    )
