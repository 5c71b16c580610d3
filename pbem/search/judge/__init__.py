"""The judge: a small network, learned from self-play, that gives each seat's chance to win."""
