-- JSON: a finished game's chances, and how each turn compares. It is made when it is first asked for.
CREATE TABLE reviews (
    match_id INTEGER PRIMARY KEY REFERENCES matches,
    review TEXT NOT NULL
);

-- A private game against the computer, from a position in a review. A member has one at a time.
CREATE TABLE practices (
    -- Never used again, since posted buttons name it.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    member_id INTEGER NOT NULL UNIQUE REFERENCES members,
    seat INTEGER NOT NULL,
    level TEXT NOT NULL,
    -- JSON: a game record, of which the first `inherited` actions are the reviewed game's.
    record TEXT NOT NULL,
    inherited INTEGER NOT NULL,
    version INTEGER NOT NULL DEFAULT 0
);

-- A member's tries at one day's puzzle. Streaks are counted from these.
CREATE TABLE puzzle_days (
    member_id INTEGER NOT NULL REFERENCES members,
    day INTEGER NOT NULL,
    wrong INTEGER NOT NULL,
    -- Null until they solve it or look at the answer.
    ending TEXT CHECK (ending IN ('solved', 'resigned')),
    PRIMARY KEY (member_id, day)
) WITHOUT ROWID;
