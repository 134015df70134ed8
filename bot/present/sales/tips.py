"""A line for a newcomer, the first time that each kind of choice comes up."""

from collections.abc import Sequence

from bot.games import Direction, Hand, Square
from bot.games.sales import Sales
from bot.games.sales.rules import Due
from bot.present.words import say


def tip(view: Sales, made: Sequence[type], *, guessing: bool) -> str:
    if view.due is Due.THING and Square not in made:
        return say("You can't collect your own things, so lay them where they are hard to reach.")
    if view.due is Due.HANDS and Hand not in made:
        if guessing:
            return say(
                "The total counts your own fingers too. Nobody sees your hand until all are in."
            )
        return say("A hand is two taps: how many fingers you show, then your guess at the total.")
    if view.due is Due.DIRECTION and Direction not in made:
        if view.shop.trail:
            return say(
                "You take each thing that you run over, but can't cross your own path again."
            )
        return say("You take each thing that you run over. Leave only when you hold the most.")
    return ""
