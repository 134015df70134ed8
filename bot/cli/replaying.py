"""`chalkyard replay`."""

import json
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

from bot.app import register_features
from bot.cli.errors import Stop
from bot.cli.records import Entry, entries, opened
from bot.computer.budget import LONGEST_SECONDS, SearchBudget
from bot.computer.review import Review, review
from bot.core.refusals import refusal
from bot.features.boards.views.board import picture, text_board
from bot.features.boards.views.game_spec import choose, judge_of
from bot.features.boards.views.match_view import MatchView
from bot.features.replays.views import animation
from bot.games import Action, Game, Position, Refusal, RefusedAction, replay
from bot.games.actions import written
from bot.games.game import replay_steps
from bot.games.levels import Level
from renderers import render


@dataclass(frozen=True)
class Wanted:
    as_json: bool
    frames: Path | None
    gif: Path | None
    suggest: Level | None
    think_ms: int | None
    review: bool = False


def replay_file(file: str, wanted: Wanted) -> bool:
    """Returns whether every record was accepted."""
    register_features()
    accepted, frames, gif = [], wanted.frames, wanted.gif
    with opened(file) as lines:
        found: Iterable[Entry] = entries(lines)
        if frames or gif:
            first = list(islice(found, 2))
            # A line that is no record at all is the thing to report.
            found = [entry for entry in first if entry.fault][:1] or first
            if len(found) > 1:
                flag = "--frames" if frames else "--gif"
                raise Stop(f"{flag} takes one record, and there are more: give it just one.")
        for entry in found:
            accepted.append(_replay_entry(entry, wanted))
    if not accepted and (frames or gif or not wanted.as_json):
        raise Stop("The input is empty: give it a record.")
    return all(accepted)


def _replay_entry(entry: Entry, wanted: Wanted) -> bool:
    number, message = 0, entry.fault
    if not entry.fault:
        try:
            game = replay(entry.record)
        except Refusal as refused:
            number = refused.number if isinstance(refused, RefusedAction) else 0
            message = refusal(refused)
        else:
            if wanted.frames:
                _write_frames(replay_steps(entry.record), wanted.frames)
            if wanted.gif:
                _write_gif(game, wanted.gif)
            print(_shown(game, entry.record, wanted), flush=True)
            return True
    if wanted.as_json:
        print(json.dumps({"illegal": number, "message": message}), flush=True)
    else:
        action = f", action {number}" if number else ""
        print(f"The record on line {entry.line}{action}: {message}", file=sys.stderr)
    return False


def _shown(game: Game, record: object, wanted: Wanted) -> str:
    level, think_ms = wanted.suggest, wanted.think_ms
    seconds = LONGEST_SECONDS if think_ms is None else think_ms / 1000
    suggested = {"suggestion": suggestion(game, level, seconds)} if level else {}
    judge = judge_of(game.view()) if wanted.review else None
    made = review(judge, record, None if think_ms is None else seconds) if judge else None
    if wanted.as_json:
        reviewed = {"review": made and made.to_json()} if wanted.review else {}
        return json.dumps(answer(game.view()) | suggested | reviewed)
    advice = [f"Suggestion: {', '.join(actions)}" for actions in suggested.values() if actions]
    told = _review_lines(made) if wanted.review else []
    return "\n".join([text_board(MatchView.nameless(game)), *advice, *told, ""])


def _review_lines(made: Review | None) -> list[str]:
    if not made:
        return ["No review: only a game for two has one."]
    return [
        f"Accuracy: seat 1 has {made.accuracy(1)}, and seat 2 has {made.accuracy(2)}.",
        *(
            f"Action {turn.start + 1}, seat {turn.seat}: {written(turn.played)} loses "
            f"{turn.lost:.0%} ({turn.mark}). Better: {written(turn.best)}."
            for turn in made.turns
            if turn.mark
        ),
    ]


def suggestion(game: Game, level: Level, seconds: float) -> list[str]:
    """Empty when no seat is waited for."""
    return [
        str(Action(seat, move))
        for seat in game.position.waiting[:1]
        for move in choose(game.view(seat), seat, level, SearchBudget(Random(), seconds))
    ]


def answer(view: Position) -> dict[str, object]:
    return {
        **view.summary(),
        "waiting": list(view.waiting),
        "legal": {str(seat): sorted(map(str, view.legal(seat))) for seat in view.waiting},
        "outcome": view.outcome.to_json() if view.outcome else None,
    }


def _write_frames(games: Iterable[Game], folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Frames of a longer game that was drawn here before would pass for this one's.
        for old in folder.glob("[0-9][0-9][0-9][0-9].png"):
            old.unlink()
        for index, game in enumerate(games):
            scene = picture(MatchView.nameless(game)).scene
            (folder / f"{index:04}.png").write_bytes(render(scene))
    except OSError as error:
        raise Stop(
            f"The frames cannot be written to {folder} ({error.strerror}): name another folder."
        ) from None


def _write_gif(game: Game, file: Path) -> None:
    gif, _ = animation(game, MatchView.nameless(game))
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(gif)
    except OSError as error:
        raise Stop(
            f"The replay cannot be written to {file} ({error.strerror}): name another file."
        ) from None
