-- One of the first three places in a tournament, or on a leaderboard when a season ended.
CREATE TABLE trophies (
    member_id INTEGER NOT NULL REFERENCES members,
    contest TEXT NOT NULL CHECK (contest IN ('season', 'tournament')),
    -- The season's number in the member's server, or the tournament's.
    number INTEGER NOT NULL,
    -- A game, or 'crowns'.
    board TEXT NOT NULL,
    place INTEGER NOT NULL CHECK (place IN (1, 2, 3)),
    at INTEGER NOT NULL,
    PRIMARY KEY (member_id, contest, number, board)
) WITHOUT ROWID;
