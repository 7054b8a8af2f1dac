-- name: add
INSERT INTO players.operators (name, token_hash, telegram_id) VALUES ($1, $2, $3)
ON CONFLICT (name) DO UPDATE
SET token_hash = excluded.token_hash, telegram_id = coalesce(excluded.telegram_id, operators.telegram_id)

-- name: remove
DELETE FROM players.operators WHERE name = $1 RETURNING true

-- name: all
SELECT name, telegram_id, added_at FROM players.operators ORDER BY name
