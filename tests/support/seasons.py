"""Ending seasons as an admin does, and reading what they leave."""

from tests.support.standings import standings


async def end_season(yard, **options):
    """Returns what the admin is told."""
    asked = await yard.slash(yard.eve, "admin season end", **options)
    await yard.tap(yard.eve, asked, "End")
    return yard.now(asked)


def podiums(yard, channel=None):
    return [each for each in yard.public(channel) if each.text.startswith("🏆")]


async def places(yard, board="sales", **options):
    """Such as "1. ann", as one who never plays sees them."""
    return [line.split(":")[0] for line in await standings(yard, yard.eve, board, **options)]


async def trophies(yard, member):
    profile = await yard.slash(yard.eve, "profile", member=member)
    return [line[2:] for line in profile.text.partition("🏆")[2].splitlines() if line[:2] == "- "]


async def season_now(yard):
    shown = await yard.slash(yard.eve, "leaderboard", period="season")
    return int(shown.text.split(" · ")[1].removeprefix("Season "))
