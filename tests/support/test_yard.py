"""The checks that every test in a yard ends with can each fail."""

import logging

import pytest

from tests.support import schema
from tests.support.sql import query, unguarded
from tests.support.yard import open_yard


async def log_an_error(yard):
    logging.getLogger("bot").error("on purpose")


async def lose_an_answer(yard):
    yard.env.inject_error("POST", "/interactions/*", times=None)
    await yard.slash(yard.ann, "crowns balance")


async def mint_a_crown(yard):
    await yard.slash(yard.ann, "crowns balance")
    query(unguarded(yard.path), "UPDATE accounts SET balance = balance + 1")


async def send_a_bad_request(yard):
    if not schema.SPEC.exists():
        pytest.skip("../shared/discord-openapi is absent, so no request is held against it")
    await yard.start("blockade")
    answer = next(r for r in yard.env.http_requests if r.json and "data" in r.json)
    answer.json["data"]["components"][0]["components"][0]["label"] = "x" * 81


@pytest.mark.parametrize(
    ("misdeed", "complaint"),
    [
        (log_an_error, "error in the log"),
        (lose_an_answer, "unacknowledged"),
        (mint_a_crown, "the transfers give"),
        (send_a_bad_request, "schema rejects"),
    ],
)
async def test_a_yard_fails_on(tmp_path, misdeed, complaint):
    with pytest.raises(AssertionError, match=complaint):
        async with open_yard(tmp_path / "yard.db") as yard:
            await misdeed(yard)
