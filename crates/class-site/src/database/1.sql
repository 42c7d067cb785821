-- Times are milliseconds since 1970. People are known by their key on the roster.

CREATE TABLE site (
    id          INTEGER PRIMARY KEY CHECK (id = 1),
    name        TEXT NOT NULL,  -- random, to keep two classes on one host apart in a browser
    address     TEXT,           -- where the site was last served
    assignment  TEXT,           -- the fingerprint of the assignment that was last served
    ladder_mode TEXT NOT NULL DEFAULT 'open' CHECK (ladder_mode IN ('open', 'frozen', 'hidden')),
    frozen_at   INTEGER,
    shows_names INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE people (
    key       TEXT PRIMARY KEY,  -- empty for the instructor
    token     TEXT UNIQUE,       -- null once it is revoked
    extension INTEGER,           -- granted on the site; it goes before the roster's
    has_tried INTEGER NOT NULL DEFAULT 0,
    error     TEXT               -- how their latest try or submission failed, if it did
) STRICT;

CREATE TABLE submissions (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    author TEXT NOT NULL,
    time   INTEGER NOT NULL,
    hash   TEXT NOT NULL,        -- of its files
    bytes  INTEGER NOT NULL
) STRICT;
CREATE INDEX submissions_by_author ON submissions (author, id);

CREATE TABLE zips (
    submission INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
    zip        BLOB NOT NULL     -- as it arrived
) STRICT;

CREATE TABLE marks (
    submission INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
    assignment TEXT NOT NULL,    -- the fingerprint of the assignment that gave them
    score      REAL NOT NULL,
    marking_ms INTEGER NOT NULL, -- the ladder plays slow bots last
    grade      TEXT NOT NULL,    -- JSON, as `wardroom grade --json` gives it
    choices    TEXT NOT NULL     -- JSON: what the bot chose on the fixed positions
) STRICT;

CREATE TABLE drafts (
    author   TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,   -- rises with every change to any draft
    writer   TEXT NOT NULL,      -- the browser tab that wrote it
    files    TEXT NOT NULL       -- JSON
) STRICT;
