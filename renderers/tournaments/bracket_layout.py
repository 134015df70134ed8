"""Which ties of a bracket are shown, and where.

A phone has room for three rounds of a small bracket, or for two of a large one that is drawn from
both sides. So rounds that are over drop off, and the picture gets clearer as players go out.
"""

from dataclasses import dataclass

from renderers.canvas import WIDTH, Box
from renderers.title import MARGIN
from renderers.tournaments.scenes import BracketScene, Tie
from renderers.tournaments.sheet import TOP

Position = tuple[int, int]
"""A round, and a tie's number in it, both from 0."""

GAP = 18
"""Between rounds, for the lines that join them."""

_MOST_ON_ONE_SIDE = 8
_MIDDLE_GAP = 24
_WIDEST = 480
_EMPTY_WIDTH = 116
_HEIGHT = 680
"""Of all the ties, unless they would be too low. It makes the picture about square."""
_LOWEST, _TALLEST = 54, 128
_THIRD_PLACE_GAP = 70


@dataclass(frozen=True)
class Layout:
    boxes: dict[Position, Box]
    mirrored: set[Position]
    """Those on the right of a two-sided bracket, which lead leftward."""
    third_place: Box | None

    @property
    def bottom(self) -> int:
        return max(box[3] for box in [*self.boxes.values(), *filter(None, [self.third_place])])


def lay_out(scene: BracketScene) -> Layout:
    final = len(scene.rounds) - 1
    first = max(0, min(_earliest_needed(scene), final - 2))
    sides = _sides(scene, first)
    last = sides[0][-1][0]
    starts = [_starts(side) for side in sides]

    rows = max(map(len, starts))
    pitch = max(_LOWEST, min(_TALLEST, _HEIGHT // rows))
    row = pitch * 21 // 50 if pitch > 60 else 25
    last_is_empty = not any(tie.slots for tie in scene.rounds[last])
    columns = _columns(last - first + 1, len(sides), last_is_empty=last_is_empty)

    boxes: dict[Position, Box] = {}
    for number, side in enumerate(sides):
        step = rows * pitch / len(starts[number])
        middles = {at: TOP + round((n + 0.5) * step) for n, at in enumerate(starts[number])}
        for at in side:
            if before := [middles[each] for each in _feeders(at) if each in middles]:
                middles[at] = sum(before) // len(before)
            left, right = columns[at[0] - first]
            if number:
                left, right = WIDTH - right, WIDTH - left
            boxes[at] = left, middles[at] - row, right, middles[at] + row

    third_place = None
    if scene.third_place and last == final:
        left, _, right, bottom = boxes[final, 0]
        top = max(bottom + _THIRD_PLACE_GAP, *(box[1] for box in boxes.values()))
        third_place = left, top, right, top + 2 * row
    return Layout(boxes, set(sides[1]) if len(sides) == 2 else set(), third_place)


def _earliest_needed(scene: BracketScene) -> int:
    """The earliest round that someone who is still in has not gone on from."""
    furthest = {
        slot.seed: (number, slot)
        for number, ties in enumerate(scene.rounds)
        for tie in ties
        for slot in tie.slots
    }
    waiting = (number for number, slot in furthest.values() if not slot.lost)
    return min(waiting, default=len(scene.rounds))


def _sides(scene: BracketScene, first: int) -> list[list[Position]]:
    """The ties to show on each side, round by round."""
    paired = (n for n, ties in enumerate(scene.rounds) for tie in ties if _is_undecided_pair(tie))
    latest_needed = max(paired, default=first)
    shown = _ties(scene, first, max(first + 2, latest_needed))
    if len(_starts(shown)) <= _MOST_ON_ONE_SIDE:
        return [shown]
    shown = _ties(scene, first, max(first + 1, latest_needed))
    left = [at for at in shown if at[1] < len(scene.rounds[at[0]]) / 2]
    return [left, [at for at in shown if at not in left]]


def _is_undecided_pair(tie: Tie) -> bool:
    return len(tie.slots) == 2 and not any(slot.won or slot.lost for slot in tie.slots)


def _ties(scene: BracketScene, first: int, last: int) -> list[Position]:
    return [
        (number, n)
        for number, ties in enumerate(scene.rounds[first : last + 1], first)
        for n in range(len(ties))
        if number or not _is_needless_bye(scene, n)
    ]


def _is_needless_bye(scene: BracketScene, n: int) -> bool:
    """In a large bracket, byes would take the room of games. Their players are in round 2."""
    ties = scene.rounds[0]
    if len(ties) <= _MOST_ON_ONE_SIDE or len(ties[n].slots) == 2:
        return False
    gone_on = {slot.seed for slot in scene.rounds[1][n // 2].slots}
    return all(slot.seed in gone_on for slot in ties[n].slots)


def _feeders(at: Position) -> list[Position]:
    return [(at[0] - 1, 2 * at[1]), (at[0] - 1, 2 * at[1] + 1)]


def _starts(shown: list[Position]) -> list[Position]:
    """The ties that no shown tie leads to, from the top down. Each needs a row of its own."""
    starts = [at for at in shown if not any(each in shown for each in _feeders(at))]
    return sorted(starts, key=lambda at: at[1] * 2 ** at[0])


def _columns(rounds: int, sides: int, *, last_is_empty: bool) -> list[tuple[int, int]]:
    """The left and right edges of each round, on the left side."""
    room = WIDTH - 2 * MARGIN if sides == 1 else (WIDTH - _MIDDLE_GAP) // 2 - MARGIN
    if sides == 2 and rounds == 2 and last_is_empty:
        # A round has just begun, and everyone is looking for their name.
        end = MARGIN + room
        return [(MARGIN, end - _EMPTY_WIDTH - GAP), (end - _EMPTY_WIDTH, end)]
    width = min(_WIDEST, (room + GAP) // rounds - GAP)
    start = MARGIN + (room + GAP - rounds * (width + GAP)) // 2
    lefts = (start + n * (width + GAP) for n in range(rounds))
    return [(left, left + width) for left in lefts]
