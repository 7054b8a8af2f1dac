-- name: columns
ended_at, match_id, started_at, seat_0, seat_1, turns, word_count, winner, score_0, score_1, voided, mode, bot,
reason

-- name: newest
ended_at >= $1 AND ended_at <= $2 AND (ended_at < $2 OR match_id < $3) AND mode = coalesce($4, mode)
ORDER BY ended_at DESC, match_id DESC LIMIT $5

-- name: by_date
SELECT {columns} FROM analytics.matches WHERE {newest}

-- name: by_player
SELECT found.* FROM unnest($6::uuid[]) AS player (id), LATERAL (
    (SELECT {columns} FROM analytics.matches WHERE seat_0 = player.id AND {newest})
    UNION ALL
    (SELECT {columns} FROM analytics.matches WHERE seat_1 = player.id AND seat_0 <> ALL ($6) AND {newest})
) AS found
WHERE {newest}

-- name: by_word
-- Materialized, or the planner may walk back through every match in search of a word that nobody played.
WITH found AS MATERIALIZED (
    SELECT {columns} FROM analytics.matches WHERE string_to_array(words, ' ') @> ARRAY[$7::text]
)
SELECT * FROM found WHERE ($6::uuid[] IS NULL OR seat_0 = ANY ($6) OR seat_1 = ANY ($6)) AND {newest}
