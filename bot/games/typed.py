"""Moves as people type them: more forgiving than a record."""

import re
import unicodedata

from bot.games.actions import Action, Hand, Move
from bot.games.errors import Illegal, Unreadable
from bot.games.position import Position
from bot.games.squares import Direction, Square

_WORDS = {
    word: direction
    for direction, words in {
        Direction.NORTH: "north up n ↑ ⬆",
        Direction.SOUTH: "south down s ↓ ⬇",
        Direction.EAST: "east right e → ➡",
        Direction.WEST: "west left w ← ⬅",
    }.items()
    for word in words.split()
}
_SQUARE = r"([a-z]) ?([0-9]{1,2})|([0-9]{1,2}) ?([a-z])"


def _tidy(text: str) -> str:
    # Phones add full stops, full-width digits and emoji marks by themselves.
    plain = unicodedata.normalize("NFKC", text).lower()
    return " ".join(re.sub("[,;/.`\ufe0f\u20e3]|(?<=\\w)-", " ", plain).split())


def _square(text: str) -> Square | None:
    found = re.fullmatch(_SQUARE, text)
    return Square.named(found[1] or found[4], found[2] or found[3]) if found else None


def read_moves(text: str) -> tuple[Move, ...]:
    """A hand, a direction, a square, or a direction and then a square."""
    text = _tidy(text)
    if hand := re.fullmatch(r"([0-9]{1,2}) ([0-9]{1,2})", text):
        return (Hand(int(hand[1]), int(hand[2])),)
    if text in _WORDS:
        return (_WORDS[text],)
    if square := _square(text):
        return (square,)
    for word, direction in _WORDS.items():
        if text.startswith(word) and (square := _square(text.removeprefix(word).strip())):
            return (direction, square)
    raise Unreadable("unreadable_move")


def completions(view: Position, seat: int, text: str) -> list[tuple[Move, ...]]:
    """The legal ways to finish what a seat has begun to type, any exact reading first."""
    text = _tidy(text)
    first, _, rest = text.partition(" ")
    found = [_exact(view, seat, text)]
    found += [(move,) for move in view.legal(seat) if _begins(move, text)]
    if (step := _WORDS.get(first)) and step in view.legal(seat):
        after = view.play(Action(seat, step))
        if after.can_undo(seat):
            found += [(step, move) for move in after.legal(seat) if _begins(move, rest)]
    return [moves for moves in dict.fromkeys(found) if moves]


def _exact(view: Position, seat: int, text: str) -> tuple[Move, ...]:
    try:
        moves = read_moves(text)
        for move in moves:
            view = view.play(Action(seat, move))
    except (Unreadable, Illegal):
        return ()
    return moves


def _begins(move: Move, text: str) -> bool:
    if isinstance(move, Direction):
        return any(word.startswith(text) for word, each in _WORDS.items() if each is move)
    if isinstance(move, Square) and text == str(move.row + 1):
        return True
    return _tidy(str(move)).startswith(text)
