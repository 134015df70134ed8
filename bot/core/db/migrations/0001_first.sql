-- Times are seconds since 1970, UTC. Ids named guild, channel, message or user are Discord's.

CREATE TABLE guilds (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL
);

-- The only table that knows who a member is, so that the others outlive a deletion.
CREATE TABLE members (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds,
    user_id INTEGER,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    UNIQUE (user_id, guild_id)
);

-- A challenge, and the game that it becomes. The id is the game's number.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds,
    channel_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    rules INTEGER NOT NULL,
    options TEXT NOT NULL,
    stake INTEGER NOT NULL CHECK (typeof(stake) = 'integer' AND stake >= 0),
    cap INTEGER CHECK (typeof(cap) IN ('integer', 'null')),
    challenger_id INTEGER NOT NULL REFERENCES members,
    invited_id INTEGER REFERENCES members,
    status TEXT NOT NULL,
    -- Rises with every write; a write names the version that it read.
    version INTEGER NOT NULL DEFAULT 1,
    -- Rises whenever the buttons already posted stop being good.
    prompt INTEGER NOT NULL DEFAULT 1,
    created_at INTEGER NOT NULL,
    started_at INTEGER
);
CREATE INDEX matches_by_guild ON matches (guild_id, game);

CREATE TABLE seats (
    match_id INTEGER NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    member_id INTEGER NOT NULL REFERENCES members,
    channel_id INTEGER NOT NULL,
    playing INTEGER NOT NULL DEFAULT 1,
    standing_order TEXT,
    held INTEGER NOT NULL CHECK (held >= 0),
    -- Both are null until the game is over.
    result TEXT,
    crowns INTEGER CHECK (crowns >= -held),
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_member ON seats (member_id);
CREATE UNIQUE INDEX one_game_in_a_channel ON seats (member_id, channel_id) WHERE playing;
CREATE INDEX unsettled_seats ON seats (member_id) WHERE result IS NULL;

CREATE TABLE actions (
    match_id INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL,
    action TEXT NOT NULL,
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;

-- The ids give the order in which games were settled.
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL UNIQUE REFERENCES matches,
    outcome TEXT NOT NULL,
    at INTEGER NOT NULL
);

-- The messages that show a match. Seat 0 is the one in the channel; the others are DMs.
CREATE TABLE posts (
    match_id INTEGER NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    digest TEXT,
    behind INTEGER NOT NULL DEFAULT 1,
    closed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE INDEX posts_behind ON posts (match_id) WHERE behind;

-- A server has one mint, an account for each member, and an escrow for each game with a stake.
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds,
    kind TEXT NOT NULL,
    member_id INTEGER UNIQUE REFERENCES members,
    match_id INTEGER UNIQUE REFERENCES matches,
    balance INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, id),
    CONSTRAINT whole_crowns CHECK (typeof(balance) = 'integer'),
    CONSTRAINT no_debt CHECK (balance >= 0 OR kind = 'mint'),
    CHECK ((kind = 'member') = (member_id IS NOT NULL)),
    CHECK ((kind = 'escrow') = (match_id IS NOT NULL))
);
CREATE UNIQUE INDEX one_mint ON accounts (guild_id) WHERE kind = 'mint';

CREATE TABLE transfers (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    -- Names what is paid for, so that nothing can be paid twice.
    key TEXT NOT NULL UNIQUE,
    source_id INTEGER NOT NULL,
    target_id INTEGER NOT NULL CHECK (target_id != source_id),
    amount INTEGER NOT NULL CHECK (typeof(amount) = 'integer' AND amount > 0),
    reason TEXT NOT NULL,
    match_id INTEGER REFERENCES matches,
    at INTEGER NOT NULL,
    FOREIGN KEY (guild_id, source_id) REFERENCES accounts (guild_id, id),
    FOREIGN KEY (guild_id, target_id) REFERENCES accounts (guild_id, id)
);
CREATE INDEX transfers_out ON transfers (source_id);
CREATE INDEX transfers_in ON transfers (target_id);
CREATE INDEX transfers_by_match ON transfers (match_id) WHERE match_id IS NOT NULL;

CREATE TRIGGER transfers_move_crowns AFTER INSERT ON transfers BEGIN
    UPDATE accounts SET balance = balance - NEW.amount WHERE id = NEW.source_id;
    UPDATE accounts SET balance = balance + NEW.amount WHERE id = NEW.target_id;
END;

-- REPLACE would take a row's place without firing the two triggers below.
CREATE TRIGGER transfers_never_repeat BEFORE INSERT ON transfers BEGIN
    SELECT RAISE(ABORT, 'that transfer has been made') FROM transfers
    WHERE id = NEW.id OR key = NEW.key;
END;

CREATE TRIGGER transfers_never_change BEFORE UPDATE ON transfers BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

CREATE TRIGGER transfers_never_go BEFORE DELETE ON transfers BEGIN
    SELECT RAISE(ABORT, 'the ledger is append-only');
END;

CREATE TRIGGER results_follow_payment BEFORE INSERT ON results BEGIN
    SELECT RAISE(ABORT, 'crowns are still held for this game')
    FROM accounts WHERE match_id = NEW.match_id AND balance != 0;
END;
