-- A computer is a member with no user and no account. This is the Discord id of the bot behind it.
ALTER TABLE members ADD COLUMN bot_id INTEGER;
CREATE UNIQUE INDEX computers ON members (guild_id, bot_id, name) WHERE bot_id IS NOT NULL;

-- Of a challenge, the level that was asked for. Of a game, that of its computers, if it has any.
ALTER TABLE matches ADD COLUMN level TEXT CHECK (level IS NULL OR started_at IS NULL OR stake = 0);
CREATE INDEX live_levels ON matches (id) WHERE level IS NOT NULL AND stage IS NOT NULL;

-- A computer sits in any number of a channel's games.
ALTER TABLE seats ADD COLUMN computer INTEGER NOT NULL DEFAULT 0;
DROP INDEX one_game_in_a_channel;
CREATE UNIQUE INDEX one_game_in_a_channel ON seats (member_id, channel_id)
    WHERE playing AND NOT computer;
