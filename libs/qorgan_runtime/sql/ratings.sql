-- name: current
SELECT value, deviation, volatility, games, player FROM rating.current WHERE player = ANY($1::uuid[])

-- name: entries
SELECT seat_0, seat_1, before_0, after_0, before_1, after_1, recomputed
FROM rating.entries WHERE match_id = ANY($1::uuid[]) AND NOT withdrawn

-- name: results
SELECT match_id, seat_0, seat_1, winner FROM rating.entries WHERE match_id = ANY($1::uuid[]) AND NOT withdrawn

-- name: waiting
SELECT match_id FROM (
    SELECT payload FROM match.endings
    WHERE position > coalesce((SELECT position FROM runtime.consumers WHERE consumer = $1), 0)
    UNION ALL
    SELECT payload FROM match.endings JOIN runtime.set_aside USING (position) WHERE consumer = $1
) AS unapplied, substring(payload FROM '"match":"([^"]+)"') AS match_id
WHERE match_id = ANY($2::text[])

-- name: strays
SELECT match_id FROM rating.entries
WHERE NOT withdrawn AND NOT EXISTS (SELECT FROM match.log WHERE log.match_id = entries.match_id)
LIMIT $1
