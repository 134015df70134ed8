import pickle
import subprocess
import sys
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

import pytest
from PIL import ImageChops

from renderers import Slot, Tie, render, text
from renderers.canvas import Box, Canvas, grown
from renderers.pavement import KERB
from renderers.picture import frame
from renderers.tournaments.bracket_layout import lay_out
from renderers.tournaments.table import line_boxes
from tests.renderers.pictures import inside
from tests.renderers.tournaments import bracket, podium, table

PHONE = 390
SIZES = [2, 3, 5, 8, 11, 16, 23, 32, 33, 55, 64]
TALL = "Ẫgjy"
AWKWARD = ["W" * 100, "", "مرحبا بالعالم", "山田太郎", "Z" + "\u0301" * 50, "a\nb\u202e", TALL]


@dataclass
class Written:
    text: str
    size: int
    box: Box


@pytest.fixture
def read(monkeypatch):
    """Draws a scene, and returns the words that were put on it."""
    lines, written = {}, []
    coloured_line, stamp = text.coloured_line, Canvas.stamp

    def noting_line(runs, style, room):
        sprite = coloured_line(runs, style, room)
        lines[sprite] = runs[0][0], style.size
        return sprite

    def noting_stamp(canvas, sprite, at, align="centre"):
        if sprite in lines and (ink := sprite.mask.getbbox()):
            across = {"left": 0, "centre": sprite.middle[0], "right": sprite.width}[align]
            x, y = round(at[0]) - across, round(at[1]) - sprite.middle[1]
            box = x + ink[0], y + ink[1], x + ink[2], y + ink[3]
            written.append(Written(*lines[sprite], box))
        stamp(canvas, sprite, at, align)

    def read(scene):
        written.clear()
        return frame(scene), list(written)

    text.line.cache_clear()
    monkeypatch.setattr(text, "coloured_line", noting_line)
    monkeypatch.setattr(Canvas, "stamp", noting_stamp)
    return read


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def assert_reads_on_a_phone(image, written):
    assert image.height <= 1.3 * image.width
    assert min(each.size for each in written) * PHONE / image.width >= 10.5
    assert all(inside(each.box, grown((0, 0, *image.size), -KERB)) for each in written)
    assert [(a, b) for a, b in combinations(written, 2) if overlap(a.box, b.box)] == []


def words_in(box, written):
    return {each.text for each in written if inside(each.box, grown(box, 2))}


def changed_without_colour(one, other):
    """Where a shape was added, as against recoloured."""
    shapes = [frame(s).convert("L").point(lambda v: 255 * (v > 120)) for s in (one, other)]
    box = 0, 0, 800, min(each.height for each in shapes) - 14
    return ImageChops.difference(*(each.crop(box) for each in shapes)).getbbox()


def assert_those_still_in_see_their_tie(scene, written):
    layout = lay_out(scene)
    furthest = {
        slot.seed: (slot, tie, layout.boxes.get((number, n)))
        for number, ties in enumerate(scene.rounds)
        for n, tie in enumerate(ties)
        for slot in tie.slots
    }
    if scene.third_place:
        for slot in scene.third_place.slots:
            furthest[slot.seed] = slot, scene.third_place, layout.third_place
    for slot, tie, box in furthest.values():
        if not slot.lost:
            assert {each.names[0] for each in tie.slots} <= words_in(box, written)


@pytest.mark.parametrize("players", [3, 10, 14, 20, 21, 33, 48, 64])
def test_a_table_has_every_line_whole(read, players):
    scene = table(players)
    image, written = read(scene)
    assert_reads_on_a_phone(image, written)
    for each, box in zip(scene.lines, line_boxes(players), strict=True):
        wanted = {str(each.place), each.names[0], each.points, *each.tie_breaks}
        assert words_in(box, written) == wanted


@pytest.mark.parametrize("players", SIZES)
def test_at_every_stage_those_still_in_find_their_name_and_their_opponent(read, players):
    for over in range((players - 1).bit_length() + 1):
        for decided in (0, 0.6):
            scene = bracket(players, over, decided, absent=0.2)
            image, written = read(scene)
            assert_reads_on_a_phone(image, written)
            assert_those_still_in_see_their_tie(scene, written)


def test_no_ties_overlap_in_a_bracket_of_any_size():
    for players in range(2, 65):
        layout = lay_out(bracket(players))
        boxes = [*layout.boxes.values(), *filter(None, [layout.third_place])]
        assert not any(overlap(*pair) for pair in combinations(boxes, 2)), players


def test_a_tie_that_is_paired_ahead_of_its_round_is_shown(read):
    scene = bracket(64)
    early = Tie(Slot(seed=1, names=("One",)), Slot(seed=8, names=("Eight",)))
    rounds = [*scene.rounds[:2], (early, *scene.rounds[2][1:]), *scene.rounds[3:]]
    scene = replace(scene, rounds=tuple(rounds))
    assert_those_still_in_see_their_tie(scene, read(scene)[1])


def test_rounds_that_are_over_make_way():
    shown = [{number for number, _ in lay_out(bracket(64, over)).boxes} for over in range(7)]
    assert shown == [{0, 1}, {1, 2}, {2, 3, 4}, *[{3, 4, 5}] * 4]


def test_a_small_bracket_spells_out_its_byes(read):
    assert [each.text for each in read(bracket(5))[1]].count("bye") == 3


@pytest.mark.parametrize(
    "places", [[1], [1, 2], [1, 2, 3], [1, 1, 3], [1] * 64, [1] + [2] * 63, [1, 2] + [3] * 62]
)
@pytest.mark.parametrize("equal_prizes", [True, False])
def test_everyone_on_a_podium_is_named_or_counted(read, places, equal_prizes):
    scene = podium(places)
    if not equal_prizes:
        paid = (replace(each, prize=f"{n} crowns") for n, each in enumerate(scene.medallists))
        scene = replace(scene, medallists=tuple(paid))
    image, written = read(scene)
    assert_reads_on_a_phone(image, written)
    words = [each.text for each in written]
    named = [each for each in scene.medallists if each.names[0] in words]
    assert len(named) + sum(int(word) for word in words if word.startswith("+")) == len(places)
    assert {each.place for each in named} == set(places)
    assert all(any(each.prize in word for word in words) for each in named)


@pytest.mark.parametrize("words", AWKWARD, ids=range(len(AWKWARD)))
def test_a_members_words_are_only_text(read, words):
    def name(_):
        return words

    small = table(8, name), bracket(8, 3, name=name), podium([1, 2, 3], name)
    large = table(64, name), bracket(64, 0, 0.5, name), podium([1] * 64, name)
    # In close rows, two accents on a capital can touch the tail of a letter above.
    for scene in small if words == TALL else (*small, *large):
        assert_reads_on_a_phone(*read(replace(scene, title=words)))


@pytest.mark.parametrize("mark", ["playing", "withdrawn", "own"])
def test_a_lines_mark_shows_without_colour(mark):
    plain = table(64)
    marked = replace(plain, lines=(replace(plain.lines[0], **{mark: True}), *plain.lines[1:]))
    left, top, right, bottom = changed = changed_without_colour(plain, marked)
    assert inside(changed, grown(line_boxes(64)[0], 2))
    assert min(right - left, bottom - top) >= 12


def test_a_ties_marks_differ_without_colour():
    one, other = (Slot(seed=n, names=()) for n in (1, 2))
    ties = [Tie(replace(one, **{mark: True}), other) for mark in ("won", "lost", "own")]
    ties += [Tie(one, other), Tie(one, other, playing=True)]
    scene = bracket(4)
    scenes = [replace(scene, rounds=((tie, scene.rounds[0][1]), scene.rounds[1])) for tie in ties]
    assert all(changed_without_colour(*pair) for pair in combinations(scenes, 2))


def test_scenes_with_nobody_in_them_are_still_drawn():
    for scene in (table(0), podium([]), replace(bracket(2), rounds=()), bracket(64, 6, absent=1)):
        assert frame(scene).width == 800


def test_a_worker_process_draws_the_same_bytes_and_they_are_light():
    scenes = [table(64), bracket(64, 0, 0.5), podium([1, 2, 3])]
    program = (
        "import pickle, sys, renderers; scenes = pickle.load(sys.stdin.buffer);"
        "pickle.dump([(repr(s), renderers.render(s)) for s in scenes], sys.stdout.buffer)"
    )
    there = subprocess.check_output(
        [sys.executable, "-c", program], input=pickle.dumps(scenes), cwd=Path(__file__).parents[2]
    )
    # A message's digest is made from its scene's `repr`.
    assert pickle.loads(there) == [(repr(scene), render(scene)) for scene in scenes]
    assert max(len(render(scene)) for scene in scenes) <= 128 * 1024
