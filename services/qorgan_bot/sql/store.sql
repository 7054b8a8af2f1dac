-- name: load
SELECT turns FROM bot.reviews WHERE match_id = $1

-- name: save
INSERT INTO bot.reviews (match_id, turns) VALUES ($1, $2)
ON CONFLICT (match_id) DO UPDATE SET turns = excluded.turns, made_at = now()

-- name: trim
DELETE FROM bot.reviews
WHERE made_at <= (SELECT made_at FROM bot.reviews ORDER BY made_at DESC OFFSET $1 LIMIT 1)
