"""Draws the pictures beside it, from seeded games between nicknames: `make pictures`."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

from benchmarks.lively_games import lively_game
from bot.app import register_features
from bot.computer.budget import SearchBudget
from bot.core.i18n import in_locale
from bot.features.boards.model import Verb
from bot.features.boards.views.board import picture
from bot.features.boards.views.game_spec import choose
from bot.features.boards.views.match_view import MatchView, Player
from bot.features.computer.views import hint_screen
from bot.features.members.model import Member, Person
from bot.features.replays.views import animation
from bot.features.standings.model import (
    Leaderboard,
    LeaderboardPage,
    PlayerStats,
    Standing,
)
from bot.features.standings.views.leaderboard import leaderboard
from bot.games import Game
from bot.games.levels import Level
from bot.games.position import Wager
from docs.pictures.coach import coach_pictures
from docs.pictures.tournaments import tournament_pictures
from renderers import BracketScene, render

register_features()
HERE = Path(__file__).parent
NICKNAMES = ("Sunflower", "Ωκεανός", "Коралл", "Crème de menthe")
PHONE, GAP = 350, 20
THEMES = ("#ffffff", "#323339")

FIGURES = [(1784, 21, 4), (1702, 14, 6), (1661, 30, 19), (1647, 5, 1), (1590, 9, 7)]
FIGURES += [(1579, 4, 2), (1533, 12, 12), (1518, 6, 5), (1476, 8, 11), (1647, 2, 0)]


def played(name: str, seed: int, actions: int = -1, **options: object) -> Game:
    return list(lively_game(name, options, seed))[actions]


def table(game: Game) -> MatchView:
    view = game.view()
    wager = Wager(10, view.default_cap)
    players = tuple(Player(NICKNAMES[seat - 1]) for seat in view.seats)
    paid = view.winnings(wager)
    return MatchView(
        view=view, players=players, wager=wager, winnings=paid, drop_outs=game.drop_outs
    )


def board(game: Game, pick: str = "") -> bytes:
    return render(picture(table(game), pick).scene)


def on_phones(rows: list[list[bytes]]) -> bytes:
    """Each board 350 pixels wide, on Discord's light and dark themes by turns."""
    shrunk = [[Image.open(BytesIO(png)).convert("RGB") for png in row] for row in rows]
    for image in (image for row in shrunk for image in row):
        image.thumbnail((PHONE, 2 * PHONE), Image.Resampling.LANCZOS)
    heights = [max(image.height for image in row) + 2 * GAP for row in shrunk]
    sheet = Image.new("RGB", (GAP + len(rows[0]) * (PHONE + GAP), sum(heights)))
    for place, row in enumerate(shrunk):
        top = sum(heights[:place])
        sheet.paste(THEMES[place % 2], (0, top, sheet.width, top + heights[place]))
        for column, image in enumerate(row):
            sheet.paste(image, (GAP + column * (PHONE + GAP), top + GAP))
    output = BytesIO()
    sheet.save(output, "PNG", optimize=True)
    return output.getvalue()


def variants() -> bytes:
    largest = {"long": 16, "short": 11, "bandages": True}
    return on_phones(
        [
            [
                board(played("blockade", 4, 23, long=10, short=7), pick="e"),
                board(played("blockade", 5, 44, **largest)),
                board(played("blockade", 3, 22).play("1 resign")),
            ],
            [
                board(played("sales", 3, 5)),
                board(played("sales", 6, 80, moves="morra", return_home=True, one_leg=True)),
                board(played("sales", 2, 173, side=16, players=4, moves="quick-morra", trail=True)),
            ],
        ]
    )


def standings() -> bytes:
    def standing(place: int, rating: int, wins: int, losses: int) -> Standing:
        member = Member(place, place, f"Player {place}", "")
        return Standing(place, member, PlayerStats(rating, wins, losses=losses))

    lines = tuple(standing(place, *figures) for place, figures in enumerate(FIGURES, 1))
    page = LeaderboardPage(
        Leaderboard("blockade"), lines, standing(14, 1402, 1, 2), False, 17, None, None
    )
    shown = leaderboard(page, Person(0, "", 14, "Player 14", "", 0)).picture
    assert shown
    return render(shown.scene)


def hint() -> bytes:
    view = played("blockade", 1, 16).view()
    players = Player(NICKNAMES[0]), Player("Computer")
    solo = MatchView(view=view, players=players, computers=(2,), level=Level.HARD)
    moves = choose(view, 1, Level.NORMAL, SearchBudget(Random(0)))
    shown = hint_screen(solo, 1, moves, solo.press(Verb.PLAY_HINT)).picture
    assert shown
    return render(shown.scene)


def languages(race: Game) -> bytes:
    rows = []
    for language in ("de", "ru", "ja"):
        with in_locale(language):
            chart = coach_pictures(race, table(race))[0]
            bracket = next(p for p in tournament_pictures() if isinstance(p.scene, BracketScene))
            rows.append(
                [board(played("blockade", 1, 32)), render(bracket.scene), render(chart.scene)]
            )
    return on_phones(rows)


def pictures() -> Mapping[str, bytes]:
    race, four = played("blockade", 1), {"players": 4, "moves": "quick-morra", "trail": True}
    return {
        "blockade.png": board(played("blockade", 1, 32)),
        "blockade-end.png": board(race),
        "replay.gif": animation(race, table(race))[0],
        "sales.png": board(played("sales", 10, 28)),
        "sales-four.png": board(played("sales", 8, 57, side=10, **four)),
        "hint.png": hint(),
        "coach.png": on_phones(
            [[render(each.scene) for each in coach_pictures(race, table(race))]]
        ),
        "languages.png": languages(race),
        "variants.png": variants(),
        "leaderboard.png": standings(),
        "tournament.png": on_phones([[render(each.scene) for each in tournament_pictures()]]),
    }


if __name__ == "__main__":
    for file, content in pictures().items():
        (HERE / file).write_bytes(content)
