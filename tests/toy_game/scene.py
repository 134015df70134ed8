from dataclasses import dataclass

from renderers import Scene
from renderers.canvas import WIDTH, Canvas
from renderers.palette import CHALK, PANEL
from renderers.picture import draw

HEIGHT, ROW, SQUARE = 300, 200, 60


@dataclass(frozen=True, kw_only=True)
class HopscotchScene(Scene):
    at: int


@draw.register
def draw_hopscotch(scene: HopscotchScene) -> Canvas:
    canvas = Canvas.blank((WIDTH, HEIGHT), PANEL)
    canvas.fill((SQUARE * scene.at, ROW - 20, SQUARE * (scene.at + 1), ROW + 20), CHALK)
    return canvas
