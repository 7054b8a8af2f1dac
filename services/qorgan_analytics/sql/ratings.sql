-- name: spread
SELECT floor(value / $1::int)::int * $1, count(*), sum(value) FROM analytics.ratings GROUP BY 1
