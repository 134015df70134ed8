"""From a scene to a picture."""

from functools import singledispatch

from PIL import Image

from renderers.blockade.board import draw_blockade
from renderers.canvas import Canvas
from renderers.chances import draw_chances
from renderers.footer import draw_progress
from renderers.header import draw_header
from renderers.leaderboard import draw_leaderboard
from renderers.png import png
from renderers.sales.board import draw_sales
from renderers.scenes import LeaderboardScene, Scene
from renderers.tournaments.bracket import draw_bracket
from renderers.tournaments.podium import draw_podium
from renderers.tournaments.scenes import BracketScene, PodiumScene, TableScene
from renderers.tournaments.table import draw_table

Drawable = Scene | LeaderboardScene | TableScene | BracketScene | PodiumScene


@singledispatch
def draw(scene: object) -> Canvas:
    """A scene's own part of the picture. The header and the progress bar are added to it.

    A game puts `@draw.register` on its function, in the module that defines its `Scene`: a worker
    process imports just that module.
    """
    raise TypeError(f"No renderer draws a {type(scene).__name__}.")


draw.register(draw_blockade)
draw.register(draw_sales)
draw.register(draw_chances)
draw.register(draw_leaderboard)
draw.register(draw_table)
draw.register(draw_bracket)
draw.register(draw_podium)


def render(scene: Drawable, *, hurried: bool = False) -> bytes:
    """Draw a scene as a PNG. The same call gives the same bytes. Use one thread at a time.

    If `hurried`, the picture is the same and its file is larger.
    """
    canvas = _drawn(scene)
    return png(canvas.image, canvas.seams, hurried=hurried)


def frame(scene: Drawable) -> Image.Image:
    return _drawn(scene).image


def _drawn(scene: Drawable) -> Canvas:
    canvas = draw(scene)
    if isinstance(scene, Scene):
        draw_header(canvas, scene)
        if scene.progress is not None:
            draw_progress(canvas, scene.progress)
    return canvas
