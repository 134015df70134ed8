-- The prompt that a restored backup took the game back to. Its board says so until the next.
ALTER TABLE matches ADD COLUMN rewound_to INTEGER;

-- So that restoring a backup repeats each deletion that the backup does not know of. The hash is as in
-- `departed`, with the server 0 for preferences. The mark tells one user's deletions apart.
CREATE TABLE deletions (
    hash BLOB NOT NULL,
    mark BLOB NOT NULL DEFAULT (randomblob(8)),
    PRIMARY KEY (hash, mark)
) WITHOUT ROWID;
INSERT INTO deletions SELECT hash, x'' FROM departed;
