-- name: keep
UPDATE players.accounts SET disposable = false WHERE id = ANY($1::uuid[]) AND disposable

-- name: end_expired_sessions
WITH ended AS (
    DELETE FROM players.sessions WHERE token_hash IN (
        SELECT token_hash FROM players.sessions WHERE expires_at < now() LIMIT $1
    ) AND expires_at < now() RETURNING player_id
)
SELECT id, disposable FROM ended JOIN players.accounts ON id = player_id

-- name: abandoned_guests
SELECT id FROM players.accounts
WHERE disposable AND created_at < now() - $1::interval
  AND NOT EXISTS (SELECT FROM players.sessions WHERE player_id = id)
LIMIT $2

-- name: remove_guests
DELETE FROM players.accounts WHERE id = ANY($1::uuid[]) AND disposable RETURNING id

-- name: remove_messages
-- The hour is that in which invitations are counted.
DELETE FROM players.messages WHERE expires_at < now() - interval '1 hour'
