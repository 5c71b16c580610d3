"""Does what a mail asks for, and answers it."""
