"""Boards with as much to tell as can be."""

from dataclasses import replace
from random import Random

from bot.features.boards.views.match_view import MatchView, Player, TurnClock
from bot.features.standings.model import Rating, RatingChange
from bot.games import new_game
from bot.games.position import Wager
from tests.support.random_play import random_game


def table(game, viewer=None):
    """With everything as long, and as many buttons, as can be."""
    view = game.view(viewer)
    wager = Wager(1000, 300 if view.game == "blockade" else None)
    return MatchView(
        view=view,
        viewer=viewer,
        players=tuple(Player("*" * 31 + str(seat), "name", 10**18 + seat) for seat in view.seats),
        number=10**9,
        wager=wager,
        winnings=view.winnings(wager),
        ratings=(RatingChange(1000, Rating(1100), repeat=100),) * len(view.seats),
        drop_outs=game.drop_outs,
        clock=TurnClock(60, 10**10, view.waiting),
        calling_off=view.still_in[1:],
        newcomers=dict.fromkeys(view.seats, ()),
        server="_" * 100,
        channel_id=10**18,
    )


def pressable(screen, verb):
    buttons = [button for row in screen.rows for button in row]
    return [
        b.press.argument for b in buttons if b.enabled and b.press.verb is verb and b.press.argument
    ]


def some_states(set_up):
    games = list(random_game(set_up, seed=6, drop_outs=0.002))
    return [*games[:2], *Random(6).sample(games, min(12, len(games))), *games[-2:]]


def fullest_shop(rows):
    options = {"side": 16, "players": 4, "moves": "morra", "trail": True}
    game = new_game("sales", options)
    # Stripes across the columns are the trail that takes the most words.
    shop = game.position.shop
    free = [at for at in shop.grid.squares() if at not in shop.starts]
    trail = {at: 1 for at in free if rows[at.row % len(rows)] == "#"}
    far = sorted((at for at in free if at not in trail), key=lambda at: -at.row)
    for count, square in enumerate(far[:32]):
        game = game.play(f"{count % 4 + 1} {square}")
    floor = replace(game.position.floor, trail=trail)
    return replace(game, position=replace(game.position, floor=floor))
