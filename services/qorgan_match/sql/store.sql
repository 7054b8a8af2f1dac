-- name: append
-- One statement for all waiting commands. It returns the matches that lost to another writer.
-- Each command's first row goes in first, in match order so that two replicas cannot deadlock, and its
-- further rows only if that one won. The feed's counter is locked last, and only if a match ended.
WITH batch AS (
    SELECT * FROM unnest($1::uuid[], $2::int[], $3::text[], $4::bytea[], $5::bytea[], $6::bool[], $7::text[])
        AS batch (match_id, seq, payload, hash, signature, leads, ending)
), won AS (
    INSERT INTO match.log
    SELECT match_id, seq, payload, hash, signature FROM batch WHERE leads ORDER BY match_id
    ON CONFLICT DO NOTHING
    RETURNING match_id
), written AS (
    SELECT * FROM batch WHERE (seq = 1 OR ending IS NOT NULL OR NOT leads) AND match_id IN (TABLE won)
), followed AS (
    INSERT INTO match.log SELECT match_id, seq, payload, hash, signature FROM written WHERE NOT leads
), opened AS (
    INSERT INTO match.open_matches
    SELECT match_id, entry #>> '{event,mode}', (entry #>> '{event,players,0}')::uuid,
           (entry #>> '{event,players,1}')::uuid, (entry #>> '{event,turn_seconds}')::int,
           (entry ->> 'at')::timestamptz
    FROM (SELECT match_id, payload::jsonb AS entry FROM written WHERE seq = 1 OFFSET 0) AS started
), ended AS (
    SELECT match_id, ending, row_number() OVER () AS place FROM written WHERE ending IS NOT NULL
), closed AS (
    DELETE FROM match.open_matches WHERE match_id = ANY (ARRAY(SELECT match_id FROM ended))
), counted AS (
    UPDATE runtime.feeds SET position = position + endings
    FROM (SELECT count(*) AS endings FROM ended) AS total
    WHERE feed = 'match.endings' AND endings > 0
    RETURNING position - endings AS before
), numbered AS (
    INSERT INTO match.endings (position, payload) SELECT before + place, ending FROM ended, counted
)
SELECT match_id FROM batch WHERE leads AND match_id NOT IN (TABLE won)

-- name: append_turns
-- The same for a batch in which no match starts or ends. Postgres takes longer to set up the unused parts
-- of the statement above than to insert a few rows.
WITH won AS (
    INSERT INTO match.log SELECT * FROM unnest($1::uuid[], $2::int[], $3::text[], $4::bytea[]) ORDER BY 1
    ON CONFLICT DO NOTHING
    RETURNING match_id
)
SELECT match_id FROM unnest($1) AS match_id WHERE match_id NOT IN (TABLE won)

-- name: beat
-- The row lock makes two replicas record one outage, not two.
WITH before AS (
    SELECT last_ok FROM match.pulse WHERE NOT paused FOR UPDATE
), beat AS (
    UPDATE match.pulse SET last_ok = clock_timestamp() FROM before
    RETURNING before.last_ok AS began, pulse.last_ok AS ended
)
INSERT INTO match.outages (began, ended) SELECT began, ended FROM beat WHERE ended - began > $1
