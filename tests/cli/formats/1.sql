-- A database as format 1 wrote it. Never edit it: every later release must open it and play on.
-- Game 1 is over and 2 was declined. 3 (Blockade) has a bagball due, and 4 (morra) a sealed hand.
-- 5 and 6 are challenges: to a member, and open.
PRAGMA application_id = 1130916971;
PRAGMA user_version = 1;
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
INSERT INTO "accounts" VALUES(2,1456074443976605696,'member',1,NULL,760);
INSERT INTO "accounts" VALUES(3,1456074443976605696,'member',2,NULL,640);
INSERT INTO "accounts" VALUES(4,1456074443976605696,'escrow',NULL,1,0);
INSERT INTO "accounts" VALUES(5,1456074443976605696,'member',3,NULL,995);
INSERT INTO "accounts" VALUES(6,1456074443976605696,'member',4,NULL,995);
INSERT INTO "accounts" VALUES(7,1456074443976605696,'escrow',NULL,3,600);
INSERT INTO "accounts" VALUES(8,1456074443976605696,'escrow',NULL,4,10);
CREATE TABLE actions (
    match_id INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL,
    action TEXT NOT NULL,
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;
INSERT INTO "actions" VALUES(1,1,'1 e');
INSERT INTO "actions" VALUES(1,2,'1 f5');
INSERT INTO "actions" VALUES(1,3,'2 w');
INSERT INTO "actions" VALUES(1,4,'2 a1');
INSERT INTO "actions" VALUES(1,5,'2 resign');
INSERT INTO "actions" VALUES(3,1,'1 e');
INSERT INTO "actions" VALUES(3,2,'1 f5');
INSERT INTO "actions" VALUES(3,3,'2 w');
INSERT INTO "actions" VALUES(4,1,'1 c3');
INSERT INTO "actions" VALUES(4,2,'2 d1');
INSERT INTO "actions" VALUES(4,3,'1 f2');
INSERT INTO "actions" VALUES(4,4,'2 a4');
INSERT INTO "actions" VALUES(4,5,'1 b7');
INSERT INTO "actions" VALUES(4,6,'2 e5');
INSERT INTO "actions" VALUES(4,7,'1 g4');
INSERT INTO "actions" VALUES(4,8,'2 c6');
INSERT INTO "actions" VALUES(4,9,'1 3/7');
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
    invited_id INTEGER REFERENCES members,
    status TEXT NOT NULL,
    -- Rises with every write; a write names the version that it read.
    version INTEGER NOT NULL DEFAULT 1,
    -- Rises whenever the buttons already posted stop being good.
    prompt INTEGER NOT NULL DEFAULT 1,
    created_at INTEGER NOT NULL,
    started_at INTEGER
);
INSERT INTO "matches" VALUES(1,1456074443976605696,1456074443980800011,'blockade',1,'{"long": 14, "short": 9, "bandages": false}',2,30,1,2,'over',7,7,1767225600,1767225600);
INSERT INTO "matches" VALUES(2,1456074443976605696,1456074443980800011,'sales',1,'{"side": 8, "players": 2, "moves": "dice", "trail": false, "return_home": false, "one_leg": false}',0,NULL,3,4,'declined',2,2,1767225600,NULL);
INSERT INTO "matches" VALUES(3,1456074443976605696,1456074443980800011,'blockade',1,'{"long": 14, "short": 9, "bandages": false}',10,30,1,2,'running',5,5,1767225600,1767225600);
INSERT INTO "matches" VALUES(4,1456074443976605696,1456074443980800011,'sales',1,'{"side": 8, "players": 2, "moves": "morra", "trail": false, "return_home": false, "one_leg": false}',5,NULL,3,4,'running',11,10,1767225600,1767225600);
INSERT INTO "matches" VALUES(5,1456074443976605696,1456074443980800016,'sales',1,'{"side": 8, "players": 2, "moves": "dice", "trail": false, "return_home": false, "one_leg": false}',7,NULL,1,2,'open',1,1,1767225600,NULL);
INSERT INTO "matches" VALUES(6,1456074443976605696,1456074443980800016,'blockade',1,'{"long": 14, "short": 9, "bandages": false}',0,30,3,NULL,'open',1,1,1767225600,NULL);
CREATE TABLE members (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds,
    user_id INTEGER,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    UNIQUE (user_id, guild_id)
);
INSERT INTO "members" VALUES(1,1456074443976605696,1456074443980800012,'ann','ann');
INSERT INTO "members" VALUES(2,1456074443976605696,1456074443980800013,'bob','bob');
INSERT INTO "members" VALUES(3,1456074443976605696,1456074443980800014,'cat','cat');
INSERT INTO "members" VALUES(4,1456074443976605696,1456074443980800015,'dan','dan');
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
INSERT INTO "posts" VALUES(1,0,1456074443980800011,1456074443980800021,'fb0dad15ba3b5b8db2ec7c55',0,0);
INSERT INTO "posts" VALUES(2,0,1456074443980800011,1456074443980800040,'bda268a5fb81ca7f74a1c84f',0,0);
INSERT INTO "posts" VALUES(3,0,1456074443980800011,1456074443980800046,'eb6f80134d15bf2547688e25',0,0);
INSERT INTO "posts" VALUES(4,0,1456074443980800011,1456074443980800060,'b36b54c25831f39fe62dfc94',0,0);
INSERT INTO "posts" VALUES(4,1,1456074443980800062,1456074443980800063,'6c2fd2d7beeaa062c8c3d3f6',0,0);
INSERT INTO "posts" VALUES(4,2,1456074443980800041,1456074443980800065,'e212d70cef0b389b17804c0d',0,0);
INSERT INTO "posts" VALUES(5,0,1456074443980800016,1456074443980800112,'273ddf7f871fe96a5c5dc968',0,0);
INSERT INTO "posts" VALUES(6,0,1456074443980800016,1456074443980800114,'ce64384d11331e0a0539dfad',0,0);
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL UNIQUE REFERENCES matches,
    outcome TEXT NOT NULL,
    at INTEGER NOT NULL
);
INSERT INTO "results" VALUES(1,1,'{"winners": [1], "reason": "resign", "margin": 38}',1767225600);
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
INSERT INTO "seats" VALUES(1,1,1,1456074443980800011,0,NULL,60,'won',60);
INSERT INTO "seats" VALUES(1,2,2,1456074443980800011,0,NULL,60,'lost',-60);
INSERT INTO "seats" VALUES(3,1,1,1456074443980800011,1,NULL,300,NULL,NULL);
INSERT INTO "seats" VALUES(3,2,2,1456074443980800011,1,NULL,300,NULL,NULL);
INSERT INTO "seats" VALUES(4,1,3,1456074443980800011,1,NULL,5,NULL,NULL);
INSERT INTO "seats" VALUES(4,2,4,1456074443980800011,1,NULL,5,NULL,NULL);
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
INSERT INTO "transfers" VALUES(7,1456074443976605696,'start:3:0',1,5,1000,'start',NULL,1767225600);
INSERT INTO "transfers" VALUES(8,1456074443976605696,'start:4:0',1,6,1000,'start',NULL,1767225600);
INSERT INTO "transfers" VALUES(9,1456074443976605696,'hold:1:3',2,7,300,'hold',3,1767225600);
INSERT INTO "transfers" VALUES(10,1456074443976605696,'hold:2:3',3,7,300,'hold',3,1767225600);
INSERT INTO "transfers" VALUES(11,1456074443976605696,'hold:3:4',5,8,5,'hold',4,1767225600);
INSERT INTO "transfers" VALUES(12,1456074443976605696,'hold:4:4',6,8,5,'hold',4,1767225600);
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',6);
INSERT INTO "sqlite_sequence" VALUES('results',1);
COMMIT;
