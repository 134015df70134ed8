"""Help for a Season Sales player: a hint in words, and a newcomer's tips."""

from collections.abc import Sequence

from bot.core.i18n import phrase, say
from bot.core.words import COMPASS, fingers, sentences, things
from bot.features.boards.views.presenter import Advice
from bot.games import Direction, Hand, Square
from bot.games.actions import Move
from bot.games.sales import Sales
from bot.games.sales.rules import Due


def advise(view: Sales, move: Move) -> Advice:
    match move:
        case Direction():
            way = say(COMPASS[move])
            sentence = sentences(say("I would go {way}.", way=way), _what_comes_of(view, move))
            return Advice(sentence, say("Hint: go {way}", way=way))
        case Hand():
            data = {"fingers": fingers(move.fingers), "guess": move.guess}
            return Advice(
                say("I would show {fingers} and guess {guess}. Other hands are good too.", **data),
                say("Hint: show {fingers}, guess {guess}", **data),
            )
    sentence = say("I would lay a thing on {at}.", at=move)
    return Advice(sentence, say("Hint: lay it on {at}", at=move))


def hand_in_words(move: Move) -> str:
    if not isinstance(move, Hand):
        return ""
    return say("{fingers}, guessing {guess}", fingers=fingers(move.fingers), guess=move.guess)


def _what_comes_of(view: Sales, heading: Direction) -> str:
    reveal = view.reveal
    lengths = [reveal.hands[view.mover].fingers] if reveal else range(1, 7)
    dashes = {steps: view.floor.dash(view.mover, heading, steps)[1] for steps in lengths}
    leaving = [steps for steps, dash in dashes.items() if dash.left_by]
    taking = [steps for steps, dash in dashes.items() if dash.collected]
    if not reveal:
        return sentences(
            *(say("A roll of {n} or more collects a thing.", n=n) for n in taking[:1]),
            *(say("A roll of {n} or more leaves the shop.", n=n) for n in leaving[:1]),
        )
    (dash,) = dashes.values()
    return sentences(
        say(
            phrase("That leaves the shop.") if leaving else phrase("That ends on {at}."),
            at=dash.path[-1],
        ),
        say("It collects {things}.", things=things(len(dash.collected))) if taking else "",
    )


def tip(view: Sales, made: Sequence[type], *, guessing: bool) -> str:
    if view.due is Due.THING and Square not in made:
        return say("Others will try to collect your things. Lay them where they are hard to reach.")
    if view.due is Due.HANDS and Hand not in made:
        if guessing:
            return say("Count your own fingers too. Your hand is secret until all have thrown.")
        return say("Tap your fingers, then your guess. Or type both in my DM, like `3/7`.")
    if view.due is Due.DIRECTION and Direction not in made:
        if view.shop.trail:
            return say("You collect each thing that you pass. You can't cross any trail.")
        return say("You collect each thing that you pass. Leave only when you have the most.")
    return ""
