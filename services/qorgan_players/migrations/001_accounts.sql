CREATE SCHEMA players;

-- lower() knows only the letters of the database's locale, which may be C.
CREATE FUNCTION players.folded(name text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN lower(translate(name,
    'АӘБВГҒДЕЁЖЗИЙКҚЛМНҢОӨПРСТУҰҮФХҺЦЧШЩЪЫІЬЭЮЯ', 'аәбвгғдеёжзийкқлмнңоөпрстуұүфхһцчшщъыіьэюя'));

CREATE TABLE players.accounts (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    kind text NOT NULL CHECK (kind IN ('guest', 'telegram', 'test', 'simulated', 'bot')),
    name text NOT NULL,
    folded_name text GENERATED ALWAYS AS (players.folded(name)) STORED,
    -- It outlives a deletion, so that whoever returns finds the same rating and the same ban.
    telegram_id bigint UNIQUE,
    -- Set on a guest who signed in to an existing account. Only guests are merged, so there are no chains.
    merged_into uuid REFERENCES players.accounts,
    banned boolean NOT NULL DEFAULT false,
    deleted boolean NOT NULL DEFAULT false,
    notices boolean NOT NULL DEFAULT true,
    -- Null until Telegram has said either way. A notice is worth one try.
    may_write boolean,
    -- A guest who has finished no match, and whose row may go with the last session.
    disposable boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON players.accounts (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX ON players.accounts (created_at, id);
CREATE INDEX ON players.accounts (folded_name);
INSERT INTO players.accounts (id, kind, name) VALUES
    ('00000000-0000-4000-8000-000000000001', 'bot', 'Оңай бот'),
    ('00000000-0000-4000-8000-000000000002', 'bot', 'Орташа бот'),
    ('00000000-0000-4000-8000-000000000003', 'bot', 'Қиын бот');

CREATE TABLE players.sessions (
    token_hash bytea PRIMARY KEY,
    player_id uuid NOT NULL REFERENCES players.accounts,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON players.sessions (player_id);
CREATE INDEX ON players.sessions (expires_at);

-- Published. Neither id is ever an alias.
CREATE TABLE players.blocks (
    player_id uuid REFERENCES players.accounts ON DELETE CASCADE,
    blocked_id uuid REFERENCES players.accounts ON DELETE CASCADE,
    PRIMARY KEY (player_id, blocked_id)
);
CREATE INDEX ON players.blocks (blocked_id);

CREATE TABLE players.bans (
    player_id uuid NOT NULL REFERENCES players.accounts,
    at timestamptz NOT NULL DEFAULT clock_timestamp(),
    operator text NOT NULL,
    banned boolean NOT NULL,
    reason text NOT NULL
);
CREATE INDEX ON players.bans (player_id);

CREATE TABLE players.operators (
    name text PRIMARY KEY,
    token_hash bytea NOT NULL UNIQUE,
    telegram_id bigint UNIQUE,
    added_at timestamptz NOT NULL DEFAULT now()
);

-- One row: how Telegram is set up, and which replica speaks for the bot.
CREATE TABLE players.telegram (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    bot_id text,
    bot_username text,
    oidc boolean NOT NULL DEFAULT false,
    speaker uuid,
    speaker_until timestamptz NOT NULL DEFAULT '-infinity',
    quiet_until timestamptz NOT NULL DEFAULT '-infinity'
);
INSERT INTO players.telegram DEFAULT VALUES;

-- What the bot has to say. A row stays after it is sent, with no due_at, so that it is not queued again.
CREATE TABLE players.messages (
    chat_id bigint,
    kind text,
    subject text,
    version bigint NOT NULL,
    about uuid,
    due_at timestamptz,
    queued_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (chat_id, kind, subject)
);
CREATE INDEX ON players.messages (due_at) WHERE due_at IS NOT NULL;

CALL runtime.create_feed('players.changes');

CREATE VIEW players.reachable AS
SELECT id, telegram_id FROM players.accounts
WHERE telegram_id IS NOT NULL AND notices AND may_write IS NOT FALSE AND NOT banned AND NOT deleted;

-- Published. One row for each id in the move log: an alias's row describes the account that it belongs to.
CREATE VIEW players.directory AS
SELECT known.id, account.id AS account, account.name, account.folded_name, account.kind,
       account.kind IN ('telegram', 'test', 'simulated') AS registered,
       account.kind = 'simulated' AS simulated,
       account.banned, account.deleted, account.created_at
FROM players.accounts AS known
JOIN players.accounts AS account ON account.id = coalesce(known.merged_into, known.id);

-- Published. Accounts without their aliases' rows.
CREATE VIEW players.profiles AS
SELECT id, name, kind, ARRAY(SELECT id FROM players.accounts WHERE merged_into = account.id) AS aliases,
       kind IN ('telegram', 'test', 'simulated') AS registered, banned, deleted, created_at,
       folded_name, telegram_id, notices, may_write IS TRUE AS may_write
FROM players.accounts AS account WHERE merged_into IS NULL;

-- Published.
CREATE VIEW players.callers AS
SELECT token_hash, id, name, kind, aliases, registered, banned, telegram_id, notices, may_write, expires_at
FROM players.sessions JOIN players.profiles ON profiles.id = sessions.player_id
WHERE expires_at > now();

-- Published.
CREATE VIEW players.operator_tokens AS
SELECT token_hash, name FROM players.operators
UNION ALL
SELECT callers.token_hash, operators.name
FROM players.callers JOIN players.operators USING (telegram_id) WHERE NOT banned;

-- Published.
CREATE VIEW players.telegram_setup AS
SELECT bot_id IS NOT NULL AS telegram, oidc, bot_username FROM players.telegram;
