-- name: tails
SELECT tail.*
FROM unnest($1::uuid[], $2::int[]) AS wanted (match_id, after),
LATERAL (
    SELECT match_id, seq, textsend(payload), hash, signature FROM match.log
    WHERE match_id = wanted.match_id AND seq > wanted.after
    ORDER BY seq LIMIT $3
) AS tail

-- name: grown
SELECT match_id
FROM unnest(string_to_array($1, ' ')::uuid[], string_to_array($2, ' ')::int[]) AS known (match_id, after)
WHERE (SELECT true FROM match.log WHERE match_id = known.match_id AND seq > after LIMIT 1)

-- name: last_rows
SELECT last.*
FROM unnest($1::uuid[]) AS wanted (match_id),
LATERAL (
    SELECT match_id, seq, textsend(payload), hash, signature FROM match.log
    WHERE match_id = wanted.match_id ORDER BY seq DESC LIMIT 1
) AS last

-- name: open_matches
SELECT match_id, mode, seat_0, seat_1, turn_seconds, started_at FROM match.open_matches
WHERE seat_0 = ANY($1::uuid[]) OR seat_1 = ANY($1::uuid[])
ORDER BY started_at DESC

-- name: timed_matches
SELECT match_id FROM match.open_matches WHERE turn_seconds IS NOT NULL

-- name: pulse
SELECT last_ok, number, began, ended FROM match.pulse LEFT JOIN match.outages ON ended > $1 ORDER BY number

-- name: last_outage
SELECT coalesce(max(number), 0) FROM match.outages
