"""Events, suggestions and refusals in the reader's language."""
