"""A game of Season Sales, from the ground up."""

from renderers import marks
from renderers.canvas import Canvas
from renderers.crowds import Crowds
from renderers.prompts import draw_arrows, draw_choice, draw_targets, ruled_out
from renderers.sales import art
from renderers.sales.dashes import crowded_leavers, draw_dashes, draw_leavers, draw_takings
from renderers.sales.shop import draw_exit, empty_shop, shop_grid
from renderers.sales.strip import draw_strip
from renderers.scenes import SalesScene


def draw_sales(scene: SalesScene) -> Canvas:
    grid = shop_grid(scene)
    canvas = Canvas(empty_shop(grid).copy())
    canvas.seams += grid.seams
    for square in scene.trail:
        canvas.stamp(art.trail(grid.tile, square.seat), grid.centre(square.cell))
    taken = {piece.cell for piece in (*scene.tokens, *scene.things)}
    taken |= {door.cell for door in scene.exits}
    if scene.choice:
        draw_choice(canvas, grid, scene.choice, ruled_out(grid, scene.choice, taken))
    for door in scene.exits:
        draw_exit(canvas, grid, door)
    draw_dashes(canvas, grid, scene.dashes, taken)
    if scene.last_thing:
        canvas.stamp(marks.rays(grid.tile), grid.centre(scene.last_thing))
    tokens = (*scene.tokens, *crowded_leavers(scene))
    crowds = Crowds(grid, tokens, (thing.cell for thing in scene.things))
    for thing in scene.things:
        at, size = crowds.rooms[thing.cell]
        canvas.stamp(art.thing(size, thing.seat), at)
    crowds.draw_tokens(canvas, scene.cards)
    draw_leavers(canvas, grid, scene)
    draw_takings(canvas, grid, scene.dashes)
    draw_arrows(canvas, grid, scene, taken)
    draw_targets(canvas, grid, scene)
    draw_strip(canvas, grid.bottom, scene)
    return canvas
