"""What a Blockade player is shown and asked."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from bot.core.i18n import phrase, say
from bot.core.screen import Controls
from bot.core.words import COMPASS, bagballs, crowns, lines, sentences, tiles
from bot.features.blockade.model import TurnFacts
from bot.features.blockade.views import advice, ending, layout, reasons
from bot.features.blockade.views.scene import pitch_scene
from bot.features.boards.model import Verb
from bot.features.boards.views.presenter import Advice, Presenter, text_grid
from bot.games import Direction, Outcome
from bot.games.actions import Move
from bot.games.blockade.rules import BAGBALLS, RUN, Blockade, Turn, other
from bot.games.squares import column_name
from renderers import BlockadeScene, Choice, Piece

_STEPPED = (
    phrase("{name} stepped {way} to {tile}."),
    phrase("{name} stepped {way} to {tile} and dropped a bagball on {bagball}."),
)
_JUMPED = (
    phrase("{name} jumped {way} to {tile}."),
    phrase("{name} jumped {way} to {tile} and dropped a bagball on {bagball}."),
)
_STUCK = (
    phrase("{name} could not step."),
    phrase("{name} could not step, and dropped a bagball on {bagball}."),
)


class BlockadePresenter(Presenter[Blockade]):
    title = phrase("Blockade")
    blurb = phrase("Two players race to their flags and block each other's way.")
    ended_too_early = phrase("Nobody wins: the game ended before both had moved.")

    def how_to_play(self) -> str:
        return say(
            "Be first to reach your flag. Each turn, take one step, then drop a bagball on a tile "
            "to block it. You have {count}.",
            count=BAGBALLS,
        )

    def variant(self) -> str:
        pitch = self.view.pitch
        if pitch.bandages:
            return say("{long}×{short} pitch, and its border", long=pitch.long, short=pitch.short)
        return say("{long}×{short} pitch", long=pitch.long, short=pitch.short)

    def stakes(self) -> str:
        wager = self.match.wager
        return say(
            "The loser pays **{stake}** for each tile still to go, up to {cap}. You can lose at "
            "most **{most}**. I hold that much until the game ends. Resigning or running out of "
            "time can cost all of it.",
            stake=crowns(wager.stake),
            cap=tiles(wager.cap or 1),
            most=crowns(wager.hold),
        )

    def story(self) -> str:
        recent = self.view.recent
        # A turn that passed by itself is news, but so is the turn that came before it.
        unattended = (*self.match.ordered, *self.match.computers)
        by_itself = recent and (recent[-1].step is None or recent[-1].seat in unattended)
        return sentences(
            *(self._turn(turn) for turn in (recent if by_itself else recent[-1:])),
            *(say("I am moving for {name}.", name=self.name(s)) for s in self.match.ordered),
        )

    def _turn(self, turn: Turn) -> str:
        if turn.step is None:
            alone, with_bagball = _STUCK
        else:
            alone, with_bagball = _JUMPED if self.view.jumped(turn) else _STEPPED
        return say(
            with_bagball if turn.bagball else alone,
            name=self.name(turn.seat),
            way=say(COMPASS[turn.step]) if turn.step else "",
            tile=self.view.tokens[turn.seat - 1],
            bagball=turn.bagball,
        )

    @cached_property
    def _choice(self) -> Choice | None:
        view = self.view
        return self.choice(view.mover) if view.bagball_due and not view.outcome else None

    def ask(self) -> str:
        seat = self.view.mover
        name = self.called(seat)
        if self._choice is None:
            goal = self.view.pitch.goal(seat)
            if self.view.only_steps_left and self.view.in_the_way:
                template = phrase(
                    "{name}, your turn: the other token is in your way, so choose this step "
                    "yourself. Your flag is on {goal}."
                )
            else:
                template = phrase("{name}, your turn: take a step. Your flag is on {goal}.")
            return say(template, name=name, goal=goal)
        if self._choice.column is None:
            return say("{name}, now drop a bagball: tap its column, then its row.", name=name)
        column = column_name(self._choice.column)
        return say("{name}, tap the bagball's tile in column {column}.", name=name, column=column)

    def whose_turn(self) -> str:
        name = self.name(self.view.mover)
        if self.view.bagball_due:
            return say("It is {name}'s turn to drop a bagball.", name=name)
        return say("It is {name}'s turn to step.", name=name)

    @cached_property
    def _last_steps(self) -> dict[Direction, Outcome]:
        return advice.last_steps(self.view)

    def warning(self) -> str:
        return advice.warning(self.view, self._last_steps, self.name)

    def tip(self, seat: int, made: Sequence[type]) -> str:
        return advice.tip(self.view, made)

    def advice(self, moves: Sequence[Move]) -> Advice:
        turn = TurnFacts(self.view, moves)
        if not turn.step:
            what = say("drop the bagball on {tile}", tile=turn.tile)
        else:
            template = phrase("jump {way}") if turn.jumps else phrase("step {way}")
            what = say(template, way=say(COMPASS[turn.step]))
            if turn.tile:
                what = say("{step}, then a bagball on {tile}", step=what, tile=turn.tile)
        sentence = lines(say("My choice: {what}.", what=what), reasons.why_hinted(turn, self.name))
        return Advice(sentence, say("Hint: {what}", what=what))

    def why_better(self, seat: int, better: Sequence[Move], played: Sequence[Move]) -> str:
        view = self.view
        return reasons.why_better(TurnFacts(view, better), TurnFacts(view, played), self.name)

    def ordered(self, order: str) -> str:
        return say(
            "I will move you to your flag, one step each turn. I stop if the other token is in "
            "the way, or if you tap **Cancel run**."
        )

    def how_to_type(self) -> str:
        if not self.view.bagball_due:
            if self.view.balls_left[self.view.mover - 1]:
                return say("Type a step, like `east`, or a step and a tile, like `east f5`.")
            return say("Type a step, like `east`.")
        undo = say("Or tap **Undo step**.") if self.view.can_undo(self.view.mover) else ""
        return sentences(say("Type the bagball's tile, like `f5`."), undo)

    def controls(self) -> Controls:
        view, seat, running = self.view, self.view.mover, self.match.ordered
        if self._choice is None:
            may_run = any(view.orders(each) for each in self.match.people if each not in running)
            run = [self.aside(say("Run for it"), Verb.ORDER, RUN)] if may_run else []
            stop = [self.aside(say("Cancel run"), Verb.ORDER)] if running else []
            return self.direction_buttons(seat, *run, *stop, fateful=self._last_steps)
        undo = [self.aside(say("Undo step"), Verb.UNDO)] if self.view.can_undo(seat) else []
        return self.square_buttons(self._choice, self.view.pitch.grid, *undo)

    def ending(self, outcome: Outcome) -> str:
        (winner,) = outcome.winners
        why = ending.how(self.view, outcome, self.name)
        if not (paid := ending.payment(self.match)):
            # Without a stake, the picture's sum is enough for those who can see it.
            return why if self.markdown else sentences(why, self.reckoning(outcome))
        names = {"winner": self.name(winner), "loser": self.name(other(winner))}
        pays = say("{loser} pays {winner} {sum}.", sum=paid, **names)
        return lines(why, sentences(pays, self.reckoning(outcome)))

    def reckoning(self, outcome: Outcome) -> str:
        return ending.margin(self.view, outcome, self.match.wager, self.name)

    def _status(self, seat: int) -> str:
        left = bagballs(self.view.balls_left[seat - 1])
        return say("{route} to go · {left}", route=self.view.route(seat), left=left)

    def own_scene(self) -> BlockadeScene:
        view = self.view
        cards = tuple(self.card(s, self._status(s), active=s in view.waiting) for s in view.seats)
        return pitch_scene(view, self.match, cards, self.badge(), self._choice)

    def hint_scene(self, seat: int, moves: Sequence[Move]) -> BlockadeScene:
        """With the routes as they would be, which is what most reasons tell of."""
        after = TurnFacts(self.view, moves).after
        ways = tuple(Piece(each, tile) for each in after.seats for tile in after.ways[each - 1])
        return replace(self.own_scene(), stepped_from=None, last_bagball=None, ways=ways)

    def position(self) -> str:
        return layout.described(self.view, self.name, self._choice)

    def details(self) -> Sequence[str]:
        return self.story(), *layout.routes(self.view, self.name)

    def stage(self) -> str:
        begun = self.view.turns + self.view.bagball_due
        return say("Turn {turn}", turn=begun) if begun else say(self.title)

    def pause(self) -> int:
        return 800 if self.view.last_bagball else 450

    def importance(self) -> int:
        return int(self.view.last_bagball is not None)

    def diagram(self) -> str:
        view = self.view
        marks = dict.fromkeys(view.pitch.starts, "+") | dict.fromkeys(view.bagballs, "o")
        return lines(
            text_grid(view.pitch.grid, marks, view.tokens),
            say("1 and 2 are tokens, o is a bagball, + is a start tile."),
            *(f"{self.name(seat)}: {self._status(seat)}" for seat in view.seats),
        )
