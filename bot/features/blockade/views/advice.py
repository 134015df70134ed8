"""Help for the mover: a warning that the routes are about to decide, and a newcomer's tips."""

from collections.abc import Mapping, Sequence

from bot.core.i18n import plural, say
from bot.core.words import COMPASS, sentences, tiles
from bot.features.boards.views.presenter import Namer
from bot.games import Action, Direction, Outcome, Square
from bot.games.blockade.rules import TURN_LIMIT, Blockade

WARNED_TURNS = 20


def last_steps(view: Blockade) -> dict[Direction, Outcome]:
    """The mover's steps that would end the game as a race, each with its outcome."""
    if view.outcome or view.bagball_due:
        return {}
    after = {step: view.play(Action(view.mover, step)).outcome for step in view.steps}
    return {step: end for step, end in after.items() if end and end.reason == "race"}


def warning(view: Blockade, last: Mapping[Direction, Outcome], name: Namer) -> str:
    left = TURN_LIMIT - view.turns
    if left == 1:
        return say("⚠️ This is the last turn. Then the shorter route wins.")
    if last:
        told = (
            say(
                "⚠️ A step {way} makes the same position a third time. That ends the game: "
                "{winner} would win by {margin}.",
                way=say(COMPASS[step]),
                winner=name(end.winners[0]),
                margin=tiles(end.margin or 0),
            )
            for step, end in last.items()
        )
        return sentences(*told)
    if view.repeated:
        return say(
            "⚠️ This position has come twice. A third time ends the game, and the shorter route "
            "wins."
        )
    if left <= WARNED_TURNS:
        return plural(
            "⚠️ In {count} turn the game ends, and the shorter route wins.",
            "⚠️ In {count} turns the game ends, and the shorter route wins.",
            left,
        )
    return ""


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
