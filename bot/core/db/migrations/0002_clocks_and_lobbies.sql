-- Who has a place in a challenge. The rows go when the game starts and has seats.
CREATE TABLE entrants (
    match_id INTEGER NOT NULL REFERENCES matches,
    place INTEGER NOT NULL,
    member_id INTEGER NOT NULL REFERENCES members,
    -- 0 while the seat is only kept for them.
    joined INTEGER NOT NULL,
    PRIMARY KEY (match_id, place),
    UNIQUE (member_id, match_id)
) WITHOUT ROWID;
INSERT INTO entrants SELECT id, 0, challenger_id, 1 FROM matches WHERE started_at IS NULL;
INSERT INTO entrants
    SELECT id, 1, invited_id, 0 FROM matches WHERE started_at IS NULL AND invited_id IS NOT NULL;
ALTER TABLE matches RENAME COLUMN invited_id TO declined_by;
UPDATE matches SET declined_by = NULL WHERE status != 'declined';

-- Seconds for each turn. Those who agreed to no clock get the longest, 3 days.
ALTER TABLE matches ADD COLUMN clock INTEGER NOT NULL DEFAULT 259200;
-- Rises whenever the clock starts afresh. A challenge is at 0.
ALTER TABLE matches ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
-- The countdown. All four are null unless the match is open or running.
ALTER TABLE matches ADD COLUMN stage TEXT;
ALTER TABLE matches ADD COLUMN since INTEGER;
ALTER TABLE matches ADD COLUMN deadline INTEGER;
ALTER TABLE matches ADD COLUMN wake_at INTEGER;
-- channel_id stays the challenge's. A game with a thread is played there, as its seats say.
ALTER TABLE matches ADD COLUMN threaded INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN thread_id INTEGER;
ALTER TABLE matches ADD COLUMN sequel TEXT;
ALTER TABLE matches ADD COLUMN follows INTEGER REFERENCES matches;
ALTER TABLE matches ADD COLUMN void_reason TEXT;
CREATE INDEX matches_by_wake ON matches (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX live_matches ON matches (guild_id) WHERE stage IS NOT NULL;
CREATE UNIQUE INDEX one_sequel ON matches (follows, sequel)
    WHERE follows IS NOT NULL AND status IN ('open', 'running', 'over');

ALTER TABLE seats ADD COLUMN calling_off INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN first_game INTEGER NOT NULL DEFAULT 0;
ALTER TABLE posts ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
CREATE INDEX posts_by_message ON posts (message_id) WHERE seat = 0;

-- Messages that notify, and are cleared away when their turn is over.
CREATE TABLE pings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL REFERENCES matches,
    kind TEXT NOT NULL,
    -- Whom a nudge is for; otherwise 0.
    seat INTEGER NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    digest TEXT,
    spent INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX pings_by_match ON pings (match_id);
CREATE UNIQUE INDEX pinged_once ON pings (match_id, kind, seat) WHERE NOT spent;

-- One row: when the bot was last known to be up and connected.
CREATE TABLE pulse (at INTEGER NOT NULL);
INSERT INTO pulse VALUES (0);

-- Set as at time 0, so that the first start, in giving back the time since, starts them afresh.
UPDATE matches SET stage = 'fresh', since = 0, deadline = clock,
    wake_at = CASE status WHEN 'open' THEN clock ELSE 60 END
    WHERE status IN ('open', 'running');
UPDATE matches SET turn = 1 WHERE started_at IS NOT NULL;
UPDATE posts SET turn = (SELECT turn FROM matches WHERE id = match_id);
