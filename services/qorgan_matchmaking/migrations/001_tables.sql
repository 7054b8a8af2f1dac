CREATE SCHEMA matchmaking;

-- Links, direct invitations and offers of a rematch. One that is open past `expires_at` has expired.
-- One that is open and has an acceptor waits until both players are present.
CREATE TABLE matchmaking.invites (
    code text PRIMARY KEY,
    creator uuid NOT NULL,
    invitee uuid,
    turn_seconds integer,
    rematch_of uuid,
    creator_seat smallint NOT NULL,
    state text NOT NULL DEFAULT 'open'
        CHECK (state IN ('open', 'started', 'declined', 'cancelled', 'withdrawn', 'expired')),
    acceptor uuid,
    match_id uuid,
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON matchmaking.invites (creator) WHERE state = 'open';
CREATE INDEX ON matchmaking.invites (invitee) WHERE state = 'open' AND invitee IS NOT NULL;
CREATE INDEX ON matchmaking.invites (acceptor) WHERE state = 'open' AND acceptor IS NOT NULL;
CREATE INDEX ON matchmaking.invites (expires_at);
CREATE INDEX ON matchmaking.invites (rematch_of) WHERE rematch_of IS NOT NULL;
-- Of two players who press rematch together, one makes the offer and the other finds it.
CREATE UNIQUE INDEX one_rematch ON matchmaking.invites (rematch_of)
    WHERE rematch_of IS NOT NULL AND state IN ('open', 'started');

-- The two tickets of a pairing share `pairing`, which becomes the id of their match.
CREATE TABLE matchmaking.tickets (
    player uuid PRIMARY KEY,
    since timestamptz NOT NULL DEFAULT now(),
    seen_at timestamptz NOT NULL DEFAULT now(),
    pairing uuid,
    partner uuid,
    confirm_by timestamptz,
    confirmed boolean NOT NULL DEFAULT false
) WITH (fillfactor = 50);

-- What the queue remembers of a player's last rated matches.
CREATE TABLE matchmaking.regulars (
    player uuid PRIMARY KEY,
    opponents uuid[] NOT NULL,
    -- Each match adds 1 for seat 0 or takes 1 for seat 1, and halves the weight of those before it.
    firsts double precision NOT NULL
);

-- A row stays until its match's first event exists.
CREATE TABLE matchmaking.starts (
    match_id uuid PRIMARY KEY,
    mode text NOT NULL,
    seat_0 uuid NOT NULL,
    seat_1 uuid NOT NULL,
    setup text NOT NULL,
    invite text,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON matchmaking.starts (seat_0);
CREATE INDEX ON matchmaking.starts (seat_1);

CREATE TABLE matchmaking.drain (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    draining boolean NOT NULL DEFAULT false,
    operator text NOT NULL DEFAULT '',
    reason text NOT NULL DEFAULT '',
    since timestamptz NOT NULL DEFAULT now()
);
INSERT INTO matchmaking.drain DEFAULT VALUES;
