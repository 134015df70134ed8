"""Blockade's pages."""

from functools import partial

from bot.core.i18n import either, say
from bot.features.blockade.views.presenter import BlockadePresenter
from bot.features.boards.views.rulebook import Chapter, Diagram, RulesPage, clock_page
from bot.games.blockade.pitch import LONG_SIDES, SHORT_SIDES, Pitch
from bot.games.blockade.rules import BAGBALLS, DEFAULT_CAP, TURN_LIMIT
from bot.games.position import HIGHEST_CAP, Wager

_AUTHOR = "Salick Kaysen"
_SMALL = {"long": 10, "short": 7}
_diagram = partial(Diagram, game="blockade", options=_SMALL)


def _cover() -> Diagram:
    return _diagram(
        actions="1 e, 1 f4, 2 w, 2 e4, 1 n, 1 f5, 2 n, 2 e3, 1 n, 1 f3, 2 s, 2 e2, 1 n, 1 g5, 2 n, "
        "2 g1",
        caption=say("Blockade, a game by {author}", author=_AUTHOR),
        shows=say("A game of Blockade, with a wall of bagballs between the players."),
    )


def chapter() -> Chapter:
    basics = RulesPage(
        slug="basics",
        label=say("Basics"),
        text=say(
            "Be first to reach the **flag** in your colour. Each turn has two parts:\n"
            "1. **Step** one tile: north, south, east or west.\n"
            "2. **Drop a bagball** on an empty tile. It blocks both of you. You have {count}.\n"
            "You must leave both players a way to their flags.\n"
            "If the other token is next to you, you can jump over it.",
            count=BAGBALLS,
        ),
        diagram=_diagram(
            actions="1 e, 1 f4, 2 w, 2 e4",
            caption=say("Step, then drop a bagball in their way"),
            shows=say(
                "Player 1 is on d4, with a flag on h4, and must go round e4 and f4: 6 to go."
            ),
        ),
    )
    steps = RulesPage(
        slug="steps",
        label=say("Steps"),
        text=say(
            "Go one tile north, south, east or west. North is up. You cannot step on a bagball or "
            "off the pitch.\n"
            "- **Jump:** step toward an opponent next to you, and you land behind them. If a "
            "bagball or the edge is there, go another way.\n"
            "- When you land on your flag, you win at once.\n"
            "- If your opponent is standing on your flag, step toward them to win [house].\n"
            "- If you cannot step, you still drop your bagball [house].\n"
            "Your **route** is the fewest steps to your flag, round the bagballs. The board shows "
            'it as "to go". When no bagballs are left, tap **Run for it** and I move for you.'
        ),
        diagram=_diagram(
            actions="1 e, 1 f5, 2 w, 2 e2, 1 e, 1 f3, 2 w, 2 e3",
            caption=say("East jumps over Player 2, from e4 to g4"),
            shows=say("Player 1 can jump from e4 to g4, but cannot go north onto e3."),
        ),
    )
    bagballs = RulesPage(
        slug="bagballs",
        label=say("Bagballs"),
        text=say(
            "After your step you must drop a bagball, near or far. It may not go:\n"
            "- on a token, another bagball or a flag;\n"
            "- where it leaves your opponent no route to their flag;\n"
            "- where it leaves you no route to yours [house];\n"
            "- on the 8 tiles round either flag, in your first turn [house].\n"
            "When you have no bagballs left, your turn is only the step. If no tile is allowed, "
            "you keep the bagball."
        ),
        diagram=_diagram(
            actions="1 e, 1 f4, 2 n",
            caption=say("A first bagball may not go on a ×"),
            shows=say("It is Player 2's first turn, so the tiles round c4 and h4 are crossed."),
        ),
    )
    endings = RulesPage(
        slug="endings",
        label=say("Endings"),
        text=say(
            "The **margin** is how many tiles you win by. It decides what a wager pays.\n"
            "- **Flag:** the margin is the loser's route.\n"
            "- **No progress** [house]: the game ends after {limit} turns in all, or when the "
            "same position comes a third time. The shorter route wins. If they are equal, the "
            "next to move wins. The margin is the difference, plus 1 if the winner is next.\n"
            "- **Resigning or running out of time** [house]: the margin is your route, plus 2 for "
            "each bagball that the winner still has. If they have none, it is 1, plus the tiles "
            "that you are behind. Before both have moved, nobody wins.",
            limit=TURN_LIMIT,
        ),
        diagram=_diagram(
            actions="1 e, 1 f1, 2 w, 2 h2, 1 e, 1 d4, 2 w, 2 g4, 1 s, 1 f7, 2 w, 2 g5, 1 n, 1 g1, "
            "2 s, 2 h3, 1 s, 1 d5, 2 n, 2 h6, 1 s, 1 c3, 2 w, 2 i6, 1 e, 1 c2, 2 e, 2 b4, 1 s, "
            "1 e6, 2 w, 2 a6, 1 e, 1 d2, 2 e, 2 b3, 1 s, 1 i2, 2 n, 2 e7, 1 e, 1 g7, 2 n, "
            "2 g6, 1 e, 1 h7, 2 w, 2 f5, 1 e, 1 f2, 2 w, 2 i7, 1 n, 1 d3, 2 w, 2 f4, 1 n, "
            "1 i3, 2 w, 2 c7, 1 n, 2 s, 1 s, 2 n, 1 n, 2 s, 1 s, 2 n",
            caption=say("A third time: the shorter route wins"),
            shows=say("Player 1 has 3 to go against 7, and moves next: a margin of 4 + 1 = 5."),
        ),
    )
    wager = RulesPage(
        slug="wager",
        label=say("Wager"),
        text=say(
            "Set a `stake` to play for crowns. The loser pays the winner **stake × margin**. The "
            "margin is usually the tiles that the loser still had to go: see Endings.\n"
            "- `cap` is the most tiles that are paid for [house]. It is {default}, unless you "
            "choose from 1 to {highest}. The original game has no cap.\n"
            "- I hold stake × cap from each of you during the game [house]. You get back what you "
            "do not lose.",
            highest=HIGHEST_CAP,
            default=DEFAULT_CAP,
        ),
        diagram=_diagram(
            actions="1 e, 1 f3, 2 n, 2 e5, 1 e, 1 g3, 2 n, 2 f5, 1 e, 1 f2, 2 w, 2 g5, 1 e, 1 d2, "
            "2 n, 2 h5, 1 e",
            wager=Wager(10, DEFAULT_CAP),
            caption=say("7 tiles to go × 10 = 70 crowns"),
            shows=say(
                "Player 2 was 7 tiles from their flag, so at a stake of 10 they pay 70 crowns."
            ),
        ),
    )
    pitch = RulesPage(
        slug="pitch",
        label=say("Pitch"),
        text=say(
            "- `size` is {long}x{short} by default. A pitch is {longs} tiles long and {shorts} "
            "high, and always longer than high. No other size is allowed [house].\n"
            "- You start on the middle row, on the third tile from the edge [house].\n"
            "- With `bandages`, you can also use the border: one more ring of tiles [house].\n"
            "- The player with fewer games of Blockade in this server goes first [house]. If that "
            "is equal, the challenger does, or the new player after **Winner stays on**. Against "
            "the computer, you go first.",
            long=Pitch().long,
            short=Pitch().short,
            longs=either(LONG_SIDES),
            shorts=either(SHORT_SIDES),
        ),
        diagram=_diagram(
            options={**_SMALL, "bandages": True},
            actions="1 n, 1 f5, 2 n, 2 f4, 1 n, 1 f6, 2 n, 2 f3, 1 n, 1 f7, 2 w, 2 f2, 1 n, 1 f8, "
            "2 w, 2 e3",
            caption=say("With bandages, you can use the border"),
            shows=say("A 10x7 pitch with bandages. From d1, Player 1 can get round the wall."),
        ),
    )
    clock = clock_page(
        _diagram(
            actions="1 e, 1 f4, 2 w, 2 e4, 1 n, 1 f3, 2 timeout",
            caption=say("Out of time: Player 2 loses by 32 tiles"),
            shows=say("Player 2 had 6 to go, and Player 1 had 13 bagballs: 6 + 2 × 13 = 32."),
        )
    )
    return Chapter(
        game="blockade",
        title=say(BlockadePresenter.title),
        cover=_cover(),
        summary=say(
            "**Blockade**, by {author}, is a race for two. Step toward your flag, and drop "
            "bagballs to block your opponent.",
            author=_AUTHOR,
        ),
        pages=(basics, steps, bagballs, endings, wager, pitch, clock),
        credit=say("Blockade is a game by {author}.", author=_AUTHOR),
    )
