"""What a board says of its clock, and of an offer to call the game off."""

from bot.core.i18n import agreeing, plural, say
from bot.core.screen import Button, Tone
from bot.core.words import crowns, minutes_and_seconds, moment, period, sentences, small
from bot.features.boards.model import Verb
from bot.features.boards.views.match_view import TurnClock
from bot.features.boards.views.presenter import Presenter
from bot.games import Position

Words = Presenter[Position]


def clock_line(words: Words) -> str:
    match, clock = words.match, words.match.clock
    if clock and clock.is_hard and clock.late:
        return agreeing(
            "⏰ {names} ran out of time.", len(clock.late), names=words.names(clock.late)
        )
    if clock and clock.increment:
        return _whole_game_line(words, clock)
    if not clock or not clock.deadline or match.is_thinking:
        return ""
    if not clock.late:
        left = say("⏳ Time runs out {when}.", when=moment(clock.deadline))
        if not clock.given_by:
            return left
        return sentences(left, say("{name} gave more time.", name=words.name(clock.given_by)))
    ago, when = moment(clock.deadline), moment(clock.next_step_at)
    if clock.late == match.view.still_in:
        return say(
            "⏰ Everyone's time ran out {ago}. If nobody moves, the game ends {when} with no "
            "winner.",
            ago=ago,
            when=when,
        )
    late = agreeing(
        "⏰ {names} ran out of time {ago}, but may still move.",
        len(clock.late),
        names=words.names(clock.late),
        ago=ago,
    )
    if clock.late == match.people_in:
        return sentences(late, say("If not, the game ends {when}.", when=when))
    if match.viewer in clock.late:
        return say("⏰ Your time ran out {ago}. Move now, before the others claim.", ago=ago)
    by_itself = say("If nobody acts, I do that {when}.", when=when)
    return sentences(late, _claim(words)[1], by_itself)


def _whole_game_line(words: Words, clock: TurnClock) -> str:
    match, deadlines = words.match, clock.own_deadlines
    left = {seat: minutes_and_seconds(clock.time_left[seat - 1]) for seat in match.people_in}
    if match.viewer and match.is_choosing_in_secret:
        own, when = left[match.viewer], moment(deadlines[match.viewer])
        return say("⏳ You have {time}. It runs out {when}.", time=own, when=when)
    times = " · ".join(f"{words.name(seat)} {time}" for seat, time in left.items())
    if not (first := min(deadlines, key=deadlines.__getitem__, default=None)):
        return f"⏳ {times}"
    return say(
        "⏳ {times}. {name}'s time runs out {when}.",
        times=times,
        name=words.name(first),
        when=moment(deadlines[first]),
    )


def terms(clock: TurnClock) -> str:
    if not clock.increment:
        return say("Each turn has {time}.", time=period(clock.seconds))
    return say(
        "Each player has {time} for the whole game, and each turn adds {seconds} seconds. Whoever "
        "runs out loses at once.",
        time=period(clock.seconds),
        seconds=clock.increment,
    )


def first_move_warning(words: Words) -> str:
    match = words.match
    if not any(seat in match.view.waiting for seat in match.absent):
        return ""
    return small(say("A player who makes no first move in time is out of the tournament."))


def sleep_tip(words: Words) -> str:
    match = words.match
    if not (seats := tuple(s for s in match.new_to_slow_games if match.viewer in (None, s))):
        return ""
    return agreeing(
        "💤 {names}: give your hours of sleep in `/preferences`, and your time stops at night.",
        len(seats),
        names=words.names(seats),
    )


def what_the_others_can_do(words: Words) -> str:
    may_give = words.match.clock and words.match.clock.may_give
    return sentences(_claim(words)[1], say("**Give time** lets them go on.") if may_give else "")


def _claim(words: Words) -> tuple[str, str]:
    """The button's label, and what it does."""
    view = words.view
    if view.cost_of_resigning(view.waiting[0], words.match.wager) is None:
        return say("End the game"), say("It is too early to win: **End the game** gives no winner.")
    if len(view.still_in) - len(view.waiting) > 1:
        return say("Claim and go on"), say("**Claim and go on** puts them out of the game.")
    return say("Claim win"), say("**Claim win** ends the game.")


def claims(words: Words) -> list[Button]:
    match, clock = words.match, words.match.clock
    if not clock or not clock.late or clock.is_hard:
        return []
    if match.viewer in clock.late or clock.late == match.people_in:
        return []
    claim = Button(_claim(words)[0], match.press(Verb.CLAIM), Tone.DANGER)
    give = Button(say("Give time"), match.press(Verb.GIVE_TIME), Tone.GO)
    return [claim, give] if clock.may_give else [claim]


def offer_line(words: Words) -> str:
    seats = words.match.calling_off
    if not seats:
        return ""
    who = words.names(seats)
    offer = plural("🤝 {names} offers to stop.", "🤝 {names} offer to stop.", len(seats), names=who)
    return sentences(offer, say("Nobody would win or pay. To agree, tap **Call it off**."))


def cost_of_running_out(words: Words, seat: int) -> str:
    cost = words.view.cost_of_resigning(seat, words.match.wager)
    if cost is None and not words.match.tournament:
        return say("If you do not move, the game ends and you lose nothing.")
    if cost:
        return say("If you do not move, you lose the game and **{cost}**.", cost=crowns(cost))
    return say("If you do not move, you lose the game.")
