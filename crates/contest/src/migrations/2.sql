-- An instructor has lifted this entry's disqualification.
ALTER TABLE entries ADD COLUMN pardoned INTEGER NOT NULL DEFAULT 0;

-- The entries of the latest run, so that games can be found by name when the entries' files are gone.
CREATE TABLE playing (entry INTEGER PRIMARY KEY REFERENCES entries) STRICT;
INSERT INTO playing SELECT max(id) FROM entries GROUP BY name;

-- Every game. Version 1 kept only the highlights.
CREATE TABLE replays (
    low    INTEGER NOT NULL REFERENCES entries, -- the entry with the lower id
    high   INTEGER NOT NULL REFERENCES entries,
    stage  INTEGER NOT NULL,   -- 0 the round robin, 1 the playoff
    start  INTEGER NOT NULL,   -- the number of the first game here, from 0
    games  INTEGER NOT NULL,
    packed BLOB NOT NULL,      -- a replay file on each line, packed as replays.rs says
    UNIQUE (low, high, stage, start, games)
) STRICT;
INSERT OR IGNORE INTO replays SELECT min(entry, rival), max(entry, rival), 0, game, 1, replay FROM highlights;
ALTER TABLE highlights DROP COLUMN replay;
ALTER TABLE highlights DROP COLUMN seat;

CREATE TABLE ties (
    first   INTEGER NOT NULL REFERENCES entries,
    second  INTEGER NOT NULL REFERENCES entries,
    games   INTEGER NOT NULL,
    tallies TEXT NOT NULL,     -- JSON: for each game, the first entry's tally and then the second's
    PRIMARY KEY (first, second, games)
) STRICT, WITHOUT ROWID;
