-- name: matches
SELECT * FROM reports.matches WHERE (ended_at, match_id) > ($1, $2) AND ended_at < $3
ORDER BY ended_at, match_id LIMIT $4

-- name: rating_changes
SELECT * FROM reports.rating_changes WHERE (at, position) > ($1, $2) AND at < $3
ORDER BY at, position LIMIT $4
