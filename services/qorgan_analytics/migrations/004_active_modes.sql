-- A fold reads a player's earlier modes before it writes, so they need no column.
ALTER TABLE analytics.active DROP COLUMN earlier;
