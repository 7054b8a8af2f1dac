COMMENT ON TABLE match.refused_attempts IS 'Published, for replays.';
COMMENT ON TABLE match.socket_changes IS 'Published, for replays.';

-- These read a payload as text, since a cast to json would fail a whole query on one damaged row.
CREATE FUNCTION match.id_in(payload text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN left(split_part(payload, '"match":"', 2), 36);
CREATE FUNCTION match.time_in(payload text) RETURNS timestamptz LANGUAGE sql STABLE PARALLEL SAFE
RETURN substring(payload FROM '"at":"([0-9T:.-]+Z)"')::timestamptz;

CREATE INDEX ON match.endings ((match.id_in(payload) COLLATE "C"));
CREATE INDEX ON match.endings USING brin (at);

-- A void and the record of who made it commit together, whatever becomes of the command's sender.
CREATE FUNCTION match.record_void() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO runtime.operator_actions (operator, action, target, reason)
    SELECT payload::json #>> '{event,operator}', 'void_match', match_id, payload::json #>> '{event,reason}'
    FROM match.log
    WHERE (match_id, seq) = (match.id_in(NEW.payload)::uuid, (NEW.payload::json ->> 'seq')::integer)
      AND payload LIKE '%"type":"match_voided"%';
    RETURN NULL;
END $$;
CREATE TRIGGER record_void AFTER INSERT ON match.endings
FOR EACH ROW WHEN (NEW.payload LIKE '%"voided":true%') EXECUTE FUNCTION match.record_void();

CREATE TABLE match.reports (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    match_id uuid NOT NULL,
    player_id uuid NOT NULL,
    reason text NOT NULL,
    note text NOT NULL,
    at timestamptz NOT NULL DEFAULT now(),
    status text NOT NULL DEFAULT 'open',
    resolved_by text,
    resolved_at timestamptz,
    resolution text
);
CREATE INDEX ON match.reports (match_id);
CREATE INDEX ON match.reports (status, id);

CREATE INDEX ON runtime.operator_actions (target, id);
