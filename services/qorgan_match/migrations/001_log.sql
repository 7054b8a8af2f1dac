CREATE SCHEMA match;

-- Published. The key is the concurrency control: of two writers of one seq, one loses.
-- The payload is JSON, kept as text because the hash covers its exact bytes.
CREATE TABLE match.log (
    match_id uuid NOT NULL,
    seq integer NOT NULL,
    payload text NOT NULL,
    hash bytea NOT NULL,
    signature bytea,
    PRIMARY KEY (match_id, seq)
);
CALL runtime.make_append_only('match.log');

CALL runtime.create_feed('match.endings');

-- Published. Written at a match's start and end only.
CREATE TABLE match.open_matches (
    match_id uuid PRIMARY KEY,
    mode text NOT NULL,
    seat_0 uuid NOT NULL,
    seat_1 uuid NOT NULL,
    turn_seconds integer,
    started_at timestamptz NOT NULL
);
CREATE INDEX ON match.open_matches (seat_0);
CREATE INDEX ON match.open_matches (seat_1);

-- Published. While clocks are paused, beats leave last_ok alone, so a pause ends up as an outage.
CREATE TABLE match.pulse (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    last_ok timestamptz NOT NULL DEFAULT now(),
    paused boolean NOT NULL DEFAULT false
);
INSERT INTO match.pulse DEFAULT VALUES;

CREATE TABLE match.outages (
    number integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    began timestamptz NOT NULL,
    ended timestamptz NOT NULL
);
CREATE INDEX ON match.outages (ended);

CREATE TABLE match.refused_attempts (
    match_id uuid NOT NULL,
    turn integer NOT NULL,
    seat smallint NOT NULL,
    command_id text NOT NULL,
    code text NOT NULL,
    at timestamptz NOT NULL,
    payload text NOT NULL,
    PRIMARY KEY (match_id, turn, seat, command_id, code)
);
CREATE INDEX ON match.refused_attempts USING brin (at);

-- A flapping connection keeps only its last connect and last disconnect of each slot.
CREATE TABLE match.socket_changes (
    player_id uuid NOT NULL,
    slot timestamptz NOT NULL,
    connected boolean NOT NULL,
    at timestamptz NOT NULL,
    PRIMARY KEY (player_id, slot, connected)
);
CREATE INDEX ON match.socket_changes USING brin (slot);
