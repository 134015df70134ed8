"""Draws leaderboard.png beside itself, with numbered players and example figures."""

from pathlib import Path

from bot.club.members import Member, Person
from bot.club.standings import Board, Form, Leaderboard, Standing
from bot.present.standings import leaderboard
from renderers import render

FIGURES = [(1784, 21, 4), (1702, 14, 6), (1661, 30, 19), (1647, 2, 0), (1590, 9, 7)]
FIGURES += [(1579, 1, 0), (1533, 12, 12), (1518, 6, 5), (1503, 1, 1), (1476, 8, 11)]


def standing(place: int, rating: int, wins: int, losses: int) -> Standing:
    member = Member(place, place, f"Player {place}", "")
    return Standing(place, member, Form(rating, wins, losses=losses))


lines = tuple(standing(place, *figures) for place, figures in enumerate(FIGURES, 1))
page = Leaderboard(Board("blockade"), lines, standing(14, 1402, 3, 7), 17, None, None)
picture = leaderboard(page, Person(0, "", 14, "Player 14", "", 0)).picture
assert picture
Path(__file__).with_suffix(".png").write_bytes(render(picture.scene))
