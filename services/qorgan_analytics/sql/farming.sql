-- name: pairs
SELECT first, second, matches, first_wins, second_wins, last_at, examples FROM analytics.farming
ORDER BY first_wins + second_wins DESC, last_at DESC LIMIT $1
