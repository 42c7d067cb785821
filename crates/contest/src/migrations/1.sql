CREATE TABLE contest (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    settings TEXT NOT NULL,    -- JSON: the game, its terms, the seed and the bots' limits
    secret   INTEGER NOT NULL  -- aliases come from this and not from the seed, which may be known
) STRICT;

CREATE TABLE aliases (
    name  TEXT PRIMARY KEY,
    alias TEXT NOT NULL UNIQUE
) STRICT;

-- One row for each version of each entrant's entry.
CREATE TABLE entries (
    id    INTEGER PRIMARY KEY,
    name  TEXT NOT NULL,
    hash  TEXT NOT NULL,
    bot   TEXT NOT NULL,       -- its path, or empty if it has none that can be started
    trial TEXT,                -- JSON: its fault, if any, and what it printed
    UNIQUE (name, hash, bot)
) STRICT;

CREATE TABLE series (
    first   INTEGER NOT NULL REFERENCES entries,
    second  INTEGER NOT NULL REFERENCES entries,
    start   INTEGER NOT NULL,  -- the number of its first game, from 0
    games   INTEGER NOT NULL,
    tallies TEXT NOT NULL,     -- JSON: the first entry's tally, then the second's
    PRIMARY KEY (first, second, start, games)
) STRICT, WITHOUT ROWID;

CREATE TABLE highlights (
    entry    INTEGER NOT NULL REFERENCES entries,
    occasion INTEGER NOT NULL, -- 0 a win, 1 a loss, 2 a fault
    rival    INTEGER NOT NULL REFERENCES entries,
    game     INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    merit    INTEGER NOT NULL,
    conduct  TEXT NOT NULL,    -- JSON, as entries.trial
    replay   BLOB NOT NULL,    -- a replay file, compressed with zlib
    UNIQUE (entry, occasion, rival, game)
) STRICT;
