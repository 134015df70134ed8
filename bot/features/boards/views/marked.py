"""A board with a suggested turn drawn on it, for a hint or a review."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.boards.views.presenter import Presenter
from bot.games import Direction, Position, Square
from bot.games.actions import Move
from renderers import Arrow, Piece, Scene


def marked_scene(
    words: Presenter[Position], seat: int, better: Sequence[Move], worse: Sequence[Move] = ()
) -> Scene:
    """Where the two differ, the `better` turn is ringed and the `worse` one is struck out."""
    scene, shared = words.hint_scene(seat, better), {*better} & {*worse}
    worse = [move for move in worse if move not in shared]
    ringed, struck = (
        {move.value for move in moves if isinstance(move, Direction)} for moves in (better, worse)
    )
    target, struck_out = (
        next((Piece(seat, move) for move in moves if isinstance(move, Square)), None)
        for moves in (better, worse)
    )
    arrows = tuple(
        arrow
        if Direction(arrow.heading) in shared
        else replace(arrow, ringed=arrow.heading in ringed, struck_out=arrow.heading in struck)
        for arrow in scene.arrows
        if arrow.heading in ringed | struck
    )
    scene = replace(scene, arrows=arrows, choice=None, target=target, struck_out=struck_out)
    step = next((arrow for arrow in arrows if arrow.heading in ringed), None)
    return (
        _after_the_step(scene, step) if step and {target, struck_out} & {*scene.tokens} else scene
    )


def _after_the_step(scene: Scene, step: Arrow) -> Scene:
    """For a mark on the square that the token leaves, which would hide the token."""
    moved = (
        Piece(step.seat, step.cell) if each.seat == step.seat else each for each in scene.tokens
    )
    others = tuple(arrow for arrow in scene.arrows if arrow != step)
    return replace(scene, tokens=tuple(moved), arrows=others)
