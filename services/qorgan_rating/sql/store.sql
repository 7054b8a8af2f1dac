-- name: standings
SELECT player, value, deviation, volatility, games, played_at FROM rating.standings
WHERE player = ANY($1::uuid[])

-- name: rated_players
SELECT player FROM rating.standings

-- name: save_standings
WITH given AS (
    SELECT * FROM unnest($1::uuid[], $2::float8[], $3::float8[], $4::float8[], $5::int[], $6::timestamptz[])
        AS given (player, value, deviation, volatility, games, played_at)
), unrated AS (
    DELETE FROM rating.standings WHERE player = ANY (ARRAY(SELECT player FROM given WHERE games = 0))
)
INSERT INTO rating.standings SELECT * FROM given WHERE games > 0
ON CONFLICT (player) DO UPDATE SET
    value = excluded.value, deviation = excluded.deviation, volatility = excluded.volatility,
    games = excluded.games, played_at = excluded.played_at

-- name: entries
-- Postgres spells ids out several times faster than the driver's codec.
SELECT position, match_id::text, seat_0::text, seat_1::text, at, winner,
       before_0, after_0, before_1, after_1, withdrawn
FROM rating.entries WHERE position > $1 AND position <= $2 ORDER BY position

-- name: last_position
SELECT coalesce(max(position), 0) FROM rating.ledger

-- name: counted
SELECT match_id, position FROM rating.entries WHERE match_id = ANY($1::uuid[]) AND NOT withdrawn

-- name: standing_before
-- `+ 0` keeps the planner on the seats' indexes, and off a walk down the whole ledger.
SELECT CASE WHEN seat_0 = $1 THEN after_0 ELSE after_1 END FROM rating.entries
WHERE (seat_0 = $1 OR seat_1 = $1) AND position < $2 AND NOT withdrawn
ORDER BY position + 0 DESC LIMIT 1

-- name: revise
INSERT INTO rating.revisions SELECT * FROM unnest($1::rating.revisions[])
ON CONFLICT (position) DO UPDATE SET
    at = excluded.at, winner = excluded.winner, withdrawn = excluded.withdrawn,
    before_0 = excluded.before_0, after_0 = excluded.after_0,
    before_1 = excluded.before_1, after_1 = excluded.after_1

-- name: new_generation
INSERT INTO rating.generations (cause) VALUES ($1) RETURNING generation, at

-- name: correct
-- A correction is whatever a history lacks to add up to the new rating. The bound is far above the error
-- of that sum. A void is also noted for its own players when it leaves their value where it was.
INSERT INTO rating.corrections
SELECT player, $1, (SELECT coalesce(max(position), 0) FROM rating.ledger), moved.match_id, $2 + told, value
FROM unnest($3::uuid[], $4::float8[], $5::uuid[], $6::bool[]) AS moved (player, value, match_id, always)
JOIN (
    SELECT player, sum(after - before) AS told FROM rating.history
    WHERE player = ANY($3::uuid[]) GROUP BY player
) AS histories USING (player)
WHERE always OR abs($2::float8 + told - value) > 1e-9

-- name: history
SELECT page.*, cause = 'match' AND coalesce(withdrawn, false) AS voided
FROM (
    SELECT * FROM rating.history WHERE player = $1 AND (position, generation) < ($2, $3)
    ORDER BY position DESC, generation DESC LIMIT $4
) AS page LEFT JOIN rating.revisions USING (position)
ORDER BY position DESC, generation DESC

-- name: allow_long_work
-- Tables grow within this transaction, so a plan kept from its start would soon be a bad one.
SET LOCAL plan_cache_mode = force_custom_plan;
SET LOCAL idle_in_transaction_session_timeout = '30s'

-- name: log_ends
SELECT (SELECT payload FROM match.log WHERE match_id = wanted.match_id AND seq = 1),
       (SELECT payload FROM match.log WHERE match_id = wanted.match_id ORDER BY seq DESC LIMIT 1)
FROM unnest($1::text[]::uuid[]) WITH ORDINALITY AS wanted (match_id, place)
ORDER BY place

-- name: listed
SELECT player::text, value, deviation, volatility, games, played_at FROM rating.standings
WHERE EXISTS (SELECT FROM players.directory WHERE id = player AND NOT banned AND NOT deleted)

-- name: listed_among
SELECT player, value, deviation, volatility, games, played_at FROM rating.standings
WHERE player = ANY($1::uuid[])
    AND EXISTS (SELECT FROM players.directory WHERE id = player AND NOT banned AND NOT deleted)
