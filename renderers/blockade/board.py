"""A game of Blockade, from the ground up."""

from renderers import marks
from renderers.blockade import art
from renderers.blockade.pitch import empty_pitch, pitch_grid
from renderers.blockade.routes import draw_hidden_numbers, draw_route, draw_ways
from renderers.canvas import WIDTH, Canvas
from renderers.crowds import Crowds, is_crowned, lone_size
from renderers.footer import NOTE_HEIGHT, note
from renderers.grid import Grid
from renderers.prompts import draw_arrows, draw_choice, draw_targets, ruled_out
from renderers.scenes import BlockadeScene, Cell, Piece
from renderers.shapes import heading_from


def draw_blockade(scene: BlockadeScene) -> Canvas:
    grid = pitch_grid(scene)
    canvas = Canvas(empty_pitch(grid, scene.bandages_in_play).copy())
    canvas.seams += grid.seams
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
    for bagball in scene.bagballs:
        canvas.stamp(art.bagball(grid.tile, bagball.seat), grid.centre(bagball.cell))
    if scene.last_bagball:
        canvas.stamp(marks.rays(grid.tile), grid.centre(scene.last_bagball))

    draw_route(canvas, grid, scene)
    covered = {piece.cell for piece in (*scene.tokens, *scene.route)}
    for cell, seat in goals.items():
        if Piece(seat, cell) not in scene.tokens:
            _flag(canvas, grid, cell, seat, aside=cell in covered)
    _last_step(canvas, grid, scene)
    Crowds(grid, scene.tokens).draw_tokens(canvas, scene.cards)
    draw_hidden_numbers(canvas, grid, scene)
    draw_arrows(canvas, grid, scene, {token.cell for token in scene.tokens} | goals.keys())
    draw_targets(canvas, grid, scene)
    canvas.stamp(note(scene), (WIDTH / 2, grid.bottom + NOTE_HEIGHT / 2 - 2))
    return canvas


def _last_step(canvas: Canvas, grid: Grid, scene: BlockadeScene) -> None:
    """Footprints or, where their tile has something else to show, an arrowhead at its edge."""
    if (left := scene.stepped_from) is None:
        return
    now = next((token.cell for token in scene.tokens if token.seat == left.seat), left.cell)
    heading = heading_from(left.cell, now)
    shown = {piece.cell for piece in scene.bagballs} | {arrow.cell for arrow in scene.arrows}
    shown |= {piece.cell for piece in scene.route}
    if heading == "s" and is_crowned(left.seat, scene.cards):
        return  # The crown is there.
    if left.cell in {*shown, *scene.starts}:
        canvas.stamp(art.arrowhead(left.seat, heading), grid.toward(left.cell, heading, 0.34))
    else:
        canvas.stamp(marks.footprints(grid.tile, left.seat, heading), grid.centre(left.cell))


def _flag(canvas: Canvas, grid: Grid, cell: Cell, seat: int, *, aside: bool) -> None:
    """A flag stands behind the cloth's corner while something else has the middle."""
    flag = art.flag(round(grid.tile * 0.95), seat, on_cloth=not aside)
    canvas.stamp(flag, grid.centre(cell, (0.6, -0.45) if aside else (-0.03, 0)))
