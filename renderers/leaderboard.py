"""A page of standings, chalked up in lines."""

from renderers import marks
from renderers.canvas import WIDTH, Box, Canvas, grown
from renderers.names import best_name
from renderers.palette import CHALK, INK, PANEL, PAVEMENT, grey, tint
from renderers.pavement import dark_ground
from renderers.scenes import LeaderboardScene, Rung
from renderers.text import Style, fitted_line, line
from renderers.title import GOLD, MARGIN, draw_title

_HEADER = 128
_PITCH = 64
_BREAK = 26
_FOOTER = 52
_PLACE, _NAME, _RECORD, _SCORE = 68, 130, 526, 752
"""The middle of the first and third columns, the left of the second and the right of the last."""
_QUIET = Style(26, grey(0.7), PANEL)


def rung_box(scene: LeaderboardScene, position: int) -> Box:
    """From 0. The position after the last is that of `apart`."""
    top = _HEADER + position * _PITCH + (_BREAK if position >= len(scene.rungs) else 0)
    return MARGIN, top, WIDTH - MARGIN, top + _PITCH - 6


def draw_leaderboard(scene: LeaderboardScene) -> Canvas:
    rungs = [*scene.rungs, *filter(None, [scene.apart])]
    bottom = rung_box(scene, len(rungs) - 1)[3] if rungs else _HEADER + _PITCH
    height = bottom + (_FOOTER if scene.note else MARGIN)
    canvas = dark_ground(height)
    _header(canvas, scene)
    for position, rung in enumerate(rungs):
        _rung(canvas, rung_box(scene, position), rung, scene.thousands_separator)
    if scene.apart:
        middle = rung_box(scene, len(scene.rungs))[1] - _BREAK // 2 - 3
        for x in (-16, 0, 16):
            canvas.bar((_PLACE + x, middle), (_PLACE + x, middle), 3, grey(0.7))
    if not rungs:
        empty = fitted_line(scene.empty, Style(30, ground=PANEL))
        canvas.stamp(empty, (WIDTH / 2, _HEADER + 10))
    canvas.stamp(fitted_line(scene.note, _QUIET), (2 * MARGIN, bottom + _FOOTER / 2), "left")
    return canvas


def _header(canvas: Canvas, scene: LeaderboardScene) -> None:
    draw_title(canvas, scene.title, scene.period)
    if scene.rungs:
        canvas.stamp(fitted_line(scene.record_heading, _QUIET, 172), (_RECORD, 104))
        canvas.stamp(fitted_line(scene.score_heading, _QUIET, 130), (_SCORE, 104), "right")


def _rung(canvas: Canvas, box: Box, rung: Rung, thousands_separator: str) -> None:
    ground, middle = tint(1, 0.2) if rung.own else PAVEMENT, (box[1] + box[3]) // 2
    canvas.panel(box, GOLD if rung.own else ground, PANEL)
    if rung.own:
        canvas.panel(grown(box, -4), ground, GOLD, radius=10)
    if rung.place == 1:
        canvas.stamp(marks.crown(48), (_PLACE, middle))
    elif rung.place <= 3:
        canvas.panel((_PLACE - 22, middle - 22, _PLACE + 22, middle + 22), CHALK, ground, 22)
        canvas.stamp(line(str(rung.place), Style(30, ink=INK, ground=CHALK)), (_PLACE, middle))
    else:
        place = f"{rung.place:,}".replace(",", thousands_separator)
        canvas.stamp(line(place, Style(30, ground=ground), 104), (_PLACE, middle))

    record = line(rung.record, Style(28, grey(0.85), ground), 150)
    score = line(rung.score, Style(32, ground=ground), 146 if rung.record else 240)
    limit = _RECORD - record.width // 2 if rung.record else _SCORE - score.width
    name = line(best_name(rung.names), Style(32, ground=ground), limit - _NAME - 2 * MARGIN)
    canvas.stamp(name, (_NAME, middle), "left")
    canvas.stamp(record, (_RECORD, middle))
    canvas.stamp(score, (_SCORE, middle), "right")
    if rung.provisional:
        canvas.stamp(line("?", Style(32, ink=GOLD, ground=ground)), (_SCORE + 3, middle), "left")
