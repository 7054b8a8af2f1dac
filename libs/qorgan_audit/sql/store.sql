-- name: rows
-- Postgres writes an id as text several times faster than the client's codec does.
SELECT match_id::text AS match, seq, textsend(payload), hash, signature FROM match.log
WHERE match_id BETWEEN $1 AND $2 ORDER BY match_id, seq

-- name: endings
SELECT match.id_in(payload), payload, position > rating.applied OR position = ANY (rating.set_aside) AS pending
FROM match.endings, (
    SELECT coalesce((SELECT position FROM runtime.consumers WHERE consumer = 'rating'), 0) AS applied,
           ARRAY(SELECT position FROM runtime.set_aside WHERE consumer = 'rating') AS set_aside
) AS rating
WHERE match.id_in(payload) COLLATE "C" BETWEEN $1 AND $2
ORDER BY match.id_in(payload) COLLATE "C", position

-- name: open
SELECT match_id FROM match.open_matches WHERE match_id BETWEEN $1 AND $2

-- name: rated
SELECT match_id, seat_0, seat_1, winner FROM rating.entries WHERE match_id BETWEEN $1 AND $2 AND NOT withdrawn

-- name: some_words
SELECT word, version, standing FROM lexicon.standings WHERE word = ANY ($1::text[])

-- name: all_words
SELECT word, version, standing FROM lexicon.standings

-- name: outages
SELECT number, began, ended FROM match.outages

-- name: page_end
SELECT match_id FROM match.log WHERE match_id >= $1 ORDER BY match_id OFFSET $2 LIMIT 1

-- name: count_events
SELECT count(*) FROM match.log

-- name: count_endings
-- Every consumer's position is a witness too: none can have read past the feed's true end.
SELECT (SELECT count(*) FROM match.endings) AS present, greatest(
    (SELECT max(position) FROM match.endings),
    (SELECT position FROM runtime.feeds WHERE feed = 'match.endings'),
    (SELECT max(position) FROM runtime.consumers WHERE feed = 'match.endings')
) AS numbered

-- name: attempts
SELECT payload FROM match.refused_attempts WHERE match_id = $1 ORDER BY at LIMIT $2

-- name: socket_changes
SELECT player_id, at, connected FROM match.socket_changes
WHERE player_id = ANY ($1::uuid[]) AND slot BETWEEN $2::timestamptz - interval '5 seconds' AND $3
  AND at BETWEEN $2 AND $3
ORDER BY at DESC LIMIT $4
