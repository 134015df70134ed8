"""A plain picture of either board."""

from io import BytesIO

from PIL import Image, ImageDraw

from renderers.scenes import BlockadeScene, SalesScene, Scene

COLOURS = ("#FFD23F", "#5B9BFF", "#FF8080", "#C9F7E4")


def render(scene: Scene) -> bytes:
    """Draw a scene as a PNG."""
    if isinstance(scene, BlockadeScene):
        columns, rows, pieces = scene.columns, scene.rows, scene.bagballs
    elif isinstance(scene, SalesScene):
        columns, rows, pieces = scene.side, scene.side, scene.things
    else:
        raise TypeError(f"No renderer draws a {type(scene).__name__}.")
    tile = 840 // columns
    image = Image.new("P", (840, 40 + rows * tile), (53, 58, 66))
    draw = ImageDraw.Draw(image)
    draw.text((8, 8), ascii([scene.caption, *(card.status for card in scene.cards)]), "white")
    for group, radius in ((pieces, tile / 4), (scene.tokens, tile / 2)):
        for piece in group:
            centre = (piece.cell[0] + 0.5) * tile, 40 + (piece.cell[1] + 0.5) * tile
            draw.circle(centre, radius, COLOURS[piece.seat - 1])
    output = BytesIO()
    image.save(output, "PNG", compress_level=2)
    return output.getvalue()
