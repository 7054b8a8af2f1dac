CREATE SCHEMA rating;

CREATE TYPE rating.standing AS (
    value float8,
    deviation float8,
    volatility float8,
    games integer,
    played_at timestamptz
);

-- Each match as it was first rated, under the position of its ending.
CREATE TABLE rating.ledger (
    position bigint PRIMARY KEY,
    match_id uuid NOT NULL UNIQUE,
    seat_0 uuid NOT NULL,
    seat_1 uuid NOT NULL,
    at timestamptz NOT NULL,
    winner smallint,
    before_0 rating.standing NOT NULL,
    after_0 rating.standing NOT NULL,
    before_1 rating.standing NOT NULL,
    after_1 rating.standing NOT NULL
);
CREATE INDEX ON rating.ledger (seat_0);
CREATE INDEX ON rating.ledger (seat_1);
CALL runtime.make_append_only('rating.ledger');

CREATE TABLE rating.generations (
    generation integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at timestamptz NOT NULL DEFAULT now(),
    cause text NOT NULL
);

-- The present generation, where it differs from the ledger: at most one row a match, however many voids.
CREATE TABLE rating.revisions (
    position bigint PRIMARY KEY,
    at timestamptz NOT NULL,
    winner smallint,
    before_0 rating.standing NOT NULL,
    after_0 rating.standing NOT NULL,
    before_1 rating.standing NOT NULL,
    after_1 rating.standing NOT NULL,
    withdrawn boolean NOT NULL
);

-- What a new generation did to each player. It follows the ledger's row at `position` in their history.
CREATE TABLE rating.corrections (
    player uuid NOT NULL,
    generation integer NOT NULL,
    position bigint NOT NULL,
    match_id uuid,
    before float8 NOT NULL,
    after float8 NOT NULL,
    PRIMARY KEY (player, generation)
);
CALL runtime.make_append_only('rating.corrections');

-- With spare room and no index on the numbers, an update stays within its page.
CREATE TABLE rating.standings (
    player uuid PRIMARY KEY,
    value float8 NOT NULL,
    deviation float8 NOT NULL,
    volatility float8 NOT NULL,
    games integer NOT NULL,
    played_at timestamptz NOT NULL
) WITH (fillfactor = 70);

CALL runtime.create_feed('rating.changes');

-- Published.
CREATE VIEW rating.current AS
SELECT player, value, deviation, volatility, games, played_at FROM rating.standings;

-- Published: the present generation of the ledger.
CREATE VIEW rating.entries AS
SELECT position, match_id, seat_0, seat_1,
       coalesce(revisions.at, ledger.at) AS at,
       CASE WHEN revisions.position IS NULL THEN ledger.winner ELSE revisions.winner END AS winner,
       coalesce(revisions.before_0, ledger.before_0) AS before_0,
       coalesce(revisions.after_0, ledger.after_0) AS after_0,
       coalesce(revisions.before_1, ledger.before_1) AS before_1,
       coalesce(revisions.after_1, ledger.after_1) AS after_1,
       coalesce(withdrawn, false) AS withdrawn,
       revisions.position IS NOT NULL AS recomputed
FROM rating.ledger LEFT JOIN rating.revisions USING (position);

-- What each player was told, in the order (position, generation).
CREATE VIEW rating.history AS
SELECT seat_0 AS player, position, 0 AS generation, 'match' AS cause, match_id, at,
       (before_0).value AS before, (after_0).value AS after, seat_1 AS opponent,
       CASE winner WHEN 0 THEN 'win' WHEN 1 THEN 'loss' ELSE 'draw' END AS outcome
FROM rating.ledger
UNION ALL
SELECT seat_1, position, 0, 'match', match_id, at, (before_1).value, (after_1).value, seat_0,
       CASE winner WHEN 1 THEN 'win' WHEN 0 THEN 'loss' ELSE 'draw' END
FROM rating.ledger
UNION ALL
SELECT player, position, generation, cause, match_id, at, before, after, NULL, NULL
FROM rating.corrections JOIN rating.generations USING (generation);
