"""The band under the board: what has just happened, and how far a replay has got."""

from renderers.canvas import WIDTH, Canvas
from renderers.header import MARGIN
from renderers.palette import CHALK, PANEL
from renderers.pavement import KERB
from renderers.scenes import Scene
from renderers.sentences import sentence
from renderers.sprites import Sprite
from renderers.text import Style

NOTE_HEIGHT = 50

_PROGRESS = 4


def note(scene: Scene, room: int = WIDTH - 2 * MARGIN) -> Sprite:
    return sentence(scene.note, scene, Style(27, ground=PANEL), room)


def draw_progress(canvas: Canvas, share: float) -> None:
    """A line of chalk just inside the bottom kerb."""
    bottom = canvas.image.height - KERB - 1
    reach = round((WIDTH - 2 * MARGIN) * min(1, max(0, share)))
    canvas.fill((MARGIN, bottom - _PROGRESS, MARGIN + reach, bottom), CHALK)
