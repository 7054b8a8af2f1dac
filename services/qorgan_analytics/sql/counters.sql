-- name: try_lock
SELECT pg_try_advisory_xact_lock('analytics.uncounted'::regclass::oid::bigint)

-- name: lock
SELECT pg_advisory_xact_lock('analytics.uncounted'::regclass::oid::bigint)

-- name: backlog
SELECT count(*) FROM analytics.uncounted

-- name: uncounted
taken AS (
    DELETE FROM analytics.uncounted WHERE ctid = ANY (ARRAY(SELECT ctid FROM analytics.uncounted LIMIT $1))
    RETURNING *
), changed AS (
    SELECT match.*, change.weight
    FROM taken, unnest(ended_at, match_id, weight) AS change (ended_at, match_id, weight),
    LATERAL (
        SELECT * FROM analytics.matches WHERE (ended_at, match_id) = (change.ended_at, change.match_id) LIMIT 1
    ) AS match
)

-- name: everything
changed AS NOT MATERIALIZED (SELECT *, (NOT voided)::int AS weight FROM analytics.matches)

-- name: fold
-- Matches are summed by their smallest counted step first, so that the larger steps cost next to nothing.
WITH {changed}, timed AS NOT MATERIALIZED (
    SELECT *, date_bin(
        CASE WHEN ended_at >= (SELECT since FROM analytics.steps WHERE step = 'minute') THEN interval '1 minute'
             WHEN ended_at >= (SELECT since FROM analytics.steps WHERE step = 'hour') THEN interval '1 hour'
             ELSE interval '1 day' END,
        ended_at, 'epoch') AS at
    FROM changed
), alike AS (
    SELECT at, mode, reason, winner, bot, seat_0 = ANY ({bots}) AS bot_first,
           width_bucket(turns, {turns}) AS turns_bin,
           width_bucket(date_part('epoch', ended_at - started_at), {seconds}::float8[]) AS seconds_bin,
           width_bucket(queued_0, {queue}::real[]) AS queue_bin_0,
           width_bucket(queued_1, {queue}::real[]) AS queue_bin_1,
           sum(weight) AS matches, sum(weight * turns) AS turns,
           -- Sums of whole milliseconds do not depend on their order, so a rebuild gives the same.
           sum(weight * (date_part('epoch', ended_at - started_at) * 1000)::bigint) * 0.001 AS seconds,
           sum(weight * (queued_0 * 1000)::bigint) * 0.001 AS queued_0,
           sum(weight * (queued_1 * 1000)::bigint) * 0.001 AS queued_1
    FROM timed WHERE weight <> 0
    GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
), measured AS (
    SELECT at, mode, measure, key, matches AS count, total
    FROM alike, LATERAL (VALUES
        ('reason', reason, 0),
        ('first_mover', CASE winner WHEN 0 THEN 'won' WHEN 1 THEN 'lost' ELSE 'drawn' END, 0),
        ('bot_' || bot, CASE WHEN winner IS NULL THEN 'drawn' WHEN (winner = 0) = bot_first THEN 'won' ELSE 'lost' END, 0),
        ('turns', turns_bin::text, turns),
        ('seconds', seconds_bin::text, seconds),
        ('queue', queue_bin_0::text, queued_0),
        ('queue', queue_bin_1::text, queued_1)
    ) AS measures (measure, key, total)
    WHERE measure IS NOT NULL AND key IS NOT NULL
), seated AS (
    SELECT at, player_id, bit_or(bits) AS modes
    FROM timed JOIN analytics.modes USING (mode), LATERAL (VALUES (seat_0), (seat_1)) AS seats (player_id)
    WHERE player_id <> ALL ({bots})
    GROUP BY 1, 2
), marked AS (
    -- One fold runs at a time, so it may look first and then insert, which is cheaper than an upsert.
    SELECT *, (
        SELECT modes FROM analytics.active
        WHERE (step, start, player_id) = (seen.step, seen.start, seen.player_id)
    ) AS earlier
    FROM (
        SELECT step, date_trunc(step, at) AS start, player_id, bit_or(modes) AS modes
        FROM seated JOIN analytics.steps ON at >= since GROUP BY 1, 2, 3
    ) AS seen
), first_seen AS (
    INSERT INTO analytics.active SELECT step, start, player_id, modes FROM marked WHERE earlier IS NULL
), seen_again AS (
    INSERT INTO analytics.active SELECT step, start, player_id, modes | earlier FROM marked WHERE modes & ~earlier <> 0
    ON CONFLICT (step, start, player_id) DO UPDATE SET modes = excluded.modes
), arrived AS (
    SELECT step, start, modes, coalesce(earlier, 0) AS earlier, count(*) AS players FROM marked GROUP BY 1, 2, 3, 4
), tallied AS (
    INSERT INTO analytics.tallies
    SELECT step, date_trunc(step, at), mode, measure, key, sum(count), sum(total)
    FROM measured JOIN analytics.steps ON at >= since GROUP BY 1, 2, 3, 4, 5
    UNION ALL
    SELECT step, start, mode, 'players', '', sum(players), 0
    FROM arrived JOIN analytics.modes ON modes & bits <> 0 AND earlier & bits = 0 GROUP BY 1, 2, 3
    ON CONFLICT (step, start, mode, measure, key)
    DO UPDATE SET count = tallies.count + excluded.count, total = tallies.total + excluded.total
)
INSERT INTO analytics.played_words
SELECT word, sum(weight)
FROM (SELECT unnest(string_to_array(words, ' ')) AS word, weight FROM changed WHERE weight <> 0) AS played
GROUP BY word
ON CONFLICT (word) DO UPDATE SET plays = played_words.plays + excluded.plays

-- name: clear
DELETE FROM analytics.uncounted;
DELETE FROM analytics.tallies;
DELETE FROM analytics.active;
DELETE FROM analytics.played_words

-- name: expire
WITH tallies AS (
    DELETE FROM analytics.tallies WHERE step = $1 AND start < (SELECT since FROM analytics.steps WHERE step = $1)
)
DELETE FROM analytics.active WHERE step = $1 AND start < (SELECT since FROM analytics.steps WHERE step = $1)

-- name: tallies
SELECT mode, measure, key, sum(count)::bigint, sum(total)::float8 FROM analytics.tallies
WHERE step = $1 AND start >= $2 AND measure <> 'players'
GROUP BY 1, 2, 3

-- name: timeline
SELECT start, measure, mode, sum(count)::bigint FROM analytics.tallies
WHERE step = $1 AND start >= $2 AND measure IN ('reason', 'players')
GROUP BY 1, 2, 3

-- name: most_played
SELECT word, plays FROM analytics.played_words WHERE plays > 0 ORDER BY plays DESC, word LIMIT $1
