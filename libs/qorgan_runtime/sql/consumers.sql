-- name: register
INSERT INTO runtime.consumers (consumer, feed) VALUES ($1, $2) ON CONFLICT DO NOTHING

-- name: backlog
SELECT feeds.position - consumers.position, aside.items, aside.retries
FROM runtime.consumers
JOIN runtime.feeds USING (feed),
LATERAL (
    SELECT count(*) AS items, count(*) FILTER (WHERE retry) AS retries
    FROM runtime.set_aside WHERE consumer = $1
) AS aside
WHERE consumer = $1

-- name: try_lock
SELECT position FROM runtime.consumers WHERE consumer = $1 FOR NO KEY UPDATE SKIP LOCKED

-- name: lock
SELECT position FROM runtime.consumers WHERE consumer = $1 FOR NO KEY UPDATE

-- name: move
UPDATE runtime.consumers SET position = $2 WHERE consumer = $1

-- name: set_aside
INSERT INTO runtime.set_aside (consumer, position, error) VALUES ($1, $2, $3)

-- name: take_retries
WITH taken AS (DELETE FROM runtime.set_aside WHERE consumer = $1 AND retry RETURNING position)
SELECT position FROM taken ORDER BY position

-- name: ask_for_retry
UPDATE runtime.set_aside SET retry = true WHERE consumer = $1 AND position = coalesce($2, position) RETURNING true

-- name: lags
SELECT consumer, feed, consumers.position, feeds.position - consumers.position,
       (SELECT count(*) FROM runtime.set_aside WHERE set_aside.consumer = consumers.consumer)
FROM runtime.consumers JOIN runtime.feeds USING (feed)
ORDER BY consumer
