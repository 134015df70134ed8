-- A database as format 11 wrote it. Never edit it: every later release must open it and play on.
-- It is that of format 10, restored as a backup, so its running games are rewound.
PRAGMA application_id = 1130916971;
PRAGMA user_version = 11;
BEGIN TRANSACTION;
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds,
    kind TEXT NOT NULL,
    member_id INTEGER UNIQUE REFERENCES members,
    match_id INTEGER UNIQUE REFERENCES matches,
    balance INTEGER NOT NULL DEFAULT 0, tournament_id INTEGER REFERENCES tournaments
    CHECK ((kind = 'pot') = (tournament_id IS NOT NULL)),
    UNIQUE (guild_id, id),
    CONSTRAINT whole_crowns CHECK (typeof(balance) = 'integer'),
    CONSTRAINT no_debt CHECK (balance >= 0 OR kind = 'mint'),
    CHECK ((kind = 'member') = (member_id IS NOT NULL)),
    CHECK ((kind = 'escrow') = (match_id IS NOT NULL))
);
INSERT INTO "accounts" VALUES(1,1456074443976605696,'mint',NULL,NULL,-5000,NULL);
INSERT INTO "accounts" VALUES(2,1456074443976605696,'member',1,NULL,885,NULL);
INSERT INTO "accounts" VALUES(3,1456074443976605696,'member',2,NULL,978,NULL);
INSERT INTO "accounts" VALUES(4,1456074443976605696,'escrow',NULL,1,0,NULL);
INSERT INTO "accounts" VALUES(5,1456074443976605696,'member',3,NULL,997,NULL);
INSERT INTO "accounts" VALUES(6,1456074443976605696,'member',4,NULL,983,NULL);
INSERT INTO "accounts" VALUES(7,1456074443976605696,'escrow',NULL,2,0,NULL);
INSERT INTO "accounts" VALUES(8,1456074443976605696,'escrow',NULL,3,120,NULL);
INSERT INTO "accounts" VALUES(9,1456074443976605696,'escrow',NULL,4,10,NULL);
INSERT INTO "accounts" VALUES(10,1456074443976605696,'pot',NULL,NULL,0,1);
INSERT INTO "accounts" VALUES(11,1456074443976605696,'member',6,NULL,1000,NULL);
INSERT INTO "accounts" VALUES(12,1456074443976605696,'pot',NULL,NULL,20,2);
INSERT INTO "accounts" VALUES(13,1456074443976605696,'pot',NULL,NULL,7,3);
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
INSERT INTO "actions" VALUES(1,5,'1 resign');
INSERT INTO "actions" VALUES(2,1,'1 c6');
INSERT INTO "actions" VALUES(2,2,'2 h7');
INSERT INTO "actions" VALUES(2,3,'1 b3');
INSERT INTO "actions" VALUES(2,4,'2 d5');
INSERT INTO "actions" VALUES(2,5,'1 f6');
INSERT INTO "actions" VALUES(2,6,'2 a5');
INSERT INTO "actions" VALUES(2,7,'1 a7');
INSERT INTO "actions" VALUES(2,8,'2 h4');
INSERT INTO "actions" VALUES(2,9,'2 resign');
INSERT INTO "actions" VALUES(3,1,'1 e');
INSERT INTO "actions" VALUES(3,2,'1 a1');
INSERT INTO "actions" VALUES(3,3,'2 w');
INSERT INTO "actions" VALUES(3,4,'2 b1');
INSERT INTO "actions" VALUES(3,5,'1 e');
INSERT INTO "actions" VALUES(4,1,'1 c3');
INSERT INTO "actions" VALUES(4,2,'2 d1');
INSERT INTO "actions" VALUES(4,3,'1 f2');
INSERT INTO "actions" VALUES(4,4,'2 a4');
INSERT INTO "actions" VALUES(4,5,'1 b7');
INSERT INTO "actions" VALUES(4,6,'2 e5');
INSERT INTO "actions" VALUES(4,7,'1 g4');
INSERT INTO "actions" VALUES(4,8,'2 c6');
INSERT INTO "actions" VALUES(8,1,'1 e');
INSERT INTO "actions" VALUES(8,2,'1 a1');
INSERT INTO "actions" VALUES(8,3,'2 w');
INSERT INTO "actions" VALUES(8,4,'2 b1');
INSERT INTO "actions" VALUES(8,5,'1 resign');
INSERT INTO "actions" VALUES(9,1,'1 e');
INSERT INTO "actions" VALUES(9,2,'1 a1');
INSERT INTO "actions" VALUES(9,3,'2 w');
INSERT INTO "actions" VALUES(9,4,'2 b1');
INSERT INTO "actions" VALUES(9,5,'2 resign');
INSERT INTO "actions" VALUES(10,1,'1 e');
INSERT INTO "actions" VALUES(10,2,'1 a1');
INSERT INTO "actions" VALUES(10,3,'2 w');
INSERT INTO "actions" VALUES(10,4,'2 b1');
INSERT INTO "actions" VALUES(10,5,'1 resign');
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
INSERT INTO "acts" VALUES(1,1456074443976605696,1456074443980800065,'hide',5,'asked to be',2,NULL,0,'{"hidden": true}',1767225600,12);
INSERT INTO "acts" VALUES(2,1456074443976605696,1456799219712000052,'season',6,'',NULL,NULL,0,'{"number": 1, "reset_to": null}',1767398400,19);
INSERT INTO "acts" VALUES(3,1456074443976605696,1456799219712000059,'prize',6,'',NULL,NULL,80,'{"tournament": 2, "weekly": false}',1767398400,20);
CREATE TABLE chores (name TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE deletions (
    hash BLOB NOT NULL,
    mark BLOB NOT NULL DEFAULT (randomblob(8)),
    PRIMARY KEY (hash, mark)
) WITHOUT ROWID;
CREATE TABLE departed (
    hash BLOB PRIMARY KEY,
    welcomed INTEGER NOT NULL,
    last_daily INTEGER,
    earlier_day INTEGER,
    earlier_games INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE entrants (
    match_id INTEGER NOT NULL REFERENCES matches,
    place INTEGER NOT NULL,
    member_id INTEGER NOT NULL REFERENCES members,
    -- 0 while the seat is only kept for them.
    joined INTEGER NOT NULL, quiet INTEGER NOT NULL DEFAULT 0, named INTEGER NOT NULL DEFAULT 0, seen_at INTEGER, ready INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, place),
    UNIQUE (member_id, match_id)
) WITHOUT ROWID;
INSERT INTO "entrants" VALUES(5,0,1,1,0,0,NULL,0);
INSERT INTO "entrants" VALUES(5,1,3,0,0,1,NULL,0);
INSERT INTO "entrants" VALUES(6,0,1,1,0,0,NULL,0);
INSERT INTO "entrants" VALUES(6,1,3,0,1,1,NULL,0);
INSERT INTO "entrants" VALUES(7,0,2,1,0,0,1767312000,0);
INSERT INTO "entrants" VALUES(7,1,3,1,0,0,1767312301,1);
CREATE TABLE entries (
    account_id INTEGER NOT NULL REFERENCES accounts,
    line INTEGER NOT NULL,
    transfer_id INTEGER NOT NULL REFERENCES transfers,
    balance INTEGER NOT NULL,
    PRIMARY KEY (account_id, line)
) WITHOUT ROWID;
INSERT INTO "entries" VALUES(1,1,1,-1000);
INSERT INTO "entries" VALUES(1,2,2,-2000);
INSERT INTO "entries" VALUES(1,3,7,-3000);
INSERT INTO "entries" VALUES(1,4,8,-4000);
INSERT INTO "entries" VALUES(1,5,20,-5000);
INSERT INTO "entries" VALUES(2,1,1,1000);
INSERT INTO "entries" VALUES(2,2,3,940);
INSERT INTO "entries" VALUES(2,3,13,880);
INSERT INTO "entries" VALUES(2,4,17,870);
INSERT INTO "entries" VALUES(2,5,19,890);
INSERT INTO "entries" VALUES(2,6,21,885);
INSERT INTO "entries" VALUES(3,1,2,1000);
INSERT INTO "entries" VALUES(3,2,4,940);
INSERT INTO "entries" VALUES(3,3,5,1000);
INSERT INTO "entries" VALUES(3,4,6,1060);
INSERT INTO "entries" VALUES(3,5,14,1000);
INSERT INTO "entries" VALUES(3,6,18,990);
INSERT INTO "entries" VALUES(3,7,22,985);
INSERT INTO "entries" VALUES(3,8,25,978);
INSERT INTO "entries" VALUES(4,1,3,60);
INSERT INTO "entries" VALUES(4,2,4,120);
INSERT INTO "entries" VALUES(4,3,5,60);
INSERT INTO "entries" VALUES(4,4,6,0);
INSERT INTO "entries" VALUES(5,1,7,1000);
INSERT INTO "entries" VALUES(5,2,9,993);
INSERT INTO "entries" VALUES(5,3,11,1000);
INSERT INTO "entries" VALUES(5,4,12,1007);
INSERT INTO "entries" VALUES(5,5,15,1002);
INSERT INTO "entries" VALUES(5,6,23,997);
INSERT INTO "entries" VALUES(6,1,8,1000);
INSERT INTO "entries" VALUES(6,2,10,993);
INSERT INTO "entries" VALUES(6,3,16,988);
INSERT INTO "entries" VALUES(6,4,24,983);
INSERT INTO "entries" VALUES(7,1,9,7);
INSERT INTO "entries" VALUES(7,2,10,14);
INSERT INTO "entries" VALUES(7,3,11,7);
INSERT INTO "entries" VALUES(7,4,12,0);
INSERT INTO "entries" VALUES(8,1,13,60);
INSERT INTO "entries" VALUES(8,2,14,120);
INSERT INTO "entries" VALUES(9,1,15,5);
INSERT INTO "entries" VALUES(9,2,16,10);
INSERT INTO "entries" VALUES(10,1,17,10);
INSERT INTO "entries" VALUES(10,2,18,20);
INSERT INTO "entries" VALUES(10,3,19,0);
INSERT INTO "entries" VALUES(11,1,20,1000);
INSERT INTO "entries" VALUES(12,1,21,5);
INSERT INTO "entries" VALUES(12,2,22,10);
INSERT INTO "entries" VALUES(12,3,23,15);
INSERT INTO "entries" VALUES(12,4,24,20);
INSERT INTO "entries" VALUES(13,1,25,7);
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    -- At a start these go after the others.
    can_wait INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "events" VALUES(92,'game',7,1);
INSERT INTO "events" VALUES(93,'game',3,0);
INSERT INTO "events" VALUES(94,'connected',0,0);
INSERT INTO "events" VALUES(95,'game',7,1);
INSERT INTO "events" VALUES(96,'game',3,0);
INSERT INTO "events" VALUES(97,'connected',0,0);
INSERT INTO "events" VALUES(98,'game',11,0);
INSERT INTO "events" VALUES(99,'game',11,0);
INSERT INTO "events" VALUES(100,'game',11,0);
INSERT INTO "events" VALUES(101,'game',3,0);
INSERT INTO "events" VALUES(102,'game',3,0);
INSERT INTO "events" VALUES(103,'game',4,0);
INSERT INTO "events" VALUES(104,'game',4,0);
INSERT INTO "events" VALUES(105,'game',4,0);
INSERT INTO "events" VALUES(106,'game',5,0);
INSERT INTO "events" VALUES(107,'game',5,0);
INSERT INTO "events" VALUES(108,'game',6,0);
INSERT INTO "events" VALUES(109,'game',6,0);
INSERT INTO "events" VALUES(110,'game',7,0);
INSERT INTO "events" VALUES(111,'game',7,0);
INSERT INTO "events" VALUES(112,'game',11,0);
INSERT INTO "events" VALUES(113,'game',11,0);
INSERT INTO "events" VALUES(114,'tournament',2,0);
INSERT INTO "events" VALUES(115,'tournament',3,0);
CREATE TABLE guilds (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL
, defaults TEXT NOT NULL DEFAULT '{}', locale TEXT);
INSERT INTO "guilds" VALUES(1456074443976605696,'The Yard','{"threads": "slow"}','fr');
CREATE TABLE hash_key (key BLOB NOT NULL);
INSERT INTO "hash_key" VALUES(X'01E4BF5B5AF88949B50F8EB5AD650D9D03A4D5EB786C5C062C07D18EF21E77BF');
CREATE TABLE invitations (
    by_id INTEGER NOT NULL REFERENCES members,
    to_id INTEGER NOT NULL REFERENCES members,
    at INTEGER NOT NULL,
    PRIMARY KEY (by_id, to_id)
) WITHOUT ROWID;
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
INSERT INTO "kept_standings" VALUES(1,1,'blockade',1,-998488,1512,1,0,1);
INSERT INTO "kept_standings" VALUES(1,1,'crowns',3,950,950,0,0,0);
INSERT INTO "kept_standings" VALUES(2,1,'blockade',NULL,-998512,1488,1,0,1);
INSERT INTO "kept_standings" VALUES(2,1,'crowns',NULL,1050,1050,0,0,0);
INSERT INTO "kept_standings" VALUES(3,1,'crowns',1,1007,1007,0,0,0);
INSERT INTO "kept_standings" VALUES(3,1,'sales',1,-998421,1579,1,0,0);
INSERT INTO "kept_standings" VALUES(4,1,'crowns',2,993,993,0,0,0);
INSERT INTO "kept_standings" VALUES(4,1,'sales',2,-998579,1421,0,0,1);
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
, clock INTEGER NOT NULL DEFAULT 259200, turn INTEGER NOT NULL DEFAULT 0, stage TEXT, since INTEGER, deadline INTEGER, wake_at INTEGER, threaded INTEGER NOT NULL DEFAULT 0, thread_id INTEGER, sequel TEXT, follows INTEGER REFERENCES matches, void_reason TEXT, level TEXT CHECK (level IS NULL OR started_at IS NULL OR stake = 0), parent_id INTEGER, private_thread INTEGER NOT NULL DEFAULT 0, time_given_by INTEGER, increment INTEGER NOT NULL DEFAULT 0, sleep TEXT, thread_if_busy INTEGER NOT NULL DEFAULT 0, kept_open INTEGER NOT NULL DEFAULT 0, assisted INTEGER NOT NULL DEFAULT 0, pairing_id INTEGER REFERENCES pairings, set_aside INTEGER NOT NULL DEFAULT 0, language TEXT, rewound_to INTEGER);
INSERT INTO "matches" VALUES(1,1456074443976605696,1456074443980800023,'blockade',1,'{"long": 14, "short": 9, "bandages": false}',2,30,1,NULL,'over',8,7,1767225600,1767225600,300,4,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,0,NULL,0,0,0,NULL,0,'en-GB',NULL);
INSERT INTO "matches" VALUES(2,1456074443976605696,1456074443980800023,'sales',2,'{"side": 8, "players": 2, "moves": "dice", "trail": false, "return_home": false, "one_leg": false}',7,NULL,3,NULL,'over',6,5,1767225600,1767225600,300,4,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,0,NULL,0,0,0,NULL,0,'en-GB',NULL);
INSERT INTO "matches" VALUES(3,1456074443976605696,1456074443980800023,'blockade',1,'{"long": 14, "short": 9, "bandages": false}',2,30,1,NULL,'running',18,8,1767225600,1767225600,3600,5,'fresh',1767398520,1767402120,1767398580,0,NULL,NULL,NULL,NULL,NULL,NULL,0,2,0,NULL,0,0,0,NULL,0,'en-GB',8);
INSERT INTO "matches" VALUES(4,1456074443976605696,1456074443980800023,'sales',2,'{"side": 8, "players": 2, "moves": "morra", "trail": false, "return_home": false, "one_leg": false}',5,NULL,3,NULL,'running',19,11,1767229200,1767229200,3600,10,'fresh',1767398520,1767402120,1767398580,0,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,0,NULL,0,0,0,NULL,0,'en-GB',11);
INSERT INTO "matches" VALUES(5,1456074443976605696,1456074443980800028,'sales',2,'{"side": 8, "players": 2, "moves": "dice", "trail": false, "return_home": false, "one_leg": false}',0,NULL,1,NULL,'expired',6,2,1767229200,NULL,3600,0,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,0,NULL,0,0,0,NULL,0,NULL,NULL);
INSERT INTO "matches" VALUES(6,1456074443976605696,1456074443980800028,'sales',2,'{"side": 8, "players": 2, "moves": "dice", "trail": false, "return_home": false, "one_leg": false}',0,NULL,1,NULL,'expired',6,2,1767229200,NULL,3600,0,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,0,NULL,0,0,0,NULL,0,NULL,NULL);
INSERT INTO "matches" VALUES(7,1456074443976605696,1456074443980800028,'sales',2,'{"players": 2, "moves": "dice", "side": 8, "trail": false, "return_home": false, "one_leg": false}',3,NULL,2,NULL,'expired',8,3,1767312000,NULL,900,0,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,10,NULL,0,1,0,NULL,0,NULL,NULL);
INSERT INTO "matches" VALUES(8,1456074443976605696,1456799219712000018,'blockade',1,'{"long": 14, "short": 9, "bandages": false}',0,30,2,NULL,'over',8,7,1767398400,1767398400,300,6,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,1456074443980800023,0,NULL,0,NULL,0,0,0,1,0,'en-GB',NULL);
INSERT INTO "matches" VALUES(9,1456074443976605696,1456799219712000071,'blockade',1,'{"long": 14, "short": 9, "bandages": false}',0,30,1,NULL,'over',8,7,1767398400,1767398400,300,6,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,1456074443980800023,0,NULL,0,NULL,0,0,0,2,0,'en-GB',NULL);
INSERT INTO "matches" VALUES(10,1456074443976605696,1456799219712000075,'blockade',1,'{"long": 14, "short": 9, "bandages": false}',0,30,4,NULL,'over',8,7,1767398400,1767398400,300,6,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,1456074443980800023,0,NULL,0,NULL,0,0,0,3,0,'en-GB',NULL);
INSERT INTO "matches" VALUES(11,1456074443976605696,1456074443980800028,'blockade',1,'{"long": 14, "short": 9, "bandages": false}',0,30,3,NULL,'running',4,3,1767398520,1767398520,3600,2,'fresh',1767398520,1767402120,1767398580,0,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,0,NULL,0,0,0,NULL,0,'de',3);
CREATE TABLE members (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds,
    user_id INTEGER,
    name TEXT NOT NULL,
    username TEXT NOT NULL, welcomed INTEGER NOT NULL DEFAULT 1, last_daily INTEGER, seen_at INTEGER NOT NULL DEFAULT 0, idle INTEGER NOT NULL DEFAULT 0, leaving INTEGER NOT NULL DEFAULT 0, earlier_day INTEGER, earlier_games INTEGER NOT NULL DEFAULT 0, bot_id INTEGER, hidden INTEGER NOT NULL DEFAULT 0, locale TEXT,
    UNIQUE (user_id, guild_id)
);
INSERT INTO "members" VALUES(1,1456074443976605696,1456074443980800024,'ann','ann',1,NULL,1767398400,0,0,NULL,0,NULL,0,'en-US');
INSERT INTO "members" VALUES(2,1456074443976605696,1456074443980800025,'bob','bob',1,NULL,1767398400,0,0,NULL,0,NULL,1,'en-US');
INSERT INTO "members" VALUES(3,1456074443976605696,1456074443980800026,'cat','cat',1,NULL,1767398520,0,0,NULL,0,NULL,0,'de');
INSERT INTO "members" VALUES(4,1456074443976605696,1456074443980800027,'dan','dan',1,NULL,1767398520,0,0,NULL,0,NULL,0,'de');
INSERT INTO "members" VALUES(5,1456074443976605696,1456074443980800064,'eve','eve',0,NULL,0,1,0,NULL,0,NULL,0,NULL);
INSERT INTO "members" VALUES(6,1456074443976605696,1456799219712000048,'eve','eve',1,NULL,1767398400,0,0,NULL,0,NULL,0,NULL);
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
INSERT INTO "pairings" VALUES(1,1,1,0,2,1,'[1]',0);
INSERT INTO "pairings" VALUES(2,2,1,0,1,2,'[1]',0);
INSERT INTO "pairings" VALUES(3,2,1,1,4,3,'[3]',0);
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
, held_until INTEGER);
CREATE TABLE podiums_due (
    season_id INTEGER NOT NULL REFERENCES seasons,
    board TEXT NOT NULL,
    PRIMARY KEY (season_id, board)
) WITHOUT ROWID;
CREATE TABLE posts (
    match_id INTEGER NOT NULL REFERENCES matches,
    seat INTEGER NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    digest TEXT,
    behind INTEGER NOT NULL DEFAULT 1,
    closed INTEGER NOT NULL DEFAULT 0, turn INTEGER NOT NULL DEFAULT 0, prompt INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
INSERT INTO "posts" VALUES(1,0,1456074443980800023,1456074443980800028,'b88cc05146889238f333e1ef',0,0,4,0);
INSERT INTO "posts" VALUES(2,0,1456074443980800023,1456074443980800051,'e8b86aedff4c7ebcf605b659',0,0,4,0);
INSERT INTO "posts" VALUES(3,0,1456074443980800023,1456799219712000003,NULL,1,0,4,7);
INSERT INTO "posts" VALUES(4,0,1456074443980800023,1456799219712000005,NULL,1,0,9,10);
INSERT INTO "posts" VALUES(4,1,1456074443980800053,1456089543475200010,NULL,0,1,9,0);
INSERT INTO "posts" VALUES(4,2,1456074443980800029,1456799219712000007,NULL,1,0,9,10);
INSERT INTO "posts" VALUES(5,0,1456074443980800028,1456799219712000001,NULL,1,0,0,1);
INSERT INTO "posts" VALUES(6,0,1456074443980800028,1456799219712000002,NULL,1,0,0,1);
INSERT INTO "posts" VALUES(7,0,1456074443980800028,1456799723028480000,NULL,1,0,0,2);
INSERT INTO "posts" VALUES(8,0,1456799219712000018,1456799219712000038,'afbbb1eb30ded445c83fa1dd',0,0,6,7);
INSERT INTO "posts" VALUES(9,0,1456799219712000071,1456799219712000095,'8b8c5f25a2d8e3a94c11742d',0,0,6,7);
INSERT INTO "posts" VALUES(10,0,1456799219712000075,1456799219712000115,'eec694b8ee0ad83d5ae0e10f',0,0,6,7);
INSERT INTO "posts" VALUES(11,0,1456074443980800028,1456799723028480013,NULL,1,0,1,2);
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
INSERT INTO "practices" VALUES(1,2,2,'normal','{"game": "blockade", "rules": 1, "options": {"long": 14, "short": 9, "bandages": false}, "actions": ["1 e", "1 a1", "2 n"]}',2,1);
CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    notify TEXT,
    time_zone TEXT,
    sleep_from INTEGER,
    sleep_until INTEGER,
    dm_channel_id INTEGER,
    -- Discord refused a DM, so none is tried until they choose DMs again.
    dm_refused INTEGER NOT NULL DEFAULT 0,
    -- When a DM last listed their slow games.
    reminded_at INTEGER
, language TEXT);
INSERT INTO "preferences" VALUES(1456074443980800025,'dm','Asia/Tokyo',8,16,NULL,0,NULL,'ja');
CREATE TABLE pulse (at INTEGER NOT NULL);
INSERT INTO "pulse" VALUES(1767398520);
CREATE TABLE puzzle_days (
    member_id INTEGER NOT NULL REFERENCES members,
    day INTEGER NOT NULL,
    wrong INTEGER NOT NULL,
    -- Null until they solve it or look at the answer.
    ending TEXT CHECK (ending IN ('solved', 'resigned')),
    PRIMARY KEY (member_id, day)
) WITHOUT ROWID;
INSERT INTO "puzzle_days" VALUES(1,20456,0,'solved');
INSERT INTO "puzzle_days" VALUES(2,20456,1,NULL);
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
INSERT INTO "ratings" VALUES(1,'blockade',1,20454,1500,1.42093831520578510203e+03,2.41977042406310403075e+02,1,1);
INSERT INTO "ratings" VALUES(1,'blockade',3,20456,1421,1.51233927577897134145e+03,2.3468661578643329336e+02,2,1);
INSERT INTO "ratings" VALUES(1,'blockade',4,20456,1512,1.55063656654143414929e+03,2.45992498314064732766e+02,3,2);
INSERT INTO "ratings" VALUES(2,'blockade',1,20454,1500,1.57906168479421489796e+03,2.41977042406310403075e+02,1,1);
INSERT INTO "ratings" VALUES(2,'blockade',3,20456,1579,1.48766072422102888592e+03,2.3468661578643329336e+02,2,1);
INSERT INTO "ratings" VALUES(2,'blockade',4,20456,1488,1.4493634334585658507e+03,2.45992498314064732766e+02,3,2);
INSERT INTO "ratings" VALUES(3,'blockade',5,20456,1500,1.57906168479421489796e+03,2.41977042406310403075e+02,1,1);
INSERT INTO "ratings" VALUES(3,'sales',2,20454,1500,1.57906168479421489796e+03,2.41977042406310403075e+02,1,1);
INSERT INTO "ratings" VALUES(4,'blockade',5,20456,1500,1.42093831520578510203e+03,2.41977042406310403075e+02,1,1);
INSERT INTO "ratings" VALUES(4,'sales',2,20454,1500,1.42093831520578510203e+03,2.41977042406310403075e+02,1,1);
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL UNIQUE REFERENCES matches,
    outcome TEXT NOT NULL,
    at INTEGER NOT NULL
);
INSERT INTO "results" VALUES(1,1,'{"winners": [2], "reason": "resign", "margin": 36}',1767225600);
INSERT INTO "results" VALUES(2,2,'{"winners": [1], "reason": "resign"}',1767225600);
INSERT INTO "results" VALUES(3,8,'{"winners": [2], "reason": "resign", "margin": 36}',1767398400);
INSERT INTO "results" VALUES(4,9,'{"winners": [1], "reason": "resign", "margin": 36}',1767398400);
INSERT INTO "results" VALUES(5,10,'{"winners": [2], "reason": "resign", "margin": 36}',1767398400);
CREATE TABLE reviews (
    match_id INTEGER PRIMARY KEY REFERENCES matches,
    review TEXT NOT NULL
);
INSERT INTO "reviews" VALUES(1,'{"chances":[0.514,0.514,0.578,0.578,0.508,0.0],"turns":[{"start":0,"seat":1,"played":"e a1","best":"e a1","best_chance":0.58,"played_chance":0.58},{"start":2,"seat":2,"played":"w b1","best":"w b1","best_chance":0.49,"played_chance":0.49}]}');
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
INSERT INTO "seasons" VALUES(1,1456074443976605696,1,1767398400,3,19,2,2,NULL);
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
    crowns INTEGER CHECK (crowns >= -held), calling_off INTEGER NOT NULL DEFAULT 0, first_game INTEGER NOT NULL DEFAULT 0, computer INTEGER NOT NULL DEFAULT 0, time_left INTEGER NOT NULL DEFAULT 0, sleep TEXT, take_back TEXT, first_slow_game INTEGER NOT NULL DEFAULT 0, absent INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,1,1,1456074443980800023,0,NULL,60,'lost',-60,0,1,0,0,NULL,NULL,0,0);
INSERT INTO "seats" VALUES(1,2,2,1456074443980800023,0,NULL,60,'won',60,0,1,0,0,NULL,NULL,0,0);
INSERT INTO "seats" VALUES(2,1,3,1456074443980800023,0,NULL,7,'won',7,0,1,0,0,NULL,NULL,0,0);
INSERT INTO "seats" VALUES(2,2,4,1456074443980800023,0,NULL,7,'lost',-7,0,1,0,0,NULL,NULL,0,0);
INSERT INTO "seats" VALUES(3,1,1,1456074443980800023,1,NULL,60,NULL,NULL,0,0,0,3600,NULL,NULL,0,0);
INSERT INTO "seats" VALUES(3,2,2,1456074443980800023,1,NULL,60,NULL,NULL,0,0,0,3600,'Asia/Tokyo 8 16','asked',0,0);
INSERT INTO "seats" VALUES(4,1,3,1456074443980800023,1,NULL,5,NULL,NULL,0,0,0,3600,NULL,NULL,0,0);
INSERT INTO "seats" VALUES(4,2,4,1456074443980800023,1,NULL,5,NULL,NULL,0,0,0,3600,NULL,NULL,0,0);
INSERT INTO "seats" VALUES(8,1,2,1456799219712000018,0,NULL,0,'lost',0,0,0,0,300,NULL,NULL,0,0);
INSERT INTO "seats" VALUES(8,2,1,1456799219712000018,0,NULL,0,'won',0,0,0,0,300,NULL,NULL,0,0);
INSERT INTO "seats" VALUES(9,1,1,1456799219712000071,0,NULL,0,'won',0,0,0,0,300,NULL,NULL,0,0);
INSERT INTO "seats" VALUES(9,2,2,1456799219712000071,0,NULL,0,'lost',0,0,0,0,300,NULL,NULL,0,0);
INSERT INTO "seats" VALUES(10,1,4,1456799219712000075,0,NULL,0,'lost',0,0,1,0,300,NULL,NULL,0,0);
INSERT INTO "seats" VALUES(10,2,3,1456799219712000075,0,NULL,0,'won',0,0,1,0,300,NULL,NULL,0,0);
INSERT INTO "seats" VALUES(11,1,3,1456074443980800028,1,NULL,0,NULL,NULL,0,0,0,3600,NULL,NULL,1,0);
INSERT INTO "seats" VALUES(11,2,4,1456074443980800028,1,NULL,0,NULL,NULL,0,0,0,3600,NULL,NULL,1,0);
CREATE TABLE stale (result_id INTEGER PRIMARY KEY REFERENCES results);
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
    biggest_win_in INTEGER, sort_key INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (member_id, board, week)
) WITHOUT ROWID;
INSERT INTO "standings" VALUES(1,'blockade',-1,1456074443976605696,1,1551,1,0,0,1,1,0,NULL,-998449);
INSERT INTO "standings" VALUES(1,'blockade',0,1456074443976605696,1,1551,2,0,1,2,2,0,NULL,-998449);
INSERT INTO "standings" VALUES(1,'blockade',2923,1456074443976605696,1,51,2,0,1,2,2,0,NULL,51);
INSERT INTO "standings" VALUES(1,'crowns',-1,1456074443976605696,1,950,0,0,0,0,0,0,NULL,950);
INSERT INTO "standings" VALUES(1,'crowns',0,1456074443976605696,1,950,0,0,0,0,0,0,NULL,950);
INSERT INTO "standings" VALUES(1,'crowns',2923,1456074443976605696,1,-60,0,0,1,0,0,0,NULL,-60);
INSERT INTO "standings" VALUES(2,'blockade',-1,1456074443976605696,0,1449,0,0,1,0,0,0,NULL,-998551);
INSERT INTO "standings" VALUES(2,'blockade',0,1456074443976605696,0,1449,1,0,2,0,1,60,1,-998551);
INSERT INTO "standings" VALUES(2,'blockade',2923,1456074443976605696,0,-51,1,0,2,0,1,60,1,-51);
INSERT INTO "standings" VALUES(2,'crowns',-1,1456074443976605696,0,1050,0,0,0,0,0,0,NULL,1050);
INSERT INTO "standings" VALUES(2,'crowns',0,1456074443976605696,0,1050,0,0,0,0,0,0,NULL,1050);
INSERT INTO "standings" VALUES(2,'crowns',2923,1456074443976605696,0,60,1,0,0,1,1,60,1,60);
INSERT INTO "standings" VALUES(3,'blockade',-1,1456074443976605696,1,1579,1,0,0,1,1,0,NULL,-998421);
INSERT INTO "standings" VALUES(3,'blockade',0,1456074443976605696,1,1579,1,0,0,1,1,0,NULL,-998421);
INSERT INTO "standings" VALUES(3,'blockade',2923,1456074443976605696,1,79,1,0,0,1,1,0,NULL,79);
INSERT INTO "standings" VALUES(3,'crowns',-1,1456074443976605696,1,1007,0,0,0,0,0,0,NULL,1007);
INSERT INTO "standings" VALUES(3,'crowns',0,1456074443976605696,1,1007,0,0,0,0,0,0,NULL,1007);
INSERT INTO "standings" VALUES(3,'crowns',2923,1456074443976605696,1,7,1,0,0,1,1,7,2,7);
INSERT INTO "standings" VALUES(3,'sales',0,1456074443976605696,1,1579,1,0,0,1,1,7,2,-998421);
INSERT INTO "standings" VALUES(3,'sales',2923,1456074443976605696,1,79,1,0,0,1,1,7,2,79);
INSERT INTO "standings" VALUES(4,'blockade',-1,1456074443976605696,1,1421,0,0,1,0,0,0,NULL,-998579);
INSERT INTO "standings" VALUES(4,'blockade',0,1456074443976605696,1,1421,0,0,1,0,0,0,NULL,-998579);
INSERT INTO "standings" VALUES(4,'blockade',2923,1456074443976605696,1,-79,0,0,1,0,0,0,NULL,-79);
INSERT INTO "standings" VALUES(4,'crowns',-1,1456074443976605696,1,993,0,0,0,0,0,0,NULL,993);
INSERT INTO "standings" VALUES(4,'crowns',0,1456074443976605696,1,993,0,0,0,0,0,0,NULL,993);
INSERT INTO "standings" VALUES(4,'crowns',2923,1456074443976605696,1,-7,0,0,1,0,0,0,NULL,-7);
INSERT INTO "standings" VALUES(4,'sales',0,1456074443976605696,1,1421,0,0,1,0,0,0,NULL,-998579);
INSERT INTO "standings" VALUES(4,'sales',2923,1456074443976605696,1,-79,0,0,1,0,0,0,NULL,-79);
INSERT INTO "standings" VALUES(6,'crowns',0,1456074443976605696,1,1000,0,0,0,0,0,0,NULL,1000);
CREATE TABLE timers (
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (kind, subject)
) WITHOUT ROWID;
INSERT INTO "timers" VALUES('game',3,1767398580);
INSERT INTO "timers" VALUES('game',4,1767398580);
INSERT INTO "timers" VALUES('game',11,1767398580);
INSERT INTO "timers" VALUES('tournament',2,1767399000);
INSERT INTO "timers" VALUES('tournament',3,1767402000);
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
INSERT INTO "tournament_players" VALUES(1,1,2,0,NULL,0,1,20);
INSERT INTO "tournament_players" VALUES(1,2,1,0,NULL,0,2,0);
INSERT INTO "tournament_players" VALUES(2,1,1,5,NULL,0,NULL,NULL);
INSERT INTO "tournament_players" VALUES(2,2,4,5,NULL,0,NULL,NULL);
INSERT INTO "tournament_players" VALUES(2,3,2,5,NULL,0,NULL,NULL);
INSERT INTO "tournament_players" VALUES(2,4,3,5,NULL,0,NULL,NULL);
INSERT INTO "tournament_players" VALUES(3,2,1,7,NULL,0,NULL,NULL);
CREATE TABLE tournament_threads (
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    thread_id INTEGER NOT NULL,
    lost INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament_id, thread_id)
) WITHOUT ROWID;
INSERT INTO "tournament_threads" VALUES(1,1456799219712000018,0);
INSERT INTO "tournament_threads" VALUES(2,1456799219712000071,0);
INSERT INTO "tournament_threads" VALUES(2,1456799219712000075,0);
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
, language TEXT);
INSERT INTO "tournaments" VALUES(1,1456074443976605696,1456074443980800023,1,1456799219712000009,'Duel','knockout','blockade','{"long": 14, "short": 9, "bandages": false}',300,0,NULL,0,0,10,0,NULL,1767398400,1767399300,'finished',NULL,1,1,NULL,1456799219712000022,1,'874c454774c6541b7c8c2c08',0,'en-GB');
INSERT INTO "tournaments" VALUES(2,1456074443976605696,1456074443980800023,6,1456799219712000059,'Cup','knockout','blockade','{"long": 14, "short": 9, "bandages": false}',300,0,NULL,600,0,5,80,3,1767398400,1767399300,'running',NULL,2,1,1767399000,1456799219712000079,1,NULL,0,'en-GB');
INSERT INTO "tournaments" VALUES(3,1456074443976605696,1456074443980800023,1,1456799219712000121,'Later','knockout','blockade','{"long": 14, "short": 9, "bandages": false}',300,0,NULL,0,0,7,0,NULL,1767398400,1767402000,'open',NULL,0,0,1767402000,1456799219712000122,0,NULL,0,NULL);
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
    at INTEGER NOT NULL, act_id INTEGER REFERENCES acts,
    FOREIGN KEY (guild_id, source_id) REFERENCES accounts (guild_id, id),
    FOREIGN KEY (guild_id, target_id) REFERENCES accounts (guild_id, id)
);
INSERT INTO "transfers" VALUES(1,1456074443976605696,'start:1:0',1,2,1000,'start',NULL,1767225600,NULL);
INSERT INTO "transfers" VALUES(2,1456074443976605696,'start:2:0',1,3,1000,'start',NULL,1767225600,NULL);
INSERT INTO "transfers" VALUES(3,1456074443976605696,'hold:1:1',2,4,60,'hold',1,1767225600,NULL);
INSERT INTO "transfers" VALUES(4,1456074443976605696,'hold:2:1',3,4,60,'hold',1,1767225600,NULL);
INSERT INTO "transfers" VALUES(5,1456074443976605696,'refund:2:1',4,3,60,'refund',1,1767225600,NULL);
INSERT INTO "transfers" VALUES(6,1456074443976605696,'winnings:2:1',4,3,60,'winnings',1,1767225600,NULL);
INSERT INTO "transfers" VALUES(7,1456074443976605696,'start:3:0',1,5,1000,'start',NULL,1767225600,NULL);
INSERT INTO "transfers" VALUES(8,1456074443976605696,'start:4:0',1,6,1000,'start',NULL,1767225600,NULL);
INSERT INTO "transfers" VALUES(9,1456074443976605696,'hold:3:2',5,7,7,'hold',2,1767225600,NULL);
INSERT INTO "transfers" VALUES(10,1456074443976605696,'hold:4:2',6,7,7,'hold',2,1767225600,NULL);
INSERT INTO "transfers" VALUES(11,1456074443976605696,'refund:3:2',7,5,7,'refund',2,1767225600,NULL);
INSERT INTO "transfers" VALUES(12,1456074443976605696,'winnings:3:2',7,5,7,'winnings',2,1767225600,NULL);
INSERT INTO "transfers" VALUES(13,1456074443976605696,'hold:1:3',2,8,60,'hold',3,1767225600,NULL);
INSERT INTO "transfers" VALUES(14,1456074443976605696,'hold:2:3',3,8,60,'hold',3,1767225600,NULL);
INSERT INTO "transfers" VALUES(15,1456074443976605696,'hold:3:4',5,9,5,'hold',4,1767229200,NULL);
INSERT INTO "transfers" VALUES(16,1456074443976605696,'hold:4:4',6,9,5,'hold',4,1767229200,NULL);
INSERT INTO "transfers" VALUES(17,1456074443976605696,'entry:1:0',2,10,10,'entry',NULL,1767398400,NULL);
INSERT INTO "transfers" VALUES(18,1456074443976605696,'entry:1:1',3,10,10,'entry',NULL,1767398400,NULL);
INSERT INTO "transfers" VALUES(19,1456074443976605696,'prize:1:1',10,2,20,'prize',NULL,1767398400,NULL);
INSERT INTO "transfers" VALUES(20,1456074443976605696,'start:6:0',1,11,1000,'start',NULL,1767398400,NULL);
INSERT INTO "transfers" VALUES(21,1456074443976605696,'entry:2:0',2,12,5,'entry',NULL,1767398400,NULL);
INSERT INTO "transfers" VALUES(22,1456074443976605696,'entry:2:1',3,12,5,'entry',NULL,1767398400,NULL);
INSERT INTO "transfers" VALUES(23,1456074443976605696,'entry:2:2',5,12,5,'entry',NULL,1767398400,NULL);
INSERT INTO "transfers" VALUES(24,1456074443976605696,'entry:2:3',6,12,5,'entry',NULL,1767398400,NULL);
INSERT INTO "transfers" VALUES(25,1456074443976605696,'entry:3:0',3,13,7,'entry',NULL,1767398400,NULL);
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
INSERT INTO "trophies" VALUES(1,'season',1,'blockade',1,1767398400);
INSERT INTO "trophies" VALUES(1,'season',1,'crowns',3,1767398400);
INSERT INTO "trophies" VALUES(1,'tournament',1,'blockade',1,1767398400);
INSERT INTO "trophies" VALUES(2,'tournament',1,'blockade',2,1767398400);
INSERT INTO "trophies" VALUES(3,'season',1,'crowns',1,1767398400);
INSERT INTO "trophies" VALUES(3,'season',1,'sales',1,1767398400);
INSERT INTO "trophies" VALUES(4,'season',1,'crowns',2,1767398400);
INSERT INTO "trophies" VALUES(4,'season',1,'sales',2,1767398400);
CREATE INDEX seats_by_member ON seats (member_id);
CREATE INDEX unsettled_seats ON seats (member_id) WHERE result IS NULL;
CREATE INDEX posts_behind ON posts (match_id) WHERE behind;
CREATE UNIQUE INDEX one_mint ON accounts (guild_id) WHERE kind = 'mint';
CREATE INDEX transfers_out ON transfers (source_id);
CREATE INDEX transfers_in ON transfers (target_id);
CREATE INDEX transfers_by_match ON transfers (match_id) WHERE match_id IS NOT NULL;
CREATE INDEX live_matches ON matches (guild_id) WHERE stage IS NOT NULL;
CREATE UNIQUE INDEX one_sequel ON matches (follows, sequel)
    WHERE follows IS NOT NULL AND status IN ('open', 'running', 'over');
CREATE INDEX posts_by_message ON posts (message_id) WHERE seat = 0;
CREATE INDEX pings_by_match ON pings (match_id);
CREATE UNIQUE INDEX pinged_once ON pings (match_id, kind, seat) WHERE NOT spent;
CREATE INDEX members_by_last_seen ON members (guild_id, seen_at) WHERE NOT idle;
CREATE INDEX members_leaving ON members (id) WHERE leaving;
CREATE INDEX acts_by_guild ON acts (guild_id);
CREATE INDEX settings_by_guild ON acts (guild_id) WHERE kind = 'settings';
CREATE INDEX started_matches ON matches (guild_id) WHERE started_at IS NOT NULL;
CREATE INDEX dailies ON transfers (target_id, at) WHERE reason = 'daily';
CREATE INDEX transfers_by_act ON transfers (act_id) WHERE act_id IS NOT NULL;
CREATE INDEX ratings_by_result ON ratings (result_id);
CREATE INDEX ratings_by_day ON ratings (member_id, game, day);
CREATE UNIQUE INDEX computers ON members (guild_id, bot_id, name) WHERE bot_id IS NOT NULL;
CREATE UNIQUE INDEX one_game_in_a_channel ON seats (member_id, channel_id)
    WHERE playing AND NOT computer;
CREATE INDEX invitations_by_age ON invitations (at);
CREATE INDEX standings_in_order ON standings (guild_id, board, week, sort_key, member_id, listed)
    WHERE listed;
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
CREATE TRIGGER acts_never_repeat BEFORE INSERT ON acts BEGIN
    SELECT RAISE(ABORT, 'that act has been done') FROM acts
    WHERE id = NEW.id OR request_id = NEW.request_id OR match_id = NEW.match_id;
END;
CREATE TRIGGER acts_never_change
BEFORE UPDATE OF
    id, guild_id, request_id, kind, admin_id, member_id, match_id, crowns, changes, at, after_transfer
ON acts BEGIN
    SELECT RAISE(ABORT, 'the admin log is append-only');
END;
CREATE TRIGGER acts_never_go BEFORE DELETE ON acts BEGIN
    SELECT RAISE(ABORT, 'the admin log is append-only');
END;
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
CREATE TRIGGER the_idle_and_hidden_are_unlisted AFTER UPDATE OF idle, hidden ON members
WHEN NEW.idle != OLD.idle OR NEW.hidden != OLD.hidden BEGIN
    UPDATE standings SET listed = NOT NEW.hidden AND (week OR NOT NEW.idle)
    WHERE member_id = NEW.id AND listed != (NOT NEW.hidden AND (week OR NOT NEW.idle));
END;
CREATE INDEX events_by_subject ON events (kind, subject);
CREATE INDEX timers_in_order ON timers (at);
CREATE INDEX tournaments_by_guild ON tournaments (guild_id, state);
CREATE INDEX tournaments_by_player ON tournament_players (member_id);
CREATE INDEX matches_by_pairing ON matches (pairing_id) WHERE pairing_id IS NOT NULL;
CREATE UNIQUE INDEX one_pot ON accounts (tournament_id) WHERE tournament_id IS NOT NULL;
CREATE TRIGGER pots_are_never_replaced BEFORE INSERT ON accounts BEGIN
    SELECT RAISE(ABORT, 'crowns move only by transfers') FROM accounts
    WHERE tournament_id = NEW.tournament_id;
END;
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
CREATE TRIGGER season_wealth_follows_wealth AFTER UPDATE OF score ON standings
WHEN NEW.board = 'crowns' AND NEW.week = 0 BEGIN
    UPDATE standings SET score = NEW.score, sort_key = NEW.score
    WHERE member_id = NEW.member_id AND board = 'crowns' AND week = -1;
END;
CREATE INDEX kept_standings_in_order ON kept_standings (season_id, board, sort_key, member_id, place);
CREATE INDEX trophies_by_contest ON trophies (contest, number);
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
CREATE VIEW reversals_after_a_reset AS
SELECT acts.id AS act_id, match_id FROM acts JOIN results USING (match_id)
WHERE kind = 'reversal' AND EXISTS (
    SELECT 1 FROM seasons WHERE seasons.guild_id = acts.guild_id AND reset_to IS NOT NULL
        AND after_result >= results.id AND after_act < acts.id
);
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',11);
INSERT INTO "sqlite_sequence" VALUES('results',5);
INSERT INTO "sqlite_sequence" VALUES('pings',4);
INSERT INTO "sqlite_sequence" VALUES('events',115);
INSERT INTO "sqlite_sequence" VALUES('tournaments',3);
INSERT INTO "sqlite_sequence" VALUES('practices',1);
COMMIT;
