"""The rules' cases, through `chalkyard replay --json`."""

import json

import pytest

from tests.support import cases, schema
from tests.support.command_line import process_in


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    records = "".join(json.dumps(case["record"]) + "\n" for case in cases.CASES)
    done = process_in(tmp_path_factory.mktemp("cases"))("replay", "-", "--json", input=records)
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("index", range(len(cases.CASES)), ids=[c["name"] for c in cases.CASES])
def test_case(answers, index):
    expected = cases.CASES[index]["answer"]
    assert {key: answers[index].get(key) for key in expected} == expected


def test_the_copy_holds_every_shared_case():
    shared = schema.SHARED / "rules" / "cases.jsonl"
    if not shared.exists():
        pytest.skip("../shared/rules is absent")
    lines = shared.read_text("utf-8").splitlines()
    assert [case for case in map(json.loads, lines) if case not in cases.CASES] == []
