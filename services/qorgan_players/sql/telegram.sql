-- name: publish_setup
UPDATE players.telegram
SET bot_username = CASE WHEN bot_id = $1 THEN bot_username END, bot_id = $1, oidc = $2

-- name: publish_username
UPDATE players.telegram SET bot_username = $1

-- name: hold_lease
UPDATE players.telegram SET speaker = $1, speaker_until = now() + $2::interval
WHERE speaker = $1 OR speaker_until < now() RETURNING true

-- name: release_lease
UPDATE players.telegram SET speaker = NULL, speaker_until = '-infinity' WHERE speaker = $1

-- name: keep_quiet
UPDATE players.telegram SET quiet_until = greatest(quiet_until, now() + make_interval(secs => $1))

-- name: set_may_write
UPDATE players.accounts SET may_write = $2 WHERE telegram_id = $1 AND NOT deleted

-- name: reachable
SELECT directory.id, reachable.id AS account, telegram_id
FROM players.directory JOIN players.reachable ON reachable.id = directory.account
WHERE directory.id = ANY($1::uuid[])

-- name: is_reachable
SELECT true FROM players.reachable WHERE telegram_id = $1

-- name: reachable_page
SELECT telegram_id, id || ARRAY(SELECT id FROM players.accounts WHERE merged_into = reachable.id) AS ids
FROM players.reachable WHERE telegram_id > $1 ORDER BY telegram_id LIMIT $2

-- name: queue
INSERT INTO players.messages (chat_id, kind, subject, version, about, expires_at, due_at)
VALUES ($1, $2, $3, $4, $5, $6, now())
ON CONFLICT (chat_id, kind, subject) DO UPDATE
SET version = excluded.version, expires_at = excluded.expires_at, due_at = now(), queued_at = now()
WHERE messages.version < excluded.version

-- name: recent_invitations
SELECT count(*), count(*) FILTER (WHERE about = $2) FROM players.messages
WHERE chat_id = $1 AND kind = 'invitation' AND queued_at > now() - interval '1 hour'

-- name: take
-- At most one for each chat. They count as sent from here on: after a crash, silence beats a double.
WITH oldest AS (
    SELECT chat_id, kind, subject, due_at FROM players.messages
    WHERE due_at IS NOT NULL AND (SELECT speaker = $1 AND quiet_until <= now() FROM players.telegram)
    ORDER BY due_at LIMIT 1000
), taken AS (
    SELECT * FROM (SELECT DISTINCT ON (chat_id) * FROM oldest ORDER BY chat_id, due_at) AS first_of_chat
    ORDER BY due_at LIMIT $2
)
UPDATE players.messages AS m SET due_at = NULL FROM taken
WHERE (m.chat_id, m.kind, m.subject) = (taken.chat_id, taken.kind, taken.subject) AND m.due_at IS NOT NULL
RETURNING m.chat_id, m.kind, m.subject, m.version, m.about, m.expires_at

-- name: put_back
UPDATE players.messages SET due_at = now() WHERE (chat_id, kind, subject, version) = ($1, $2, $3, $4)
