-- name: create
WITH account AS (
    INSERT INTO players.accounts (kind, name, disposable) VALUES ($1, $2, $1 = 'guest') RETURNING id
)
INSERT INTO players.sessions SELECT $3, id, now() + $4::interval FROM account
RETURNING player_id, expires_at

-- name: take_turns
-- Two first sign-ins of one person have no row yet on which to wait for each other.
SELECT pg_advisory_xact_lock(hashtextextended('players.sign_in', $1))

-- name: lock_guest
SELECT id, name, banned FROM players.accounts
WHERE id = $1 AND kind = 'guest' AND merged_into IS NULL AND NOT deleted FOR NO KEY UPDATE

-- name: lock_telegram_account
SELECT id, banned, deleted FROM players.accounts WHERE telegram_id = $1 FOR NO KEY UPDATE

-- name: register
INSERT INTO players.accounts (id, kind, telegram_id, name)
VALUES (coalesce($1, gen_random_uuid()), 'telegram', $2, $3)
ON CONFLICT (id) DO UPDATE
SET kind = excluded.kind, telegram_id = excluded.telegram_id, name = excluded.name, disposable = false
RETURNING id, banned, deleted

-- name: merge
WITH alias AS (
    UPDATE players.accounts SET merged_into = $2, name = '', disposable = false WHERE id = $1
), old AS (
    DELETE FROM players.blocks WHERE $1 IN (player_id, blocked_id)
    RETURNING CASE player_id WHEN $1 THEN $2 ELSE player_id END AS player_id,
              CASE blocked_id WHEN $1 THEN $2 ELSE blocked_id END AS blocked_id
)
INSERT INTO players.blocks SELECT * FROM old WHERE player_id <> blocked_id ON CONFLICT DO NOTHING

-- name: welcome
UPDATE players.accounts
SET name = CASE WHEN deleted THEN $2 ELSE name END, deleted = false,
    may_write = CASE WHEN $3 THEN true ELSE may_write END
WHERE id = $1 RETURNING name

-- name: open
INSERT INTO players.sessions VALUES ($2, $1, now() + $3::interval) RETURNING expires_at

-- name: end_oldest
DELETE FROM players.sessions WHERE token_hash IN (
    SELECT token_hash FROM players.sessions WHERE player_id = $1 ORDER BY expires_at DESC OFFSET $2
) RETURNING true

-- name: renew
UPDATE players.sessions SET expires_at = now() + $2::interval
WHERE token_hash = $1 AND expires_at > now() RETURNING expires_at

-- name: end
DELETE FROM players.sessions WHERE player_id = $1 AND token_hash = coalesce($2, token_hash)
