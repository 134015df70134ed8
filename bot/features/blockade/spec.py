"""Blockade, as the bot hosts it."""

from collections.abc import Mapping
from typing import Any

from bot.computer.blockade import choose_in_blockade
from bot.computer.blockade.judge import JUDGE
from bot.core.i18n import phrase
from bot.core.options import Option
from bot.features.blockade.views.lessons import lessons
from bot.features.blockade.views.presenter import BlockadePresenter
from bot.features.blockade.views.rulebook import chapter
from bot.features.boards.views.game_spec import GameSpec
from bot.games.blockade import Blockade
from bot.games.blockade.pitch import SIZES
from bot.games.blockade.rules import DEFAULT_CAP
from bot.games.position import HIGHEST_CAP


def _read_options(given: dict[str, Any]) -> Mapping[str, object]:
    long, short = map(int, given["size"].split("x"))
    return {"long": long, "short": short, "bandages": given["bandages"]}


_STAKE = phrase("Crowns that the loser pays for each tile they had left to go. Default: none.")
_CAP = phrase(
    "The most tiles that are paid for. Stake × cap is held from each player. Default: 30."
)
_SIZES = {f"{long}x{short}": f"{long}x{short}" for long, short in SIZES}

BLOCKADE = GameSpec(
    rules=(Blockade,),
    presenter=BlockadePresenter,
    player=choose_in_blockade,
    chapter=chapter,
    judge=JUDGE,
    lessons=lessons,
    description=phrase("Challenge someone to Blockade: race to your flag and block their way."),
    options=(
        Option("stake", int, _STAKE, 0, (0, None)),
        Option("cap", int, _CAP, DEFAULT_CAP, (1, HIGHEST_CAP)),
        Option("size", str, phrase("The pitch, in tiles. Default: 14x9."), "14x9", choices=_SIZES),
        Option("bandages", bool, phrase("Play on the border as well. Default: no."), False),
    ),
    read_options=_read_options,
)
