"""The log, which goes to standard error."""

import logging


class _OneLine(logging.Formatter):
    """Only a traceback takes more lines. They are indented, so each event starts at the margin."""

    def format(self, record: logging.LogRecord) -> str:
        return "\n    ".join(super().format(record).splitlines())


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine("%(asctime)s %(levelname)s %(name)s %(message)s"))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    keep_hands_out_of_logs()


def keep_hands_out_of_logs() -> None:
    # At DEBUG both write out their payloads, secret hands included.
    for library in ("discord", "aiosqlite"):
        logging.getLogger(library).setLevel(logging.WARNING)


def about(game: int | None) -> str:
    """How a line starts, so that one search finds all that happened in a game."""
    return f"game {game}: " if game else ""


def printable(name: str) -> str:
    """A name that can neither break a line nor steer a terminal."""
    return "".join(each if each.isprintable() else " " for each in name)
