"""The Glicko-2 ledger and the leaderboard."""
