"""What a player may do now: the cells to choose from, and the arrows."""

from collections.abc import Collection
from string import ascii_lowercase

from renderers import marks
from renderers.canvas import Canvas
from renderers.grid import Grid
from renderers.palette import INK, PAVEMENT, SEATS
from renderers.pavement import COORDINATES
from renderers.scenes import Cell, Choice, Piece, Scene
from renderers.text import Style, line, numeral


def draw_choice(canvas: Canvas, grid: Grid, choice: Choice) -> None:
    """Dot the legal cells. In a chosen column they carry the numbers on the row buttons."""
    seat, column = choice.seat, choice.column
    dot = marks.dot(grid.tile, seat, 0.75 if column is None else 0.3)
    if column is not None:
        canvas.wash(grid.span((column, 0), (column, grid.rows - 1)), SEATS[seat], 0.25)
        x, y = map(round, grid.letter(column))
        canvas.panel((x - 20, y - 17, x + 20, y + 21), SEATS[seat], PAVEMENT, radius=10)
        style = Style(COORDINATES.size, ink=INK, ground=SEATS[seat])
        canvas.stamp(line(ascii_lowercase[column], style), (x, y))
    for cell in sorted(choice.cells):
        if cell[0] == column:
            canvas.stamp(marks.slot(grid.tile, seat), grid.centre(cell))
            canvas.stamp(numeral(cell[1] + 1, grid.tile), grid.centre(cell))
        else:
            canvas.stamp(dot, grid.centre(cell))


def draw_arrows(canvas: Canvas, grid: Grid, scene: Scene, taken: Collection[Cell]) -> None:
    """An arrow keeps to the edge of a cell that is `taken`, so as not to hide what is there."""
    for arrow in scene.arrows:
        if Piece(arrow.seat, arrow.cell) in scene.tokens:
            scale, shift = 0.7, 0.58
        elif arrow.cell in taken:
            scale, shift = 0.7, -0.42
        else:
            scale, shift = 1, 0
        sprite = marks.arrow(round(grid.tile * scale), arrow.seat, arrow.heading)
        canvas.stamp(sprite, grid.toward(arrow.cell, arrow.heading, shift))
