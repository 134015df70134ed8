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
_CYRILLIC = str.maketrans("АаВСсЕеНІіЈјКкМмОоРр", "aabcceehiijjkkmmoopp")
_GREEK = str.maketrans("ΑαΒΕΗΙιΚκΜΝΟοΡρ", "aabehiikkmnoopp")
_LOOK_ALIKES = _CYRILLIC | _GREEK | str.maketrans({"ı": "i", "🔟": " 10 ", "ー": "-", "−": "-"})
_SERVER_EMOJI = r"<a?:\w+:\d+>"
_QUESTION_MARKS = "?¿؟❓❔"


def _tidy(text: str) -> str:
    """Without what phones and chat add: punctuation, emoji, markdown and other scripts' forms."""
    plain = unicodedata.normalize("NFKC", text).translate(_LOOK_ALIKES).lower().strip()
    if re.match(r"-\d", plain):  # a negative number
        return plain
    return " ".join("".join(map(_tidy_character, re.sub(_SERVER_EMOJI, " ", plain))).split())


def _tidy_character(character: str) -> str:
    kind = unicodedata.category(character)
    if character in _WORDS or character in _QUESTION_MARKS:  # a question is talk, not a move
        return character
    if kind == "Nd":
        return str(unicodedata.decimal(character))
    if kind in ("Mn", "Cf"):
        return ""
    # "Cn" is unassigned, as the newest emoji are in an older Python.
    is_decoration = kind[0] == "P" or kind in ("So", "Sk", "Me", "Cn") or character in "|~"
    return " " if is_decoration else character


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


def asks_to_resign(text: str) -> bool:
    return _tidy(text) == "resign"


def asks_to_undo(text: str) -> bool:
    return _tidy(text) in ("undo", "undo step", "back", "take back", "takeback")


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
