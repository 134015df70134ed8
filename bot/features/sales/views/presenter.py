"""What a Season Sales player is asked, and the buttons that answer it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from bot.core.i18n import listed, phrase, plural, say
from bot.core.screen import Button, Controls
from bot.core.words import MARKS, fingers, lines, sentences, squares, things, thrown
from bot.features.boards.model import Verb
from bot.features.boards.views.presenter import Advice, Presenter
from bot.features.sales.views import advice, ending, layout, reasons, story, terms
from bot.features.sales.views.scene import shop_scene
from bot.games import Hand, Outcome
from bot.games.actions import Move
from bot.games.sales import Sales, morra
from bot.games.sales.rules import SCATTER, THROW_AT_RANDOM, Due
from bot.games.squares import column_name
from renderers import Choice, SalesScene, ShownHand


class SalesPresenter(Presenter[Sales]):
    title = phrase("Season Sales")
    blurb = phrase("Two to four players run through a shop and collect the most things.")
    ended_too_early = phrase("Nobody wins: the game ended before all the things were laid.")

    def how_to_play(self) -> str:
        return terms.how_to_play(self.view, self.match.wager)

    def variant(self) -> str:
        return terms.variant(self.view.shop)

    def stakes(self) -> str:
        return terms.stakes(self.view.shop, self.match.wager)

    def story(self) -> str:
        view, dropped = self.view, self.drop_outs()
        if view.outcome or not dropped:
            return story.tell(view, self.match, self.name)
        if view.due is Due.HANDS:
            return sentences(dropped, say("The others go on, and all throw a new hand."))
        return sentences(dropped, say("The others go on."))

    def tip(self, seat: int, made: Sequence[type]) -> str:
        return advice.tip(self.view, made, guessing=self._fingers is not None)

    def advice(self, moves: Sequence[Move]) -> Advice:
        view, seat = self.view, self.match.viewer or self.view.mover
        what, caption = advice.advise(view, moves[0])
        why = sentences(what, reasons.why_hinted(view, seat, moves[0]))
        return Advice(lines(why, reasons.threat(view, seat, self.name)), caption)

    def turn_in_words(self, moves: Sequence[Move]) -> str:
        return advice.hand_in_words(moves[0]) or super().turn_in_words(moves)

    def why_better(self, seat: int, better: Sequence[Move], played: Sequence[Move]) -> str:
        return reasons.why_better(self.view, seat, better[0], played[0])

    def hint_scene(self, seat: int, moves: Sequence[Move]) -> SalesScene:
        hands = tuple(
            ShownHand(seat=seat, fingers=hand.fingers, label=say("guess {n}", n=hand.guess))
            for hand in moves
            if isinstance(hand, Hand)
        )
        return replace(self.own_scene(), dashes=(), die=None, last_thing=None, hands=hands)

    def ordered(self, order: str) -> str:
        if order == THROW_AT_RANDOM:
            return say("I will throw your hands at random, until you tap **Cancel throwing**.")
        return say("I will lay the rest of your things at random.")

    def how_to_type(self) -> str:
        if self.view.due is Due.THING:
            return say("Type a square, like `c3`.")
        if self.view.due is Due.HANDS:
            return say("Type your fingers and your guess, like `3 7`.")
        return say("Type a direction, like `east`.")

    def resign_label(self) -> str:
        return say("Put my foot down") if self.view.shop.one_leg else super().resign_label()

    def rules_page(self) -> str:
        return "sales/morra" if self.view.due is Due.HANDS else super().rules_page()

    def position(self) -> str:
        return layout.described(self.view, self.name)

    def details(self) -> Sequence[str]:
        aim = "" if self.view.outcome else say("Each collects the things that the others laid.")
        return layout.ways(self.view), self.story(), aim

    def now(self) -> str:
        view = self.view
        if self._throwing:
            return self.ask()
        if view.due is Due.DIRECTION and view.reveal:
            far = squares(view.reveal.hands[view.mover].fingers)
            return say("It is {name}'s turn to move {far}.", name=self.name(view.mover), far=far)
        return self.whose_turn()

    def stage(self) -> str:
        view = self.view
        if view.reveal:
            return say("Round {round}", round=view.reveal.round)
        return say("Move {move}", move=view.played) if view.played else say("Laying out the things")

    def round_in_play(self) -> str:
        has_one = self.view.shop.morra and self.view.due is not Due.THING
        return say("Round {round}", round=self.view.round) if has_one else ""

    def pause(self) -> int:
        view = self.view
        if view.sealed or (view.due is Due.ROLL and not self.match.drop_outs):
            return 0
        if view.dashes or self.match.drop_outs:
            return 1200
        return 900 if view.reveal and view.due is Due.DIRECTION else 400

    def importance(self) -> int:
        view = self.view
        if self.match.drop_outs or any(dash.collected for dash in view.dashes[-1:]):
            return 3
        if not view.dashes and not view.reveal:
            return 2
        # The end of a round of morra shows all its moves at once.
        return int(bool(view.dashes) and (view.due is Due.HANDS or not view.shop.morra))

    def diagram(self) -> str:
        return layout.diagram(self.view, self.name)

    @cached_property
    def _due(self) -> Due | None:
        """What this message asks for: nothing, if it is private to someone who must wait."""
        view, viewer = self.view, self.match.viewer
        return view.due if view.waiting and viewer in (None, *view.waiting) else None

    @cached_property
    def _choice(self) -> Choice | None:
        return self.choice(self.view.mover) if self._due is Due.THING else None

    @cached_property
    def _throwing(self) -> bool:
        """Such a message must not change when another hand comes in, or it would drop the pick."""
        return self._due is Due.HANDS and self.match.viewer is not None

    @cached_property
    def _fingers(self) -> int | None:
        picked = (n for n in morra.fingers(self.view.shop) if str(n) == self.pick)
        return next(picked, None) if self._throwing else None

    def whose_turn(self) -> str:
        view = self.view
        templates = {
            Due.THING: phrase("It is {name}'s turn to lay a thing."),
            Due.HANDS: phrase("Round {round} is waiting for {waiting} to throw."),
            Due.DIRECTION: phrase("It is {name}'s turn to choose a direction."),
            Due.ROLL: phrase("The die is about to be rolled for {name}."),
        }
        name, waiting = self.name(view.mover), self.names(view.waiting)
        return say(templates[view.due], name=name, waiting=waiting, round=view.round)

    def ask(self) -> str:
        view = self.view
        if self._choice:
            return self._ask_for_thing(self._choice)
        if self._due is Due.DIRECTION:
            return self._ask_for_direction()
        if self._due is Due.HANDS:
            return self._ask_for_hand()
        if hand := view.hands.get(self.match.viewer or 0):
            return sentences(thrown(hand), self.whose_turn())
        return self.whose_turn()

    def _ask_for_thing(self, choice: Choice) -> str:
        name = self.called(choice.seat)
        if choice.column is not None:
            column = column_name(choice.column)
            return say(
                "{name}, tap the thing's square in column {column}.", name=name, column=column
            )
        return say(
            "{name}, lay a thing ({left} left): tap its column, then its row.",
            name=name,
            left=self.view.to_lay(choice.seat),
        )

    def _ask_for_direction(self) -> str:
        view, seat = self.view, self.view.mover
        if view.reveal:
            far = squares(view.reveal.hands[seat].fingers)
            ask = say(
                "{name}, you move {far}: choose a direction.", name=self.called(seat), far=far
            )
        else:
            ask = say(
                "{name}, your turn: choose a direction and I roll the die.", name=self.called(seat)
            )
        if not view.floor.exit_open(seat):
            template = phrase(
                "Your exit on {exit} opens when you have {needed}, or none is left for you."
            )
        elif view.floor.tokens[seat - 1] == view.shop.exit(seat):
            template = phrase("You are on your exit. Move into a wall to leave and end the game.")
        elif view.reveal:
            template = phrase("To leave, move past {exit}.")
        else:
            template = phrase("To leave, roll past {exit}.")
        needed = things(view.shop.players)
        # Things wear the colour of who laid them, and newcomers run for their own.
        others = tuple(each for each in view.seats if each != seat)
        marks = "".join(MARKS[each] for each in others)
        aim = say(
            "Collect the {marks} things, laid by {names}.", marks=marks, names=self.names(others)
        )
        return sentences(ask, aim, say(template, exit=view.shop.exit(seat), needed=needed))

    def _ask_for_hand(self) -> str:
        view = self.view
        if self._fingers is not None:
            return say(
                "Round {round}: you show {fingers}. Now guess the total of everyone's fingers.",
                round=view.round,
                fingers=fingers(self._fingers),
            )
        if self._throwing:
            return say(
                "Round {round}: how many fingers do you show? If you win the round, you move that "
                "many squares.",
                round=view.round,
            )
        waiting = listed(self.called(seat) for seat in view.waiting)
        done = self.names(view.sealed)
        thrown = plural("{names} has thrown.", "{names} have thrown.", len(view.sealed), names=done)
        return sentences(
            say("Round {round}: waiting for {names} to throw.", round=view.round, names=waiting),
            thrown if view.sealed else "",
            say("Tap **Throw here**."),
        )

    def warning(self) -> str:
        one_leg = say("🦩 Stand on one leg. If your foot goes down, you resign.")
        return lines(one_leg if self.view.shop.one_leg else "", ending.closing_time(self.view))

    def controls(self) -> Controls:
        view, asides = self.view, self._order_buttons()
        if self._choice:
            return self.square_buttons(self._choice, view.shop.grid, *asides)
        if self._due is Due.DIRECTION:
            return self.direction_buttons(view.mover, *asides)
        if self._throwing:
            return self._hand_buttons(asides)
        if self._due is Due.HANDS:
            return Controls([self.button(say("Throw here"), Verb.THROW_HERE)], asides)
        return Controls(asides=asides)

    def _order_buttons(self) -> list[Button]:
        view, match = self.view, self.match
        seats = [seat for seat in match.people if match.viewer in (None, seat)]
        if any(SCATTER in view.orders(seat) for seat in seats):
            return [self.aside(say("Scatter the rest"), Verb.ORDER, SCATTER)]
        boxed_in = {seat for seat in seats if THROW_AT_RANDOM in view.orders(seat)}
        start = self.aside(say("Throw at random"), Verb.ORDER, THROW_AT_RANDOM)
        stop = self.aside(say("Cancel throwing"), Verb.ORDER)
        offered = [(boxed_in - {*match.ordered}, start), (boxed_in & {*match.ordered}, stop)]
        return [button for wanted, button in offered if wanted]

    def _hand_buttons(self, asides: list[Button]) -> Controls:
        shop, own = self.view.shop, self._fingers
        if own is None:
            counts = [self.button(fingers(n), Verb.PICK, n) for n in morra.fingers(shop)]
            return Controls(counts, asides, abreast=3)
        guesses = [
            self.button(say("{guess} total", guess=guess), Verb.MOVE, Hand(own, guess))
            for guess in morra.guesses(shop, len(self.view.still_in), own)
        ]
        return Controls(guesses, [*asides, self.aside(say("Back"), Verb.PICK)], abreast=3)

    def ending(self, outcome: Outcome) -> str:
        why = sentences(self.drop_outs(), ending.counted(self.view, outcome, self.name))
        return lines(why, ending.shares(self.match.winnings, self.match.wager, self.name))

    def _status(self, seat: int) -> str:
        view = self.view
        if view.due is Due.THING:
            return say("{count} to lay", count=view.to_lay(seat))
        held = things(view.floor.collected[seat - 1])
        if seat in view.dropped:
            return say("{held} · dropped out", held=held)
        if seat in view.sealed and not self._throwing:
            return say("{held} · ready", held=held)
        if view.outcome or not view.shop.return_home:
            return held
        if view.floor.exit_open(seat):
            return say("{held} · exit open", held=held)
        more = view.shop.players - view.floor.collected[seat - 1]
        return say("{held} · {more} more to exit", held=held, more=more)

    def own_scene(self) -> SalesScene:
        view = self.view
        active = view.still_in if self._throwing else view.waiting
        cards = tuple(self.card(s, self._status(s), active=s in active) for s in view.seats)
        return shop_scene(view, self.match, cards, self.badge(), self._choice)
