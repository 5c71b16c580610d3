"""What the product does, a package an area. A function that takes `tx` is one unit of work."""
