-- name: record
-- A change that was set aside and is retried late must not replace a newer rating.
WITH added AS (
    INSERT INTO analytics.rating_changes
    SELECT * FROM unnest(
        $1::timestamptz[], $2::bigint[], $3::float8[], $4::float8[], $5::float8[], $6::uuid[], $7::uuid[],
        $8::int[], $9::text[]
    )
    RETURNING *
)
INSERT INTO analytics.ratings
SELECT DISTINCT ON (player_id) player_id, position, after, deviation, games FROM added
ORDER BY player_id, position DESC
ON CONFLICT (player_id) DO UPDATE
SET position = excluded.position, value = excluded.value, deviation = excluded.deviation, games = excluded.games
WHERE ratings.position < excluded.position

-- name: spread
SELECT floor(value / $1::int)::int * $1, count(*), sum(value) FROM analytics.ratings WHERE games > 0 GROUP BY 1
