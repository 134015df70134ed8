"""Season Sales' first lesson."""

from functools import partial

from bot.core.i18n import say
from bot.features.boards.views.rulebook import Diagram, Lesson
from bot.games import Square

_diagram = partial(Diagram, game="sales", options={})
_LAID = "1 b6, 2 d1, 1 c8, 2 g3, 1 a5, 2 f6, 1 e4, 2 c3"


def lessons() -> tuple[Lesson, ...]:
    lay = Lesson(
        slug="lay",
        label=say("lay"),
        start=_diagram(
            actions="",
            caption=say("Lay a thing out of blue's lines"),
            shows=say(
                "You are the yellow token. First, everyone **lays things** for the others to "
                "collect. Tokens move in straight lines, so lay one outside blue's row and column: "
                "tap a square's column, then its row."
            ),
        ),
        is_right=lambda view: not _in_line(view.last_laid, view.shop.starts[1]),
        right=say("Blue needs several moves for it. In a game, **Scatter the rest** lays for you."),
        wrong=say("Blue can run straight at that. Try another row and column, such as b3."),
    )
    roll = Lesson(
        slug="roll",
        label=say("roll"),
        start=_diagram(
            actions=_LAID,
            caption=say("Head for a blue thing"),
            shows=say(
                "You collect the **blue things**. Choose a direction, and then the die says how "
                "far you go. Head for the thing on d1."
            ),
        ),
        then=("roll 4",),
        is_right=lambda view: view.score(1) == 1,
        right=say("You rolled 4. You collect each blue thing that you pass, or stop on."),
        wrong=say("There was no blue thing that way. d1 is to your east."),
    )
    bounce = Lesson(
        slug="bounce",
        label=say("bounce"),
        start=_diagram(
            actions=f"{_LAID}, 1 s, roll 2, 2 n, roll 1, 1 e, roll 5, 2 n, roll 1",
            caption=say("Run at the wall, and bounce"),
            shows=say(
                "At a wall you **bounce** back for the rest of your roll. Go east, toward the "
                "thing on g3 and the wall behind it."
            ),
        ),
        then=("roll 5",),
        is_right=lambda view: view.floor.tokens[0] == Square.named("e", "3"),
        right=say("You rolled 5: two squares to the wall, and three back."),
        wrong=say("That is not the way to g3. Go east."),
    )
    leave = Lesson(
        slug="leave",
        label=say("leave"),
        start=_diagram(
            actions=f"{_LAID}, 1 e, roll 5, 2 n, roll 1, 1 s, roll 6, 2 n, roll 1, 1 s, roll 1, "
            "2 n, roll 1",
            caption=say("Run out through your exit"),
            shows=say(
                "The game ends when anyone **leaves**, and whoever has the most things wins. You "
                "have 2 and blue has none. Run past your yellow exit, on h8."
            ),
        ),
        then=("roll 4",),
        is_right=lambda view: bool(view.outcome),
        right=say(
            "You left with the most things, so you win. Leaving also wins a tie, but loses if you "
            "are behind."
        ),
        wrong=say("You are still in the shop. Your exit is to the east."),
    )
    hand = Lesson(
        slug="hand",
        label=say("a hand"),
        start=_diagram(
            options={"moves": "morra"},
            actions=_LAID,
            caption=say("Blue shows 2: guess the total"),
            shows=say(
                "Some games use **hands**, and no die. Everyone shows fingers in secret, and "
                "guesses the total. This once I tell you that blue shows 2. Show at least 1 "
                "finger, and guess right."
            ),
        ),
        then=("2 2/2",),
        is_right=lambda view: view.reveal.best == (1,),
        right=say("You guessed the total, so you move as many squares as you showed fingers."),
        wrong=say("Show at least 1 finger, and guess your fingers plus blue's 2."),
    )
    return lay, roll, bounce, leave, hand


def _in_line(one: Square, other: Square) -> bool:
    return one.column == other.column or one.row == other.row
