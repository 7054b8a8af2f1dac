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
-- A part is read only if those before it leave the page short. So a common text is found among the newest
-- accounts, and a rare one through the index of pairs.
WITH wanted AS NOT MATERIALIZED (
    SELECT id, folded_name, created_at FROM players.profiles
    WHERE ($2::boolean IS NULL OR banned = $2) AND (NOT $3 OR kind IN ('telegram', 'test') AND NOT deleted)
), containing AS NOT MATERIALIZED (
    SELECT * FROM wanted
    WHERE strpos(folded_name, (SELECT players.folded($1))) > 0 AND folded_name <> (SELECT players.folded($1))
), last_of_the_newest AS (
    SELECT * FROM (SELECT created_at, id FROM players.profiles ORDER BY 1 DESC, 2 DESC LIMIT 2000) AS newest
    ORDER BY 1, 2 LIMIT 1
), with_its_pairs AS MATERIALIZED (
    SELECT id, created_at FROM containing
    WHERE players.pairs(folded_name) @> (SELECT players.pairs(players.folded($1)))
), page AS (
    (SELECT id, true AS exact FROM wanted WHERE folded_name = (SELECT players.folded($1))
     ORDER BY created_at DESC, id DESC LIMIT $4::int + $5::int)
    UNION ALL
    (SELECT id, false FROM containing WHERE (created_at, id) >= (TABLE last_of_the_newest)
     ORDER BY created_at DESC, id DESC LIMIT $4 + $5)
    UNION ALL
    (SELECT id, false FROM with_its_pairs WHERE (created_at, id) < (TABLE last_of_the_newest)
     ORDER BY created_at DESC, id DESC LIMIT $4 + $5)
    LIMIT $4 OFFSET $5
)
SELECT id, name, kind, aliases, registered, banned, deleted, created_at
FROM page JOIN players.profiles USING (id)
ORDER BY exact DESC, created_at DESC, id DESC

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
