"""A review's chart, its worst mistake and a puzzle."""

from bot.computer.review import history, review
from bot.core.screen import Picture
from bot.features.boards.views.game_spec import judge_of
from bot.features.boards.views.match_view import MatchView
from bot.features.members.model import Person
from bot.features.puzzles import views as puzzles
from bot.features.puzzles.model import FIRST_DAY, PuzzleDay, Try
from bot.features.reviews.model import ReviewedGame
from bot.features.reviews.views import review_screen
from bot.games import Game


def coach_pictures(game: Game, match: MatchView) -> list[Picture]:
    judge = judge_of(game.view())
    assert judge
    reviewed = ReviewedGame(history(game.record()), review(judge, game.record()))
    worst = max(reviewed.marked, key=lambda number: reviewed.marked[number].lost)
    solver = Person(0, "", 1, match.players[0].name, "", 0)
    screens = (
        *(review_screen(match, reviewed, 0, page) for page in (0, worst)),
        puzzles.board(Try(FIRST_DAY), solver, PuzzleDay(FIRST_DAY)),
    )
    return [screen.picture for screen in screens if screen.picture]
