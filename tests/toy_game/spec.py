from bot.core.i18n import phrase
from bot.core.options import Option
from bot.features.boards.views.game_spec import GameSpec
from tests.toy_game.rules import Hopscotch, choose_hop
from tests.toy_game.views import HopscotchPresenter, chapter

HOPSCOTCH = GameSpec(
    rules=(Hopscotch,),
    presenter=HopscotchPresenter,
    player=choose_hop,
    chapter=chapter,
    description=phrase("Challenge someone to Hopscotch."),
    options=(
        Option("length", int, phrase("How many squares."), 7, (3, 12)),
        Option("stake", int, phrase("What the loser pays."), 0, (0, None)),
    ),
)
