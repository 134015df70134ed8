"""From a scene to a picture."""

from PIL import Image

from renderers.blockade.board import draw_blockade
from renderers.canvas import Canvas
from renderers.footer import draw_progress
from renderers.header import draw_header
from renderers.leaderboard import draw_leaderboard
from renderers.png import png
from renderers.sales.board import draw_sales
from renderers.scenes import BlockadeScene, LeaderboardScene, SalesScene, Scene


def render(scene: Scene | LeaderboardScene, *, hurried: bool = False) -> bytes:
    """Draw a scene as a PNG. The same call gives the same bytes. Use one thread at a time.

    If `hurried`, the picture is the same and its file is larger.
    """
    canvas = _drawn(scene)
    return png(canvas.image, canvas.seams, hurried=hurried)


def frame(scene: Scene | LeaderboardScene) -> Image.Image:
    return _drawn(scene).image


def _drawn(scene: Scene | LeaderboardScene) -> Canvas:
    match scene:
        case BlockadeScene():
            canvas = draw_blockade(scene)
        case SalesScene():
            canvas = draw_sales(scene)
        case LeaderboardScene():
            return draw_leaderboard(scene)
        case _:
            raise TypeError(f"No renderer draws a {type(scene).__name__}.")
    draw_header(canvas, scene)
    if scene.progress is not None:
        draw_progress(canvas, scene.progress)
    return canvas
