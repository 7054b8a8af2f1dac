-- name: join_queue
SELECT * FROM matchmaking.join_queue($1)

-- name: leave_queue
SELECT matchmaking.leave_queue($1)

-- name: expire_tickets
SELECT matchmaking.expire_tickets($1)

-- name: waiting_tickets
SELECT (SELECT simulated FROM players.directory WHERE id = player) IS TRUE AS simulated,
       player, extract(epoch FROM now() - since)::float8,
       coalesce((SELECT opponents FROM matchmaking.regulars WHERE regulars.player = tickets.player), '{}')
FROM matchmaking.tickets
WHERE pairing IS NULL AND NOT (SELECT draining FROM matchmaking.drain)

-- name: pair
SELECT * FROM matchmaking.pair($1, $2, $3)

-- name: store_starts
SELECT * FROM matchmaking.store_starts($1, $2)

-- name: stored_start
SELECT match_id, setup, invite FROM matchmaking.starts
WHERE match_id = $1 AND NOT EXISTS (SELECT FROM match.log WHERE match_id = $1 AND seq = 1)

-- name: stranded_starts
SELECT match_id, setup, invite FROM matchmaking.starts WHERE created_at < now() - $1::interval
ORDER BY created_at LIMIT $2

-- name: forget_starts
-- Two replicas may forget the same rows, in any order.
DELETE FROM matchmaking.starts WHERE match_id IN (
    SELECT match_id FROM matchmaking.starts WHERE match_id = ANY ($1::uuid[]) FOR UPDATE SKIP LOCKED
)

-- name: add_invites
-- It leaves out one whose creator is at their limit, or whose match has a rematch or an offer of one.
INSERT INTO matchmaking.invites (code, creator, invitee, turn_seconds, rematch_of, creator_seat, expires_at)
SELECT code, creator_ids[1], invitee, turn_seconds, rematch_of, creator_seat, now() + life
FROM (
    SELECT *, row_number() OVER (PARTITION BY creator_ids[1]) AS place
    FROM json_to_recordset($1) AS terms (
        code text, creator_ids uuid[], invitee uuid, turn_seconds integer, rematch_of uuid,
        creator_seat smallint, life interval
    )
) AS terms
WHERE $2::int IS NULL OR rematch_of IS NOT NULL OR $2 >= place + (
    SELECT count(*) FROM matchmaking.invites
    WHERE creator = ANY (creator_ids) AND state = 'open' AND expires_at > now()
)
ORDER BY rematch_of  -- So that two replicas cannot deadlock on its index.
ON CONFLICT DO NOTHING
RETURNING *

-- name: invites_to_accept
-- One row for each code, in order: its creator's account unless banned or deleted, whether that has blocked
-- the acceptor, and the invitation. Each LIMIT keeps a look-up on its index, and the subqueries hide the
-- arrays' lengths, for which Postgres would plan the statement afresh every time.
SELECT owner.id, owner.aliases,
       (SELECT true FROM players.blocks WHERE player_id = owner.id AND blocked_id = asked.acceptor) IS TRUE,
       invite.*
FROM unnest((SELECT $1::text[]), (SELECT $2::uuid[])) WITH ORDINALITY AS asked (code, acceptor, place)
LEFT JOIN LATERAL (SELECT * FROM matchmaking.invites WHERE code = asked.code LIMIT 1) AS invite ON true
LEFT JOIN LATERAL (
    SELECT id, aliases FROM players.profiles
    WHERE id = (SELECT account FROM players.directory WHERE id = invite.creator) AND NOT banned AND NOT deleted
    LIMIT 1
) AS owner ON true
ORDER BY place

-- name: invites
SELECT * FROM matchmaking.invites WHERE code = ANY ($1::text[])

-- name: invite
SELECT * FROM matchmaking.invites WHERE code = $1

-- name: same_invite
SELECT * FROM matchmaking.invites
WHERE creator = $1 AND invitee = $2 AND turn_seconds IS NOT DISTINCT FROM $3 AND rematch_of IS NULL
  AND state = 'open' AND expires_at > now()

-- name: last_rematch
SELECT * FROM matchmaking.invites WHERE rematch_of = $1
ORDER BY state IN ('open', 'started') DESC, created_at DESC LIMIT 1

-- name: sent_invites
SELECT * FROM matchmaking.invites WHERE state = 'open' AND creator = ANY ($1::uuid[]) AND expires_at > now()
ORDER BY created_at DESC LIMIT $2

-- name: received_invites
SELECT * FROM matchmaking.invites
WHERE state = 'open' AND (invitee = ANY ($1::uuid[]) OR acceptor = ANY ($1)) AND expires_at > now()
ORDER BY created_at DESC LIMIT $2

-- name: waiting_invites
SELECT * FROM matchmaking.invites
WHERE state = 'open' AND acceptor > $1 AND expires_at > now() AND NOT (SELECT draining FROM matchmaking.drain)
ORDER BY acceptor LIMIT $2

-- name: set_acceptor
UPDATE matchmaking.invites SET acceptor = $3
WHERE code = $1 AND state = 'open' AND acceptor IS NOT DISTINCT FROM $2
RETURNING *

-- name: close_invite
UPDATE matchmaking.invites SET state = $2 WHERE code = $1 AND state = 'open' RETURNING *

-- name: purge_invites
DELETE FROM matchmaking.invites WHERE code IN (
    SELECT code FROM matchmaking.invites WHERE expires_at < now() - $1::interval LIMIT $2 FOR UPDATE SKIP LOCKED
)
RETURNING true

-- name: drain
SELECT draining, operator, reason, since, timed, untimed
FROM matchmaking.drain, (
    SELECT count(*) FILTER (WHERE timed) AS timed, count(*) FILTER (WHERE NOT timed) AS untimed
    FROM (
        SELECT match_id, turn_seconds IS NOT NULL AS timed FROM match.open_matches
        UNION
        SELECT match_id, setup::json ->> 'turn_seconds' IS NOT NULL FROM matchmaking.starts
        WHERE NOT EXISTS (SELECT FROM match.log WHERE log.match_id = starts.match_id AND seq = 1)
    ) AS matches
) AS counts

-- name: set_drain
-- Under the lock, so that no match is stored once this has answered.
UPDATE matchmaking.drain SET draining = $1, operator = $2, reason = $3, since = now()
FROM (SELECT matchmaking.lock()) AS locked
