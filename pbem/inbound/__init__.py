"""Mail that comes in: the ways it arrives, what it is, and what it asks for."""
