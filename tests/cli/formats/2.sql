-- A database as format 2 wrote it. Never edit it: every later release must open it and play on.
-- Games 1, 2, 3 and 5 (three players) were won, 4 is void and 6 was declined.
-- 7 (morra) has a sealed hand, 8 (Blockade) has just begun, and 9 is a lobby.
PRAGMA application_id = 1130916971;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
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
INSERT INTO "accounts" VALUES(1,1456074443976605696,'mint',NULL,NULL,-4000);
INSERT INTO "accounts" VALUES(2,1456074443976605696,'member',1,NULL,1010);
INSERT INTO "accounts" VALUES(3,1456074443976605696,'member',2,NULL,910);
INSERT INTO "accounts" VALUES(4,1456074443976605696,'escrow',NULL,1,0);
INSERT INTO "accounts" VALUES(5,1456074443976605696,'escrow',NULL,2,0);
INSERT INTO "accounts" VALUES(6,1456074443976605696,'escrow',NULL,3,0);
INSERT INTO "accounts" VALUES(7,1456074443976605696,'escrow',NULL,4,0);
INSERT INTO "accounts" VALUES(8,1456074443976605696,'member',3,NULL,1015);
INSERT INTO "accounts" VALUES(9,1456074443976605696,'escrow',NULL,5,0);
INSERT INTO "accounts" VALUES(10,1456074443976605696,'member',4,NULL,995);
INSERT INTO "accounts" VALUES(11,1456074443976605696,'escrow',NULL,7,10);
INSERT INTO "accounts" VALUES(12,1456074443976605696,'escrow',NULL,8,60);
CREATE TABLE actions (
    match_id INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL,
    action TEXT NOT NULL,
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;
INSERT INTO "actions" VALUES(1,1,'1 e');
INSERT INTO "actions" VALUES(1,2,'1 a1');
INSERT INTO "actions" VALUES(1,3,'2 w');
INSERT INTO "actions" VALUES(1,4,'2 b1');
INSERT INTO "actions" VALUES(1,5,'2 resign');
INSERT INTO "actions" VALUES(2,1,'1 c3');
INSERT INTO "actions" VALUES(2,2,'2 d1');
INSERT INTO "actions" VALUES(2,3,'1 f2');
INSERT INTO "actions" VALUES(2,4,'2 a4');
INSERT INTO "actions" VALUES(2,5,'1 b7');
INSERT INTO "actions" VALUES(2,6,'2 e5');
INSERT INTO "actions" VALUES(2,7,'1 g4');
INSERT INTO "actions" VALUES(2,8,'2 c6');
INSERT INTO "actions" VALUES(2,9,'1 resign');
INSERT INTO "actions" VALUES(3,1,'1 c3');
INSERT INTO "actions" VALUES(3,2,'2 d1');
INSERT INTO "actions" VALUES(3,3,'1 f2');
INSERT INTO "actions" VALUES(3,4,'2 a4');
INSERT INTO "actions" VALUES(3,5,'1 b7');
INSERT INTO "actions" VALUES(3,6,'2 e5');
INSERT INTO "actions" VALUES(3,7,'1 g4');
INSERT INTO "actions" VALUES(3,8,'2 c6');
INSERT INTO "actions" VALUES(3,9,'1 resign');
INSERT INTO "actions" VALUES(4,1,'1 resign');
INSERT INTO "actions" VALUES(5,1,'1 c6');
INSERT INTO "actions" VALUES(5,2,'2 b3');
INSERT INTO "actions" VALUES(5,3,'3 d5');
INSERT INTO "actions" VALUES(5,4,'1 f6');
INSERT INTO "actions" VALUES(5,5,'2 a5');
INSERT INTO "actions" VALUES(5,6,'3 a7');
INSERT INTO "actions" VALUES(5,7,'1 h5');
INSERT INTO "actions" VALUES(5,8,'2 f1');
INSERT INTO "actions" VALUES(5,9,'3 b2');
INSERT INTO "actions" VALUES(5,10,'1 d7');
INSERT INTO "actions" VALUES(5,11,'2 f8');
INSERT INTO "actions" VALUES(5,12,'3 a6');
INSERT INTO "actions" VALUES(5,13,'1 resign');
INSERT INTO "actions" VALUES(5,14,'2 resign');
INSERT INTO "actions" VALUES(7,1,'1 c3');
INSERT INTO "actions" VALUES(7,2,'2 d1');
INSERT INTO "actions" VALUES(7,3,'1 f2');
INSERT INTO "actions" VALUES(7,4,'2 a4');
INSERT INTO "actions" VALUES(7,5,'1 b7');
INSERT INTO "actions" VALUES(7,6,'2 e5');
INSERT INTO "actions" VALUES(7,7,'1 g4');
INSERT INTO "actions" VALUES(7,8,'2 c6');
INSERT INTO "actions" VALUES(7,9,'1 3/7');
CREATE TABLE entrants (
    match_id INTEGER NOT NULL REFERENCES matches,
    place INTEGER NOT NULL,
    member_id INTEGER NOT NULL REFERENCES members,
    -- 0 while the seat is only kept for them.
    joined INTEGER NOT NULL,
    PRIMARY KEY (match_id, place),
    UNIQUE (member_id, match_id)
) WITHOUT ROWID;
INSERT INTO "entrants" VALUES(6,0,1,1);
INSERT INTO "entrants" VALUES(6,1,4,0);
INSERT INTO "entrants" VALUES(9,0,1,1);
CREATE TABLE guilds (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL
);
INSERT INTO "guilds" VALUES(1456074443976605696,'The Yard');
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
    declined_by INTEGER REFERENCES members,
    status TEXT NOT NULL,
    -- Rises with every write; a write names the version that it read.
    version INTEGER NOT NULL DEFAULT 1,
    -- Rises whenever the buttons already posted stop being good.
    prompt INTEGER NOT NULL DEFAULT 1,
    created_at INTEGER NOT NULL,
    started_at INTEGER
, clock INTEGER NOT NULL DEFAULT 259200, turn INTEGER NOT NULL DEFAULT 0, stage TEXT, since INTEGER, deadline INTEGER, wake_at INTEGER, threaded INTEGER NOT NULL DEFAULT 0, thread_id INTEGER, sequel TEXT, follows INTEGER REFERENCES matches, void_reason TEXT);
INSERT INTO "matches" VALUES(1,1456074443976605696,1456074443980800014,'blockade',1,'{"long": 14, "short": 9, "bandages": false}',2,30,1,NULL,'over',8,7,1767225600,1767225600,300,4,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(2,1456074443976605696,1456074443980800014,'sales',1,'{"side": 8, "players": 2, "moves": "dice", "trail": false, "return_home": false, "one_leg": false}',5,NULL,1,NULL,'over',12,11,1767225600,1767225600,300,10,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(3,1456074443976605696,1456074443980800014,'sales',1,'{"side": 8, "players": 2, "moves": "dice", "trail": false, "return_home": false, "one_leg": false}',5,NULL,1,NULL,'over',12,11,1767225600,1767225600,300,10,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(4,1456074443976605696,1456074443980800014,'sales',1,'{"side": 8, "players": 2, "moves": "dice", "trail": false, "return_home": false, "one_leg": false}',9,NULL,1,NULL,'over',4,3,1767225600,1767225600,300,2,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(5,1456074443976605696,1456074443980800014,'sales',1,'{"side": 8, "players": 3, "moves": "dice", "trail": false, "return_home": true, "one_leg": false}',10,NULL,1,NULL,'over',6,5,1767225600,1767225600,300,3,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(6,1456074443976605696,1456074443980800014,'sales',1,'{"side": 8, "players": 2, "moves": "dice", "trail": false, "return_home": false, "one_leg": false}',0,NULL,1,4,'declined',2,2,1767225600,NULL,300,0,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(7,1456074443976605696,1456074443980800014,'sales',1,'{"side": 8, "players": 2, "moves": "morra", "trail": false, "return_home": false, "one_leg": false}',5,NULL,3,NULL,'running',12,10,1767225600,1767225600,3600,9,'fresh',1767225600,1767229200,1767225660,0,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(8,1456074443976605696,1456074443980800019,'blockade',1,'{"long": 14, "short": 9, "bandages": false}',1,30,1,NULL,'running',3,2,1767225600,1767225600,3600,1,'fresh',1767225600,1767229200,1767225660,0,NULL,NULL,NULL,NULL);
INSERT INTO "matches" VALUES(9,1456074443976605696,1456074443980800014,'sales',1,'{"side": 8, "players": 3, "moves": "dice", "trail": false, "return_home": false, "one_leg": false}',3,NULL,1,NULL,'open',1,1,1767225600,NULL,3600,0,'fresh',1767225600,1767229200,1767229200,0,NULL,NULL,NULL,NULL);
CREATE TABLE members (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds,
    user_id INTEGER,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    UNIQUE (user_id, guild_id)
);
INSERT INTO "members" VALUES(1,1456074443976605696,1456074443980800015,'ann','ann');
INSERT INTO "members" VALUES(2,1456074443976605696,1456074443980800016,'bob','bob');
INSERT INTO "members" VALUES(3,1456074443976605696,1456074443980800017,'cat','cat');
INSERT INTO "members" VALUES(4,1456074443976605696,1456074443980800018,'dan','dan');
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
CREATE TABLE posts (
    match_id INTEGER NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    digest TEXT,
    behind INTEGER NOT NULL DEFAULT 1,
    closed INTEGER NOT NULL DEFAULT 0, turn INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
INSERT INTO "posts" VALUES(1,0,1456074443980800014,1456074443980800024,'d87bb0d51b570125028a64e9',0,0,4);
INSERT INTO "posts" VALUES(2,0,1456074443980800014,1456074443980800046,'e769239723e1f69f0f386761',0,0,10);
INSERT INTO "posts" VALUES(3,0,1456074443980800014,1456074443980800079,'e8287de0c2a73793b57759a1',0,0,10);
INSERT INTO "posts" VALUES(4,0,1456074443980800014,1456074443980800112,'706b11daf92344fb031eebdb',0,0,2);
INSERT INTO "posts" VALUES(5,0,1456074443980800014,1456074443980800123,'16884fa0827de2e556245c4f',0,0,3);
INSERT INTO "posts" VALUES(6,0,1456074443980800014,1456074443980800134,'f05d9cb6fc3059a897aebc35',0,0,0);
INSERT INTO "posts" VALUES(7,0,1456074443980800014,1456074443980800140,'3d3d20828d903b8f5a6cdf8a',0,0,9);
INSERT INTO "posts" VALUES(7,1,1456074443980800121,1456074443980800142,'24a067d71bae8124936b63b5',0,0,9);
INSERT INTO "posts" VALUES(7,2,1456074443980800135,1456074443980800144,'7c4712a0f42ba7037f4c3adf',0,0,9);
INSERT INTO "posts" VALUES(8,0,1456074443980800019,1456074443980800193,'9c23ac0f5e4ad33c0aa4d4b4',0,0,1);
INSERT INTO "posts" VALUES(9,0,1456074443980800014,1456074443980800196,'f0dc9e2314e432cc53e6fa3f',0,0,0);
CREATE TABLE pulse (at INTEGER NOT NULL);
INSERT INTO "pulse" VALUES(1767225600);
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL UNIQUE REFERENCES matches,
    outcome TEXT NOT NULL,
    at INTEGER NOT NULL
);
INSERT INTO "results" VALUES(1,1,'{"winners": [1], "reason": "resign", "margin": 36}',1767225600);
INSERT INTO "results" VALUES(2,2,'{"winners": [2], "reason": "resign"}',1767225600);
INSERT INTO "results" VALUES(3,3,'{"winners": [2], "reason": "resign"}',1767225600);
INSERT INTO "results" VALUES(4,4,'{"winners": [], "reason": "void"}',1767225600);
INSERT INTO "results" VALUES(5,5,'{"winners": [3], "reason": "resign"}',1767225600);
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
    crowns INTEGER CHECK (crowns >= -held), calling_off INTEGER NOT NULL DEFAULT 0, first_game INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,1,1,1456074443980800014,0,NULL,60,'won',60,0,1);
INSERT INTO "seats" VALUES(1,2,2,1456074443980800014,0,NULL,60,'lost',-60,0,1);
INSERT INTO "seats" VALUES(2,1,1,1456074443980800014,0,NULL,5,'lost',-5,0,1);
INSERT INTO "seats" VALUES(2,2,2,1456074443980800014,0,NULL,5,'won',5,0,1);
INSERT INTO "seats" VALUES(3,1,1,1456074443980800014,0,NULL,5,'lost',-5,0,0);
INSERT INTO "seats" VALUES(3,2,2,1456074443980800014,0,NULL,5,'won',5,0,0);
INSERT INTO "seats" VALUES(4,1,1,1456074443980800014,0,NULL,9,'void',0,0,0);
INSERT INTO "seats" VALUES(4,2,2,1456074443980800014,0,NULL,9,'void',0,0,0);
INSERT INTO "seats" VALUES(5,1,1,1456074443980800014,0,NULL,10,'lost',-10,0,0);
INSERT INTO "seats" VALUES(5,2,2,1456074443980800014,0,NULL,10,'lost',-10,0,0);
INSERT INTO "seats" VALUES(5,3,3,1456074443980800014,0,NULL,10,'won',20,0,1);
INSERT INTO "seats" VALUES(7,1,3,1456074443980800014,1,NULL,5,NULL,NULL,0,0);
INSERT INTO "seats" VALUES(7,2,4,1456074443980800014,1,NULL,5,NULL,NULL,0,1);
INSERT INTO "seats" VALUES(8,1,1,1456074443980800019,1,NULL,30,NULL,NULL,0,0);
INSERT INTO "seats" VALUES(8,2,2,1456074443980800019,1,NULL,30,NULL,NULL,0,0);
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
INSERT INTO "transfers" VALUES(1,1456074443976605696,'start:1:0',1,2,1000,'start',NULL,1767225600);
INSERT INTO "transfers" VALUES(2,1456074443976605696,'start:2:0',1,3,1000,'start',NULL,1767225600);
INSERT INTO "transfers" VALUES(3,1456074443976605696,'hold:1:1',2,4,60,'hold',1,1767225600);
INSERT INTO "transfers" VALUES(4,1456074443976605696,'hold:2:1',3,4,60,'hold',1,1767225600);
INSERT INTO "transfers" VALUES(5,1456074443976605696,'refund:1:1',4,2,60,'refund',1,1767225600);
INSERT INTO "transfers" VALUES(6,1456074443976605696,'winnings:1:1',4,2,60,'winnings',1,1767225600);
INSERT INTO "transfers" VALUES(7,1456074443976605696,'hold:1:2',2,5,5,'hold',2,1767225600);
INSERT INTO "transfers" VALUES(8,1456074443976605696,'hold:2:2',3,5,5,'hold',2,1767225600);
INSERT INTO "transfers" VALUES(9,1456074443976605696,'refund:2:2',5,3,5,'refund',2,1767225600);
INSERT INTO "transfers" VALUES(10,1456074443976605696,'winnings:2:2',5,3,5,'winnings',2,1767225600);
INSERT INTO "transfers" VALUES(11,1456074443976605696,'hold:1:3',2,6,5,'hold',3,1767225600);
INSERT INTO "transfers" VALUES(12,1456074443976605696,'hold:2:3',3,6,5,'hold',3,1767225600);
INSERT INTO "transfers" VALUES(13,1456074443976605696,'refund:2:3',6,3,5,'refund',3,1767225600);
INSERT INTO "transfers" VALUES(14,1456074443976605696,'winnings:2:3',6,3,5,'winnings',3,1767225600);
INSERT INTO "transfers" VALUES(15,1456074443976605696,'hold:1:4',2,7,9,'hold',4,1767225600);
INSERT INTO "transfers" VALUES(16,1456074443976605696,'hold:2:4',3,7,9,'hold',4,1767225600);
INSERT INTO "transfers" VALUES(17,1456074443976605696,'refund:1:4',7,2,9,'refund',4,1767225600);
INSERT INTO "transfers" VALUES(18,1456074443976605696,'refund:2:4',7,3,9,'refund',4,1767225600);
INSERT INTO "transfers" VALUES(19,1456074443976605696,'start:3:0',1,8,1000,'start',NULL,1767225600);
INSERT INTO "transfers" VALUES(20,1456074443976605696,'hold:1:5',2,9,10,'hold',5,1767225600);
INSERT INTO "transfers" VALUES(21,1456074443976605696,'hold:2:5',3,9,10,'hold',5,1767225600);
INSERT INTO "transfers" VALUES(22,1456074443976605696,'hold:3:5',8,9,10,'hold',5,1767225600);
INSERT INTO "transfers" VALUES(23,1456074443976605696,'refund:3:5',9,8,10,'refund',5,1767225600);
INSERT INTO "transfers" VALUES(24,1456074443976605696,'winnings:3:5',9,8,20,'winnings',5,1767225600);
INSERT INTO "transfers" VALUES(25,1456074443976605696,'start:4:0',1,10,1000,'start',NULL,1767225600);
INSERT INTO "transfers" VALUES(26,1456074443976605696,'hold:3:7',8,11,5,'hold',7,1767225600);
INSERT INTO "transfers" VALUES(27,1456074443976605696,'hold:4:7',10,11,5,'hold',7,1767225600);
INSERT INTO "transfers" VALUES(28,1456074443976605696,'hold:1:8',2,12,30,'hold',8,1767225600);
INSERT INTO "transfers" VALUES(29,1456074443976605696,'hold:2:8',3,12,30,'hold',8,1767225600);
CREATE INDEX matches_by_guild ON matches (guild_id, game);
CREATE INDEX seats_by_member ON seats (member_id);
CREATE UNIQUE INDEX one_game_in_a_channel ON seats (member_id, channel_id) WHERE playing;
CREATE INDEX unsettled_seats ON seats (member_id) WHERE result IS NULL;
CREATE INDEX posts_behind ON posts (match_id) WHERE behind;
CREATE UNIQUE INDEX one_mint ON accounts (guild_id) WHERE kind = 'mint';
CREATE INDEX transfers_out ON transfers (source_id);
CREATE INDEX transfers_in ON transfers (target_id);
CREATE INDEX transfers_by_match ON transfers (match_id) WHERE match_id IS NOT NULL;
CREATE TRIGGER transfers_move_crowns AFTER INSERT ON transfers BEGIN
    UPDATE accounts SET balance = balance - NEW.amount WHERE id = NEW.source_id;
    UPDATE accounts SET balance = balance + NEW.amount WHERE id = NEW.target_id;
END;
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
CREATE INDEX matches_by_wake ON matches (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX live_matches ON matches (guild_id) WHERE stage IS NOT NULL;
CREATE UNIQUE INDEX one_sequel ON matches (follows, sequel)
    WHERE follows IS NOT NULL AND status IN ('open', 'running', 'over');
CREATE INDEX posts_by_message ON posts (message_id) WHERE seat = 0;
CREATE INDEX pings_by_match ON pings (match_id);
CREATE UNIQUE INDEX pinged_once ON pings (match_id, kind, seat) WHERE NOT spent;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',9);
INSERT INTO "sqlite_sequence" VALUES('results',5);
COMMIT;
