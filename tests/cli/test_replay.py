import json
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest
from PIL import Image

from tests.support.animations import last_frame, opened, pixels
from tests.support.command_line import environment, one_sentence
from tests.support.moves import LAID, tap_on

RECORD = {"game": "blockade", "actions": ["1 e", "1 h5", "2 n", "2 f5"]}
LINE = json.dumps(RECORD)


def answers(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_without_flags_it_prints_the_final_board(chalkyard):
    done = chalkyard("replay", "-", input=LINE)
    assert done.returncode == 0
    assert "   a b c d e f g h i j k l m n\n" in done.stdout
    assert " 4 . . . . . . . . . . . 2 . .\n 5 . . + 1 . o . o . . . + . .\n" in done.stdout
    assert "It is Seat 1's turn to step." in done.stdout


def test_a_finished_game_of_sales_as_text(chalkyard):
    record = {"game": "sales", "actions": [*LAID, "1 e", "roll 4", "2 resign"]}
    text = chalkyard("replay", "-", input=json.dumps(record)).stdout
    assert " 1 + . . . 1 . . .\n 2 . . . . . A . .\n" in text
    assert "Seat 1 wins!\nSeat 2 resigned." in text


def test_json_gives_the_answer_of_the_interface(chalkyard):
    assert answers(chalkyard("replay", "-", "--json", input=LINE)) == [
        {
            "tokens": ["d5", "l4"],
            "balls_left": [14, 14],
            "routes": [10, 10],
            "waiting": [1],
            "legal": {"1": ["e", "n", "s", "w"]},
            "outcome": None,
        }
    ]


def test_it_goes_on_after_each_kind_of_bad_record(process):
    bad = ["not json", "{", '{"game": "sales", "actions": [', "[]", "[" * 100_000, "9" * 9999]
    refused = json.dumps({**RECORD, "actions": ["1 e", "1 c5"]})
    lines = [line for each in [*bad, refused] for line in (each, "", LINE)]
    done = process("replay", "-", "--json", input="\n".join(lines))
    assert [a.get("illegal") for a in answers(done)] == [0, None] * len(bad) + [2, None]
    assert answers(done)[-2]["message"] == "A bagball can't go on c5: a flag is there."
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize("cut_off", ["{", '{"game":', '{"game": "sales", "actions": ['])
def test_a_first_line_that_is_cut_off_swallows_no_record(chalkyard, cut_off):
    done = chalkyard("replay", "-", "--json", input=f"{cut_off}\n  {LINE}\n{LINE}")
    assert [answer.get("illegal") for answer in answers(done)] == [0, None, None]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_that_cannot_be_written_gets_one_sentence():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "bot", "replay", "-"]
        streams = {"input": LINE, "stdout": full, "stderr": subprocess.PIPE, "text": True}
        done = subprocess.run(command, env=environment(PYTHONIOENCODING="ascii"), **streams)
    assert "No space left" in one_sentence(done.returncode, done.stderr)


def test_each_answer_comes_before_the_next_record_is_sent():
    command = [sys.executable, "-m", "bot", "replay", "-", "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment(), **pipes) as process:
        for line, key in [(LINE, "tokens"), ('{"game":', "illegal"), (LINE, "tokens")]:
            print(line, file=process.stdin, flush=True)
            assert key in json.loads(process.stdout.readline())


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (json.dumps(RECORD, indent=2), "utf-8"),
        (json.dumps(RECORD, indent=0).replace("\n", "\r\n"), "utf-8-sig"),
        (LINE.replace(', "actions"', ',\n "actions"') + "\n\n", "utf-16"),
    ],
    ids=["spread", "windows", "powershell"],
)
def test_a_record_is_read_as_editors_save_it(chalkyard, tmp_path, text, encoding):
    (tmp_path / "game.json").write_bytes(text.encode(encoding))
    (answer,) = answers(chalkyard("replay", "game.json", "--json"))
    assert answer["tokens"] == ["d5", "l4"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read (No such file"),
        (b"", "is empty"),
        (b"\xff{", "not JSON"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\n\xff\n", "not text"),
        (json.dumps(RECORD, indent=2).replace('"2 n",', '"2 n"').encode(), "line 7, column 5"),
        (b'{"game": "sales", "options": {"side": 7}, "actions": []}', '"side" must be 8, 9'),
        (b'{"game": "blockade", "actions": ["2 w"]}', "action 1: It is not your turn"),
    ],
)
def test_a_malformed_record_gets_one_sentence(chalkyard, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "game.json").write_bytes(content)
    done = chalkyard("replay", "game.json")
    assert cause in one_sentence(done.returncode, done.stderr)


async def test_frames_are_the_boards_that_discord_gets(chalkyard, tmp_path, yard):
    assert chalkyard("replay", "-", "--frames", "out/frames", input=LINE).returncode == 0
    frames = sorted((tmp_path / "out" / "frames").iterdir())
    assert [frame.name for frame in frames] == [f"000{n}.png" for n in range(5)]
    assert len({frame.read_bytes() for frame in frames}) == 5

    seats = [yard.member(f"seat{n}", nick=f"Seat {n}") for n in (1, 2)]
    board = await tap_on(
        yard, await yard.start("blockade", *seats), *RECORD["actions"], players=seats
    )
    assert Image.open(frames[-1]).tobytes() == board.image.tobytes()


def test_frames_replace_those_of_an_earlier_game(chalkyard, tmp_path):
    (tmp_path / "cover.png").touch()
    for actions in (RECORD["actions"], []):
        chalkyard("replay", "-", "--frames", ".", input=json.dumps({**RECORD, "actions": actions}))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["0000.png", "cover.png"]


def test_frames_need_one_record_and_a_folder(chalkyard, tmp_path):
    done = chalkyard("replay", "-", "--frames", "out", input=f"{LINE}\n{LINE}")
    assert "one record" in one_sentence(done.returncode, done.stderr)
    (tmp_path / "taken").touch()
    done = chalkyard("replay", "-", "--frames", "taken", input=LINE)
    assert "cannot be written" in one_sentence(done.returncode, done.stderr)


def test_a_gif_ends_on_the_last_of_the_frames(chalkyard, tmp_path):
    over = json.dumps({**RECORD, "actions": [*RECORD["actions"], "2 resign"]})
    done = chalkyard("replay", "-", "--gif", "new/game.gif", "--frames", ".", "--json", input=over)
    assert answers(done)[0]["outcome"]["winners"] == [1]
    gif = (tmp_path / "new" / "game.gif").read_bytes()
    assert opened(gif).n_frames == 6
    assert last_frame(gif).tobytes() == pixels((tmp_path / "0005.png").read_bytes()).tobytes()


@pytest.mark.parametrize("then", [[], ["3 resign"], ["1 timeout", "2 resign"], ["void"]], ids=str)
def test_a_gif_is_the_same_whatever_hand_was_never_revealed(chalkyard, tmp_path, then):
    laid = [f"{n % 3 + 1} {column}{row}" for n, (column, row) in enumerate(product("bcd", "2345"))]
    gifs = set()
    for hand in (["1 0/1"], ["1 5/14"], []):
        options = {"players": 3, "moves": "morra"}
        record = {"game": "sales", "options": options, "actions": [*laid, *hand, *then]}
        assert chalkyard("replay", "-", "--gif", "a.gif", input=json.dumps(record)).returncode == 0
        gifs.add((tmp_path / "a.gif").read_bytes())
    assert len(gifs) == 1


def test_a_gif_needs_one_good_record_and_a_place(chalkyard, tmp_path):
    refused = json.dumps({**RECORD, "actions": ["2 e"]})
    faults = {"--gif takes one record": f"{LINE}\n{LINE}", "is empty": "", "action 1": refused}
    faults["line 1: This is not JSON"] = f"```json\n{LINE}\n```"
    for words, records in faults.items():
        done = chalkyard("replay", "-", "--gif", "a.gif", input=records)
        assert words in one_sentence(done.returncode, done.stderr)
    assert not list(tmp_path.iterdir())
    done = chalkyard("replay", "-", "--gif", ".", input=LINE)
    assert "cannot be written" in one_sentence(done.returncode, done.stderr)


def test_only_run_imports_discord(process):
    for arguments in (["replay", "-"], ["export"], ["audit"]):
        imports = process(*arguments, input=LINE, PYTHONPROFILEIMPORTTIME=1).stderr
        assert "bot.games" in imports
        assert "discord" not in imports


def test_pretty_printed_records_may_follow_each_other_each_with_its_mark(chalkyard):
    saved = "\ufeff" + json.dumps(RECORD, indent=2).replace("\n", "\r\n") + "\r\n"
    folded = LINE.replace(', "actions"', ',\n "actions"') + "\n"
    done = chalkyard("replay", "-", "--json", input=f"{folded}{folded}{LINE}\n{saved}{saved}")
    assert done.stdout == 5 * chalkyard("replay", "-", "--json", input=LINE).stdout
    assert done.returncode == 0


def nested(levels):
    """The record is the first level."""
    return f'{LINE[:-1]}, "note": {"[" * (levels - 1)}{"]" * (levels - 1)}}}'


def test_a_record_may_be_just_so_long_and_just_so_deep(chalkyard):
    long = LINE.ljust(1_000_000)
    spread = json.dumps({**RECORD, "note": [{}] * 200_000}, indent=2)
    records = [long, long + " ", " " * 2_000_000 + LINE, nested(32), nested(33), spread, LINE]
    found = answers(chalkyard("replay", "-", "--json", input="\n".join(records)))
    said = [each.get("message", "").partition(":")[0] for each in found]
    too_long = "A record may have 1,000,000 characters, and this has more"
    assert said == ["", too_long, too_long, "", "The JSON is nested too deeply", too_long, ""]
    assert "32 levels" in found[4]["message"]


@pytest.mark.parametrize(
    ("start", "more", "times", "limit"),
    [
        ('{"game": "', "xxxx", 260_000, "1,000,000 characters"),
        ("[\n", "{}\n,", 260_000, "1,000,000 characters"),
        ("", "[\n", 33, "32 levels"),
    ],
)
def test_it_is_refused_before_the_rest_of_it_has_come(start, more, times, limit):
    command = [sys.executable, "-m", "bot", "replay", "-", "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=environment(), text=True, **pipes) as process:
        process.stdin.write(start + more * times)
        process.stdin.flush()
        assert limit in process.stdout.readline()
