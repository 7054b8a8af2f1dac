-- name: record_attempts
INSERT INTO match.refused_attempts (match_id, turn, seat, command_id, code, at, payload)
SELECT * FROM unnest($1::uuid[], $2::int[], $3::smallint[], $4::text[], $5::text[], $6::timestamptz[], $7::text[])
    AS attempt (match_id, turn, seat, command_id, code, at, payload)
WHERE $8 > (
    SELECT count(*) FROM match.refused_attempts AS earlier
    WHERE (earlier.match_id, earlier.turn, earlier.seat, earlier.code)
        = (attempt.match_id, attempt.turn, attempt.seat, attempt.code)
)
ORDER BY match_id
ON CONFLICT DO NOTHING
RETURNING match_id

-- name: record_socket_changes
INSERT INTO match.socket_changes (player_id, slot, connected, at)
SELECT player_id, date_bin('5 seconds', at, 'epoch'), connected, max(at)
FROM unnest($1::uuid[], $2::bool[], $3::timestamptz[]) AS change (player_id, connected, at)
GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
ON CONFLICT (player_id, slot, connected) DO UPDATE SET at = greatest(socket_changes.at, excluded.at)

-- name: expire
WITH attempts AS (DELETE FROM match.refused_attempts WHERE at < now() - $1::interval)
DELETE FROM match.socket_changes WHERE slot < now() - $1::interval
