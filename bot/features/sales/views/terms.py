"""What a challenge to Season Sales says of its options."""

from bot.core.i18n import listed, phrase, plural, say
from bot.core.words import crowns, sentences, things
from bot.games.position import Wager
from bot.games.sales import Sales
from bot.games.sales.shop import Shop

_HOW_TO_MOVE = {
    "dice": phrase("On your turn, choose a direction. The die says how far you go."),
    "morra": phrase(
        "Each round, everyone secretly shows some fingers and guesses the total. Guess right, "
        "and you move one square for each of your fingers."
    ),
    "quick-morra": phrase(
        "Each round, everyone secretly shows some fingers and guesses the total. Guess "
        "closest, and you move one square for each of your fingers."
    ),
}
_MOVES = {
    "dice": phrase("with the die"),
    "morra": phrase("with morra"),
    "quick-morra": phrase("with quick morra"),
}


def how_to_play(view: Sales, wager: Wager) -> str:
    shop = view.shop
    if view.opening_order(wager):
        aim = phrase(
            "I lay {things} for each of you, at random. Collect the other players' things."
        )
    elif shop.players > 2:
        aim = phrase("Lay {things} in the shop. Then collect the other players' things.")
    else:
        aim = phrase("Lay {things} in the shop. Then collect your opponent's things.")
    trail = say("You leave a trail. Any trail, a wall or your own thing stops you.")
    home = say(
        "Your exit is your own corner. It opens when you have {things}.",
        things=things(shop.players),
    )
    one_leg = say("Play standing on one leg. If your foot goes down, tap **Put my foot down**.")
    return sentences(
        say(aim, things=things(shop.things_each)),
        say("When someone leaves the shop, whoever has the most wins."),
        say(_HOW_TO_MOVE[shop.moves]),
        trail if shop.trail else "",
        home if shop.return_home else "",
        one_leg if shop.one_leg else "",
    )


def variant(shop: Shop) -> str:
    parts = [
        plural("{count} player", "{count} players", shop.players) if shop.players > 2 else "",
        say("{side}×{side} {moves}", side=shop.side, moves=say(_MOVES[shop.moves])),
        say("trail") if shop.trail else "",
        say("return home") if shop.return_home else "",
        say("on one leg") if shop.one_leg else "",
    ]
    return listed(filter(None, parts), "unit")


def stakes(shop: Shop, wager: Wager) -> str:
    return say(
        "Each of you pays **{stake}** into a pot. The winner takes all {pot}.",
        stake=crowns(wager.hold),
        pot=crowns(wager.hold * shop.players),
    )
