-- name: create_guest
WITH account AS (INSERT INTO players.accounts (kind, name) VALUES ('guest', $1) RETURNING id)
INSERT INTO players.sessions SELECT $2, id, now() + $3::interval FROM account
RETURNING player_id, expires_at
