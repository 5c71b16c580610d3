"""What the product does, one module a use. A function that takes `tx` is one unit of work."""
