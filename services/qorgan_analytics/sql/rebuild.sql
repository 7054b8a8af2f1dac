-- name: begin
DROP TABLE IF EXISTS pg_temp.rebuilt;
CREATE TEMPORARY TABLE rebuilt (LIKE analytics.matches)

-- name: end
DROP TABLE pg_temp.rebuilt

-- name: gather
INSERT INTO rebuilt {rows}

-- name: replace_matches
-- Rows that are right stay where they are, so a rebuild of a sound table writes next to nothing.
ANALYZE rebuilt;
DELETE FROM rebuilt USING rebuilt AS void WHERE void.match_id = rebuilt.match_id AND void.voided AND NOT rebuilt.voided;
DELETE FROM analytics.matches WHERE NOT EXISTS (
    SELECT FROM rebuilt
    WHERE rebuilt.match_id = matches.match_id AND ROW(rebuilt.*) IS NOT DISTINCT FROM ROW(matches.*)
);
INSERT INTO analytics.matches
SELECT * FROM rebuilt WHERE NOT EXISTS (SELECT FROM analytics.matches WHERE matches.match_id = rebuilt.match_id)
ON CONFLICT DO NOTHING;
ANALYZE analytics.matches

-- name: count_matches
SELECT count(*) FROM analytics.matches

-- name: clear_ratings
DELETE FROM analytics.rating_changes;
DELETE FROM analytics.ratings

-- name: forget_set_aside
DELETE FROM runtime.set_aside WHERE consumer = $1
