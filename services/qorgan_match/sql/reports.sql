-- name: lock
SELECT pg_advisory_xact_lock(hashtextextended('report ' || $1, 0))

-- name: earlier
SELECT id, status, reason, note FROM match.reports WHERE match_id = $1 AND player_id = $2

-- name: file
INSERT INTO match.reports (match_id, player_id, reason, note) VALUES ($1, $2, $3, $4) RETURNING id

-- name: page
SELECT * FROM match.reports
WHERE ($1::text IS NULL OR status = $1) AND ($2::uuid IS NULL OR match_id = $2) AND id > $3
ORDER BY id LIMIT $4

-- name: count_open
SELECT count(*) FROM match.reports WHERE status = 'open'

-- name: status
SELECT status FROM match.reports WHERE id = $1 FOR UPDATE

-- name: resolve
UPDATE match.reports SET status = $2, resolved_by = $3, resolved_at = now(), resolution = $4
WHERE id = $1 RETURNING *

-- name: expire
DELETE FROM match.reports WHERE coalesce(resolved_at, at) < now() - $1::interval
