-- name: in_window
-- A match counts if it had an event in the window, or if its clock ran from before it until after it.
WITH candidates AS (
    SELECT match_id FROM match.open_matches WHERE started_at < $2
    UNION
    SELECT match.id_in(payload)::uuid FROM match.endings WHERE at >= $1 AND match.time_in(payload) >= $1
), started AS MATERIALIZED (
    SELECT match_id, payload, match.time_in(payload) AS at FROM candidates JOIN match.log USING (match_id)
    WHERE seq = 1
)
SELECT match_id FROM started
WHERE at < $2 AND ($3::text IS NULL OR strpos(payload, '"mode":"' || $3 || '"') > 0) AND (
    SELECT NOT bool_or(payload LIKE '%"type":"match_voided"%') AND (
        started.payload NOT LIKE '%"turn_seconds":null%'
        OR bool_or(match.time_in(payload) >= $1 AND match.time_in(payload) < $2)
    )
    FROM match.log WHERE log.match_id = started.match_id
)
ORDER BY at LIMIT $4
