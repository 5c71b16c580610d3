"""What the operator does: watching the site, moderating it, and keeping its data."""
