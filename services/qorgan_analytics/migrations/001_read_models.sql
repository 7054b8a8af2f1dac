CREATE SCHEMA analytics;

-- One row for each match that is over, made from its log alone. Rows arrive nearly in key order.
CREATE TABLE analytics.matches (
    ended_at timestamptz NOT NULL,
    match_id uuid NOT NULL,
    started_at timestamptz NOT NULL,
    seat_0 uuid NOT NULL,
    seat_1 uuid NOT NULL,
    queued_0 real,
    queued_1 real,
    turns integer NOT NULL,
    word_count integer NOT NULL,
    winner smallint,
    score_0 smallint,
    score_1 smallint,
    voided boolean NOT NULL,
    mode text NOT NULL,
    bot text,
    reason text, -- Null if the match was voided while open.
    words text COLLATE "C" NOT NULL, -- In the order of play, with spaces between.
    PRIMARY KEY (ended_at, match_id)
);
CREATE INDEX ON analytics.matches (seat_0, ended_at);
CREATE INDEX ON analytics.matches (seat_1, ended_at);
CREATE INDEX ON analytics.matches USING gin (string_to_array(words, ' '));

-- Pairs with three or more rated wins lately that came before both had played two words.
CREATE VIEW analytics.farming AS
WITH quick AS (
    SELECT least(seat_0, seat_1) AS first, greatest(seat_0, seat_1) AS second, ended_at, match_id,
           CASE winner WHEN 0 THEN seat_0 ELSE seat_1 END AS winner
    FROM analytics.matches
    WHERE mode = 'rated' AND word_count < 4 AND winner IS NOT NULL AND NOT voided
      AND ended_at > now() - interval '30 days'
)
SELECT first, second,
       count(*) FILTER (WHERE winner = first) AS first_wins,
       count(*) FILTER (WHERE winner = second) AS second_wins,
       max(ended_at) AS last_at,
       (array_agg(match_id ORDER BY ended_at DESC))[:5] AS examples,
       (SELECT count(*) FROM analytics.matches
        WHERE (seat_0, seat_1) IN ((first, second), (second, first))
          AND mode = 'rated' AND NOT voided AND ended_at > now() - interval '30 days') AS matches
FROM quick GROUP BY first, second HAVING count(*) >= 3;
CREATE INDEX ON analytics.matches (ended_at) WHERE mode = 'rated' AND word_count < 4;

-- Changes to matches that the counters below have yet to take in, one row for each page of endings.
-- A weight is 1 for a finish, -1 for its void, and 0 for a match that was void when first seen.
CREATE TABLE analytics.uncounted (
    ended_at timestamptz[] NOT NULL,
    match_id uuid[] NOT NULL,
    weight integer[] NOT NULL
);

-- How far back each size of step is counted.
CREATE VIEW analytics.steps (step, since) AS VALUES
    ('minute', date_trunc('hour', now()) - interval '1 hour'),
    ('hour', date_trunc('hour', now()) - interval '24 hours'),
    ('day', '-infinity');

-- For each measure, how many matches fell under a key in a step of time, and the sum of their amounts.
CREATE TABLE analytics.tallies (
    step text COLLATE "C",
    start timestamptz,
    mode text COLLATE "C",
    measure text COLLATE "C",
    key text COLLATE "C",
    count bigint NOT NULL,
    total numeric NOT NULL,
    PRIMARY KEY (step, start, mode, measure, key)
) WITH (fillfactor = 70);

-- Who has been counted as active already. Here, and in the tally of players, a mode can be 'all'.
CREATE TABLE analytics.seen (
    step text COLLATE "C",
    start timestamptz,
    mode text COLLATE "C",
    player_id uuid,
    PRIMARY KEY (step, start, mode, player_id)
);

CREATE TABLE analytics.played_words (
    word text COLLATE "C" PRIMARY KEY,
    plays bigint NOT NULL
) WITH (fillfactor = 50);

-- Not in the move log, so no rebuild touches it.
CREATE TABLE analytics.refused_words (
    word text COLLATE "C" PRIMARY KEY,
    refusals bigint NOT NULL,
    code text NOT NULL,
    last_at timestamptz NOT NULL
);

CREATE TABLE analytics.rating_changes (
    at timestamptz NOT NULL,
    position bigint NOT NULL,
    before double precision NOT NULL,
    after double precision NOT NULL,
    deviation double precision NOT NULL,
    player_id uuid NOT NULL,
    match_id uuid,
    games integer NOT NULL,
    cause text NOT NULL,
    PRIMARY KEY (at, position)
);

-- Each player's latest change. With no games, every match of theirs was voided and they have no rating.
CREATE TABLE analytics.ratings (
    player_id uuid PRIMARY KEY,
    position bigint NOT NULL,
    value double precision NOT NULL,
    deviation double precision NOT NULL,
    games integer NOT NULL
) WITH (fillfactor = 70);
