import pytest

from renderers import animate
from renderers.palette import COLOURS
from tests.renderers.pictures import WHITE, blockade, pieces, sales
from tests.support.animations import frames, opened


def test_each_frame_is_its_scenes_picture_for_its_time_and_the_whole_loops():
    pictures = [
        blockade(tokens=pieces(1, "c5"), caption="one"),
        blockade(tokens=pieces(1, "d5"), bagballs=pieces(2, "n9"), caption="two"),
        blockade(tokens=pieces(1, "d5"), bagballs=pieces(2, "n9"), caption="two"),
        blockade(),
    ]
    timed = list(zip(pictures, (1200, 350, 450, 5000), strict=True))
    gif = animate((picture.scene, stay) for picture, stay in timed)
    assert [(f.tobytes(), stay) for f, stay in frames(gif)] == [
        (picture.image.tobytes(), stay) for picture, stay in timed
    ]
    assert opened(gif).info["loop"] == 0


def test_a_frame_costs_only_what_changed():
    still, moved = blockade(tokens=pieces(1, "c5")), blockade(tokens=pieces(1, "l1"))
    one, two = (
        animate((each.scene, 500) for each in chosen_frames)
        for chosen_frames in ([still], [still, moved])
    )
    assert len(two) - len(one) < len(one) / 10


def test_the_palette_leaves_an_entry_for_what_is_unchanged():
    assert len(COLOURS) < 256


@pytest.mark.parametrize(("boards", "why"), [((), "at least one"), ((blockade, sales), "one size")])
def test_scenes_that_make_no_animation_are_refused(boards, why):
    with pytest.raises(ValueError, match=why):
        animate((board().scene, 500) for board in boards)


@pytest.mark.parametrize("board", [blockade, sales])
def test_progress_is_chalked_along_the_bottom(board):
    def chalked(progress):
        picture = board(progress=progress)
        width, height = picture.image.size
        return picture.count(WHITE, (0, height - 6, width, height - 5))

    assert [chalked(each) for each in (None, 0, 0.5, 1)] == [0, 0, 378, 756]
