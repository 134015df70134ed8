-- What has happened, until its listeners have dealt with it. No id is used twice.
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    -- At a start these go after the others.
    can_wait INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX events_by_subject ON events (kind, subject);

-- What an earlier release would have taken up at its next start, in the same order.
INSERT INTO events (kind, subject)
    SELECT 'game', id FROM matches LEFT JOIN posts ON match_id = id AND seat = 0 WHERE id IN (
        SELECT match_id FROM posts WHERE behind
        UNION SELECT match_id FROM pings WHERE spent OR message_id IS NULL
        UNION SELECT id FROM matches WHERE level IS NOT NULL AND stage IS NOT NULL
    ) ORDER BY posts.turn = matches.turn, wake_at;
INSERT INTO events (kind, subject) SELECT 'stale ratings', 0 WHERE EXISTS (SELECT 1 FROM stale);
DROP INDEX live_levels;

-- When a feature is next to look at something.
CREATE TABLE timers (
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (kind, subject)
) WITHOUT ROWID;
CREATE INDEX timers_in_order ON timers (at);
INSERT INTO timers SELECT 'game', id, wake_at FROM matches WHERE wake_at IS NOT NULL;
DROP INDEX matches_by_wake;

-- A place is counted in this index. Without `listed` among its columns, SQLite would read each row.
DROP INDEX standings_in_order;
CREATE INDEX standings_in_order ON standings (guild_id, board, week, sort_key, member_id, listed)
    WHERE listed;
DROP TRIGGER tally_new_standings;
DROP TRIGGER tally_changed_standings;
DROP TRIGGER tally_removed_standings;
DROP TABLE tallies;
