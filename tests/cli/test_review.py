"""`chalkyard replay --review`, and `chalkyard puzzles`."""

import json

import pytest

from bot.games import replay
from tests.support.coach import THROWN_RACE, WALKED_OUT
from tests.support.moves import LAID

MORRA = {"game": "sales", "options": {"moves": "morra"}}


@pytest.fixture
def reviews(chalkyard):
    def reviews(*records):
        lines = "\n".join(map(json.dumps, records))
        # Reviews of Season Sales are compared, so the clock must cut none of them short.
        think = 10 if records[0]["game"] == "blockade" else 1000
        done = chalkyard("replay", "-", "--json", "--review", "--think", think, input=lines)
        return [json.loads(line)["review"] for line in done.stdout.splitlines()]

    return reviews


def test_it_has_a_chance_for_each_action_and_marks_whole_turns(reviews):
    (review,) = reviews({"game": "blockade", "actions": THROWN_RACE})
    assert len(review["chances"]) == len(THROWN_RACE) + 1
    assert [sum(each) for each in review["chances"]] == pytest.approx([1] * (len(THROWN_RACE) + 1))
    assert review["chances"][-4:] == [[1, 0], [1, 0], [0, 1], [0, 1]]
    blunder = {"action": 79, "seat": 1, "mark": "blunder", "lost": 1, "better": ["1 s"]}
    assert review["marks"][-1] == blunder
    for mark in review["marks"]:
        bands = {"inaccuracy": (0.05, 0.1), "mistake": (0.1, 0.15), "blunder": (0.15, 1.01)}
        least, under = bands[mark["mark"]]
        assert least <= mark["lost"] < under
        before = THROWN_RACE[: mark["action"] - 1]
        after = replay({"game": "blockade", "actions": before + mark["better"]}).position
        assert mark["seat"] not in after.waiting
    assert all(type(each) is int and 0 <= each < 100 for each in review["accuracy"])


def test_a_direction_is_judged_the_same_whatever_is_rolled(reviews):
    rolled = [[*WALKED_OUT[:9], f"roll {pips}"] for pips in range(1, 7)]
    found = reviews(*({"game": "sales", "actions": each} for each in rolled))
    assert len({str((each["marks"], each["accuracy"])) for each in found}) == 1
    assert len({each["chances"][-1][0] for each in found}) > 1


def test_a_hand_is_judged_the_same_whatever_the_other_threw(reviews):
    rounds = [["1 3/7", other] for other in ("2 4/9", "2 0/3", "2 1/1")]
    found = reviews(*({**MORRA, "actions": LAID + each} for each in rounds))
    own = {str([mark for mark in each["marks"] if mark["seat"] == 1]) for each in found}
    assert (len(own), len({each["accuracy"][0] for each in found})) == (1, 1)
    missed, _, guessed = (each["chances"][-1][0] for each in found[::-1])
    assert missed < guessed


def test_any_record_for_two_has_one_however_short(reviews):
    empty, void, crowd = reviews(
        {"game": "blockade", "actions": []},
        {"game": "blockade", "actions": ["1 e", "1 resign"]},
        {"game": "sales", "options": {"players": 3}, "actions": []},
    )
    assert (len(empty["chances"]), empty["marks"], empty["accuracy"]) == (1, [], [100, 100])
    assert (void["chances"][1] == void["chances"][2], crowd) == (True, None)


def test_without_json_it_is_lines_under_the_board(chalkyard):
    record = json.dumps({"game": "sales", "actions": WALKED_OUT})
    lines = chalkyard("replay", "-", "--review", input=record).stdout.strip().splitlines()
    assert lines[-1].startswith("Action 25, seat 1: s loses ")
    assert lines[-1].endswith("(blunder). Better: w.")


def test_the_puzzles_are_records_and_need_no_database(chalkyard, tmp_path):
    every, first = chalkyard("puzzles").stdout, chalkyard("puzzles", "--count", 3).stdout
    assert (len(every.splitlines()) >= 366, every.startswith(first)) == (True, True)
    assert chalkyard("puzzles", "--count", 9999).stdout == every
    done = chalkyard("replay", "-", "--json", input=first)
    assert [json.loads(line)["outcome"] for line in done.stdout.splitlines()] == [None] * 3
    assert (chalkyard("puzzles", "--count", -1).returncode, list(tmp_path.iterdir())) == (2, [])
