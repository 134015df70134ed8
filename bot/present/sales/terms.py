"""What a challenge to Season Sales says of its options."""

from bot.games.position import Wager
from bot.games.sales import Sales
from bot.games.sales.shop import Shop
from bot.present.words import crowns, say, sentences, things

_HOW_TO_MOVE = {
    "dice": "On your turn, choose a direction and the die says how far.",
    "morra": "Each round everyone secretly shows some fingers and guesses the total. Guess right "
    "and you move as far as your own fingers.",
    "quick-morra": "Each round everyone secretly shows some fingers and guesses the total. Whoever "
    "is closest moves as far as their own fingers.",
}
_MOVES = {"dice": "with the die", "morra": "with morra", "quick-morra": "with quick morra"}


def how_to_play(view: Sales, wager: Wager) -> str:
    shop = view.shop
    if view.opening_order(wager):
        aim = "I lay out {things} for each of you, at random. Dash about collecting the others'."
    elif shop.players > 2:
        aim = "Lay out {things}, then dash about collecting the ones that the others laid."
    else:
        aim = "Lay out {things}, then dash about collecting the ones your opponent laid."
    trail = say(
        "Tokens leave a trail. Any trail, a wall or your own thing stops you, and the game also "
        "ends when nobody can move."
    )
    home = say(
        "Your exit is your own corner, and opens once you hold {things}.",
        things=things(shop.players),
    )
    one_leg = say(
        "Everyone plays standing on one leg, on their honour: **Put my foot down** is resigning."
    )
    return sentences(
        say(aim, things=things(shop.things_each)),
        say("When someone runs out through their exit, whoever has the most wins."),
        say(_HOW_TO_MOVE[shop.moves]),
        trail if shop.trail else say("Walls bounce you back."),
        home if shop.return_home else "",
        one_leg if shop.one_leg else "",
    )


def variant(shop: Shop) -> str:
    parts = [
        say("{players} players", players=shop.players) if shop.players > 2 else "",
        say("{side}×{side} {moves}", side=shop.side, moves=say(_MOVES[shop.moves])),
        say("trail") if shop.trail else "",
        say("return home") if shop.return_home else "",
        say("on one leg") if shop.one_leg else "",
    ]
    return ", ".join(part for part in parts if part)


def stakes(shop: Shop, wager: Wager) -> str:
    return say(
        "Each of you pays **{stake}**, the most you can lose, into a pot of {pot} that the winner "
        "takes.",
        stake=crowns(wager.hold),
        pot=crowns(wager.hold * shop.players),
    )
