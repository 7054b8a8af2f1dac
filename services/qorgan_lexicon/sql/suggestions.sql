-- name: rejected_for
SELECT id, status, word, kind, reason FROM lexicon.suggestions JOIN lexicon.askers ON suggestion = id
WHERE word = $1 AND kind = 'word' AND status = 'rejected' AND player = $2 LIMIT 1

-- name: room
-- What the player has pending besides this item, and what everybody has unless this item is among it.
SELECT (SELECT count(*) FROM lexicon.askers JOIN lexicon.suggestions ON id = suggestion
        WHERE player = $3 AND status = 'pending' AND (word, kind) <> ($1, $2)),
       CASE WHEN EXISTS (SELECT FROM lexicon.suggestions WHERE word = $1 AND kind = $2 AND status = 'pending')
            THEN 0 ELSE (SELECT count(*) FROM lexicon.suggestions WHERE status = 'pending' AND kind = $2) END

-- name: ask
-- The idle update locks the item, so that a decision either sees this player or comes before them.
WITH item AS (
    INSERT INTO lexicon.suggestions (word, kind) VALUES ($1, $2)
    ON CONFLICT (word, kind) WHERE status = 'pending' DO UPDATE SET plays = suggestions.plays
    RETURNING id
)
INSERT INTO lexicon.askers (suggestion, player, note) SELECT id, $3, $4 FROM item
ON CONFLICT (suggestion, player) DO UPDATE SET note = coalesce(nullif($4, ''), askers.note)
RETURNING suggestion

-- name: own
SELECT id, status, word, kind, reason FROM lexicon.askers JOIN lexicon.suggestions ON id = suggestion
WHERE player = ANY($1::uuid[]) GROUP BY id ORDER BY max(at) DESC LIMIT 100

-- name: count
SELECT count(*) FROM lexicon.suggestions WHERE status = $1 AND ($2::text IS NULL OR kind = $2)

-- name: ranked
SELECT id FROM lexicon.queue WHERE status = $1 AND ($2::text IS NULL OR kind = $2)
ORDER BY decided_at DESC, players DESC, plays DESC, opened_at, id OFFSET $3 LIMIT $4

-- name: items
SELECT id, kind, word, status, players, asked, refused, plays,
       ARRAY(SELECT note FROM lexicon.askers WHERE suggestion = id AND note <> '' ORDER BY at DESC LIMIT 3) AS notes,
       opened_at, decided_at, decided_by, reason
FROM lexicon.queue WHERE id = ANY($1::uuid[]) ORDER BY array_position($1, id)

-- name: lock_item
SELECT word, kind, status FROM lexicon.suggestions WHERE id = $1 FOR UPDATE

-- name: close
UPDATE lexicon.suggestions SET status = $2, decided_at = now(), decided_by = $3, reason = $4
WHERE id = ANY($1::uuid[]) AND status = 'pending' RETURNING id

-- name: askers
SELECT player, word, status = 'approved', id, kind, reason
FROM lexicon.suggestions JOIN lexicon.askers ON suggestion = id WHERE id = ANY($1::uuid[])

-- name: fulfilled
SELECT id FROM lexicon.suggestions item WHERE status = 'pending' AND CASE kind
    WHEN 'word' THEN (SELECT standing & 2 > 0 FROM lexicon.latest_standings WHERE word = item.word)
    WHEN 'missing_meaning' THEN (SELECT true FROM lexicon.explained_words WHERE word = item.word LIMIT 1)
END

-- name: note_refusals
INSERT INTO lexicon.refusals (word, player) SELECT * FROM unnest($1::text[], $2::uuid[]) ORDER BY 1, 2
ON CONFLICT DO NOTHING

-- name: note_plays
INSERT INTO lexicon.suggestions (word, kind, plays)
SELECT word, 'missing_meaning', plays FROM unnest($1::text[], $2::integer[]) AS played (word, plays)
WHERE (SELECT true FROM lexicon.explained_words WHERE word = played.word LIMIT 1) IS NULL AND NOT EXISTS (
    SELECT FROM lexicon.suggestions WHERE word = played.word AND kind = 'missing_meaning' AND status = 'rejected'
) AND (SELECT count(*) FROM lexicon.suggestions WHERE status = 'pending' AND kind = 'missing_meaning') < $3
ON CONFLICT (word, kind) WHERE status = 'pending' DO UPDATE SET plays = suggestions.plays + excluded.plays

-- name: expire
WITH decided AS (DELETE FROM lexicon.suggestions WHERE decided_at < now() - $1::interval)
DELETE FROM lexicon.refusals
WHERE at <= greatest(now() - $1::interval, (SELECT at FROM lexicon.refusals ORDER BY at DESC OFFSET $2 LIMIT 1))
