"""A lesson's task, and what came of the move. The buttons hold all that there is to remember."""

from dataclasses import replace

from bot.core.i18n import say
from bot.core.screen import Button, Picture, Press, Screen, Tone, in_groups
from bot.core.words import MARKS, TITLES, labelled, lines, small
from bot.features.boards.model import Verb
from bot.features.boards.views.board import description, presenter
from bot.features.boards.views.game_spec import GAMES
from bot.features.boards.views.match_view import MatchView
from bot.features.boards.views.private import private_press, private_rows, private_view
from bot.features.boards.views.rulebook import Lesson
from bot.features.challenges.views import SOLO
from bot.features.members.model import Person
from bot.games import Game
from bot.games.actions import Move

LEARN = "lessons"
"""Opens a new message. Its argument is a game, or nothing to ask which."""
LESSON = "lesson"
"""The state of its `PrivateTap` is the game, a slash, and the lesson's slug."""


def taught() -> dict[str, str]:
    """The titles of the games that have lessons."""
    return {game: title for game, title in TITLES.items() if GAMES[game].lessons()}


def find_lesson(address: str) -> Lesson | None:
    """An unknown slug gives the game's first."""
    game, _, slug = address.partition("/")
    lessons = GAMES[game].lessons() if game in GAMES else ()
    return next((each for each in lessons if each.slug == slug), next(iter(lessons), None))


def which_game() -> Screen:
    games = [GAMES[game].presenter for game in taught()]
    text = lines(
        say("**Learn by playing.** Each lesson takes about two minutes, and only you see it."),
        *(labelled(f"**{say(words.title)}**", say(words.blurb)) for words in games),
    )
    buttons = [
        Button(say("Learn {title}", title=say(title)), _press(game), Tone.GO)
        for game, title in taught().items()
    ]
    return Screen(text, rows=in_groups(buttons))


def task(lesson: Lesson, person: Person, pick: str = "") -> Screen:
    match = _view(lesson, lesson.start.played, person)
    words, plain = presenter(match, pick), presenter(match, pick, markdown=False)
    board = Press.anywhere(LESSON, _address(lesson))
    rules = Button(say("Rules"), Press.anywhere(Verb.OPEN_RULES, words.rules_page()), Tone.QUIET)
    scene = replace(plain.scene(), caption=lesson.start.caption)
    return Screen(
        lines(_heading(lesson), lesson.start.shows, f"▶ {words.ask()}" if pick else ""),
        Picture(scene, description(plain, lesson.start.shows)),
        private_rows(words, board, (Verb.PICK,), [rules]),
    )


def outcome(lesson: Lesson, person: Person, move: Move) -> Screen:
    game = lesson.start.played.play_turn(1, [move])
    for action in lesson.then:
        game = game.play(action)
    is_right, following = lesson.is_right(game.position), _after(lesson)
    plain = presenter(_view(lesson, game, person), markdown=False)
    told, scene = lesson.right if is_right else lesson.wrong, plain.scene()
    if not game.outcome:
        caption = say("That is right") if is_right else say("Not quite")
        note = "" if scene.choice else scene.note  # which may tell of the choice
        scene = replace(scene, caption=caption, note=note, arrows=(), choice=None)
    text = lines(_heading(lesson), f"{'✅' if is_right else '❌'} {told}")
    if not is_right:
        buttons = [Button(say("Undo and try again"), _press(_address(lesson)))]
    elif following:
        buttons = [Button(say("Next"), _press(_address(following)), Tone.GO)]
    else:
        text, buttons = _finished(lesson, text)
    return Screen(text, Picture(scene, description(plain, told)), in_groups(buttons))


def _finished(lesson: Lesson, text: str) -> tuple[str, list[Button]]:
    game = lesson.start.game
    text = lines(
        text,
        say("**That is all you need.** Now play a whole game against the computer, at easy."),
        small(say("It starts in this channel, and has no stake.")),
    )
    return text, [
        Button(say("Play the computer"), Press.anywhere(SOLO, game), Tone.GO),
        Button(say("Rules"), Press.anywhere(Verb.OPEN_RULES, game), Tone.QUIET),
    ]


def _view(lesson: Lesson, game: Game, person: Person) -> MatchView:
    wager = lesson.start.wager
    winnings = game.position.winnings(wager)
    # With no seat marked as a computer's, only the last move is drawn.
    return replace(private_view(game, 1, person), wager=wager, winnings=winnings, computers=())


def _heading(lesson: Lesson) -> str:
    slugs = [each.slug for each in GAMES[lesson.start.game].lessons()]
    return say(
        "**Learn {title}, {place} of {all}: {label}** · {mark} you",
        title=say(TITLES[lesson.start.game]),
        place=slugs.index(lesson.slug) + 1,
        all=len(slugs),
        label=lesson.label,
        mark=MARKS[1],
    )


def _after(lesson: Lesson) -> Lesson | None:
    lessons = GAMES[lesson.start.game].lessons()
    later = lessons[[each.slug for each in lessons].index(lesson.slug) + 1 :]
    return next(iter(later), None)


def _address(lesson: Lesson) -> str:
    return f"{lesson.start.game}/{lesson.slug}"


def _press(address: str) -> Press:
    return private_press(Press.anywhere(LESSON, address))
