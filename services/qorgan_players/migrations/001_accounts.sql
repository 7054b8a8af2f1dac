CREATE SCHEMA players;

CREATE TABLE players.accounts (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    kind text NOT NULL,
    name text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
INSERT INTO players.accounts (id, kind, name) VALUES
    ('00000000-0000-4000-8000-000000000001', 'bot', 'Оңай бот'),
    ('00000000-0000-4000-8000-000000000002', 'bot', 'Орташа бот'),
    ('00000000-0000-4000-8000-000000000003', 'bot', 'Қиын бот');

CREATE TABLE players.sessions (
    token_hash bytea PRIMARY KEY,
    player_id uuid NOT NULL REFERENCES players.accounts,
    expires_at timestamptz NOT NULL
);

CALL runtime.create_feed('players.changes');

-- Published.
CREATE VIEW players.directory AS SELECT id, name FROM players.accounts;

-- Published.
CREATE VIEW players.callers AS
SELECT token_hash, id, name, '{}'::uuid[] AS aliases, false AS registered, false AS banned,
       NULL::bigint AS telegram_id, expires_at
FROM players.sessions JOIN players.accounts ON accounts.id = sessions.player_id
WHERE expires_at > now();
