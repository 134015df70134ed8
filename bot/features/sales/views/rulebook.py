"""Season Sales' pages."""

from functools import partial

from bot.core.i18n import say
from bot.features.boards.views.rulebook import Chapter, Diagram, RulesPage, clock_page
from bot.features.sales.views.presenter import SalesPresenter
from bot.games.sales.morra import MOST_FINGERS
from bot.games.sales.rules import MOVES_A_SEAT, ROUND_LIMIT
from bot.games.sales.shop import SIDES, Shop

# The two-player diagrams share one lay-out, so that a reader learns the shop once.
_LAID = "1 e2, 2 d1, 1 b7, 2 a4, 1 g4, 2 e4, 1 c6, 2 f7"
_diagram = partial(Diagram, game="sales", options={})


def chapter() -> Chapter:
    basics = RulesPage(
        slug="basics",
        label=say("Basics"),
        text=say(
            "Collect more **things** than anyone else. Then leave the shop.\n"
            "1. First, take turns to **lay** your things. The others will try to collect them.\n"
            "2. On your turn, choose a **direction**. The die says how far. Walls turn you back.\n"
            "3. You **collect** each thing that you pass, unless you laid it.\n"
            "4. To **leave**, move past your exit. Then the player with the most things wins."
        ),
        diagram=_diagram(
            actions=_LAID,
            caption=say("Each has laid 4 things for the other to collect"),
            shows=say("Player 1 wants the blue things that Player 2 laid, then the exit on h8."),
        ),
    )
    shop = RulesPage(
        slug="shop",
        label=say("Shop"),
        text=say(
            "- `side` is how wide the shop is: {least} squares, or up to {most} [house]. North is "
            "up, and a1 is top left.\n"
            "- Player 1 starts top left, and Player 2 bottom right. Your exit is the corner where "
            "the other starts.\n"
            "- Seats are chosen at random. In a rematch they move round by one [house].\n"
            "- Each player has half as many things as the shop is wide, rounded down [house]. Lay "
            "them on empty squares, but not on a start corner.\n"
            "- **Scatter the rest** lays yours at random.",
            least=SIDES[0],
            most=SIDES[-1],
        ),
        diagram=_diagram(
            actions="1 e2, 2 d1, 1 b7",
            caption=say("Take turns to lay your things"),
            shows=say("Player 1 has laid things on e2 and b7. Player 2 lays the next."),
        ),
    )
    moving = RulesPage(
        slug="moving",
        label=say("Moving"),
        text=say(
            "Choose north, south, east or west. Then I roll the die, and you go that many "
            "squares.\n"
            "- **Collect** every thing you pass over or stop on, unless you laid it. Your own "
            "stay where they are.\n"
            "- **Bounce:** at a wall you turn round, and go back for the rest of the roll.\n"
            "- Tokens never block each other, and can share a square [house]."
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
    endings = RulesPage(
        slug="endings",
        label=say("Endings"),
        text=say(
            "To leave, move past your exit, through either wall. Stopping on it is not enough, "
            "and you cannot choose to stay [house]. Leaving ends the game.\n"
            "- **The most things wins.** In a tie, the player who left wins. If they are not in "
            "the tie, the win is shared [house].\n"
            "- The game also ends after {moves} moves for each player, or {rounds} rounds of "
            "morra [house].\n"
            "- If you resign or run out of time, you lose. Before all the things are laid, nobody "
            "wins [house].\n"
            "- With a `stake` [house], everyone pays it into a pot. The winners share the pot. "
            "Any crowns left over go to the one in the lowest seat.",
            moves=MOVES_A_SEAT,
            rounds=ROUND_LIMIT,
        ),
        diagram=_diagram(
            actions=f"{_LAID}, 1 s, roll 3, 2 n, roll 4, 1 s, roll 4, 2 w, roll 3, 1 e, roll 5, "
            "2 n, roll 2, 1 e, roll 3",
            caption=say("Player 1 leaves first, but Player 2 has more"),
            shows=say("From f8, a 3 takes Player 1 out, and Player 2 wins by 2 things to 1."),
        ),
    )
    morra = RulesPage(
        slug="morra",
        label=say("Morra"),
        text=say(
            "With `moves: morra` there is no die. Each round, everyone secretly throws a "
            "**hand**: 0 to {most} fingers, and a guess at the total of all the fingers. The "
            "guess must be possible [house].\n"
            "- If you guess right, choose a direction. You go one square for each of **your own "
            "fingers**.\n"
            "- If several are right, all move. Player 1 is first in round 1, Player 2 in round 2, "
            "and so on [house].\n"
            "- `moves: quick-morra` [house] uses 1 to {most} fingers, and the closest guess "
            "wins.\n"
            "Tap **Throw here** on the board, or use my DM. There you can also type `3 7`, for 3 "
            "fingers and a guess of 7.",
            most=MOST_FINGERS,
        ),
        diagram=_diagram(
            options={"moves": "morra"},
            actions=f"{_LAID}, 1 3/7, 2 4/6, 1 e",
            caption=say("3 + 4 = 7: Player 1 guessed it and moves 3"),
            shows=say("Player 1 showed 3 and guessed the total, 7, so moves 3 squares to d1."),
        ),
    )
    trail = RulesPage(
        slug="trail",
        label=say("Trail"),
        text=say(
            "With `trail`, tokens leave a trail. Nobody may enter any trail. We added these "
            "details [house]:\n"
            "- Each square you enter becomes trail, except start corners.\n"
            "- You stop before trail, a wall or one of your own things. You never bounce.\n"
            "- If you cannot move, your turn is skipped. In morra you still throw, or tap **Throw "
            "at random** and I throw for you.\n"
            "- When nobody can move, the game ends and the things are counted."
        ),
        diagram=_diagram(
            options={"trail": True},
            actions=f"{_LAID}, 1 e, roll 3, 2 n, roll 2, 1 s, roll 6, 2 w, roll 6",
            caption=say("Player 2 rolls 6, but the trail stops them on e6"),
            shows=say("Player 2 rolls 6 west from h6, and stops on e6 because d6 is trail."),
        ),
    )
    extras = RulesPage(
        slug="extras",
        label=say("Extras"),
        text=say(
            "**Return home.** With `return_home`, your exit is the corner where you started. It "
            "opens when you have one thing for each player ({needed} in a game of two), or when "
            "none is left for you [house]. Things from the same move count.\n"
            "**One leg.** With `one_leg`, you all play standing on one leg. If your foot goes "
            "down, tap **Put my foot down**, which resigns [house].\n"
            "You can mix any of the options.",
            needed=Shop().players,
        ),
        diagram=_diagram(
            options={"return_home": True},
            actions=f"{_LAID}, 1 s, roll 3, 2 n, roll 2, 1 e, roll 4, 2 w, roll 6",
            caption=say("Return home: 2 things open your own corner"),
            shows=say("Player 1 holds 2 things, so a1 is open. Player 2 holds 1, so h8 is shut."),
        ),
    )
    players = RulesPage(
        slug="players",
        label=say("3–4 players"),
        text=say(
            "Set `players` to 3 or 4. Player 3 starts top right and Player 4 bottom left. You "
            "collect from all the others, and `return_home` is always on (see Extras).\n"
            "- With a stake, I lay all the things at random [house].\n"
            "- If you resign or run out of time, the others go on [house]. Your things, trail and "
            "corner stay.\n"
            "- In morra they then throw again. If the hands were already shown, they first make "
            "the moves that they won [house]."
        ),
        diagram=_diagram(
            options={"players": 4},
            actions="1 e2, 2 d1, 3 b2, 4 g2, 1 b7, 2 a4, 3 d6, 4 c3, 1 g4, 2 e5, 3 g7, 4 f5, "
            "1 c5, 2 f7, 3 e3, 4 e8, 1 s, roll 3, 2 w, roll 3, 3 s, roll 2, 4 e, roll 2",
            caption=say("Each exit stays shut until its owner holds 4"),
            shows=say(
                "Four players have had a turn each. Nobody holds 4 things, so no exit is open."
            ),
        ),
    )
    clock = clock_page(
        _diagram(
            actions=f"{_LAID}, 1 s, roll 2, 2 n, roll 4, 1 e, roll 2, 2 w, roll 2, 1 s, roll 1, "
            "2 timeout",
            caption=say("Out of time: Player 2 is out, Player 1 wins"),
            shows=say("Player 2 ran out of time, so Player 1 wins even with fewer things."),
        )
    )
    return Chapter(
        game="sales",
        title=say(SalesPresenter.title),
        summary=say(
            "**Season Sales** is a run through a shop for two to four. Collect more things than "
            "anyone else, then leave."
        ),
        pages=(basics, shop, moving, endings, morra, trail, extras, players, clock),
    )
