-- Of a challenge that was made in a thread. Discord's cache forgets a thread once it is archived.
ALTER TABLE matches ADD COLUMN parent_id INTEGER;
ALTER TABLE matches ADD COLUMN private_thread INTEGER NOT NULL DEFAULT 0;
-- The seat that has given more time in this turn.
ALTER TABLE matches ADD COLUMN time_given_by INTEGER;

-- Who has lately pinged whom with a challenge. A row goes when the two start a game.
CREATE TABLE invitations (
    by_id INTEGER NOT NULL REFERENCES members,
    to_id INTEGER NOT NULL REFERENCES members,
    at INTEGER NOT NULL,
    PRIMARY KEY (by_id, to_id)
) WITHOUT ROWID;
CREATE INDEX invitations_by_age ON invitations (at);
-- The challenge names them without a ping.
ALTER TABLE entrants ADD COLUMN quiet INTEGER NOT NULL DEFAULT 0;

-- An admin has taken them off the leaderboards.
ALTER TABLE members ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
DROP TRIGGER the_idle_are_unlisted;
CREATE TRIGGER the_idle_and_hidden_are_unlisted AFTER UPDATE OF idle, hidden ON members
WHEN NEW.idle != OLD.idle OR NEW.hidden != OLD.hidden BEGIN
    UPDATE standings SET listed = NOT NEW.hidden AND (week OR NOT NEW.idle)
    WHERE member_id = NEW.id AND listed != (NOT NEW.hidden AND (week OR NOT NEW.idle));
END;

-- A board is ordered by this: the score, less a million for a provisional rating.
DROP TRIGGER tally_new_standings;
DROP TRIGGER tally_changed_standings;
DROP TRIGGER tally_removed_standings;
DROP INDEX standings_in_order;
ALTER TABLE standings ADD COLUMN sort_key INTEGER NOT NULL DEFAULT 0;
UPDATE standings
    SET sort_key = score - 1000000 * (week = 0 AND board != 'crowns' AND wins + shared + losses < 5);
CREATE INDEX standings_in_order ON standings (guild_id, board, week, sort_key, member_id)
    WHERE listed;

ALTER TABLE tallies RENAME COLUMN score TO sort_key;
DELETE FROM tallies;
INSERT INTO tallies SELECT guild_id, board, week, sort_key, count(*) FROM standings WHERE listed
    GROUP BY guild_id, board, week, sort_key;

CREATE TRIGGER tally_new_standings AFTER INSERT ON standings WHEN NEW.listed BEGIN
    INSERT INTO tallies VALUES (NEW.guild_id, NEW.board, NEW.week, NEW.sort_key, 1)
    ON CONFLICT (guild_id, board, week, sort_key) DO UPDATE SET members = members + 1;
END;
CREATE TRIGGER tally_changed_standings AFTER UPDATE OF listed, sort_key ON standings BEGIN
    UPDATE tallies SET members = members - 1 WHERE OLD.listed AND guild_id = OLD.guild_id
        AND board = OLD.board AND week = OLD.week AND sort_key = OLD.sort_key;
    INSERT INTO tallies SELECT NEW.guild_id, NEW.board, NEW.week, NEW.sort_key, 1 WHERE NEW.listed
    ON CONFLICT (guild_id, board, week, sort_key) DO UPDATE SET members = members + 1;
END;
CREATE TRIGGER tally_removed_standings AFTER DELETE ON standings WHEN OLD.listed BEGIN
    UPDATE tallies SET members = members - 1 WHERE guild_id = OLD.guild_id
        AND board = OLD.board AND week = OLD.week AND sort_key = OLD.sort_key;
END;
