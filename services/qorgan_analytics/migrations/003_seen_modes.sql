-- A set of modes is a sum of bits, so that a player has one row a step of time, not one for each mode and 'all'.
CREATE VIEW analytics.modes (mode, bits) AS VALUES ('bot', 1), ('rated', 2), ('friendly', 4), ('all', 7);

-- Who has been counted as active already. `earlier` is `modes` before its last change.
CREATE TABLE analytics.active (
    step text COLLATE "C",
    start timestamptz,
    player_id uuid,
    modes integer NOT NULL,
    earlier integer NOT NULL DEFAULT 0,
    PRIMARY KEY (step, start, player_id)
);
INSERT INTO analytics.active
SELECT step, start, player_id, bit_or(bits) FROM analytics.seen JOIN analytics.modes USING (mode)
WHERE mode <> 'all' GROUP BY 1, 2, 3;
DROP TABLE analytics.seen;
