"""Blockade's first lesson."""

from functools import partial

from bot.core.i18n import say
from bot.features.boards.views.rulebook import Diagram, Lesson
from bot.games import Square
from bot.games.blockade.rules import BAGBALLS, DEFAULT_CAP
from bot.games.position import Wager

_diagram = partial(Diagram, game="blockade", options={"long": 10, "short": 7})


def lessons() -> tuple[Lesson, ...]:
    step = Lesson(
        slug="step",
        label=say("step"),
        start=_diagram(
            actions="",
            caption=say("Step toward your yellow flag"),
            shows=say(
                "You are the yellow token, on c4. Be first to reach the **yellow flag**, on h4. "
                "Take one step toward it."
            ),
        ),
        is_right=lambda view: view.route(1) == 4,
        right=say("Now you have 4 tiles to go. The dots in your colour show a shortest route."),
        wrong=say("That leads away from your flag. Follow the yellow dots."),
    )
    block = Lesson(
        slug="block",
        label=say("block"),
        start=_diagram(
            actions="1 e, 1 e3, 2 w, 2 e5, 1 e",
            caption=say("Drop a bagball on the blue dots"),
            shows=say(
                "After each step you drop a **bagball**, near or far. Nobody can cross it. Make "
                "the blue route longer, but not your own: tap a tile's column, then its row."
            ),
        ),
        is_right=lambda view: view.route(2) > view.route(1) + 1,
        right=say(
            "Blue must now go round. Each of you has {count} bagballs, and they block you both.",
            count=BAGBALLS,
        ),
        wrong=say("That gains you nothing. Try d4, which has a blue dot and no yellow one."),
    )
    jump = Lesson(
        slug="jump",
        label=say("jump"),
        start=_diagram(
            actions="1 e, 1 f6, 2 w, 2 e2, 1 e, 1 f2, 2 w, 2 e6",
            caption=say("Jump over the blue token"),
            shows=say("The blue token is next to you. Step toward it, and you **jump** over it."),
        ),
        is_right=lambda view: view.tokens[0] == Square.named("g", "4"),
        right=say("A jump gains a tile. It needs an empty tile behind the other token."),
        wrong=say("That goes round. The blue token is to your east: step toward it."),
    )
    open_route = Lesson(
        slug="route",
        label=say("the open route"),
        start=_diagram(
            actions="1 e, 1 e2, 2 e, 2 e3, 1 e, 1 e5, 2 n, 2 e6, 1 e, 1 e1, 2 s, 2 e7, 1 n",
            caption=say("Block blue, but not on a ×"),
            shows=say(
                "Each player must always have an **open route**. The only gap in the wall is e4, "
                "so a bagball may not go on a ×. Make blue's route longer on another tile."
            ),
        ),
        is_right=lambda view: view.route(2) > 6,
        right=say("Blue has further to go, but still has a way. You can delay, and never trap."),
        wrong=say("That does not delay blue. Try g4, which has a blue dot."),
    )
    wager = Lesson(
        slug="wager",
        label=say("the wager"),
        start=_diagram(
            actions="1 e, 1 f3, 2 n, 2 e5, 1 e, 1 g3, 2 n, 2 f5, 1 e, 1 f2, 2 w, 2 g5, 1 e, 1 d2, "
            "2 n, 2 h5",
            wager=Wager(10, DEFAULT_CAP),
            caption=say("Step onto your flag"),
            shows=say(
                "A game can have a **stake** in crowns, which are play money. Pretend that it is "
                "10, and step onto your flag to win."
            ),
        ),
        is_right=lambda view: bool(view.outcome),
        right=say(
            "The loser pays the stake for each tile still to go: 7 × 10 = 70 crowns. So a long "
            "wall pays. In a lesson, no crowns move."
        ),
        wrong=say("Your flag is one step to the east."),
    )
    return step, block, jump, open_route, wager
