"""A prize-giving: the winners' names on their steps, under bunting."""

import random
from collections.abc import Sequence

from renderers import marks
from renderers.canvas import WIDTH, Box, Canvas, grown, middle_of
from renderers.names import best_name
from renderers.palette import INK, PANEL, grey, shade
from renderers.pavement import dark_ground
from renderers.text import Style, fitted_line, line, size_to_fit
from renderers.title import GOLD, MARGIN, TITLE_BOTTOM, draw_title
from renderers.tournaments import art
from renderers.tournaments.scenes import Medallist, PodiumScene

_LEFT_TO_RIGHT = (2, 1, 3)
_HEIGHTS = {1: 236, 2: 186, 3: 146}
_COLOURS = {1: GOLD, 2: grey(0.8125), 3: shade(1, 0.5)}
_WIDTHS = {1: {1: 520}, 2: {1: 400, 2: 336, 3: 336}, 3: {1: 272, 2: 228, 3: 228}}
"""By the number of steps, and then by the place."""
_GAP = 8
_BUNTING = 50
_CROWN = 140
_NARROWEST_COLUMN = 180
_MOST_ROWS = 6
_SHARED_PITCH = 44

Label = tuple[str, Style]


def draw_podium(scene: PodiumScene) -> Canvas:
    places = {
        place: sharing
        for place in _LEFT_TO_RIGHT
        if (sharing := [each for each in scene.medallists if each.place == place])
    }
    widths = {place: _width(place, len(places), len(places[place])) for place in places}
    # With one on each step, the winner's name stands clear above the others, and may spread.
    alone = [len(sharing) for sharing in places.values()] == [1, 1, 1]
    rooms = widths | {1: _WIDTHS[1][1]} if alone else widths
    columns = {place: _columns(places[place], rooms[place]) for place in places}
    tallest = max((_height(place, columns[place]) for place in places), default=_CROWN)
    sky = TITLE_BOTTOM + (54 if scene.subtitle else 8)
    floor = sky + _BUNTING + tallest

    canvas = dark_ground(floor + (64 if scene.note else 30))
    draw_title(canvas, scene.title, "", may_shrink=True)
    subtitle = fitted_line(scene.subtitle, Style(30, GOLD, PANEL), WIDTH - 4 * MARGIN)
    canvas.stamp(subtitle, (2 * MARGIN, TITLE_BOTTOM + 26), "left")
    for x in (-248, 0, 248):
        canvas.stamp(art.bunting(), (WIDTH / 2 + x, sky))

    taken = []
    left = (WIDTH + _GAP - sum(width + _GAP for width in widths.values())) // 2
    for place, sharing in places.items():
        step = left, floor - _HEIGHTS[place], left + widths[place], floor
        _step(canvas, step, sharing)
        taken += [step, *_names(canvas, step, columns[place], rooms[place], crowned=place == 1)]
        left = step[2] + _GAP
    _confetti(canvas, (2 * MARGIN, sky + _BUNTING + 20, WIDTH - 2 * MARGIN, floor - 40), taken)

    canvas.fill((MARGIN, floor, WIDTH - MARGIN, floor + 5), grey(0.5))
    note = fitted_line(scene.note, Style(26, grey(0.7), PANEL), WIDTH - 4 * MARGIN)
    canvas.stamp(note, (WIDTH / 2, floor + 33))
    return canvas


def _width(place: int, steps: int, sharing: int) -> int:
    if steps == 1:
        return WIDTH - 4 * MARGIN if sharing > _MOST_ROWS else _WIDTHS[1][1]
    return _WIDTHS[steps][place]


def _columns(sharing: Sequence[Medallist], width: int) -> list[list[Label]]:
    """What stands on a step. A score or prize that is not everyone's goes under its name."""
    if len(sharing) == 1:
        name = best_name(sharing[0].names)
        sizes = (46, 36, 30) if sharing[0].place == 1 else (36, 30, 26)
        return [[(name, Style(size_to_fit(name, sizes, width - 14), ground=PANEL))]]

    score, prize = _in_common(sharing)
    entries = []
    for each in sharing:
        own = " · ".join(filter(None, ["" if score else each.score, "" if prize else each.prize]))
        entry = [(best_name(each.names), Style(30, ground=PANEL))]
        entries.append([*entry, (own, Style(26, GOLD, PANEL))] if own else entry)

    rows = _MOST_ROWS // max(map(len, entries))
    count = min(width // _NARROWEST_COLUMN, -(-len(entries) // rows))
    if len(entries) > rows * count:
        named = rows * count - 1
        entries[named:] = [[(f"+{len(entries) - named}", Style(30, GOLD, PANEL))]]
    rows = -(-len(entries) // count)
    return [
        [label for entry in entries[start : start + rows] for label in entry]
        for start in range(0, len(entries), rows)
    ]


def _in_common(sharing: Sequence[Medallist]) -> tuple[str, str]:
    """The score and the prize, each of which is empty unless all have the same."""
    scores, prizes = {each.score for each in sharing}, {each.prize for each in sharing}
    return scores.pop() if len(scores) == 1 else "", prizes.pop() if len(prizes) == 1 else ""


def _height(place: int, columns: list[list[Label]]) -> int:
    return _HEIGHTS[place] + _height_of_names(columns) + (_CROWN if place == 1 else MARGIN)


def _height_of_names(columns: list[list[Label]]) -> int:
    return max(map(len, columns)) * _SHARED_PITCH + 20


def _step(canvas: Canvas, box: Box, sharing: Sequence[Medallist]) -> None:
    left, top, right, bottom = box
    place, x = sharing[0].place, middle_of(box)[0]
    colour = _COLOURS[place]
    canvas.panel(box, colour, PANEL)
    canvas.fill((left, bottom - 20, right, bottom), colour)
    words = [each for each in _in_common(sharing) if each]
    words_top = bottom - 8 - 36 * len(words)
    number = line(str(place), Style({1: 120, 2: 84, 3: 56}[place], INK, colour))
    canvas.stamp(number, (x, (top + words_top) / 2 + 2))
    for row, text in enumerate(words):
        label = fitted_line(text, Style(30, INK, colour), right - left - 16)
        canvas.stamp(label, (x, words_top + 36 * row + 14))


def _names(
    canvas: Canvas, step: Box, columns: list[list[Label]], room: int, *, crowned: bool
) -> list[Box]:
    """Returns the room that they took."""
    left, top = middle_of(step)[0] - room // 2, step[1] - _height_of_names(columns)
    width = room // len(columns)
    taken = []
    for number, column in enumerate(columns):
        x = left + number * width + width // 2
        for row, (text, style) in enumerate(column):
            # Scores and prizes are in gold. A name is cut rather than made smaller still.
            write = fitted_line if style.ink == GOLD else line
            label, y = write(text, style, width - 10), top + 30 + row * _SHARED_PITCH
            canvas.stamp(label, (x, y))
            taken.append((x - label.width // 2, y - 26, x + label.width // 2, y + 26))
    if crowned:
        x, y = middle_of(step)[0], top - 44
        canvas.stamp(art.shine(), (x, y))
        canvas.stamp(marks.crown(100), (x, y))
        taken.append((x - 84, y - 84, x + 84, top))
    return taken


def _confetti(canvas: Canvas, sky: Box, taken: list[Box]) -> None:
    """It keeps clear of what is `taken`, and of itself."""
    chance = random.Random(3)
    for _ in range(90):
        x, y = chance.randint(sky[0], sky[2]), chance.randint(sky[1], sky[3])
        seat, degrees = chance.randint(1, 4), chance.choice((25, 65, 115, 155))
        near = (grown(box, 22) for box in taken)
        if not any(left < x < right and top < y < bottom for left, top, right, bottom in near):
            canvas.stamp(art.confetto(seat, degrees), (x, y))
            taken = [*taken, grown((x, y, x, y), 16)]
