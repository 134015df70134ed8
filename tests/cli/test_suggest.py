"""`chalkyard replay --suggest`."""

import json
import subprocess
import sys

import pytest

from bot.games import replay
from bot.games.levels import Level
from tests.support.command_line import environment, one_sentence
from tests.support.moves import LAID

MORRA = {"game": "sales", "options": {"moves": "morra"}}


def record(game, *actions):
    return {**(game if isinstance(game, dict) else {"game": game}), "actions": list(actions)}


@pytest.mark.parametrize("level", Level)
def test_each_record_gets_the_rest_of_the_first_waiting_seat_s_turn(chalkyard, level):
    asked = [
        (record("blockade"), "11"),
        (record("blockade", "1 e", "1 h5", "2 n"), "2"),
        (record("sales", "1 c3"), "2"),
        (record("sales", *LAID), "1"),
        (record("sales", *LAID, "1 e"), ""),
        (record(MORRA, *LAID), "1"),
        (record(MORRA, *LAID, "1 3/7"), "2"),
        (record("blockade", "void"), ""),
    ]
    lines = [json.dumps(each) for each, _ in asked]
    done = chalkyard(
        *("replay", "-", "--json", "--suggest", level, "--think", 20),
        input="\n".join([*lines, json.dumps(record("blockade", "2 e"))]),
    )
    *answers, refused = map(json.loads, done.stdout.splitlines())
    for (each, seats), answer in zip(asked, answers, strict=True):
        assert "".join(action[0] for action in answer["suggestion"]) == seats
        replay({**each, "actions": each["actions"] + answer["suggestion"]})
    assert (set(refused), done.returncode) == ({"illegal", "message"}, 1)


def test_it_answers_a_line_at_a_time_and_mixes_its_hands():
    command = [sys.executable, "-m", "bot", "replay", "-", "--json", "--suggest=hard", "--think=5"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=environment(), text=True, **pipes) as process:
        hands = set()
        for _ in range(20):
            print(json.dumps(record(MORRA, *LAID)), file=process.stdin, flush=True)
            hands.update(json.loads(process.stdout.readline())["suggestion"])
    assert len(hands) > 3


def test_without_json_it_is_a_line_under_the_board(chalkyard):
    done = chalkyard("replay", "-", "--suggest", "EASY", input=json.dumps(record("blockade")))
    assert done.stdout.strip().splitlines()[-1].startswith("Suggestion: 1 e, 1 ")


def test_think_alone_and_an_unknown_level_are_explained(chalkyard):
    done = chalkyard("replay", "-", "--json", "--think", 50)
    assert "add --suggest" in one_sentence(done.returncode, done.stderr)
    done = chalkyard("replay", "-", "--json", "--suggest", "brutal")
    assert done.returncode == 2
    assert all(level in done.stderr for level in Level)
