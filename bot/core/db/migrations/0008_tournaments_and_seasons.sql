CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds,
    channel_id INTEGER NOT NULL,
    organiser_id INTEGER NOT NULL REFERENCES members,
    -- The command that made it. The next of a weekly one has none.
    request_id INTEGER UNIQUE,
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    clock INTEGER NOT NULL,
    increment INTEGER NOT NULL,
    rounds_asked INTEGER,
    pause INTEGER NOT NULL,
    weekly INTEGER NOT NULL,
    entry INTEGER NOT NULL CHECK (typeof(entry) = 'integer' AND entry >= 0),
    prize INTEGER NOT NULL CHECK (typeof(prize) = 'integer' AND prize >= 0),
    prize_act_id INTEGER REFERENCES acts,
    created_at INTEGER NOT NULL,
    -- As it was announced, even if it was started sooner.
    starts_at INTEGER NOT NULL,
    state TEXT NOT NULL,
    -- Why it was cancelled, or finished before its last round.
    cut_short TEXT,
    -- How many it is to have, and the newest. Both are 0 until it starts.
    rounds INTEGER NOT NULL DEFAULT 0,
    round INTEGER NOT NULL DEFAULT 0,
    -- When the next round begins. It is null while one is on, and after the end.
    next_round_at INTEGER,
    message_id INTEGER,
    -- The round in which that message was posted, and a digest of what it shows.
    message_round INTEGER NOT NULL DEFAULT 0,
    digest TEXT,
    -- Its podium, or the ping that says that it is cancelled, is yet to be posted.
    announcement_due INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX tournaments_by_guild ON tournaments (guild_id, state);

CREATE TABLE tournament_players (
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    member_id INTEGER NOT NULL REFERENCES members,
    -- Until the start, the order in which they joined.
    seed INTEGER NOT NULL,
    -- Their entry, until the tournament ends.
    held INTEGER NOT NULL CHECK (held >= 0),
    -- 'left', 'absent' or 'deleted'.
    withdrawn TEXT,
    -- They were withdrawn, and joined again.
    returned INTEGER NOT NULL DEFAULT 0,
    -- Both are null unless it has finished.
    place INTEGER,
    paid INTEGER,
    PRIMARY KEY (tournament_id, member_id)
) WITHOUT ROWID;
CREATE INDEX tournaments_by_player ON tournament_players (member_id);

CREATE TABLE pairings (
    id INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    round INTEGER NOT NULL,
    -- Its place in the round, from 0. In a knockout, its place in the bracket.
    slot INTEGER NOT NULL,
    first_id INTEGER NOT NULL REFERENCES members,
    -- Null for a bye.
    second_id INTEGER REFERENCES members,
    -- JSON: their members' ids. It is null until the pairing is decided.
    winners TEXT,
    forfeit INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tournament_id, round, slot)
);

-- Where a tournament's games are played. One that is lost is not used again.
CREATE TABLE tournament_threads (
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    thread_id INTEGER NOT NULL,
    lost INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament_id, thread_id)
) WITHOUT ROWID;

ALTER TABLE matches ADD COLUMN pairing_id INTEGER REFERENCES pairings;
-- An admin reversed it while its round was on, so it decides nothing.
ALTER TABLE matches ADD COLUMN set_aside INTEGER NOT NULL DEFAULT 0;
CREATE INDEX matches_by_pairing ON matches (pairing_id) WHERE pairing_id IS NOT NULL;
-- In a tournament, until the seat's first move.
ALTER TABLE seats ADD COLUMN absent INTEGER NOT NULL DEFAULT 0;

-- Each tournament has an account of the kind 'pot'.
ALTER TABLE accounts ADD COLUMN tournament_id INTEGER REFERENCES tournaments
    CHECK ((kind = 'pot') = (tournament_id IS NOT NULL));
CREATE UNIQUE INDEX one_pot ON accounts (tournament_id) WHERE tournament_id IS NOT NULL;

CREATE TRIGGER pots_are_never_replaced BEFORE INSERT ON accounts BEGIN
    SELECT RAISE(ABORT, 'crowns move only by transfers') FROM accounts
    WHERE tournament_id = NEW.tournament_id;
END;

-- Whatever its key says. A member may join and leave many times, so the two must take turns.
CREATE TRIGGER pots_pay_once BEFORE INSERT ON transfers
WHEN NEW.reason IN ('entry', 'entry_back', 'prize_fund', 'prize') BEGIN
    SELECT RAISE(ABORT, 'that tournament has ended')
    FROM accounts JOIN tournaments ON tournaments.id = tournament_id
    WHERE accounts.id IN (NEW.source_id, NEW.target_id) AND state NOT IN ('open', 'running');
    SELECT RAISE(ABORT, 'that has been paid') FROM (
        SELECT (
            SELECT count(*) FROM transfers
            WHERE source_id = NEW.source_id AND target_id = NEW.target_id AND reason = NEW.reason
        ) - (
            SELECT count(*) FROM transfers
            WHERE source_id = NEW.target_id AND target_id = NEW.source_id
                AND NEW.reason IN ('entry', 'entry_back') AND reason IN ('entry', 'entry_back')
        ) AS ahead
    ) WHERE ahead != CASE NEW.reason WHEN 'entry_back' THEN -1 ELSE 0 END;
END;

CREATE TRIGGER tournaments_end_with_empty_pots BEFORE UPDATE OF state ON tournaments
WHEN NEW.state NOT IN ('open', 'running') BEGIN
    SELECT RAISE(ABORT, 'crowns are still held for this tournament')
    FROM accounts WHERE tournament_id = NEW.id AND balance != 0;
END;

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
CREATE INDEX trophies_by_contest ON trophies (contest, number);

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

-- As before, with the reasons of pots and of resets.
DROP VIEW proper_transfers;
CREATE VIEW proper_transfers AS
SELECT transfers.id FROM transfers
    JOIN accounts AS source ON source.id = source_id AND source.guild_id = transfers.guild_id
    JOIN accounts AS target ON target.id = target_id AND target.guild_id = transfers.guild_id
    LEFT JOIN tournaments ON tournaments.id = coalesce(source.tournament_id, target.tournament_id)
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
    WHEN 'member to pot: entry' THEN amount = tournaments.entry
    WHEN 'pot to member: entry_back' THEN amount = tournaments.entry
    WHEN 'mint to pot: prize_fund' THEN amount = tournaments.prize
        AND acts.kind = 'prize' AND acts.id = tournaments.prize_act_id AND acts.crowns = amount
    WHEN 'pot to member: prize' THEN amount = (SELECT paid FROM tournament_players
        WHERE tournament_id = tournaments.id AND member_id = target.member_id)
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
