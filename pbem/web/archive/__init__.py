"""The archive, the back of the board, and the players' profiles and leaderboard."""
