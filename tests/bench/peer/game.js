// The stand-in game that the peer plays: a word check and an owner for each cell.
const LETTERS = 'abcdefghijklmnoprstuvwxyz';
const MOVES_PER_MATCH = 20;
const spell = (cells) => cells.map((c) => LETTERS[c]).join('');

// 20,000 made-up words, each with the cells that spell it, from a fixed generator.
const WORDS = new Map();
for (let x = 1, next = (n) => (x = (x * 48271) % 2147483647) % n; WORDS.size < 20000; ) {
  const cells = new Set();
  for (const length = 3 + next(10); cells.size < length; ) cells.add(next(25));
  WORDS.set(spell([...cells]), [...cells]);
}

/** The word that `cells` spell, or null when the move is illegal. */
function check(cells, played) {
  if (!Array.isArray(cells) || cells.length < 3 || cells.length > 12) return null;
  if (new Set(cells).size !== cells.length) return null;
  if (!cells.every((c) => Number.isInteger(c) && c >= 0 && c < 25)) return null;
  const word = spell(cells);
  return WORDS.has(word) && !played.includes(word) ? word : null;
}

module.exports = { MOVES_PER_MATCH, PATHS: [...WORDS.values()], check };
