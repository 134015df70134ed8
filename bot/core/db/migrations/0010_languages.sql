-- Each is one of Discord's locale codes.

-- Null to follow their Discord client.
ALTER TABLE preferences ADD COLUMN language TEXT;

-- As Discord last gave them, for what is sent unasked. Null until it has.
ALTER TABLE members ADD COLUMN locale TEXT;
ALTER TABLE guilds ADD COLUMN locale TEXT;

-- Of its shared messages. Null until it starts, since it follows who has joined.
ALTER TABLE matches ADD COLUMN language TEXT;
ALTER TABLE tournaments ADD COLUMN language TEXT;
UPDATE matches SET language = 'en-GB' WHERE status != 'open';
UPDATE tournaments SET language = 'en-GB' WHERE state != 'open';
