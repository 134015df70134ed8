"""What the database refuses by itself, whoever writes to it."""

import sqlite3

import pytest

from tests.support.moves import win
from tests.support.solo import solo
from tests.support.sql import query


def like(kind, **changes):
    """A transfer like the first of that reason, under a new key."""
    columns = ("guild_id", "source_id", "target_id", "amount", "reason", "match_id", "act_id", "at")
    values = {column: column for column in columns} | {"key": "'forged'"} | changes
    return (
        f"INSERT INTO transfers ({', '.join(values)}) SELECT {', '.join(values.values())}"
        f" FROM transfers WHERE reason = '{kind}' LIMIT 1"
    )


ANN, BOB, CAT = (f"(SELECT id FROM accounts WHERE member_id = {number})" for number in (1, 2, 3))
MINT = "(SELECT min(id) FROM accounts WHERE kind = 'mint')"
ELSEWHERE = "(SELECT max(id) FROM accounts)"

FORBIDDEN = {
    "UPDATE transfers SET amount = 1": "append-only",
    "DELETE FROM transfers": "append-only",
    "UPDATE entries SET balance = 1": "append-only",
    "DELETE FROM entries": "append-only",
    "UPDATE acts SET admin_id = 1": "append-only",
    "DELETE FROM acts": "append-only",
    "REPLACE INTO transfers SELECT * FROM transfers WHERE id = 1": "has been made",
    like("gift", key="key"): "has been made",
    "UPDATE accounts SET balance = balance + 1": "only by transfers",
    "INSERT INTO accounts (guild_id, kind, balance) VALUES (1, 'mint', 5)": "only by transfers",
    f"INSERT INTO entries VALUES ({ANN}, 99, 1, 5000)": "only by transfers",
    like("gift", amount="5000"): "no_debt",
    like("gift", amount="0.5"): "CHECK",
    like("gift", amount="-1"): "CHECK",
    like("gift", source_id=MINT): "no such transfer",
    like("gift", reason="'tip'"): "no such transfer",
    like("gift", target_id=ELSEWHERE): "no such transfer",
    like("gift", reason="'farewell'", target_id=MINT): "no such transfer",
    like("start"): "no such transfer",
    like("daily"): "has been paid",
    like("daily").replace("INSERT", "REPLACE"): "has been paid",
    like("daily", at="at + 86400"): "no such transfer",  # the amount has been changed since
    like("grant"): "has been paid",
    like("grant", act_id="NULL"): "no such transfer",
    like("winnings"): "has been paid",
    like("winnings", target_id=BOB): "has been settled",
    like("hold", source_id=CAT): "has been settled",
    like("unlost"): "has been paid",
    like("unlost", target_id=CAT): "no such transfer",
    like("unwon", source_id=BOB): "no such transfer",
    like("unlost", match_id="2"): "no such transfer",
    "INSERT INTO results (match_id, outcome, at) VALUES (1, '{}', 0)": "UNIQUE",
    "INSERT INTO results (match_id, outcome, at) VALUES (2, '{}', 0)": "still held",
    "INSERT INTO acts SELECT NULL, guild_id, 1, kind, admin_id, why, member_id, match_id, crowns,"
    " changes, at, 0 FROM acts WHERE kind = 'reversal'": "has been done",
    "REPLACE INTO acts SELECT * FROM acts": "has been done",
    "REPLACE INTO accounts (guild_id, kind, member_id) VALUES (1, 'member', 1)": "only by",
    like("gift", amount="5000").replace("INSERT", "INSERT OR IGNORE"): "no_debt",
    "UPDATE seats SET playing = 1": "UNIQUE",
}


async def test_the_database_itself_guards_the_ledger(yard):
    await win(yard, yard.ann, yard.bob, stake=10)
    await yard.slash(yard.ann, "crowns give", member=yard.cat, amount=3)
    await yard.slash(yard.ann, "crowns daily")
    await yard.slash(yard.eve, "admin grant", member=yard.cat, amount=4)
    await yard.slash(yard.eve, "admin void", game=1)
    await yard.slash(yard.eve, "admin settings", daily_amount=7)
    await yard.start("sales", stake=10)
    await yard.in_the_park(yard.ann, "crowns balance")
    for statement, guard in FORBIDDEN.items():
        with pytest.raises(sqlite3.IntegrityError, match=guard):
            query(yard.path, statement)


async def test_a_game_against_the_computer_can_have_no_stake(yard):
    await solo(yard, "sales")
    with pytest.raises(sqlite3.IntegrityError, match="CHECK"):
        query(yard.path, "UPDATE matches SET stake = 1")
