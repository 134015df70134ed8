import ast
from string import Formatter

from bot.core.refusals import SENTENCES
from bot.games.sales.rules import Due
from tests.support.command_line import ROOT

REFUSALS = {"Illegal", "Unreadable", "BadRecord", "NotAllowed"}


def raised():
    """Every reason code in the source, with the names of its data."""
    yield from ((due.value, set()) for due in Due)
    for path in (ROOT / "bot").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            refusal = isinstance(node, ast.Call) and getattr(node.func, "id", None) in REFUSALS
            if refusal and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value, {keyword.arg for keyword in node.keywords}
            elif isinstance(node, ast.Call) and getattr(node.func, "id", None) == "limit":
                # One that lasts a minute says when it ends, and a shorter one how long it lasts.
                yield node.args[0].value, {"limit", "seconds" if node.args[2:] else "at"}


def test_every_reason_has_a_sentence_that_its_data_fills_and_none_is_spare():
    reasons = list(raised())
    assert {reason for reason, _ in reasons} == set(SENTENCES), "see `REFUSALS` in views.py"
    for reason, data in reasons:
        assert {name for _, name, _, _ in Formatter().parse(SENTENCES[reason]) if name} == data
