"""The rules' cases: records with the answers that they must give."""

import json
from pathlib import Path

FILE = Path(__file__).resolve().parents[1] / "games" / "cases.jsonl"
CASES = [json.loads(line) for line in FILE.read_text("utf-8").splitlines()]


def record_of(name_begins):
    (case,) = [case for case in CASES if case["name"].startswith(name_begins)]
    return case["record"]
