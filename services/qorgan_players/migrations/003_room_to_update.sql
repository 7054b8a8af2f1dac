-- With room on its page, a row that changes but keeps its name touches no index.
ALTER TABLE players.accounts SET (fillfactor = 80);
