-- Published. A name can hold a text only if it has each of its pairs of neighbouring letters.
-- pg_trgm would do this, but it sees no Cyrillic letters in a database whose locale is C.
CREATE FUNCTION players.pairs(name text) RETURNS text[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    pairs text[] := '{}';
BEGIN
    FOR place IN 1 .. length(name) - 1 LOOP
        pairs[place] := substr(name, place, 2);
    END LOOP;
    RETURN pairs;
END $$;
CREATE INDEX ON players.accounts USING gin (players.pairs(folded_name));
