CREATE SCHEMA matchmaking;

CREATE TABLE matchmaking.invites (
    code text PRIMARY KEY,
    creator uuid NOT NULL,
    turn_seconds integer,
    created_at timestamptz NOT NULL DEFAULT now(),
    acceptor uuid,
    match_id uuid
);

-- A row stays until its match's first event exists.
CREATE TABLE matchmaking.starts (
    match_id uuid PRIMARY KEY,
    setup text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
