"""A line for a newcomer, the first time that each kind of choice comes up."""

from collections.abc import Sequence

from bot.core.i18n import say
from bot.games import Direction, Hand, Square
from bot.games.sales import Sales
from bot.games.sales.rules import Due


def tip(view: Sales, made: Sequence[type], *, guessing: bool) -> str:
    if view.due is Due.THING and Square not in made:
        return say("Others will try to collect your things. Lay them where they are hard to reach.")
    if view.due is Due.HANDS and Hand not in made:
        if guessing:
            return say("Count your own fingers too. Your hand is secret until all have thrown.")
        return say("Tap your fingers, then your guess. Or type both in my DM, like `3/7`.")
    if view.due is Due.DIRECTION and Direction not in made:
        if view.shop.trail:
            return say("You collect each thing that you pass. You can't cross any trail.")
        return say("You collect each thing that you pass. Leave only when you have the most.")
    return ""
