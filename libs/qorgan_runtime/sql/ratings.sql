-- name: current
SELECT value, deviation, volatility, games, player FROM rating.current WHERE player = ANY($1::uuid[])

-- name: entry
SELECT seat_0, seat_1, before_0, after_0, before_1, after_1, recomputed
FROM rating.entries WHERE match_id = $1 AND NOT withdrawn
