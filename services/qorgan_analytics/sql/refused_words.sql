-- name: add
INSERT INTO analytics.refused_words
SELECT word, count(*), (array_agg(code ORDER BY at DESC))[1], max(at)
FROM unnest($1::text[], $2::text[], $3::timestamptz[]) AS attempt (word, code, at)
GROUP BY word ORDER BY word
ON CONFLICT (word) DO UPDATE
SET refusals = refused_words.refusals + excluded.refusals, code = excluded.code, last_at = excluded.last_at

-- name: trim
DELETE FROM analytics.refused_words
WHERE word IN (SELECT word FROM analytics.refused_words ORDER BY refusals DESC, last_at DESC OFFSET $1)

-- name: most_refused
SELECT word, refusals, code FROM analytics.refused_words ORDER BY refusals DESC, word LIMIT $1
