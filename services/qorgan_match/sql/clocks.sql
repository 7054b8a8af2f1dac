-- name: show
SELECT paused, last_ok, (SELECT count(*) FROM match.open_matches WHERE turn_seconds IS NOT NULL) AS running
FROM match.pulse

-- name: outages
SELECT number, began, ended FROM match.outages ORDER BY number DESC LIMIT $1

-- name: set
UPDATE match.pulse SET paused = $1 WHERE paused <> $1 RETURNING true
