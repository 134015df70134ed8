-- Whether they have had their starting balance.
ALTER TABLE members ADD COLUMN welcomed INTEGER NOT NULL DEFAULT 1;
-- The day of their last daily crowns, counted from 1970.
ALTER TABLE members ADD COLUMN last_daily INTEGER;
ALTER TABLE members ADD COLUMN seen_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN idle INTEGER NOT NULL DEFAULT 0;
-- They have asked for their data to be deleted, and a game of theirs is not over.
ALTER TABLE members ADD COLUMN leaving INTEGER NOT NULL DEFAULT 0;
-- The rated games that they had played on one day before deleting their data and coming back.
ALTER TABLE members ADD COLUMN earlier_day INTEGER;
ALTER TABLE members ADD COLUMN earlier_games INTEGER NOT NULL DEFAULT 0;
UPDATE members SET seen_at = max(
    coalesce((SELECT max(at) FROM accounts JOIN transfers ON target_id = accounts.id
        WHERE member_id = members.id), 0),
    coalesce((SELECT max(coalesce(at, started_at)) FROM seats JOIN matches ON matches.id = seats.match_id
        LEFT JOIN results ON results.match_id = matches.id WHERE member_id = members.id), 0)
);
CREATE INDEX members_by_last_seen ON members (guild_id, seen_at) WHERE NOT idle;
CREATE INDEX members_leaving ON members (id) WHERE leaving;

-- All that is known of who deleted their data, so that coming back earns nothing.
CREATE TABLE departed (
    hash BLOB PRIMARY KEY,
    welcomed INTEGER NOT NULL,
    last_daily INTEGER,
    earlier_day INTEGER,
    earlier_games INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE hash_key (key BLOB NOT NULL);
INSERT INTO hash_key VALUES (randomblob(32));

CREATE TABLE acts (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds,
    request_id INTEGER NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    admin_id INTEGER NOT NULL REFERENCES members,
    why TEXT NOT NULL,
    member_id INTEGER REFERENCES members,
    -- Unique, so that no game is voided or reversed twice.
    match_id INTEGER UNIQUE REFERENCES matches,
    crowns INTEGER NOT NULL,
    -- JSON. A server's settings are the defaults with these applied in order.
    changes TEXT NOT NULL,
    at INTEGER NOT NULL,
    -- The newest transfer before it, which orders the two even if the clock is set back.
    after_transfer INTEGER NOT NULL
);
CREATE INDEX acts_by_guild ON acts (guild_id);
CREATE INDEX settings_by_guild ON acts (guild_id) WHERE kind = 'settings';

-- Here and below: REPLACE would get past a constraint, by deleting the row in its way.
CREATE TRIGGER acts_never_repeat BEFORE INSERT ON acts BEGIN
    SELECT RAISE(ABORT, 'that act has been done') FROM acts
    WHERE id = NEW.id OR request_id = NEW.request_id OR match_id = NEW.match_id;
END;

-- The reason alone may change, when a name has to be taken out of it.
CREATE TRIGGER acts_never_change
BEFORE UPDATE OF
    id, guild_id, request_id, kind, admin_id, member_id, match_id, crowns, changes, at, after_transfer
ON acts BEGIN
    SELECT RAISE(ABORT, 'the admin log is append-only');
END;

CREATE TRIGGER acts_never_go BEFORE DELETE ON acts BEGIN
    SELECT RAISE(ABORT, 'the admin log is append-only');
END;

-- In the order of their numbers, so that the newest are found without sorting them all.
DROP INDEX matches_by_guild;
CREATE INDEX started_matches ON matches (guild_id) WHERE started_at IS NOT NULL;

ALTER TABLE transfers ADD COLUMN act_id INTEGER REFERENCES acts;

CREATE INDEX dailies ON transfers (target_id, at) WHERE reason = 'daily';
CREATE INDEX transfers_by_act ON transfers (act_id) WHERE act_id IS NOT NULL;

-- Whatever its key says. Unique indexes would also stop a damaged file from being audited.
CREATE TRIGGER nothing_is_paid_twice BEFORE INSERT ON transfers BEGIN
    SELECT RAISE(ABORT, 'that has been paid') FROM transfers INDEXED BY dailies
    WHERE NEW.reason = 'daily' AND reason = 'daily' AND target_id = NEW.target_id
        AND at BETWEEN NEW.at / 86400 * 86400 AND NEW.at / 86400 * 86400 + 86399;
    SELECT RAISE(ABORT, 'that has been paid') FROM transfers INDEXED BY transfers_by_act
    WHERE act_id = NEW.act_id AND NEW.reason IN ('grant', 'take_back');
    SELECT RAISE(ABORT, 'that has been paid') FROM transfers INDEXED BY transfers_by_match
    WHERE match_id = NEW.match_id AND reason = NEW.reason
        AND source_id = NEW.source_id AND target_id = NEW.target_id;
END;

-- The transfers that have a good reason to go where they do. The audit reads it too.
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
    WHEN 'mint to member: unlost' THEN acts.kind = 'reversal' AND acts.match_id = transfers.match_id
        AND -amount = (SELECT crowns FROM seats
            WHERE match_id = acts.match_id AND +member_id = target.member_id)
    WHEN 'member to mint: farewell'
        THEN (SELECT user_id IS NULL FROM members WHERE id = source.member_id)
END
-- Free crowns come in the amount that was set at the time.
AND (reason NOT IN ('start', 'daily') OR amount = coalesce((
    SELECT setting.value FROM acts AS earlier, json_each(earlier.changes) AS setting
    WHERE earlier.guild_id = transfers.guild_id AND earlier.kind = 'settings'
        AND earlier.after_transfer < transfers.id
        AND setting.key = CASE reason WHEN 'start' THEN 'starting_balance' ELSE 'daily_amount' END
    ORDER BY earlier.id DESC LIMIT 1
), CASE reason WHEN 'start' THEN 1000 ELSE 100 END));

-- Each account's statement. Its lines are numbered, so that any page is found without counting.
CREATE TABLE entries (
    account_id INTEGER NOT NULL REFERENCES accounts,
    line INTEGER NOT NULL,
    transfer_id INTEGER NOT NULL REFERENCES transfers,
    balance INTEGER NOT NULL,
    PRIMARY KEY (account_id, line)
) WITHOUT ROWID;
INSERT INTO entries
    SELECT account_id, row_number() OVER so_far, id, sum(amount) OVER so_far FROM (
        SELECT source_id AS account_id, id, -amount AS amount FROM transfers
        UNION ALL SELECT target_id, id, amount FROM transfers
    ) WINDOW so_far AS (PARTITION BY account_id ORDER BY id);

DROP TRIGGER transfers_move_crowns;
CREATE TRIGGER transfers_move_crowns AFTER INSERT ON transfers BEGIN
    SELECT RAISE(ABORT, 'no such transfer is allowed')
    WHERE NOT EXISTS (SELECT 1 FROM proper_transfers WHERE id = NEW.id);
    SELECT RAISE(ABORT, 'that game has been settled') FROM results
    WHERE match_id = NEW.match_id AND NEW.reason IN ('hold', 'refund', 'winnings');
    -- OR IGNORE would skip the debit that breaks no_debt, and still make the credit.
    SELECT RAISE(ABORT, 'no_debt') FROM accounts
    WHERE id = NEW.source_id AND kind != 'mint' AND balance < NEW.amount;
    INSERT INTO entries
        SELECT id, 1 + coalesce((SELECT max(line) FROM entries WHERE account_id = accounts.id), 0),
            NEW.id, balance + CASE id WHEN NEW.target_id THEN NEW.amount ELSE -NEW.amount END
        FROM accounts WHERE id IN (NEW.source_id, NEW.target_id);
    UPDATE accounts SET balance = balance - NEW.amount WHERE id = NEW.source_id;
    UPDATE accounts SET balance = balance + NEW.amount WHERE id = NEW.target_id;
END;

CREATE TRIGGER entries_follow_transfers BEFORE INSERT ON entries BEGIN
    SELECT RAISE(ABORT, 'crowns move only by transfers') WHERE NOT EXISTS (
        SELECT 1 FROM transfers
        WHERE id = NEW.transfer_id AND NEW.account_id IN (source_id, target_id) AND id > coalesce((
            SELECT transfer_id FROM entries WHERE account_id = NEW.account_id
            ORDER BY line DESC LIMIT 1
        ), 0)
    );
END;

CREATE TRIGGER entries_never_change BEFORE UPDATE ON entries BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

CREATE TRIGGER entries_never_go BEFORE DELETE ON entries BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

CREATE TRIGGER accounts_open_empty BEFORE INSERT ON accounts BEGIN
    SELECT RAISE(ABORT, 'crowns move only by transfers') WHERE NEW.balance != 0 OR EXISTS (
        SELECT 1 FROM accounts
        WHERE id = NEW.id OR member_id = NEW.member_id OR match_id = NEW.match_id
    ) OR EXISTS (
        SELECT 1 FROM accounts WHERE NEW.kind = 'mint' AND guild_id = NEW.guild_id AND kind = 'mint'
    );
END;

CREATE TRIGGER balances_follow_entries BEFORE UPDATE OF balance ON accounts BEGIN
    SELECT RAISE(ABORT, 'crowns move only by transfers') WHERE NEW.balance IS NOT (
        SELECT balance FROM entries WHERE account_id = NEW.id ORDER BY line DESC LIMIT 1
    );
END;

-- A member's rating after each game that counts. A reversed game has no rows here.
CREATE TABLE ratings (
    member_id INTEGER NOT NULL REFERENCES members,
    game TEXT NOT NULL,
    result_id INTEGER NOT NULL REFERENCES results,
    day INTEGER NOT NULL,
    before INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    repeat INTEGER NOT NULL,
    PRIMARY KEY (member_id, game, result_id)
) WITHOUT ROWID;
CREATE INDEX ratings_by_result ON ratings (result_id);
CREATE INDEX ratings_by_day ON ratings (member_id, game, day);

-- Results to rate again after a reversal. Each passes its turn to its players' next.
CREATE TABLE stale (result_id INTEGER PRIMARY KEY REFERENCES results);

-- A member's line on each leaderboard. Week 0 is all time.
CREATE TABLE standings (
    member_id INTEGER NOT NULL REFERENCES members,
    board TEXT NOT NULL,
    week INTEGER NOT NULL,
    guild_id INTEGER NOT NULL REFERENCES guilds,
    listed INTEGER NOT NULL,
    score INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    shared INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    biggest_win INTEGER NOT NULL,
    biggest_win_in INTEGER,
    PRIMARY KEY (member_id, board, week)
) WITHOUT ROWID;
CREATE INDEX standings_in_order ON standings (guild_id, board, week, score, member_id) WHERE listed;

CREATE TRIGGER the_idle_are_unlisted AFTER UPDATE OF idle ON members WHEN NEW.idle != OLD.idle BEGIN
    UPDATE standings SET listed = NOT NEW.idle WHERE member_id = NEW.id AND week = 0;
END;

-- How many listed members have each score, so that a place is found without counting them.
CREATE TABLE tallies (
    guild_id INTEGER NOT NULL,
    board TEXT NOT NULL,
    week INTEGER NOT NULL,
    score INTEGER NOT NULL,
    members INTEGER NOT NULL,
    PRIMARY KEY (guild_id, board, week, score)
) WITHOUT ROWID;

CREATE TRIGGER tally_new_standings AFTER INSERT ON standings WHEN NEW.listed BEGIN
    INSERT INTO tallies VALUES (NEW.guild_id, NEW.board, NEW.week, NEW.score, 1)
    ON CONFLICT (guild_id, board, week, score) DO UPDATE SET members = members + 1;
END;

CREATE TRIGGER tally_changed_standings AFTER UPDATE OF listed, score ON standings BEGIN
    UPDATE tallies SET members = members - 1 WHERE OLD.listed
        AND guild_id = OLD.guild_id AND board = OLD.board AND week = OLD.week AND score = OLD.score;
    INSERT INTO tallies SELECT NEW.guild_id, NEW.board, NEW.week, NEW.score, 1 WHERE NEW.listed
    ON CONFLICT (guild_id, board, week, score) DO UPDATE SET members = members + 1;
END;

CREATE TRIGGER tally_removed_standings AFTER DELETE ON standings WHEN OLD.listed BEGIN
    UPDATE tallies SET members = members - 1
    WHERE guild_id = OLD.guild_id AND board = OLD.board AND week = OLD.week AND score = OLD.score;
END;

CREATE TRIGGER empty_tallies_go AFTER UPDATE ON tallies WHEN NEW.members = 0 BEGIN
    DELETE FROM tallies
    WHERE guild_id = NEW.guild_id AND board = NEW.board AND week = NEW.week AND score = NEW.score;
END;

-- What is to be done when the file is next opened, since a script cannot: 'rerate' or 'vacuum'.
CREATE TABLE chores (name TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO chores VALUES ('rerate'), ('vacuum');
