-- A game in progress or finished. `replay` holds its start, and `steps` what has happened since it was written.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    link TEXT UNIQUE, -- Names a game on the server; null for one played in a terminal.
    game TEXT NOT NULL,
    title TEXT NOT NULL,
    seating TEXT NOT NULL,
    replay TEXT NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0,
    played_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ', 'now'))
) STRICT;

CREATE TABLE steps (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    step TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) STRICT, WITHOUT ROWID;

-- `visitor` tells apart people on the web who chose one name. It is empty for a person at a terminal.
CREATE TABLE attendance (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    name TEXT NOT NULL,
    visitor TEXT NOT NULL,
    PRIMARY KEY (game_id, name, visitor)
) STRICT, WITHOUT ROWID;
CREATE INDEX attendance_by_visitor ON attendance (visitor);

CREATE TABLE scores (
    id INTEGER PRIMARY KEY,
    game_id INTEGER REFERENCES games ON DELETE SET NULL,
    name TEXT NOT NULL,
    visitor TEXT NOT NULL,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    size TEXT,
    board TEXT NOT NULL, -- A hash of the set-up, which tells apart two maps of one name.
    opponent TEXT NOT NULL,
    won INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    points INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    played_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
) STRICT;
CREATE INDEX scores_by_game_id ON scores (game_id);

CREATE TABLE habits (
    name TEXT NOT NULL,
    visitor TEXT NOT NULL,
    game TEXT NOT NULL,
    habits TEXT NOT NULL,
    PRIMARY KEY (name, visitor, game)
) STRICT;

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
