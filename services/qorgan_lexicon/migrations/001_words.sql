CREATE SCHEMA lexicon;

CALL runtime.create_feed('lexicon.changes');

-- Published. A word's standing at a version is that of its last row up to that version.
CREATE TABLE lexicon.standings (
    version bigint NOT NULL,
    word text COLLATE "C" NOT NULL,
    standing smallint NOT NULL,
    PRIMARY KEY (version, word)
);
CALL runtime.make_append_only('lexicon.standings');

CREATE TABLE lexicon.words (
    word text COLLATE "C" PRIMARY KEY,
    classes text[] NOT NULL,
    playable boolean NOT NULL
);
