-- Published for dashboards and exports. docs/analytics.md describes each column.
CREATE SCHEMA reports;

CREATE VIEW reports.matches AS
SELECT match_id, started_at, ended_at, mode, bot,
       coalesce(first.account, seat_0) AS player_0, first.name AS name_0,
       coalesce(second.account, seat_1) AS player_1, second.name AS name_1,
       winner, reason, score_0, score_1, voided, turns,
       round(extract(epoch FROM ended_at - started_at), 3)::float8 AS seconds,
       round(queued_0::numeric, 3)::float8 AS queued_0, round(queued_1::numeric, 3)::float8 AS queued_1,
       (first.simulated OR second.simulated) IS TRUE AS simulated, word_count, words
FROM analytics.matches
LEFT JOIN players.directory AS first ON first.id = seat_0
LEFT JOIN players.directory AS second ON second.id = seat_1;

CREATE VIEW reports.results AS
SELECT match_id, ended_at, mode, bot, seat, player_id, name, opponent_id, score, queued,
       CASE WHEN winner IS NULL THEN 'drawn' WHEN winner = seat THEN 'won' ELSE 'lost' END AS outcome,
       reason, simulated
FROM reports.matches, LATERAL (VALUES
    (0, player_0, name_0, player_1, score_0, queued_0),
    (1, player_1, name_1, player_0, score_1, queued_1)
) AS seats (seat, player_id, name, opponent_id, score, queued)
WHERE NOT voided;

CREATE VIEW reports.daily_activity AS
SELECT start AS day, counted_mode AS mode,
       coalesce(sum(count) FILTER (WHERE measure = 'reason'), 0)::bigint AS matches,
       coalesce(sum(count) FILTER (WHERE measure = 'players'), 0)::bigint AS players
FROM analytics.tallies, LATERAL (VALUES (mode), (CASE measure WHEN 'reason' THEN 'all' END)) AS modes (counted_mode)
WHERE step = 'day' AND measure IN ('reason', 'players') AND counted_mode IS NOT NULL
GROUP BY 1, 2;

CREATE VIEW reports.played_words AS SELECT word, plays FROM analytics.played_words WHERE plays > 0;

CREATE VIEW reports.refused_words AS SELECT word, refusals, code, last_at FROM analytics.refused_words;

CREATE VIEW reports.ratings AS
SELECT player_id, name, value, deviation, games
FROM analytics.ratings LEFT JOIN players.directory ON id = player_id WHERE games > 0;

CREATE VIEW reports.rating_changes AS
SELECT position, at, player_id, name, cause, match_id, before, after, after - before AS change, deviation, games
FROM analytics.rating_changes LEFT JOIN players.directory ON id = player_id;

CREATE VIEW reports.farming AS
SELECT first AS player_0, one.name AS name_0, second AS player_1, other.name AS name_1, matches,
       first_wins AS quick_wins_0, second_wins AS quick_wins_1, last_at
FROM analytics.farming
LEFT JOIN players.directory AS one ON one.id = first
LEFT JOIN players.directory AS other ON other.id = second;

CREATE PROCEDURE analytics.admit_reader(reader text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('GRANT USAGE ON SCHEMA reports TO %I', reader);
    EXECUTE format('GRANT SELECT ON ALL TABLES IN SCHEMA reports TO %I', reader);
    EXECUTE format('ALTER DEFAULT PRIVILEGES IN SCHEMA reports GRANT SELECT ON TABLES TO %I', reader);
END $$;

-- Roles belong to the cluster: another database may have made this one, or be making it now.
DO $$
BEGIN
    BEGIN
        CREATE ROLE qorgan_reader NOLOGIN;
    EXCEPTION WHEN duplicate_object OR unique_violation OR insufficient_privilege THEN
        NULL;
    END;
    IF to_regrole('qorgan_reader') IS NOT NULL THEN
        CALL analytics.admit_reader('qorgan_reader');
    END IF;
END $$;
