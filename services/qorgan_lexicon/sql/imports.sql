-- name: shipped_digest
SELECT digest FROM lexicon.imports WHERE id = 0

-- name: in_force
SELECT id, digest FROM lexicon.imports WHERE source = $1 AND id > 0 AND reverted_in IS NULL

-- name: next_id
SELECT coalesce(max(id), 0) + 1 FROM lexicon.imports

-- name: take_entries
WITH taken AS (DELETE FROM lexicon.entries WHERE import = ANY($1::integer[]) RETURNING word)
SELECT coalesce(array_agg(word), '{}') FROM taken

-- name: record
INSERT INTO lexicon.imports VALUES ($1, $2, $3, $4, $5, $6, $7)
ON CONFLICT (id) DO UPDATE SET digest = $4, words = $5, meanings = $6, version = $7

-- name: mark_reverted
UPDATE lexicon.imports SET reverted_in = $2 WHERE id = ANY($1::integer[])

-- name: imports
SELECT id, source, file, words, meanings, version, at, payload::json ->> 'author', reverted_in
FROM lexicon.imports JOIN lexicon.changes ON position = version
WHERE id > 0 AND ($1::integer IS NULL OR id = $1) ORDER BY id DESC LIMIT 500
