-- What a person has achieved or made, such as stars and saved fleets. At a terminal a person is known by `name`, and
-- on the server by `visitor`; the other column is empty.
CREATE TABLE progress (
    name TEXT NOT NULL,
    visitor TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (visitor, name, key)
) STRICT;

-- A game that ended because somebody gave up counts as won or lost, but sets no record.
ALTER TABLE scores ADD COLUMN forfeit INTEGER NOT NULL DEFAULT 0;
UPDATE scores SET forfeit = 1
WHERE won AND turns = 0
   OR game_id IN (SELECT id FROM games WHERE replay ->> '$.steps[#-1].act.actions[0][1]' = 'resign');

CREATE INDEX scores_by_board ON scores (board);

-- A person who has a built-in player's name is marked, so that results against the two stay apart.
UPDATE scores SET opponent = coalesce((
    SELECT group_concat(
        rival.value || iif(
            games.seating ->> format('$.places[%d].person.name', rival.key) = rival.value AND lower(rival.value) IN (
                SELECT value FROM json_each(iif(games.game = 'inertia', '["random", "greedy", "smart"]',
                    '["easy", "normal", "hard", "original", "original-slow", "original-fast", "sweep", "random"]'))
            ), ' (person)', ''
        ), ', ' ORDER BY rival.key)
    FROM games, json_each(games.replay, '$.players') AS rival
    WHERE games.id = scores.game_id AND rival.key != (
        SELECT min(own.key) FROM json_each(games.seating, '$.places') AS own
        WHERE own.value ->> '$.person.name' = scores.name AND own.value ->> '$.person.visitor' = scores.visitor
    )
), opponent)
WHERE opponent NOT IN ('', 'somebody');

-- The host and the invitation of a game on the server are now part of its seating.
UPDATE games SET seating = json_set(
    seating, '$.host', seating ->> '$.notes.host', '$.invitation', seating ->> '$.notes.invitation'
) WHERE seating ->> '$.notes.host' NOTNULL;
