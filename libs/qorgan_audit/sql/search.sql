-- name: open_matches
SELECT match_id, mode, seat_0, seat_1, started_at FROM match.open_matches AS open
WHERE ($1::uuid[] IS NULL OR seat_0 = ANY ($1) OR seat_1 = ANY ($1))
  AND ($2::text IS NULL OR mode = $2)
  AND started_at >= coalesce($3::timestamptz, '-infinity') AND started_at < coalesce($4::timestamptz, 'infinity')
  AND ($5::text IS NULL OR (
      SELECT true FROM match.log
      WHERE log.match_id = open.match_id AND strpos(payload, '"word":"' || $5 || '"') > 0 LIMIT 1
  ))
ORDER BY started_at DESC LIMIT $6
