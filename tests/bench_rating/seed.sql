-- Rated matches between random players, each a start, a resignation and an ending. Rating reads only a
-- match's first and last rows, so it has no use for words or true hashes.
SET LOCAL maintenance_work_mem = '256MB';
SELECT setseed(0.5);

INSERT INTO players.accounts (id, kind, name)
SELECT md5('player' || n)::uuid, 'test', 'Player ' || n FROM generate_series(0, {players} - 1) AS n;

CREATE TEMPORARY TABLE played ON COMMIT DROP AS
SELECT n, md5('match' || n)::uuid AS id, winner,
       format('["%s","%s"]', md5('player' || first)::uuid, md5('player' || (first + apart) % {players})::uuid)
           AS seats,
       to_json(now() - ({results} - n) * interval '3 seconds') AS at
FROM (
    SELECT n, n % {players} AS first, 1 + floor(random() * ({players} - 1))::int AS apart,
           (random() < 1.0 / 3)::int AS winner
    FROM generate_series(1, {results}) AS n
) AS drawn;

-- Building the key afterwards is much quicker than keeping it up.
ALTER TABLE match.log DROP CONSTRAINT log_pkey;
INSERT INTO match.log (match_id, seq, payload, hash)
SELECT id, seq, format('{{"type":"event","match":"%s","seq":%s,"at":%s,"event":%s}}', id, seq, at, event), ''
FROM played, LATERAL (VALUES
    (1, format('{{"type":"match_started","mode":"rated","players":%s,"letters":"қаларсөзтемінбоыкушджаәңғ",'
               '"turn_seconds":90,"seed":%s,"lexicon":1,"deadline":%s}}', seats, n, at)),
    (2, format('{{"type":"player_resigned","seat":%s}}', 1 - winner)),
    (3, format('{{"type":"match_finished","winner":%s,"reason":"resigned","score":[0,0]}}', winner))
) AS rows (seq, event);
ALTER TABLE match.log ADD PRIMARY KEY (match_id, seq);

INSERT INTO match.endings (position, payload)
SELECT n, format(
    '{{"type":"ending","match":"%s","seq":3,"at":%s,"mode":"rated","players":%s,'
    '"result":{{"winner":%s,"reason":"resigned"}},"words":0,"hash":"%s"}}', id, at, seats, winner, repeat('0', 64))
FROM played;
UPDATE runtime.feeds SET position = {results} WHERE feed = 'match.endings';

-- As if the ledger had been lost: the rebuild has every row to write.
-- The other consumers are at the end too, or their catching up would be timed with the leaderboard.
INSERT INTO runtime.consumers
SELECT unnest(ARRAY['rating', 'analytics.matches', 'lexicon.plays', 'players']), 'match.endings', {results};
ANALYZE match.log, match.endings, players.accounts;
