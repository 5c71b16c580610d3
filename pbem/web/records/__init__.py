"""Records to download and to check, and the dice."""
