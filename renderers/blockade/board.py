"""A game of Blockade, from the ground up."""

from renderers import marks
from renderers.blockade import art
from renderers.blockade.pitch import empty_pitch, pitch_grid
from renderers.blockade.routes import draw_count, draw_route_line, draw_ways
from renderers.canvas import WIDTH, Canvas
from renderers.crowds import Crowds, lone_size
from renderers.footer import NOTE_HEIGHT, note
from renderers.grid import Grid
from renderers.prompts import draw_arrows, draw_choice, ruled_out
from renderers.scenes import BlockadeScene, Cell
from renderers.shapes import heading_from


def draw_blockade(scene: BlockadeScene) -> Canvas:
    grid = pitch_grid(scene)
    canvas = Canvas(empty_pitch(grid, scene.bandages_in_play).copy())
    goals = {scene.starts[1]: 1, scene.starts[0]: 2}
    left = [scene.stepped_from] if scene.stepped_from else []
    taken = {piece.cell for piece in (*scene.tokens, *scene.bagballs, *left)} | goals.keys()
    marked = {arrow.cell for arrow in scene.arrows} | {piece.cell for piece in left}
    crossed = ruled_out(grid, scene.choice, taken)

    draw_ways(canvas, grid, scene, marked | crossed)
    if scene.choice:
        draw_choice(canvas, grid, scene.choice, crossed)
    for cell, seat in goals.items():
        canvas.stamp(art.cloth(lone_size(grid), seat), grid.centre(cell))
    _footprints(canvas, grid, scene)
    for bagball in scene.bagballs:
        canvas.stamp(art.bagball(grid.tile, bagball.seat), grid.centre(bagball.cell))
    if scene.last_bagball:
        canvas.stamp(marks.rays(grid.tile), grid.centre(scene.last_bagball))

    draw_route_line(canvas, grid, scene)
    crowds = Crowds(grid, scene.tokens, (step.cell for step in scene.route))
    draw_count(canvas, grid, scene.route, crowds.rooms)
    crowds.draw_tokens(canvas)
    covered = {piece.cell for piece in (*scene.tokens, *scene.route)} | marked
    for cell, seat in goals.items():
        _flag(canvas, grid, cell, seat, aside=cell in covered)
    draw_arrows(canvas, grid, scene, {token.cell for token in scene.tokens})
    canvas.stamp(note(scene), (WIDTH / 2, grid.bottom + NOTE_HEIGHT / 2 - 2))
    return canvas


def _footprints(canvas: Canvas, grid: Grid, scene: BlockadeScene) -> None:
    """Unless a bagball has landed where they would be."""
    left = scene.stepped_from
    if left and all(bagball.cell != left.cell for bagball in scene.bagballs):
        now = next((token.cell for token in scene.tokens if token.seat == left.seat), left.cell)
        prints = marks.footprints(grid.tile, left.seat, heading_from(left.cell, now))
        canvas.stamp(prints, grid.centre(left.cell))


def _flag(canvas: Canvas, grid: Grid, cell: Cell, seat: int, *, aside: bool) -> None:
    """A flag stands on the cloth's corner while something else has the middle."""
    scale, offset = (0.78, (0.6, -0.6)) if aside else (0.95, (-0.03, 0.0))
    canvas.stamp(
        art.flag(round(grid.tile * scale), seat, on_cloth=not aside), grid.centre(cell, offset)
    )
