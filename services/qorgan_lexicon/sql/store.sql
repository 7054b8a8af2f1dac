-- name: lock
SELECT pg_advisory_xact_lock(hashtext($1))

-- name: publish
-- The bits are those of `Standing`. A word is common (4) only while it is playable (2) and not offensive (8).
WITH ruled AS MATERIALIZED (
    SELECT touched.word, (coalesce(listed.bits, 0) | coalesce(sets, 0)) & ~coalesce(clears, 0) AS bits
    FROM unnest($2::text[]) AS touched (word)
    LEFT JOIN LATERAL (
        SELECT bit_or(standing) AS bits FROM lexicon.entries WHERE word = touched.word
    ) listed ON true
    LEFT JOIN LATERAL (SELECT sets, clears FROM lexicon.latest_rulings WHERE word = touched.word) ruling ON true
), compared AS MATERIALIZED (
    SELECT word,
           CASE WHEN bits & 10 = 2 THEN bits ELSE bits & ~4 END AS standing,
           coalesce((SELECT standing FROM lexicon.latest_standings WHERE word = ruled.word), 0) AS before
    FROM ruled
), published AS (
    INSERT INTO lexicon.standings SELECT $1, word, standing FROM compared WHERE standing <> before
)
SELECT count(*) FILTER (WHERE standing & 2 > before & 2), count(*) FILTER (WHERE standing & 2 < before & 2)
FROM compared

-- name: listings
SELECT listing.* FROM unnest($1::text[]) AS word, lexicon.listing(word)

-- name: listing
-- Postgres keeps this one's plan, and would make the one above afresh for every look-up.
SELECT * FROM lexicon.listing($1)

-- name: beginning_with
(SELECT DISTINCT word FROM lexicon.entries WHERE word >= $1 AND word < $1 || chr(65535) ORDER BY word LIMIT $2)
UNION
(SELECT DISTINCT word FROM lexicon.rulings WHERE word >= $1 AND word < $1 || chr(65535) ORDER BY word LIMIT $2)
ORDER BY word LIMIT $2

-- name: rule
INSERT INTO lexicon.rulings VALUES ($1, $2, $3, $4, $5, $6)

-- name: history
SELECT position, at, payload, coalesce((
    SELECT standing FROM lexicon.standings WHERE word = $1 AND version <= position ORDER BY version DESC LIMIT 1
), 0)
FROM lexicon.changes
WHERE position <= $2 AND position IN (
    SELECT version FROM lexicon.standings WHERE word = $1 UNION SELECT version FROM lexicon.rulings WHERE word = $1
)
ORDER BY position DESC LIMIT $3

-- name: versions
SELECT position, at, payload FROM lexicon.changes
WHERE $1::bigint IS NULL OR position < $1 ORDER BY position DESC LIMIT $2

-- name: summary
SELECT (SELECT max(position) FROM lexicon.changes),
       count(*), count(explained.word),
       count(*) FILTER (WHERE standing & 4 > 0), count(*) FILTER (WHERE standing & 8 > 0),
       (SELECT count(*) FROM lexicon.suggestions WHERE status = 'pending')
FROM lexicon.latest_standings LEFT JOIN (SELECT DISTINCT word FROM lexicon.explained_words) explained USING (word)
WHERE standing & 2 > 0

-- name: words_being
SELECT coalesce(array_agg(word), '{}') FROM lexicon.latest_standings WHERE standing & $1 > 0
