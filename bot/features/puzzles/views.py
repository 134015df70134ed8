"""A puzzle's board, and what comes of a try."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from bot.core.calendar import DAY
from bot.core.i18n import phrase, plural, say
from bot.core.screen import Button, Picture, Press, Screen, Tone, in_groups
from bot.core.words import (
    MARKS,
    as_sentence,
    bagballs,
    bold,
    days,
    labelled,
    lines,
    moment,
    sentences,
    small,
    tiles,
)
from bot.features.boards.model import Verb
from bot.features.boards.views.board import description, picture, presenter
from bot.features.boards.views.marked import marked_scene
from bot.features.boards.views.private import private_press, private_rows, private_view
from bot.features.members.model import Person
from bot.features.puzzles.model import Ending, PuzzleDay, Try, puzzle_of, turn_by_turn
from bot.features.standings.model import PuzzleStreak
from bot.games import Action, Game

PUZZLE = "puzzle"
WATCH, ANSWER, SHARE = "watch", "answer", "share"
"""Of a `PrivateTap`. With `WATCH`, the argument is how many turns of the best line to show."""

_MOST_CROSSES = 5


def board(tried: Try, person: Person, so_far: PuzzleDay, pick: str = "") -> Screen:
    match = private_view(tried.game, tried.seat, person)
    words, own, theirs = presenter(match, pick), tried.seat - 1, 2 - tried.seat
    left = tried.position.balls_left
    task = sentences(
        plural(
            "Win with your last bagball, against the best defence.",
            "Win with your last {count} bagballs, against the best defence.",
            left[own],
        ),
        say("The computer has {bagballs} left.", bagballs=bagballs(left[theirs])),
    )
    answered = tried.position.turns > Try(tried.day).position.turns
    text = lines(
        _heading(tried),
        say("✅ That keeps your win.") if answered and not tried.position.bagball_due else "",
        words.story() if tried.moves else "",
        task,
        f"▶ {words.ask()}",
        small(say("You have finished this one, so another try changes nothing."))
        if so_far.ending
        else "",
    )
    rules = Button(say("Rules"), Press.anywhere(Verb.OPEN_RULES, words.rules_page()), Tone.QUIET)
    share = [_share_button(tried)] if so_far.ending is Ending.SOLVED else []
    rows = private_rows(words, _press(tried), (Verb.PICK, Verb.UNDO), [rules, *share])
    return Screen(text, picture(match, pick), rows)


def wrong(tried: Try, person: Person, line: Sequence[Action], shown: int) -> Screen:
    """After so many turns of the `line` that beats it."""
    before, turns = tried.before_the_turn(), turn_by_turn(tried.game, line)
    games = [tried.game, *(game for _, game in turns)]
    match = private_view(games[min(shown, len(turns))], tried.seat, person)
    words, outcome = presenter(match), games[-1].outcome
    assert outcome
    played = words.turn_in_words(tried.moves[len(before.moves) :])
    routes = {seat: tiles(-match.view.score(seat)) for seat in match.view.seats}
    text = lines(
        _heading(tried),
        say(
            "❌ **{turn}** loses. If both play their best, the computer wins by {margin}.",
            turn=played,
            margin=tiles(outcome.margin or 0),
        ),
        words.story(),
        words.ending(outcome)
        if match.view.outcome
        else say(
            "You have {own} to go, and the computer has {mine}.",
            own=routes[tried.seat],
            mine=routes[3 - tried.seat],
        ),
        small(say("Try as often as you like. Once you see the answer, today does not count.")),
    )
    onward = {say("Next turn"): shown + 1, say("To the end"): f"{len(turns)}/end"}
    rows = in_groups(
        [
            Button(
                say("Resign and see the answer"), private_press(_press(tried), ANSWER), Tone.QUIET
            )
        ],
        [
            Button(label, private_press(_press(tried), WATCH, to), Tone.QUIET, shown < len(turns))
            for label, to in onward.items()
        ],
        [Button(say("Undo and try again"), private_press(_press(before), Verb.PICK))],
    )
    plain = presenter(match, markdown=False)
    scene = plain.scene()
    if not match.view.outcome:
        scene = replace(scene, caption=say("How {turn} loses", turn=played), arrows=(), choice=None)
    return Screen(text, Picture(scene, description(plain)), rows)


def solved(
    tried: Try, person: Person, end: Game, result: PuzzleDay, streak: PuzzleStreak
) -> Screen:
    """`end` is the game when its race has been run."""
    assert end.outcome
    counted = result.ending is Ending.SOLVED
    text = lines(
        _heading(tried),
        say(
            "✅ **Solved!** Nothing can stop you now: you win the race by {margin}.",
            margin=tiles(end.outcome.margin or 0),
        ),
        say("Your streak is {days}.", days=days(streak.now)) if counted else "",
        say("To share: `{line}`", line=_share_line(result, streak)) if counted else "",
        ""
        if counted
        else say("You have seen the answer, so it does not count.")
        if result.ending
        else "",
        ""
        if result.ending
        else say("Its day is over, so it does not count. `/puzzle` has today's."),
        _next_one(tried) if result.ending else "",
    )
    rows = ((_share_button(tried),),) if counted else ()
    words = presenter(private_view(tried.game, tried.seat, person), markdown=False)
    scene = replace(words.scene(), caption=say("Solved!"), arrows=(), choice=None)
    return Screen(text, Picture(scene, description(words)), rows)


def answer(day: int, person: Person) -> Screen:
    start, solution = Try(day), puzzle_of(day).solution
    match = private_view(start.game, start.seat, person)
    words = presenter(match, markdown=False)
    told = say("The answer: {turn}", turn=words.turn_in_words(solution))
    scene = replace(marked_scene(words, start.seat, solution), caption=told)
    again = Button(say("Back to the puzzle"), private_press(_press(start), Verb.PICK))
    text = lines(
        _heading(start), f"💡 {presenter(match).advice(solution).sentence}", _next_one(start)
    )
    return Screen(text, Picture(scene, description(words, as_sentence(told))), ((again,),))


def shared(person: Person, result: PuzzleDay, streak: PuzzleStreak) -> str:
    return lines(
        labelled(bold(person.name), _share_line(result, streak)),
        small(say("Try it with `/puzzle`.")),
    )


def _share_line(result: PuzzleDay, streak: PuzzleStreak) -> str:
    crosses = "❌" * result.wrong if result.wrong <= _MOST_CROSSES else f"❌×{result.wrong} "
    return say(
        "Chalkyard puzzle {date} {tries} streak {streak}",
        date=_date(result.day),
        tries=crosses + "✅",
        streak=streak.now,
    )


def _share_button(tried: Try) -> Button:
    return Button(say("Share in this channel"), private_press(_press(tried), SHARE), Tone.GO)


def _heading(tried: Try) -> str:
    return say(
        "**Daily puzzle, {date}** · {mark} you", date=_date(tried.day), mark=MARKS[tried.seat]
    )


def _next_one(tried: Try) -> str:
    return small(say("The next puzzle: {when}.", when=moment((tried.day + 1) * DAY)))


def _date(day: int) -> str:
    return (date(1970, 1, 1) + timedelta(day)).isoformat()


def _press(tried: Try) -> Press:
    return Press.anywhere(PUZZLE, tried)


REFUSALS = {
    "too_busy_for_puzzles": phrase(
        "I am too busy to check that turn now. Tap it again in a minute."
    ),
    "nothing_to_share": phrase("I have no result of yours for that puzzle. `/puzzle` has today's."),
    "too_many_shares": phrase("You can share {limit} times a minute. Try again <t:{at}:R>."),
}
