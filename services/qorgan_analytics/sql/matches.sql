-- name: rows
SELECT * FROM unnest(
    $1::timestamptz[], $2::uuid[], $3::timestamptz[], $4::uuid[], $5::uuid[], $6::real[], $7::real[], $8::int[],
    $9::int[], $10::smallint[], $11::smallint[], $12::smallint[], $13::bool[], $14::text[], $15::text[],
    $16::text[], $17::text[]
) AS page (
    ended_at, match_id, started_at, seat_0, seat_1, queued_0, queued_1, turns,
    word_count, winner, score_0, score_1, voided, mode, bot,
    reason, words
)

-- name: record
-- Only what really changed is left for the counters, so an ending may come twice, or after its own void.
WITH page AS (
    {rows}
), added AS (
    INSERT INTO analytics.matches TABLE page ON CONFLICT DO NOTHING
    RETURNING ended_at, match_id, (NOT voided)::int AS weight
), voided AS (
    UPDATE analytics.matches SET voided = true FROM page
    WHERE page.voided AND (matches.ended_at, matches.match_id) = (page.ended_at, page.match_id)
      AND NOT matches.voided
      AND true = ANY ($13) -- Whatever the plan, a page with no void does not look at the table.
    RETURNING matches.ended_at, matches.match_id, -1 AS weight
)
INSERT INTO analytics.uncounted
SELECT array_agg(ended_at), array_agg(match_id), array_agg(weight)
FROM (TABLE added UNION ALL TABLE voided) AS changed
HAVING count(*) > 0
