"""What a player may do now: the cells to choose from, the arrows, and a hint's target."""

from collections.abc import Collection
from functools import lru_cache
from itertools import product
from string import ascii_lowercase

from renderers import marks
from renderers.canvas import Canvas
from renderers.grid import Grid
from renderers.palette import INK, SEATS, tint
from renderers.pavement import COORDINATES, coordinate
from renderers.scenes import Cell, Choice, Piece, Scene
from renderers.shapes import box, placed
from renderers.sprites import Pen, Point, Sprite
from renderers.text import Style, line

_ON_THE_WALL = 9
_SMALL_RING = 46
_LEGIBLE = 52
_BADGE = 32


def ruled_out(grid: Grid, choice: Choice | None, taken: Collection[Cell]) -> set[Cell]:
    """The cells that look free and are not."""
    if choice is None:
        return set()
    return set(product(range(grid.columns), range(grid.rows))).difference(choice.cells, taken)


def draw_choice(canvas: Canvas, grid: Grid, choice: Choice, crossed: Collection[Cell]) -> None:
    """Light what the buttons name: the columns' letters, and then one column's rows."""
    seat, chosen = choice.seat, choice.column
    for column in {column for column, _ in choice.cells} if chosen is None else {chosen}:
        canvas.stamp(_lit_letter(column, seat), grid.letter(column))
    if chosen is not None:
        canvas.wash(grid.span((chosen, 0), (chosen, grid.rows - 1)), SEATS[seat], 0.25)
        number = Style(grid.numerals, ground=tint(seat, 0.25))
        for cell in sorted(cell for cell in choice.cells if cell[0] == chosen):
            canvas.stamp(marks.slot(grid.tile, seat), grid.centre(cell))
            canvas.stamp(line(str(cell[1] + 1), number, round(grid.tile * 0.8)), grid.centre(cell))
    for cell in sorted(crossed):
        canvas.stamp(marks.cross(grid.tile), grid.centre(cell))


@lru_cache(maxsize=72)
def _lit_letter(column: int, seat: int) -> Sprite:
    pen = Pen(38)
    pen.polygon(placed(box(0.25, 0.27), (0, 0.08)), SEATS[seat], swell=0.25)
    patch = pen.plain().on()
    letter = coordinate(ascii_lowercase[column], Style(COORDINATES.size, INK, SEATS[seat]))
    Canvas(patch.pixels).stamp(letter, patch.middle)
    return patch


def draw_arrows(canvas: Canvas, grid: Grid, scene: Scene, taken: Collection[Cell]) -> None:
    """An arrow keeps to the edge of a cell that is `taken`, so as not to hide what is there."""
    for arrow in scene.arrows:
        seat, heading = arrow.seat, arrow.heading
        if Piece(seat, arrow.cell) in scene.tokens:
            sprite = (marks.final_arrow if arrow.final else marks.bounce_arrow)(seat, heading)
            # On the wall, and short of the coordinates beyond it.
            shift = 0.5 + _ON_THE_WALL / grid.tile
        elif arrow.final:
            sprite, shift = marks.final_arrow(seat, heading), -0.5
        elif arrow.cell in taken:
            sprite, shift = marks.arrow(max(40, round(grid.tile * 0.6)), seat, heading), -0.42
        else:
            sprite, shift = marks.arrow(max(44, grid.tile), seat, heading), 0
        at = grid.toward(arrow.cell, heading, shift)
        if arrow.ringed:
            canvas.stamp(marks.ring(_SMALL_RING if shift else max(44, grid.tile)), at)
        canvas.stamp(sprite, at)
        if arrow.struck_out:
            _strike_out(canvas, at, _SMALL_RING if shift else grid.tile)


def draw_targets(canvas: Canvas, grid: Grid, scene: Scene) -> None:
    size = max(grid.tile, _LEGIBLE)
    if scene.struck_out:
        _name_cell(canvas, grid, scene.struck_out, size)
    if scene.target:
        _name_cell(canvas, grid, scene.target, size)
        canvas.stamp(marks.ring(round(size * 1.12)), grid.centre(scene.target.cell))
    if scene.struck_out:
        _strike_out(canvas, grid.centre(scene.struck_out.cell), size)


def _strike_out(canvas: Canvas, at: Point, size: int) -> None:
    canvas.stamp(marks.wrong(_BADGE), (at[0] + 0.42 * size, at[1] - 0.42 * size))


def _name_cell(canvas: Canvas, grid: Grid, piece: Piece, size: int) -> None:
    (column, row), seat, at = piece.cell, piece.seat, grid.centre(piece.cell)
    style = Style(round(size * 0.44), ground=tint(seat, 0.25))
    canvas.stamp(marks.slot(size, seat), at)
    canvas.stamp(line(f"{ascii_lowercase[column]}{row + 1}", style, round(size * 0.74)), at)
