"""Season Sales, as the bot hosts it."""

from bot.computer.sales import choose_in_sales
from bot.computer.sales.judge import JUDGE
from bot.core.i18n import phrase
from bot.core.options import Option
from bot.features.boards.views.game_spec import GameSpec
from bot.features.sales.views.lessons import lessons
from bot.features.sales.views.presenter import SalesPresenter
from bot.features.sales.views.rulebook import chapter
from bot.games.sales import Sales, SalesRules1
from bot.games.sales.shop import PLAYERS, SIDES

_PLAYERS = phrase("How many players. Default: 2.")
_MOVES = phrase("What decides how far you move. Default: the die.")
_STAKE = phrase("Crowns that each player pays into the pot. Default: none.")
_SIDE = phrase("How many squares wide the shop is. Default: 8.")
_TRAIL = phrase("Tokens leave a trail that nobody may cross. Default: no.")
_HOME = phrase("Leave by your own corner, once you hold enough things. Default: no.")
_LEG = phrase("Everyone plays standing on one leg. Put your foot down, and you lose. Default: no.")
_WAYS = {
    "dice": phrase("dice: a die, about 9 turns each"),
    "morra": phrase("morra: secret hands, about 50 rounds"),
    "quick-morra": phrase("quick-morra: secret hands, about 11 rounds"),
}

SALES = GameSpec(
    rules=(SalesRules1, Sales),
    presenter=SalesPresenter,
    player=choose_in_sales,
    chapter=chapter,
    judge=JUDGE,
    lessons=lessons,
    description=phrase(
        "Challenge someone to Season Sales: collect the most things, then leave the shop."
    ),
    options=(
        Option("players", int, _PLAYERS, PLAYERS[0], (PLAYERS[0], PLAYERS[-1])),
        Option("moves", str, _MOVES, "dice", choices=_WAYS),
        Option("stake", int, _STAKE, 0, (0, None)),
        Option("side", int, _SIDE, SIDES[0], (SIDES[0], SIDES[-1])),
        Option("trail", bool, _TRAIL, False),
        Option("return_home", bool, _HOME, False),
        Option("one_leg", bool, _LEG, False),
    ),
)
