"""A hint in Season Sales, in words."""

from bot.core.i18n import phrase, say
from bot.core.words import COMPASS, fingers, sentences, things
from bot.features.boards.views.presenter import Advice
from bot.games import Direction, Hand
from bot.games.actions import Move
from bot.games.sales import Sales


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
