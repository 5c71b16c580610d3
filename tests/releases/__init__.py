"""What each release stored and mailed, which every later one must still honour."""
