"""Leaderboards and balances."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.present.boards import PRESENTERS
from bot.present.words import bold, crowns, lines, losses, say, sentences, wins

CROWNS = "crowns"
BOARDS = {game: words.title for game, words in PRESENTERS.items()} | {CROWNS: "Crowns"}


@dataclass(frozen=True)
class Line:
    place: int
    name: str
    score: int
    shared: int
    losses: int
    own: bool


def leaderboard(board: str, ranked: Sequence[Line]) -> str:
    heading = f"**{BOARDS[board]}**"
    if ranked:
        return lines(heading, *(_line(board, line) for line in ranked))
    return lines(
        heading, say("No game has been finished yet: start one with `/{game}`.", game=board)
    )


def _line(board: str, line: Line) -> str:
    if board == CROWNS:
        score = crowns(line.score)
    elif line.shared:
        score = say(
            "{wins}, {shared:,} shared, {losses}",
            wins=wins(line.score),
            shared=line.shared,
            losses=losses(line.losses),
        )
    else:
        score = say("{wins}, {losses}", wins=wins(line.score), losses=losses(line.losses))
    # In code marks, or Discord would renumber the lines as a list and hide ties and gaps.
    text = f"`{line.place}.` {bold(line.name)}: {score}"
    return sentences(text, say("← you") if line.own else "")


def balance(name: str | None, spendable: int, held: int) -> str:
    """With no name, the asker's own."""
    if name is None:
        has = say("You have **{crowns}** to spend.", crowns=crowns(spendable))
    else:
        has = say("{name} has **{crowns}** to spend.", name=bold(name), crowns=crowns(spendable))
    more = say("Held for running games: {held}.", held=crowns(held)) if held else ""
    return sentences("👑", has, more)
