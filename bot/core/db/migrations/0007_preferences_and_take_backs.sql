-- A user's own choices, which hold in every server. What they have not chosen is null.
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
);

-- JSON. Settings whose default was another when the server came.
ALTER TABLE guilds ADD COLUMN defaults TEXT NOT NULL DEFAULT '{}';
UPDATE guilds SET defaults = '{"threads": "slow"}';

-- If it is not 0, `clock` is for the whole game, and each turn adds so many seconds.
ALTER TABLE matches ADD COLUMN increment INTEGER NOT NULL DEFAULT 0;
-- Of the countdown: the hours in which it stands still, such as 'Europe/Paris 23 7'.
ALTER TABLE matches ADD COLUMN sleep TEXT;
-- It gets a thread if its channel is busy when it starts.
ALTER TABLE matches ADD COLUMN thread_if_busy INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN kept_open INTEGER NOT NULL DEFAULT 0;
-- It has had a take-back or a hint.
ALTER TABLE matches ADD COLUMN assisted INTEGER NOT NULL DEFAULT 0;

-- The challenge names them, so their seat is nobody else's.
ALTER TABLE entrants ADD COLUMN named INTEGER NOT NULL DEFAULT 0;
UPDATE entrants SET named = NOT joined;
-- When they last did something about the challenge. If it is null, they count as present.
ALTER TABLE entrants ADD COLUMN seen_at INTEGER;
-- They have answered the ready check.
ALTER TABLE entrants ADD COLUMN ready INTEGER NOT NULL DEFAULT 0;

-- In seconds, when the seat's last turn ended.
ALTER TABLE seats ADD COLUMN time_left INTEGER NOT NULL DEFAULT 0;
UPDATE seats SET time_left = (SELECT clock FROM matches WHERE id = match_id) WHERE playing;
-- The first hours of sleep that the game learned of. They go when it ends.
ALTER TABLE seats ADD COLUMN sleep TEXT;
-- Its part in a request to take a turn back: 'asked', 'allowed', 'refused' or 'done'.
ALTER TABLE seats ADD COLUMN take_back TEXT;
-- This game tells its player of /preferences.
ALTER TABLE seats ADD COLUMN first_slow_game INTEGER NOT NULL DEFAULT 0;

-- The match's prompt when the message was last shown.
ALTER TABLE posts ADD COLUMN prompt INTEGER NOT NULL DEFAULT 0;

-- It waits for someone to wake.
ALTER TABLE pings ADD COLUMN held_until INTEGER;
