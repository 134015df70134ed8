"""Blockade's pages."""

from functools import partial

from bot.games.blockade.pitch import LONG_SIDES, SHORT_SIDES, Pitch
from bot.games.blockade.rules import BAGBALLS, DEFAULT_CAP, TURN_LIMIT
from bot.games.position import HIGHEST_CAP, Wager
from bot.present.blockade import BlockadePresenter
from bot.present.rulebook.page import Chapter, Diagram, Page, clock_page
from bot.present.words import bagballs, either, lines, say

_AUTHOR = "Salick Kaysen"
_SMALL = {"long": 10, "short": 7}
_diagram = partial(Diagram, game="blockade", options=_SMALL)

COVER = _diagram(
    actions="1 e, 1 f4, 2 w, 2 e4, 1 n, 1 f5, 2 n, 2 e3, 1 n, 1 f3, 2 s, 2 e2, 1 n, 1 g5, 2 n, "
    "2 g1",
    caption=say("Blockade, a game by {author}", author=_AUTHOR),
    shows=say("A game of Blockade, with a wall of bagballs between the players."),
)

_BASICS = Page(
    slug="basics",
    label=say("Basics"),
    text=lines(
        say(
            "A race for two, by {author}. Be first to reach the **flag** in your colour, on the "
            "tile where your opponent starts.",
            author=_AUTHOR,
        ),
        say("Every turn has two parts:"),
        say("1. **Step** one tile."),
        say(
            "2. **Drop a bagball**, which blocks its tile for both of you. You have {count}.",
            count=bagballs(BAGBALLS),
        ),
        say(
            "Your **route** is the fewest steps to your flag, going round bagballs and ignoring "
            'tokens. The board shows it as "to go".'
        ),
        say("Tiles are named by letter and number, from a1 at the top left. North is up."),
    ),
    diagram=_diagram(
        actions="1 e, 1 f4, 2 w, 2 e4",
        caption=say("Step, then drop a bagball in their way"),
        shows=say("Player 1, on d4, is heading for h4 and must go round e4 and f4: 6 to go."),
    ),
)

_STEPS = Page(
    slug="steps",
    label=say("Steps"),
    text=lines(
        say(
            "Go one tile north, south, east or west. Bagballs and the edge of the pitch stop you; "
            "start tiles do not."
        ),
        say(
            "- **Jump:** step toward an opponent next to you, and you land straight behind them. "
            "If a bagball or the edge is there, go another way."
        ),
        say("- Land on your flag and you win on the spot, with no bagball to drop."),
        say("- If your opponent is standing on your flag, step at them and you win [house]."),
        say("- If you cannot step at all, you stay, and still drop your bagball [house]."),
        say(
            "Once all bagballs are down, **Run for it** walks your shortest route turn by turn. "
            "It hands back to you when the other token is in the way."
        ),
    ),
    diagram=_diagram(
        actions="1 e, 1 f5, 2 w, 2 e2, 1 e, 1 f3, 2 w, 2 e3",
        caption=say("East jumps over Player 2, from e4 to g4"),
        shows=say("Player 1 can jump from e4 to g4, but cannot go north onto e3."),
    ),
)

_BAGBALLS = Page(
    slug="bagballs",
    label=say("Bagballs"),
    text=lines(
        say("After your step you must drop a bagball, however far away you like. It may not go:"),
        say("- on a token, another bagball or a start tile;"),
        say("- where it leaves your opponent no route to their flag;"),
        say("- where it leaves you none to yours [house];"),
        say(
            "- on the 8 tiles round either start tile, in the opening. That means each player's "
            "first turn [house]."
        ),
        say(
            "Once you have run out, your turn is only the step. If no tile is allowed, you keep "
            "the bagball and the turn ends."
        ),
    ),
    diagram=_diagram(
        actions="1 e, 1 f4, 2 n",
        caption=say("A first bagball: the crossed tiles are ruled out"),
        shows=say("It is Player 2's first turn, so the tiles round c4 and h4 are crossed."),
    ),
)

_ENDINGS = Page(
    slug="endings",
    label=say("Endings"),
    text=lines(
        say("Each win has a **margin**, in tiles."),
        say("- **Flag:** the margin is the loser's route."),
        say(
            "- **Stand-off** [house]: the shorter route wins after {limit} turns in all, passes "
            "included, or when a player faces the very same board for the third time (you are "
            "warned first). If level, whoever moves next wins. The margin is the gap, plus 1 if "
            "the winner moves next.",
            limit=TURN_LIMIT,
        ),
        say(
            "- **Resigning or running out of time** [house]: the margin is your route, plus 2 for "
            "each bagball the winner holds. If they hold none, it is 1, plus any tiles you are "
            "behind. Until both have had a turn, it makes the game void."
        ),
    ),
    diagram=_diagram(
        actions="1 e, 1 f1, 2 w, 2 h2, 1 e, 1 d4, 2 w, 2 g4, 1 s, 1 f7, 2 w, 2 g5, 1 n, 1 g1, "
        "2 s, 2 h3, 1 s, 1 d5, 2 n, 2 h6, 1 s, 1 c3, 2 w, 2 i6, 1 e, 1 c2, 2 e, 2 b4, 1 s, 1 e6, "
        "2 w, 2 a6, 1 e, 1 d2, 2 e, 2 b3, 1 s, 1 i2, 2 n, 2 e7, 1 e, 1 g7, 2 n, 2 g6, 1 e, 1 h7, "
        "2 w, 2 f5, 1 e, 1 f2, 2 w, 2 i7, 1 n, 1 d3, 2 w, 2 f4, 1 n, 1 i3, 2 w, 2 c7, "
        "1 n, 2 s, 1 s, 2 n, 1 n, 2 s, 1 s, 2 n",
        caption=say("The same position a third time: routes decide"),
        shows=say("Player 1 has 3 to go against 7, and moves next: a margin of 4 + 1 = 5."),
    ),
)

_WAGER = Page(
    slug="wager",
    label=say("Wager"),
    text=lines(
        say(
            "Set a `stake` to play for crowns. The loser pays the winner **stake × margin**. When "
            "a flag is reached, the margin is the tiles the loser had left to go; Endings has the "
            "other cases."
        ),
        say(
            "- `cap` is the most tiles that are paid for [house]: 1 to {highest}, {default} by "
            "default. You both see it before you agree. The original has no cap, and {highest} "
            "plays the same as none.",
            highest=HIGHEST_CAP,
            default=DEFAULT_CAP,
        ),
        say(
            "- Stake × cap is held from each of you during the game [house]. Whatever you do not "
            "lose comes back."
        ),
    ),
    diagram=_diagram(
        actions="1 e, 1 f3, 2 n, 2 e5, 1 e, 1 g3, 2 n, 2 f5, 1 e, 1 f2, 2 w, 2 g5, 1 e, 1 d2, "
        "2 n, 2 h5, 1 e",
        wager=Wager(10, DEFAULT_CAP),
        caption=say("7 tiles to go × 10 = 70 crowns"),
        shows=say("Player 2 was 7 tiles from their flag, so at a stake of 10 they pay 70 crowns."),
    ),
)

_PITCH = Page(
    slug="pitch",
    label=say("Pitch"),
    text=lines(
        say(
            "- `size` is {long}x{short} by default. A pitch is {longs} tiles long and {shorts} "
            "high, and always longer than high. No other size is allowed [house].",
            long=Pitch().long,
            short=Pitch().short,
            longs=either(LONG_SIDES),
            shorts=either(SHORT_SIDES),
        ),
        say("- You start on the middle row, two paces in, counted from the edge tile [house]."),
        say(
            "- The border of bandages is out of bounds unless you turn on `bandages`. Then it is "
            "one more ring of tiles, with a1 in its corner, and the start tiles stay put [house]."
        ),
        say(
            "- The less experienced player goes first: the one with fewer finished games of "
            "Blockade in this server [house]. If level, the challenger does, or the newcomer when "
            "a winner stays on. Against the computer, you do."
        ),
    ),
    diagram=_diagram(
        options={**_SMALL, "bandages": True},
        actions="1 n, 1 f5, 2 n, 2 f4, 1 n, 1 f6, 2 n, 2 f3, 1 n, 1 f7, 2 w, 2 f2, 1 n, 1 f8, "
        "2 w, 2 e3",
        caption=say("With bandages, the border is in play"),
        shows=say("A 10x7 pitch with bandages. From d1, Player 1 can get round the wall."),
    ),
)

_CLOCK = clock_page(
    _diagram(
        actions="1 e, 1 f4, 2 w, 2 e4, 1 n, 1 f3, 2 timeout",
        caption=say("Out of time: Player 2 loses by 32 tiles"),
        shows=say("Player 2 timed out with 6 to go, against 13 bagballs in hand: 6 + 26 = 32."),
    )
)

CHAPTER = Chapter(
    game="blockade",
    title=BlockadePresenter.title,
    summary=say(
        "**Blockade**, by {author}, is a race for two. Step toward your flag, and drop bagballs "
        "to send your opponent the long way round.",
        author=_AUTHOR,
    ),
    pages=(_BASICS, _STEPS, _BAGBALLS, _ENDINGS, _WAGER, _PITCH, _CLOCK),
    credit=say("Blockade is a game by {author}.", author=_AUTHOR),
)
