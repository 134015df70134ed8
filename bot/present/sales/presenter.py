"""What a Season Sales player is asked, and the buttons that answer it."""

from functools import cached_property

from bot.games import Hand, Outcome
from bot.games.sales import Sales, morra
from bot.games.sales.rules import SCATTER, Due
from bot.games.squares import column_name
from bot.present.presenter import Presenter
from bot.present.sales import layout, story
from bot.present.sales.scene import shop_scene
from bot.present.screen import Rows, Verb, in_rows
from bot.present.words import MARKS, crowns, fingers, lines, listed, say, sentences, squares, things
from renderers import Choice, SalesScene

_HOW_TO_MOVE = {
    "dice": "On your turn, choose a direction and the die says how far.",
    "morra": "Each round you both secretly show some fingers and guess the total. Guess right "
    "and you move as far as your own fingers.",
    "quick-morra": "Each round you both secretly show some fingers and guess the total. Whoever "
    "is closest moves as far as their own fingers.",
}
_MOVES = {"dice": "with the die", "morra": "with morra", "quick-morra": "with quick morra"}
_ENDINGS = {
    "exit": "{leaver} left the shop, so the things were counted: {scores}.",
    "stuck": "Nobody could move, so the things were counted: {scores}.",
    "limit": "The shop closed, so the things were counted: {scores}.",
    "resign": "{dropped} resigned.",
    "timeout": "{dropped} ran out of time.",
}


class SalesPresenter(Presenter[Sales]):
    title = "Season Sales"

    def how_to_play(self) -> str:
        shop = self.view.shop
        return sentences(
            say(
                "Lay out {things}, then dash about collecting the ones your opponent laid. "
                "When someone runs out through their exit, whoever has the most wins.",
                things=things(shop.things_each),
            ),
            say(_HOW_TO_MOVE[shop.moves]),
            say(
                "Tokens leave a trail. Any trail, a wall or your own thing stops you, and the "
                "game also ends when nobody can move."
            )
            if shop.trail
            else say("Walls bounce you back."),
            say(
                "Your exit is your own corner, and opens once you hold {things}.",
                things=things(shop.players),
            )
            if shop.return_home
            else "",
        )

    def variant(self) -> str:
        shop = self.view.shop
        parts = [
            say("{side}×{side} {moves}", side=shop.side, moves=say(_MOVES[shop.moves])),
            say("trail") if shop.trail else "",
            say("return home") if shop.return_home else "",
            say("on one leg") if shop.one_leg else "",
        ]
        return ", ".join(part for part in parts if part)

    def stakes(self) -> str:
        return say(
            "Each of you pays **{stake}** into a pot that the winner takes, so that is the most "
            "you can lose.",
            stake=crowns(self.table.wager.hold),
        )

    def story(self) -> str:
        return story.tell(self.view, self.name)

    def position(self) -> str:
        return layout.described(self.view, self.name)

    def diagram(self) -> str:
        return layout.diagram(self.view, self.name)

    @cached_property
    def _due(self) -> Due | None:
        """What this message asks for: nothing, if it is private to someone who must wait."""
        view, viewer = self.view, self.table.viewer
        return view.due if view.waiting and viewer in (None, *view.waiting) else None

    @cached_property
    def _choice(self) -> Choice | None:
        return self.choice(self.view.mover) if self._due is Due.THING else None

    @cached_property
    def _throwing(self) -> bool:
        """Such a message must not change when another hand comes in, or it would drop the pick."""
        return self._due is Due.HANDS and self.table.viewer is not None

    @cached_property
    def _fingers(self) -> int | None:
        picked = (n for n in morra.fingers(self.view.shop) if str(n) == self.pick)
        return next(picked, None) if self._throwing else None

    def whose_turn(self) -> str:
        view = self.view
        templates = {
            Due.THING: "It is {name}'s turn to lay a thing.",
            Due.HANDS: "Round {round} is waiting for {waiting} to throw.",
            Due.DIRECTION: "It is {name}'s turn to choose a direction.",
            Due.ROLL: "The die is about to be rolled for {name}.",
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
        if hand := view.hands.get(self.table.viewer or 0):
            return sentences(story.thrown(hand), self.whose_turn())
        return self.whose_turn()

    def _ask_for_thing(self, choice: Choice) -> str:
        name = self.called(choice.seat)
        if choice.column is not None:
            column = column_name(choice.column)
            return say(
                "{name}, tap the thing's square in column {column}.", name=name, column=column
            )
        return say(
            "{name}, lay a thing ({left} to go): tap its column, then its row. Only your opponent "
            "can collect it, so make it hard to reach.",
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
            template = "Your exit on {exit} opens once you hold {needed}."
        elif view.floor.tokens[seat - 1] == view.shop.exit(seat):
            template = "You are on your exit: heading into either wall ends the game."
        else:
            template = "Your exit is on {exit}; leaving takes one step to spare."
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
                "Round {round}: how many fingers do you show? If your guess at the total wins, "
                "you move that many squares.",
                round=view.round,
            )
        waiting = listed(self.called(seat) for seat in view.waiting)
        return sentences(
            say("Round {round}: waiting for {names} to throw.", round=view.round, names=waiting),
            *(say("{name} has thrown.", name=self.name(seat)) for seat in view.sealed),
            say("Tap Throw here, or use my DM if you got one."),
        )

    def footer(self) -> str:
        if self._throwing:
            return say(
                "Only you see this. You can also DM me `3 7` for 3 fingers and a guess of 7."
            )
        return super().footer()

    def controls(self) -> Rows:
        view, viewer = self.view, self.table.viewer
        may_scatter = any(view.orders(seat) for seat in view.seats if viewer in (None, seat))
        scatter = (self.aside(say("Scatter the rest"), Verb.ORDER, SCATTER),) if may_scatter else ()
        if self._choice:
            return self.square_buttons(self._choice, view.shop.grid, *scatter)
        if self._due is Due.DIRECTION:
            return self.direction_buttons(view.mover)
        if self._throwing:
            return self._hand_buttons()
        if self._due is Due.HANDS:
            return ((self.button(say("Throw here"), Verb.THROW_HERE),),)
        return (scatter,) if scatter else ()

    def _hand_buttons(self) -> Rows:
        shop, own = self.view.shop, self._fingers
        if own is None:
            return in_rows(self.button(fingers(n), Verb.PICK, n) for n in morra.fingers(shop))
        guesses = (
            self.button(say("{guess} total", guess=guess), Verb.MOVE, Hand(own, guess))
            for guess in morra.guesses(shop, len(self.view.still_in), own)
        )
        return (*in_rows(guesses), (self.aside(say("Back"), Verb.PICK),))

    def ending(self, outcome: Outcome) -> str:
        view = self.view
        scores = (
            say("{name} has {count}", name=self.name(seat), count=view.floor.collected[seat - 1])
            for seat in view.still_in
        )
        why = say(
            _ENDINGS[outcome.reason],
            leaver=self.name(view.mover),
            scores=listed(scores),
            dropped=self.names(tuple(sorted(view.dropped))),
        )
        counts = [view.floor.collected[seat - 1] for seat in view.still_in]
        tie_broken = counts.count(max(counts)) > len(outcome.winners)
        stake = self.table.wager.hold
        shares = (
            say(
                "{name} takes {share} from the pot.",
                name=self.name(seat),
                share=crowns(stake + won),
            )
            for seat, won in enumerate(self.table.winnings, 1)
            if stake + won
        )
        return lines(
            sentences(why, say("A tie goes to whoever left.") if tie_broken else ""),
            sentences(*shares),
        )

    def _status(self, seat: int) -> str:
        view = self.view
        if view.due is Due.THING:
            return say("{count} to lay", count=view.to_lay(seat))
        held = things(view.floor.collected[seat - 1])
        if seat in view.sealed and not self._throwing:
            return say("{held} · thrown", held=held)
        return held

    def scene(self) -> SalesScene:
        view = self.view
        active = view.still_in if self._throwing else view.waiting
        cards = tuple(self.card(s, self._status(s), active=s in active) for s in view.seats)
        return shop_scene(view, cards, self.badge(), self._choice)
