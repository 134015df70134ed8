"""A line for a newcomer, the first time that each kind of choice comes up."""

from collections.abc import Sequence

from bot.core.i18n import say
from bot.games import Direction, Square
from bot.games.blockade.rules import Blockade


def tip(view: Blockade, made: Sequence[type]) -> str:
    if view.bagball_due:
        if Square in made:
            return ""
        return say("A bagball blocks both of you. Drop it on their dotted line, not on yours.")
    if Direction not in made:
        return say("The dots in your colour show the shortest route to your flag.")
    token = view.tokens[view.mover - 1]
    if any(token.toward(step) != tile for step, tile in view.steps.items()):
        return say("Step toward the other token, and you jump over it.")
    # Each turn so far had a bagball, so this is the newcomer's first turn without one.
    if view.only_steps_left and made[-1] is Square:
        return say("No bagballs are left. Tap **Run for it**, and I move for you.")
    return ""
