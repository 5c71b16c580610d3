"""The board as PNG, SVG, GIF and plain text."""
