"""Season Sales' pages."""

from functools import partial

from bot.games.sales.morra import MOST_FINGERS
from bot.games.sales.rules import MOVES_A_SEAT, ROUND_LIMIT
from bot.games.sales.shop import SIDES, Shop
from bot.present.rulebook.page import Chapter, Diagram, Page, clock_page
from bot.present.sales import SalesPresenter
from bot.present.words import lines, say

# The two-player diagrams share one lay-out, so that a reader learns the shop once.
_LAID = "1 e2, 2 d1, 1 b7, 2 a4, 1 g4, 2 e4, 1 c6, 2 f7"
_diagram = partial(Diagram, game="sales", options={})

_BASICS = Page(
    slug="basics",
    label=say("Basics"),
    text=lines(
        say(
            "Dash round a shop and grab the **things** that the others laid out. When someone "
            "runs out through their **exit**, whoever holds the most wins."
        ),
        say(
            "- The shop's `side` is {least} squares by default, and {most} at most [house]. "
            "North is up, and a1 is top left.",
            least=SIDES[0],
            most=SIDES[-1],
        ),
        say(
            "- Player 1 starts top left and Player 2 bottom right. Your exit is the other's "
            "corner. Seats are drawn at random, and shift by one in a rematch [house]."
        ),
        say(
            "- First take turns to lay your things in plain view: half the side each, rounded "
            "down [house]. Any empty square will do, but not a start corner. **Scatter the rest** "
            "lays yours at random."
        ),
    ),
    diagram=_diagram(
        actions=_LAID,
        caption=say("Each has laid 4 things for the other to grab"),
        shows=say("Player 1 is after the blue tags that Player 2 laid, then the exit on h8."),
    ),
)

_MOVING = Page(
    slug="moving",
    label=say("Moving"),
    text=lines(
        say(
            "Take turns in seat order. Choose north, south, east or west; only then is the die "
            "rolled. You go that many squares, 1 to 6."
        ),
        say(
            "- **Collect** every thing you pass over or stop on, unless you laid it. Your own "
            "stay where they are."
        ),
        say(
            "- **Bounce:** at a wall you turn round and use up the rest of the roll. If you start "
            "beside a wall, heading into it is just heading away."
        ),
        say("- Tokens never block each other, and can share a square [house]."),
    ),
    diagram=_diagram(
        actions=f"{_LAID}, 1 s, roll 2, 2 n, roll 3, 1 e, roll 4, 2 n, roll 3, 1 n, roll 6",
        caption=say("North from e3, off the wall, and down to e5"),
        shows=say(
            "Player 1 rolls 6 north from e3, passes their own thing on e2, bounces on e1 and "
            "collects on e4."
        ),
    ),
)

_ENDINGS = Page(
    slug="endings",
    label=say("Endings"),
    text=lines(
        say(
            "On your exit, a step into either wall takes you out and ends the game. You need that "
            "one step to spare, and cannot choose to bounce [house]."
        ),
        say(
            "- **The most things wins**, whoever left. If the leaver is tied for most, they win "
            "alone; other ties are shared [house]."
        ),
        say(
            "- Things are also counted after {moves} moves per player, or {rounds} rounds of "
            "morra [house].",
            moves=MOVES_A_SEAT,
            rounds=ROUND_LIMIT,
        ),
        say(
            "- Resign or run out of time, and the last player in wins. During the lay-out, that "
            "makes the game void [house]."
        ),
        say(
            "- With a `stake` [house], everyone pays it into a pot that the winners split. Odd "
            "crowns go to the winner in the lowest seat."
        ),
    ),
    diagram=_diagram(
        actions=f"{_LAID}, 1 s, roll 3, 2 n, roll 4, 1 s, roll 4, 2 w, roll 3, 1 e, roll 5, "
        "2 n, roll 2, 1 e, roll 3",
        caption=say("Player 1 leaves first, but Player 2 has more"),
        shows=say("From f8, a 3 takes Player 1 out, and Player 2 wins by 2 things to 1."),
    ),
)

_MORRA = Page(
    slug="morra",
    label=say("Morra"),
    text=lines(
        say(
            "`moves: morra` swaps the die for rounds of secret hands. Throw 0 to {most} fingers "
            "and guess everyone's total; the guess must be possible [house]. Then all hands are "
            "shown.",
            most=MOST_FINGERS,
        ),
        say(
            "- Guess right, and you choose a direction and go as far as **your own fingers**. "
            "With 0 you stay."
        ),
        say(
            "- If several are right, all move in seat order, from Player 1 in round 1, Player 2 "
            "in round 2, and so on [house]."
        ),
        say(
            "- `moves: quick-morra` [house] uses 1 to {most} fingers, and whoever is closest "
            "moves, ties included.",
            most=MOST_FINGERS,
        ),
        say(
            "Throw in the bot's DM, or tap **Throw here** on the board, or send the bot `3 7` for "
            "3 fingers and a guess of 7."
        ),
    ),
    diagram=_diagram(
        options={"moves": "morra"},
        actions=f"{_LAID}, 1 3/7, 2 4/6, 1 e",
        caption=say("3 + 4 = 7: Player 1 guessed it and moves 3"),
        shows=say("Player 1 showed 3 and guessed the total, 7, so moves 3 squares to d1."),
    ),
)

_TRAIL = Page(
    slug="trail",
    label=say("Trail"),
    text=lines(
        say(
            "With `trail`, tokens leave a trail that nobody may enter, not even its owner. All "
            "the details are ours [house]:"
        ),
        say("- Each square you enter becomes trail, except start corners."),
        say(
            "- You stop short of trail, a wall or one of your own things. Nothing bounces, and "
            "exits work as ever."
        ),
        say(
            "- You can only choose a direction that lets you move or leave. With none you are "
            "skipped, which does not count as a move. In morra you still throw, and your way is "
            "checked when your move comes."
        ),
        say("- When nobody can move, the game ends and the things are counted."),
    ),
    diagram=_diagram(
        options={"trail": True},
        actions=f"{_LAID}, 1 e, roll 3, 2 n, roll 2, 1 s, roll 6, 2 w, roll 6",
        caption=say("Player 2 rolls 6, but the trail stops them on e6"),
        shows=say("Player 2 rolls 6 west from h6, and stops on e6 because d6 is trail."),
    ),
)

_EXTRAS = Page(
    slug="extras",
    label=say("Extras"),
    text=lines(
        say(
            "**Return home.** With `return_home`, your exit is the corner where you started. It "
            "is shut, like any wall, until you hold one thing per seat ({needed} in a game of "
            "two) or none is left for you to take [house]. Things from the same move count.",
            needed=Shop().players,
        ),
        say(
            "**One leg.** With `one_leg`, you all play standing on one leg, on your honour, and "
            "no other rule changes. If you topple, tap **Put my foot down**, which resigns [house]."
        ),
        say("You can mix any of the variants."),
    ),
    diagram=_diagram(
        options={"return_home": True},
        actions=f"{_LAID}, 1 s, roll 3, 2 n, roll 2, 1 e, roll 4, 2 w, roll 6",
        caption=say("Return home: 2 things open your own corner"),
        shows=say("Player 1 holds 2 things, so a1 is open. Player 2 holds 1, so h8 is shut."),
    ),
)

_PLAYERS = Page(
    slug="players",
    label=say("3–4 players"),
    text=lines(
        say(
            "Set `players` to 3 or 4. Player 3 starts top right and Player 4 bottom left. You "
            "collect from all the others, and `return_home` is always on (see Extras)."
        ),
        say("- With a stake, the bot lays out all the things at random [house]."),
        say(
            "- You can drop out at any time, and play goes on while two remain [house]. Your "
            "token goes and you cannot win, but your things, trail and corner stay. If it was "
            "your turn, it passes on. In morra, hands that are not yet shown are thrown again; "
            "moves that are already won stand. Computers do not play on without a person."
        ),
    ),
    diagram=_diagram(
        options={"players": 4},
        actions="1 e2, 2 d1, 3 b2, 4 g2, 1 b7, 2 a4, 3 d6, 4 c3, 1 g4, 2 e5, 3 g7, 4 f5, "
        "1 c5, 2 f7, 3 e3, 4 e8, 1 s, roll 3, 2 w, roll 3, 3 s, roll 2, 4 e, roll 2",
        caption=say("Each exit stays shut until its owner holds 4"),
        shows=say("Four players have had a turn each. Nobody holds 4 things, so no exit is open."),
    ),
)

_CLOCK = clock_page(
    _diagram(
        actions=f"{_LAID}, 1 s, roll 2, 2 n, roll 4, 1 e, roll 2, 2 w, roll 2, 1 s, roll 1, "
        "2 timeout",
        caption=say("Out of time: Player 2 is out, Player 1 wins"),
        shows=say("Player 2 timed out, so Player 1 wins even with fewer things."),
    )
)

CHAPTER = Chapter(
    game="sales",
    title=SalesPresenter.title,
    summary=say(
        "**Season Sales** is a dash through a shop for two to four. Grab more bargains than "
        "anyone else, then run for the exit."
    ),
    pages=(_BASICS, _MOVING, _ENDINGS, _MORRA, _TRAIL, _EXTRAS, _PLAYERS, _CLOCK),
)
