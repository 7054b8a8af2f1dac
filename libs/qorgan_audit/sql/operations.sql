-- name: set_aside
SELECT consumer, feed, set_aside.position, at, error, retry, count(*) OVER () AS total
FROM runtime.set_aside JOIN runtime.consumers USING (consumer)
ORDER BY consumer, set_aside.position LIMIT $1

-- name: actions
SELECT id, at, operator, action, target, reason FROM runtime.operator_actions
WHERE ($1::text IS NULL OR operator = $1) AND ($2::text IS NULL OR target = $2)
  AND ($3::bigint IS NULL OR id < $3)
ORDER BY id DESC LIMIT $4
