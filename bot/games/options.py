"""Reading a game's options from a record."""

from collections.abc import Mapping, Sequence

from bot.games.errors import BadRecord

Value = int | bool | str
YES_OR_NO = (False, True)


def check_options(given: Mapping[str, object], allowed: Mapping[str, Sequence[Value]]) -> None:
    for name, value in given.items():
        if name not in allowed:
            raise BadRecord("unknown_option", text=name, known=tuple(allowed))
        # Compared by type too, since Python takes 1, 1.0 and True for equal.
        if not any(type(value) is type(each) and value == each for each in allowed[name]):
            raise BadRecord("bad_option", option=name, allowed=tuple(allowed[name]))
