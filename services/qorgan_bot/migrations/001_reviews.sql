CREATE SCHEMA bot;

-- A cache: any row can be made again from the move log.
CREATE TABLE bot.reviews (
    match_id uuid PRIMARY KEY,
    turns text NOT NULL,
    made_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON bot.reviews (made_at);
