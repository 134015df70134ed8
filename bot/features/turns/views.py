"""Short private messages around a game."""

from collections.abc import Sequence

from bot.core.i18n import agreeing, phrase, say
from bot.core.refusals import NotAllowed, refusal
from bot.core.screen import Button, Screen, Tone, in_rows
from bot.core.words import COMPASS, crowns, lines, sentences, thrown, to_board
from bot.features.boards.model import Verb
from bot.features.boards.views.board import game_name, presenter, result, standing, whereabouts
from bot.features.boards.views.match_view import MatchView
from bot.games import Action, Direction, Ending, Hand, Unreadable
from bot.games.actions import Move

VOID = "void"
MOST_GAMES_OFFERED = 10

ORDER_CANCELLED = phrase("I will make no more moves for you.")
COMPUTER_PLAYS_ON = phrase("The computer is ahead, so it will not agree to stop.")
DM_HELP = phrase(
    "Here I only read moves for morra games. To start a game, type `/help` in a server."
)
DM_HELP_FOR_SEVERAL = phrase(
    "You have several games. Use a board's buttons, or type your fingers and guess, like `3 7`."
)


def moved(match: MatchView, moves: Sequence[Move], *, in_dm: bool) -> str:
    """The answer to a typed move. The board follows it."""
    if isinstance(hand := moves[0], Hand):
        what = thrown(hand)
    else:
        what = say("You played `{move}`.", move=typed(moves))
    place = say("**{game}** {where}:", game=game_name(match), where=whereabouts(match))
    return sentences(place if in_dm else "", what, standing(match) if match.view.outcome else "")


def not_moved(match: MatchView, seat: int, why: str, link: str) -> str:
    if seat in match.view.waiting:
        return sentences(why, say("Nothing was played, and it is still your turn."), to_board(link))
    return sentences(why, standing(match), to_board(link))


def not_read(match: MatchView, seat: int, link: str) -> str:
    how = presenter(match).how_to_type() if seat in match.view.waiting else ""
    return not_moved(match, seat, sentences(refusal(Unreadable("unreadable_move")), how), link)


def how_to_undo(match: MatchView, seat: int, link: str) -> str:
    if match.view.can_undo(seat):
        how = say("To undo your step, tap **Undo step** on the board.")
    elif match.tournament:
        how = refusal(NotAllowed("tournament_game"))
    elif seat not in match.may_take_back:
        how = refusal(NotAllowed("nothing_to_take_back"))
    elif match.people_in == (seat,):
        how = say("To undo your last turn, tap **Take back** on the board.")
    else:
        how = say("To ask for your last turn back, tap **Take back** on the board.")
    return sentences(how, to_board(link))


def typed(moves: Sequence[Move]) -> str:
    """Moves in a form that is plain to read and can be typed back."""
    return " ".join(
        say(COMPASS[move]) if isinstance(move, Direction) else str(move) for move in moves
    )


def which_game(matches: Sequence[MatchView], hand: Hand) -> Screen:
    matches = matches[:MOST_GAMES_OFFERED]
    choices = (f"- **{game_name(match)}** {whereabouts(match)}"[:180] for match in matches)
    buttons = (
        Button(say("Game {number}", number=match.number), match.press(Verb.TYPED_HAND, hand))
        for match in matches
    )
    ask = say("Several games are waiting for your hand. Which one is `{hand}` for?", hand=hand)
    return Screen(lines(ask, *choices), rows=in_rows(buttons))


def confirm_resigning(match: MatchView, seat: int, note: str = "") -> Screen:
    cost = match.view.cost_of_resigning(seat, match.wager)
    if cost is None and match.tournament:
        price = say("You would lose by forfeit.")
    elif cost is None:
        price = say("It has only just begun, so nobody would win or pay.")
    elif cost:
        price = say("You would lose the game and pay **{cost}**.", cost=crowns(cost))
        if outcome := match.view.play(Action(seat, Ending.RESIGN)).outcome:
            price = sentences(price, presenter(match).reckoning(outcome))
    else:
        price = say("You would lose the game, but no crowns.")
    ask = say("Give up **{game}**?", game=game_name(match))
    if len(match.view.still_in) > 2 and match.people_in != (seat,) and cost is not None:
        price = sentences(price, say("The others would go on."))
    agreed = VOID if cost is None else cost
    resign = Button(say("Resign"), match.press(Verb.RESIGN, agreed), Tone.DANGER)
    return _question(match, lines(note, sentences(ask, price)), resign)


def _question(match: MatchView, text: str, yes: Button) -> Screen:
    """Its bottom row comes where the board's was, so a second tap there must do no harm."""
    no = Button(say("Back to the game"), match.press(Verb.PLAY_ON), Tone.QUIET)
    return Screen(text, rows=((yes,), (no,)))


def after_asking(match: MatchView, seat: int) -> str:
    """What a private question turns into, whichever button was pressed and however often."""
    if outcome := match.view.outcome:
        over = say("**{game}** is over.", game=game_name(match))
        return lines(over, result(presenter(match), outcome))
    if seat not in match.view.still_in:
        return say("You are out of **{game}**. The others go on.", game=game_name(match))
    return sentences(say("**{game}** goes on.", game=game_name(match)), standing(match))


def confirm_calling_off(match: MatchView) -> Screen:
    ask = say("Stop **{game}**? The computer agrees. Nobody would win.", game=game_name(match))
    stop = Button(say("Call it off"), match.press(Verb.CALL_OFF_NOW), Tone.DANGER)
    return _question(match, ask, stop)


def offered_to_call_off(match: MatchView) -> Screen:
    others = tuple(seat for seat in match.people_in if seat not in match.calling_off)
    text = agreeing(
        "You offer to stop **{game}**. {names} must tap **Call it off** too. If they move instead, "
        "your offer ends. The clock keeps running.",
        len(others),
        game=game_name(match),
        names=presenter(match).names(others),
    )
    return Screen(text, rows=((Button(say("Cancel my offer"), match.press(Verb.RETRACT)),),))


REFUSALS = {
    "nothing_follows": phrase("No square comes after that direction. Send the direction alone."),
    "no_order_to_cancel": phrase("I am not moving for you, so there is nothing to cancel."),
    "round_not_shown": phrase(
        "I made no move, because I have not shown you the new board yet. Wait for "
        "it, then type your move again."
    ),
    "no_hand_due": phrase("None of your games is waiting for a hand, so that one was not thrown."),
    "tournament_game": phrase("A tournament's game has no take-backs, and can't be called off."),
    "cost_changed": phrase("The cost has changed since I asked."),
    "computer_plays_on": phrase("The computer is now ahead, so it will not agree to stop."),
}
