-- name: record
SELECT mode, bot, CASE WHEN winner IS NULL THEN 'drawn' WHEN winner = seat THEN 'won' ELSE 'lost' END, count(*)
FROM (
    SELECT 0 AS seat, mode, bot, winner FROM analytics.matches WHERE seat_0 = ANY ($1::uuid[]) AND NOT voided
    UNION ALL
    SELECT 1, mode, bot, winner FROM analytics.matches
    WHERE seat_1 = ANY ($1) AND seat_0 <> ALL ($1) AND NOT voided
) AS played
GROUP BY 1, 2, 3
