"""A game of Blockade, from the ground up."""

from itertools import pairwise

from renderers import marks
from renderers.blockade import art
from renderers.blockade.pitch import empty_pitch, pitch_grid
from renderers.canvas import Canvas
from renderers.crowds import draw_tokens
from renderers.grid import Grid
from renderers.palette import SEATS
from renderers.prompts import draw_arrows, draw_choice
from renderers.scenes import BlockadeScene, Cell
from renderers.text import numeral


def draw_blockade(scene: BlockadeScene) -> Canvas:
    grid = pitch_grid(scene)
    canvas = Canvas(empty_pitch(grid, scene.bandages_in_play).copy())
    goals = {scene.starts[1]: 1, scene.starts[0]: 2}
    if scene.choice:
        draw_choice(canvas, grid, scene.choice)
    for cell, seat in goals.items():
        canvas.stamp(art.cloth(grid.tile, seat), grid.centre(cell))
    if scene.stepped_from:
        footprint = marks.footprint(grid.tile, scene.stepped_from.seat)
        canvas.stamp(footprint, grid.centre(scene.stepped_from.cell))
    for bagball in scene.bagballs:
        canvas.stamp(art.bagball(grid.tile, bagball.seat), grid.centre(bagball.cell))
    if scene.last_bagball:
        canvas.stamp(marks.halo(grid.tile), grid.centre(scene.last_bagball))
    _tokens_and_route(canvas, grid, scene)
    covered = {piece.cell for piece in (*scene.tokens, *scene.route)}
    for cell, seat in goals.items():
        _flag(canvas, grid, cell, seat, aside=cell in covered)
    draw_arrows(canvas, grid, scene, covered | goals.keys())
    return canvas


def _tokens_and_route(canvas: Canvas, grid: Grid, scene: BlockadeScene) -> None:
    route = scene.route
    loser = [token for token in scene.tokens if route and token.seat == route[0].seat]
    for here, there in pairwise((*loser, *route)):
        canvas.bar(grid.centre(here.cell), grid.centre(there.cell), 3, SEATS[there.seat])
    rooms = draw_tokens(canvas, grid, scene.tokens, (step.cell for step in route))
    for number, step in enumerate(route, 1):
        at, size = rooms[step.cell]
        canvas.stamp(marks.counter(max(size, 38), step.seat), at)
        canvas.stamp(numeral(number, size), at)


def _flag(canvas: Canvas, grid: Grid, cell: Cell, seat: int, *, aside: bool) -> None:
    """A flag stands on the cloth's corner while something else has the middle."""
    scale, offset = (0.78, (0.55, -0.46)) if aside else (0.95, (0.0, 0.0))
    canvas.stamp(art.flag(round(grid.tile * scale), seat), grid.centre(cell, offset))
