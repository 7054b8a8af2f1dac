CREATE SCHEMA lexicon;

CALL runtime.create_feed('lexicon.changes');

-- Published. A word's standing at a version is that of its last row up to that version.
CREATE TABLE lexicon.standings (
    version bigint NOT NULL,
    word text COLLATE "C" NOT NULL,
    standing smallint NOT NULL,
    PRIMARY KEY (version, word)
);
CREATE INDEX ON lexicon.standings (word, version);
CALL runtime.make_append_only('lexicon.standings');

-- Import 0 is the shipped lexicon.
CREATE TABLE lexicon.imports (
    id integer PRIMARY KEY,
    source text NOT NULL,
    file text NOT NULL,
    digest text NOT NULL,
    words integer NOT NULL,
    meanings integer NOT NULL,
    version bigint NOT NULL,
    reverted_in bigint
);

-- What each import in force says of a word.
CREATE TABLE lexicon.entries (
    word text COLLATE "C" NOT NULL,
    import integer NOT NULL,
    standing smallint NOT NULL,
    explained boolean NOT NULL,
    payload text NOT NULL,
    PRIMARY KEY (word, import)
);

-- What administrators have decided of a word. Its last row is in force, over every import.
CREATE TABLE lexicon.rulings (
    word text COLLATE "C" NOT NULL,
    version bigint NOT NULL,
    sets smallint NOT NULL,
    clears smallint NOT NULL,
    explained boolean NOT NULL,
    payload text NOT NULL,
    PRIMARY KEY (word, version)
);
CALL runtime.make_append_only('lexicon.rulings');

CREATE VIEW lexicon.latest_standings AS
SELECT DISTINCT ON (word) word, standing FROM lexicon.standings ORDER BY word DESC, version DESC;

CREATE VIEW lexicon.latest_rulings AS
SELECT DISTINCT ON (word) * FROM lexicon.rulings ORDER BY word DESC, version DESC;

CREATE VIEW lexicon.explained_words AS
SELECT word FROM lexicon.entries WHERE explained
UNION ALL
SELECT word FROM lexicon.latest_rulings WHERE explained;

-- All that is said of a word, the latest import first. The shipped lexicon has no source.
CREATE FUNCTION lexicon.listing(text)
RETURNS TABLE (word text, standing smallint, ruling text, sources text[], payloads text[])
LANGUAGE sql STABLE AS $$
    SELECT $1,
           (SELECT standing FROM lexicon.latest_standings WHERE word = $1),
           (SELECT payload FROM lexicon.latest_rulings WHERE word = $1),
           array_agg(CASE WHEN id > 0 THEN source END ORDER BY id DESC),
           array_agg(payload ORDER BY id DESC)
    FROM lexicon.entries JOIN lexicon.imports ON id = import WHERE word = $1
$$;
