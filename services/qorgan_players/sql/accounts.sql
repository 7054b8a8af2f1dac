-- name: lock
SELECT kind FROM players.accounts WHERE id = $1 AND merged_into IS NULL AND NOT deleted FOR NO KEY UPDATE

-- name: change
UPDATE players.accounts
SET name = coalesce($2, name), notices = coalesce($3, notices), may_write = coalesce($4, may_write)
WHERE id = $1

-- name: delete
-- Blocks against the player stay, like a ban.
WITH blocks AS (DELETE FROM players.blocks WHERE player_id = $1)
UPDATE players.accounts SET name = $2, deleted = true, may_write = NULL WHERE id = $1

-- name: blocked
SELECT id, name FROM players.blocks JOIN players.accounts ON id = blocked_id
WHERE player_id = $1 ORDER BY folded_name, id

-- name: hold
-- Waits for a merge of this player, so that what is written next names the account and not its alias.
SELECT coalesce(merged_into, id) FROM players.accounts WHERE id = $1 FOR SHARE

-- name: block
INSERT INTO players.blocks VALUES ($1, $2) ON CONFLICT DO NOTHING

-- name: count_blocks
SELECT count(*) FROM players.blocks WHERE player_id = $1

-- name: unblock
DELETE FROM players.blocks WHERE player_id = $1 AND blocked_id = $2

-- name: lock_any
SELECT coalesce(merged_into, id) AS id, kind FROM players.accounts WHERE id = $1 FOR NO KEY UPDATE

-- name: set_ban
WITH changed AS (
    UPDATE players.accounts SET banned = $2, disposable = false WHERE id = $1 AND banned <> $2 RETURNING id
)
INSERT INTO players.bans (player_id, banned, operator, reason) SELECT id, $2, $3, $4 FROM changed
RETURNING true

-- name: detail
SELECT CASE WHEN NOT deleted THEN telegram_id END AS telegram_id,
       (SELECT count(*) FROM players.sessions WHERE player_id = $1 AND expires_at > now()) AS sessions,
       (SELECT count(*) FROM players.blocks WHERE blocked_id = $1) AS blocked_by
FROM players.accounts WHERE id = $1

-- name: bans
SELECT at, operator, banned, reason FROM players.bans WHERE player_id = $1 ORDER BY at DESC LIMIT 100
