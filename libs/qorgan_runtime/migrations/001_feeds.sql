CREATE FUNCTION runtime.refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION '%.% is append-only', TG_TABLE_SCHEMA, TG_TABLE_NAME;
END $$;

CREATE PROCEDURE runtime.make_append_only(target regclass) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format(
        'CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON %s
         FOR EACH STATEMENT EXECUTE FUNCTION runtime.refuse_change()', target);
END $$;

-- A writer holds its feed's row from numbering to commit, so positions are in commit order with no gaps.
-- A sequence would give neither.
CREATE TABLE runtime.feeds (
    feed text PRIMARY KEY,
    position bigint NOT NULL DEFAULT 0
);

CREATE PROCEDURE runtime.create_feed(feed text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format(
        'CREATE TABLE %s (
            position bigint PRIMARY KEY,
            at timestamptz NOT NULL DEFAULT clock_timestamp(),
            payload text NOT NULL
        )', feed);
    CALL runtime.make_append_only(feed::regclass);
    INSERT INTO runtime.feeds VALUES (feed);
END $$;

CREATE TABLE runtime.consumers (
    consumer text PRIMARY KEY,
    feed text NOT NULL REFERENCES runtime.feeds,
    position bigint NOT NULL DEFAULT 0
);

CREATE TABLE runtime.set_aside (
    consumer text REFERENCES runtime.consumers,
    position bigint,
    error text NOT NULL,
    at timestamptz NOT NULL DEFAULT now(),
    retry boolean NOT NULL DEFAULT false,
    PRIMARY KEY (consumer, position)
);

CREATE TABLE runtime.operator_actions (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at timestamptz NOT NULL DEFAULT now(),
    operator text NOT NULL,
    action text NOT NULL,
    target text NOT NULL,
    reason text NOT NULL
);
CALL runtime.make_append_only('runtime.operator_actions');
