-- name: callers
SELECT caller.* FROM unnest($1::bytea[]) AS wanted, LATERAL (
    SELECT token_hash, id, name, aliases, registered, banned, telegram_id, expires_at
    FROM players.callers WHERE token_hash = wanted LIMIT 1
) AS caller

-- name: me
SELECT id, name, kind, aliases, registered, notices, may_write, expires_at
FROM players.callers WHERE token_hash = $1

-- name: operator
SELECT name FROM players.operator_tokens WHERE token_hash = $1

-- name: names
SELECT player.* FROM unnest($1::uuid[]) AS wanted,
LATERAL (SELECT id, name FROM players.directory WHERE id = wanted LIMIT 1) AS player

-- name: accounts
SELECT directory.id, p.id, p.name, p.kind, p.aliases, p.registered, p.banned, p.deleted, p.created_at
FROM players.directory JOIN players.profiles AS p ON p.id = directory.account
WHERE directory.id = ANY($1::uuid[])

-- name: search
-- In two halves, so that each can walk an index and stop when it has a page.
WITH wanted AS NOT MATERIALIZED (
    SELECT id, folded_name, created_at FROM players.profiles
    WHERE ($2::boolean IS NULL OR banned = $2) AND (NOT $3 OR kind IN ('telegram', 'test') AND NOT deleted)
), page AS (
    (SELECT id, true AS exact, created_at FROM wanted
     WHERE folded_name = (SELECT players.folded($1))
     ORDER BY created_at DESC, id DESC LIMIT $4::int + $5::int)
    UNION ALL
    (SELECT id, false, created_at FROM wanted
     WHERE strpos(folded_name, (SELECT players.folded($1))) > 0 AND folded_name <> (SELECT players.folded($1))
     ORDER BY created_at DESC, id DESC LIMIT $4 + $5)
    ORDER BY exact DESC, created_at DESC, id DESC LIMIT $4 OFFSET $5
)
SELECT id, name, kind, aliases, registered, banned, deleted, page.created_at
FROM page JOIN players.profiles USING (id)
ORDER BY exact DESC, page.created_at DESC, id DESC

-- name: by_telegram_id
SELECT id FROM players.profiles WHERE telegram_id = $1

-- name: blocks
SELECT EXISTS (
    SELECT FROM players.blocks
    WHERE player_id = (SELECT account FROM players.directory WHERE id = $1)
      AND blocked_id = (SELECT account FROM players.directory WHERE id = $2)
)

-- name: telegram_setup
SELECT telegram, oidc, bot_username FROM players.telegram_setup
