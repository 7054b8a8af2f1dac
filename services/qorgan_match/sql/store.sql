-- name: append
-- Rows come as lines of tab-separated fields, which cost the driver far less than five arrays would.
-- JSON holds neither a tab nor a line break.
INSERT INTO match.log
SELECT split_part(line, E'\t', 1)::uuid, split_part(line, E'\t', 2)::int, split_part(line, E'\t', 5),
       decode(split_part(line, E'\t', 3), 'hex'), decode(nullif(split_part(line, E'\t', 4), ''), 'hex')
FROM (SELECT unnest(string_to_array(convert_from($1, 'UTF8'), E'\n')) AS line) AS lines

-- name: append_with_starts_and_endings
-- The other tables wait for the whole of `logged`, so every writer takes its locks in the same order.
WITH logged AS (
    {append} RETURNING true
), after_log AS (
    SELECT count(*) FROM logged
), opened AS (
    INSERT INTO match.open_matches
    SELECT (entry ->> 'match')::uuid, entry #>> '{event,mode}', (entry #>> '{event,players,0}')::uuid,
           (entry #>> '{event,players,1}')::uuid, (entry #>> '{event,turn_seconds}')::int,
           (entry ->> 'at')::timestamptz
    FROM after_log, unnest($2::jsonb[]) AS entry
), closed AS (
    DELETE FROM match.open_matches USING after_log WHERE match_id = ANY ($3::uuid[])
), counted AS (
    UPDATE runtime.feeds SET position = position + cardinality($3) FROM after_log
    WHERE feed = 'match.endings' AND cardinality($3) > 0
    RETURNING position - cardinality($3) AS before
)
INSERT INTO match.endings (position, payload)
SELECT before + place, ending FROM counted, unnest($4::text[]) WITH ORDINALITY AS ended (ending, place)

-- name: beat
-- The row lock makes two replicas record one outage, not two.
WITH before AS (
    SELECT last_ok FROM match.pulse WHERE NOT paused FOR UPDATE
), beat AS (
    UPDATE match.pulse SET last_ok = clock_timestamp() FROM before
    RETURNING before.last_ok AS began, pulse.last_ok AS ended
)
INSERT INTO match.outages (began, ended) SELECT began, ended FROM beat WHERE ended - began > $1
