-- The seasons that have ended. A server is in the one after its last, so all begin in season 1.
CREATE TABLE seasons (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds,
    number INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    -- The newest of each when it ended, which order them even if the clock is set back.
    after_result INTEGER NOT NULL,
    after_transfer INTEGER NOT NULL,
    after_act INTEGER NOT NULL,
    -- Null if it ended by itself.
    act_id INTEGER UNIQUE REFERENCES acts,
    -- The starting balance, if crowns were reset to it.
    reset_to INTEGER CHECK (reset_to IS NULL OR act_id IS NOT NULL),
    UNIQUE (guild_id, number)
);

CREATE TRIGGER seasons_end_in_order BEFORE INSERT ON seasons BEGIN
    SELECT RAISE(ABORT, 'that is not the current season')
    WHERE NEW.number != 1 + (SELECT count(*) FROM seasons WHERE guild_id = NEW.guild_id)
        OR EXISTS (SELECT 1 FROM seasons WHERE id = NEW.id OR act_id = NEW.act_id);
END;

CREATE TRIGGER seasons_never_change BEFORE UPDATE ON seasons BEGIN
    SELECT RAISE(ABORT, 'the seasons are append-only');
END;

CREATE TRIGGER seasons_never_go BEFORE DELETE ON seasons BEGIN
    SELECT RAISE(ABORT, 'the seasons are append-only');
END;

-- In `standings`, week -1 is the current season. So far that is all time, for those who have played.
INSERT INTO standings
    SELECT member_id, board, -1, standings.guild_id, NOT hidden, score, wins, shared, losses,
        streak, best_streak, biggest_win, biggest_win_in, sort_key
    FROM standings JOIN members ON members.id = member_id
    WHERE week = 0 AND member_id IN (SELECT member_id FROM standings WHERE board != 'crowns');

CREATE TRIGGER season_wealth_follows_wealth AFTER UPDATE OF score ON standings
WHEN NEW.board = 'crowns' AND NEW.week = 0 BEGIN
    UPDATE standings SET score = NEW.score, sort_key = NEW.score
    WHERE member_id = NEW.member_id AND board = 'crowns' AND week = -1;
END;

-- A season's lines of `standings`, as they were when it ended.
CREATE TABLE kept_standings (
    member_id INTEGER NOT NULL REFERENCES members,
    season_id INTEGER NOT NULL REFERENCES seasons,
    board TEXT NOT NULL,
    -- Null if the member was hidden.
    place INTEGER,
    sort_key INTEGER NOT NULL,
    score INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    shared INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (member_id, season_id, board)
) WITHOUT ROWID;
CREATE INDEX kept_standings_in_order ON kept_standings (season_id, board, sort_key, member_id, place);

-- The podiums that are yet to be posted.
CREATE TABLE podiums_due (
    season_id INTEGER NOT NULL REFERENCES seasons,
    board TEXT NOT NULL,
    PRIMARY KEY (season_id, board)
) WITHOUT ROWID;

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

-- A reset's transfers come straight after its season's end, one for a member. Each leaves them the
-- starting balance, or nothing if they have not had theirs.
CREATE VIEW proper_resets AS
SELECT made.id FROM transfers AS made
    JOIN seasons ON seasons.act_id = made.act_id AND seasons.guild_id = made.guild_id
    JOIN accounts ON accounts.id IN (made.source_id, made.target_id)
    JOIN members ON members.id = member_id
WHERE made.key = 'reset:' || member_id || ':' || seasons.number
    AND (made.id - 1 = after_transfer
        OR made.act_id = (SELECT act_id FROM transfers WHERE id = made.id - 1))
    AND CASE CASE accounts.id WHEN made.target_id THEN made.amount ELSE -made.amount END + coalesce((
        SELECT balance FROM entries WHERE account_id = accounts.id AND transfer_id < made.id
        ORDER BY line DESC LIMIT 1
    ), 0)
        WHEN 0 THEN reset_to = 0 OR NOT EXISTS (
            SELECT 1 FROM transfers WHERE key = 'start:' || member_id || ':0' AND id < made.id
        )
        WHEN reset_to THEN welcomed
    END;

-- These move no crowns, since the reset has already undone what the game paid.
CREATE VIEW reversals_after_a_reset AS
SELECT acts.id AS act_id, match_id FROM acts JOIN results USING (match_id)
WHERE kind = 'reversal' AND EXISTS (
    SELECT 1 FROM seasons WHERE seasons.guild_id = acts.guild_id AND reset_to IS NOT NULL
        AND after_result >= results.id AND after_act < acts.id
);

-- As before, with the reason 'reset'.
DROP VIEW proper_transfers;
CREATE VIEW proper_transfers AS
SELECT transfers.id FROM transfers
    JOIN accounts AS source ON source.id = source_id AND source.guild_id = transfers.guild_id
    JOIN accounts AS target ON target.id = target_id AND target.guild_id = transfers.guild_id
    LEFT JOIN acts ON acts.id = act_id AND acts.guild_id = transfers.guild_id
WHERE CASE source.kind || ' to ' || target.kind || ': ' || reason
    WHEN 'mint to member: start' THEN key = 'start:' || target.member_id || ':0'
    WHEN 'mint to member: daily' THEN 1
    WHEN 'member to member: gift' THEN 1
    WHEN 'member to escrow: hold' THEN target.match_id = transfers.match_id
    WHEN 'escrow to member: refund' THEN source.match_id = transfers.match_id
    WHEN 'escrow to member: winnings' THEN source.match_id = transfers.match_id
    WHEN 'mint to member: grant'
        THEN acts.kind = 'grant' AND acts.member_id = target.member_id AND acts.crowns = amount
    WHEN 'member to mint: take_back'
        THEN acts.kind = 'grant' AND acts.member_id = source.member_id AND acts.crowns = -amount
    WHEN 'member to mint: unwon' THEN acts.kind = 'reversal' AND acts.match_id = transfers.match_id
        AND amount <= (SELECT crowns FROM seats
            WHERE match_id = acts.match_id AND +member_id = source.member_id)
        AND NOT EXISTS (SELECT 1 FROM reversals_after_a_reset WHERE act_id = acts.id)
    WHEN 'mint to member: unlost' THEN acts.kind = 'reversal' AND acts.match_id = transfers.match_id
        AND -amount = (SELECT crowns FROM seats
            WHERE match_id = acts.match_id AND +member_id = target.member_id)
        AND NOT EXISTS (SELECT 1 FROM reversals_after_a_reset WHERE act_id = acts.id)
    WHEN 'member to mint: farewell'
        THEN (SELECT user_id IS NULL FROM members WHERE id = source.member_id)
    WHEN 'mint to member: reset' THEN EXISTS (SELECT 1 FROM proper_resets WHERE id = transfers.id)
    WHEN 'member to mint: reset' THEN EXISTS (SELECT 1 FROM proper_resets WHERE id = transfers.id)
END
-- Free crowns come in the amount that was set at the time, and a reset goes by it.
AND (reason NOT IN ('start', 'daily', 'reset') OR CASE reason
    WHEN 'reset' THEN (SELECT reset_to FROM seasons WHERE act_id = acts.id) ELSE amount
END = coalesce((
    SELECT setting.value FROM acts AS earlier, json_each(earlier.changes) AS setting
    WHERE earlier.guild_id = transfers.guild_id AND earlier.kind = 'settings'
        AND earlier.after_transfer < transfers.id
        AND setting.key = CASE reason WHEN 'daily' THEN 'daily_amount' ELSE 'starting_balance' END
    ORDER BY earlier.id DESC LIMIT 1
), CASE reason WHEN 'daily' THEN 100 ELSE 1000 END));
