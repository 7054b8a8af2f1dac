CREATE TABLE lexicon.suggestions (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    kind text NOT NULL,
    word text COLLATE "C" NOT NULL,
    status text NOT NULL DEFAULT 'pending',
    plays bigint NOT NULL DEFAULT 0,
    opened_at timestamptz NOT NULL DEFAULT now(),
    decided_at timestamptz,
    decided_by text,
    reason text
);
CREATE UNIQUE INDEX ON lexicon.suggestions (word, kind) WHERE status = 'pending';
CREATE INDEX ON lexicon.suggestions (word, kind) WHERE status = 'rejected';

CREATE TABLE lexicon.askers (
    suggestion uuid REFERENCES lexicon.suggestions ON DELETE CASCADE,
    player uuid,
    note text NOT NULL,
    at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (suggestion, player)
);
CREATE INDEX ON lexicon.askers (player, at);

CREATE TABLE lexicon.refusals (
    word text COLLATE "C",
    player uuid,
    at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (word, player)
);

CREATE VIEW lexicon.queue AS
SELECT item.*, wanted.* FROM lexicon.suggestions item, LATERAL (
    SELECT count(DISTINCT player) AS players,
           count(*) FILTER (WHERE asked) AS asked,
           count(*) FILTER (WHERE NOT asked) AS refused
    FROM (
        SELECT player, true FROM lexicon.askers WHERE suggestion = item.id
        UNION ALL
        SELECT player, false FROM lexicon.refusals WHERE word = item.word AND item.kind = 'word'
    ) AS wishes (player, asked)
) wanted;
